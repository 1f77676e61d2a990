"""The folder in which the DM's own rulesets are kept."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

import tomli_w

from mapapp.formats.io import folders, outputs
from mapapp.formats.io.files import cause_of, read_bytes
from mapapp.formats.rules import rulesets
from mapapp.formats.rules.house_rules import Source
from mapapp.model.errors import InputError
from mapapp.model.names import elided
from mapapp.model.records import Record


def file_for(name: str) -> Path:
    stem = "-".join(re.findall(r"\w+", name.casefold().replace("'", "").replace("’", "")))[:60]
    reserved = not stem or stem in rulesets.built_in() or re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem)
    return folders.own_rulesets() / f"{f'house-{stem}'.rstrip('-') if reserved else stem}.toml"


def own_folder() -> Path:
    """Gives the folder of the DM's rulesets, and makes it if need be."""
    try:
        folders.own_rulesets().mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{folders.own_rulesets()}: {cause_of(error)}") from None
    return folders.own_rulesets()


def keep(source: Source) -> None:
    path = own_folder() / file_for(source["name"]).name
    outputs.write(path, outputs.RULESET, tomli_w.dumps(source).encode())


def holds_only(path: Path, sources: Iterable[Source]) -> bool:
    """Says whether the file is just as `keep` wrote one of the sources, with no later change or comment."""
    try:
        written = read_bytes(path).decode()
        source = tomllib.loads(written)
        return written == tomli_w.dumps(source) and rulesets.flattened(path) in sources
    except ValueError:
        return False


class Kept(Record):
    path: Path
    title: str
    source: Mapping[str, Any] | None  # None if it cannot even be read


def kept() -> Iterator[Kept]:
    """Lists the DM's rulesets. For a quick start, only those with weapons or armour are fully checked."""
    for path in rulesets.own_files():
        try:
            source = rulesets.flattened(path)
            if ("weapons" in source or "armor" in source) and not _is_sound(tomli_w.dumps(source)):
                raise InputError("it cannot be loaded")
        except InputError:
            yield Kept(path, f"{path.name} (has a mistake)", None)
        else:
            yield Kept(path, elided(str(source.get("name") or path.stem), 80), source)


@lru_cache(maxsize=64)
def _is_sound(written: str) -> bool:
    return rulesets.fault_in(tomllib.loads(written)) is None
