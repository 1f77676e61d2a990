"""The files that a user names for mapapp to write, and what each may take the place of.

An output replaces only an empty file or one of its own kind, and never one that it was made from.
A kind is judged by what the file holds, whatever its name says.
"""

import contextlib
import io
import os
import re
import zipfile
from collections.abc import Callable, Iterable
from pathlib import Path

from mapapp.formats.io import text
from mapapp.formats.io.files import (
    Protected,
    check_writable,
    is_picture,
    noting_reads,
    read_bytes,
    write_atomically,
)
from mapapp.model.errors import InputError, located
from mapapp.model.records import Record


class Kind(Record):
    name: str
    recognises: Callable[[bytes], bool]  # it may also say no with an InputError


def check(path: Path, kind: Kind, inputs: Iterable[Path] = ()) -> None:
    """Raises an InputError unless a file of this kind may be written here."""
    with located(path):
        if any(is_same_file(path, source) for source in inputs):
            raise Protected(
                f"the {kind.name} would replace a file that it is made from; give it another name"
            )
        check_writable(path)
        if path.exists() and not _holds(path, kind):
            raise Protected(
                f"this is not a {kind.name}, so it is not replaced; give the new one another name"
            )


def write(path: Path, kind: Kind, data: bytes, inputs: Iterable[Path] = ()) -> None:
    check(path, kind, inputs)
    with located(path):
        write_atomically(path, data)


def is_same_file(one: Path, other: Path) -> bool:
    """Sees through links, and any spelling that the system takes. Neither file need exist yet."""
    with contextlib.suppress(OSError, ValueError):
        return one.samefile(other)
    with contextlib.suppress(OSError, ValueError):
        return os.path.normcase(os.path.realpath(one)) == os.path.normcase(os.path.realpath(other))
    return False


def _holds(path: Path, kind: Kind) -> bool:
    with noting_reads():  # a collection of its own, so that this look does not count the file as an input
        data = read_bytes(path)
    try:
        return not data or kind.recognises(data)
    except InputError:
        return False


def _is_saved_game(data: bytes) -> bool:
    """A save that is cut short has lost its list of members, but still starts with the first one's name."""
    try:
        return "game.json" in zipfile.ZipFile(io.BytesIO(data)).namelist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        return data.startswith(b"PK") and data.startswith(b"game.json", 30)


def _is_log(data: bytes) -> bool:
    """Every log gives the experience earned."""
    return bool(re.search(r"(?m)Experience: \d+ for \d+ defeated[^.\n]*\.$", text.decode(data)))


def _is_universal_vtt(data: bytes) -> bool:
    document = text.parse_json(text.decode(data))
    return isinstance(document, dict) and "resolution" in document


def _is_ruleset(data: bytes) -> bool:
    """Any file in the folder of rulesets counts as one, even with a mistake, unless it is an encounter."""
    return not re.search(r"(?m)^\s*(\[\[creature\]\]|\[map\])", text.decode(data))


SAVED_GAME = Kind("saved game", _is_saved_game)
LOG = Kind("log", _is_log)
PICTURE = Kind("picture", is_picture)
UNIVERSAL_VTT = Kind("Universal VTT map", _is_universal_vtt)
RULESET = Kind("ruleset", _is_ruleset)
