"""Loading rulesets: a folder of TOML or one file, laid over the ruleset that it extends."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache, reduce
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from mapapp.formats import checking, folders, text
from mapapp.formats.files import is_folder, named_in_file, read_bytes
from mapapp.model.errors import InputError, located
from mapapp.model.names import pick, quoted
from mapapp.rules.book import Book
from mapapp.rules.ruleset import Changes, Ruleset
from mapapp.rules.subsystems import SUBSYSTEMS

DEFAULT = "adnd2e"
# Half of one condition and half of another would mean neither, so these replace what they extend.
_REPLACED_WHOLE = ("when", "requires", "value")
# An option changes nothing that a creature's sheet or state can name.
_CHANGEABLE = ("attack", "movement", "round", "harm", "magic", "turning", "measures", "modes")


def built_in() -> list[str]:
    return sorted(folder.name for folder in folders.RULESETS.iterdir() if folder.is_dir())


def load(name: str, beside: Path) -> Ruleset:
    """A built-in ruleset by its id, or the user's own by a path relative to the folder `beside`."""
    if (path := _path(name, beside)) is None:
        return _built_in(pick("ruleset", name, built_in()))
    layers = _layers(path, ())
    try:
        return from_source(layers[-1][1])
    except InputError as error:
        # The file to mend is the first one that has this fault by itself.
        culprit = next(file for file, source in layers if _fault(source) == str(error))
        raise InputError(f"{culprit}: {error}") from None


def from_source(source: Mapping[str, Any]) -> Ruleset:
    """From a ruleset's own keys, with `extends` naming a built-in one or left out."""
    if set(source) == {"extends"}:
        with located("extends"):
            name = pick("ruleset", str(source["extends"]), built_in())
        return _built_in(name)
    vary = _variants(source)
    plain = vary((), frozenset())
    for place in _changes(plain.book):
        with located(".".join(place)):
            vary((place,), frozenset())
    return plain.under({})


def _variants(source: Mapping[str, Any]) -> Callable[[Changes, frozenset[str]], Ruleset]:
    whole = _whole(source)

    @cache
    def book(changes: Changes) -> Book:
        document = reduce(_merged, (_change(whole, place) for place in changes), whole)
        return checking.loaded(_adapter(), document)

    @cache
    def vary(changes: Changes, running: frozenset[str]) -> Ruleset:
        return Ruleset(book(changes), source, vary, SUBSYSTEMS, running)

    return vary


def _changes(book: Book) -> Iterator[tuple[str, ...]]:
    yield from [("outdoors",)] * bool(book.outdoors)
    for name, option in book.options.items():
        if not option.choices:
            yield from [("options", name, "sets")] * bool(option.sets)
            continue
        for choice in option.sets:
            if choice not in option.choices:
                raise InputError(f"options.{name}.sets: {quoted(choice)} is not one of its choices")
            yield "options", name, "sets", choice


def _change(whole: Mapping[str, Any], place: tuple[str, ...]) -> Mapping[str, Any]:
    change = reduce(lambda table, key: table[key], place, whole)
    if not isinstance(change, dict):
        raise InputError("must be a table")
    return {pick("section", section, _CHANGEABLE): keys for section, keys in change.items()}


def _fault(source: Mapping[str, Any]) -> str | None:
    try:
        from_source(source)
    except InputError as error:
        return str(error)
    return None


@cache
def _built_in(name: str) -> Ruleset:
    with located(folders.RULESETS / name):
        return _variants({"extends": name})((), frozenset()).under({})


@cache
def _adapter() -> TypeAdapter[list[Book]]:
    return checking.strict_adapter(Book)


def _path(name: str, beside: Path) -> Path | None:
    if name in built_in() or not name.strip():
        return None
    path = named_in_file(beside, name)
    return path if path.suffix.lower() == ".toml" or "/" in name or "\\" in name or is_folder(path) else None


def _layers(path: Path, chain: tuple[Path, ...]) -> list[tuple[Path, dict[str, Any]]]:
    """The user's rulesets from the lowest up to this one, each with all the differences so far."""
    own = _read(path)
    parent = _path(str(own["extends"]), path if path.is_dir() else path.parent) if "extends" in own else None
    if parent is None:
        return [(path, own)]
    if path.resolve() in chain:
        raise InputError(f"{path.name} leads back to itself")
    with located(path), located("extends"):
        under = _layers(parent, (*chain, path.resolve()))
    del own["extends"]
    return [*under, (path, _merged(under[-1][1], own))]


def _whole(source: Mapping[str, Any]) -> dict[str, Any]:
    own = dict(source)
    if "extends" not in own:
        # A ruleset that names no ways to attack has the usual ones.
        return own if "modes" in own else own | {"modes": _read(folders.RULESETS / DEFAULT)["modes"]}
    with located("extends"):
        parent = pick("ruleset", str(own.pop("extends")), built_in())
    return _merged(_whole(_read(folders.RULESETS / parent)), own)


def _read(path: Path) -> dict[str, Any]:
    document: dict[str, Any] = {}
    files = sorted(path.glob("*.toml")) if is_folder(path) else [path]
    if not files:
        raise InputError(f"{path}: this folder has no .toml files")
    for file in files:
        with located(file):
            document = _merged(document, text.parse_toml(text.decode(read_bytes(file))))
    return document


def _merged(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in changes.items():
        deep = isinstance(value, dict) and isinstance(base.get(key), dict) and key not in _REPLACED_WHOLE
        merged[key] = _merged(base[key], value) if deep else value
    return merged
