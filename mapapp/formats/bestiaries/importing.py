"""Puts the files that the DM has chosen on the shelf, and words what came of it."""

from collections.abc import Sequence
from pathlib import Path

from mapapp.formats.bestiaries.bestiary_files import read_bestiary
from mapapp.formats.bestiaries.entries import Bestiary, line
from mapapp.formats.bestiaries.shelf import Book, Stored, shelve
from mapapp.formats.io import progress
from mapapp.formats.rules import rulesets
from mapapp.model.errors import InputError
from mapapp.model.names import capitalized
from mapapp.model.records import Record, replace


class Imported(Record):
    title: str  # of the book that has the creatures, or nothing if none was taken
    lines: tuple[str, ...]  # what the DM is told
    troubled: bool = False  # a file could not be read


def import_files(paths: Sequence[Path], unless_map: bool = False) -> Imported | None:
    """Gives None if no file is a bestiary. All are read before any is kept, so a cancel leaves nothing."""
    found, errors, others = [], [], []
    for path in paths:
        try:
            bestiary = read_bestiary(path, unless_map)
        except InputError as error:
            if len(paths) == 1:
                raise
            errors.append(str(error))
        else:
            if bestiary:
                found.append(bestiary)
            else:
                others.append(f"{path.name} is not a bestiary, and is left out.")
    if not found and not errors:
        return None
    made = [(one, _as_book(one)) for one in _gathered(found)]
    progress.report("Putting them in the library", 1.0)
    title, lines = "", []
    for bestiary, book in made:
        title, news = shelve(book, bestiary.loose)
        lines += [news, *(f"{capitalized(notice)}." for notice in bestiary.notices)]
    return Imported(title, (*lines, *errors, *others), bool(errors))


def _gathered(found: list[Bestiary]) -> list[Bestiary]:
    """Single creatures from one source are imported together."""
    loose: dict[str, Bestiary] = {}
    for one in (one for one in found if one.loose):
        earlier = loose.get(one.title, replace(one, entries=(), notices=()))
        entries = {entry.key: entry for entry in (*earlier.entries, *one.entries)}
        loose[one.title] = replace(
            one, entries=tuple(entries.values()), notices=earlier.notices + one.notices
        )
    return [*(one for one in found if not one.loose), *loose.values()]


def _as_book(bestiary: Bestiary) -> Book:
    from mapapp.formats.bestiaries.reading import outline_of  # its patterns are slow to compile

    ruleset, creatures = rulesets.load(rulesets.DEFAULT, Path()), []
    for number, entry in enumerate(bestiary.entries):
        progress.report("Sorting the creatures", 0.7 + 0.3 * number / len(bestiary.entries))
        creatures.append(Stored(entry, outline_of(entry, ruleset)))
    return Book(line(bestiary.title) or "Bestiary", bestiary.source, tuple(creatures))
