"""Stat blocks and rosters that come from a file or a pipe."""

from pathlib import Path
from typing import BinaryIO

from mapapp.formats.groups.groups import Group, make_groups
from mapapp.formats.groups.roster import SUFFIXES, read_creatures
from mapapp.formats.io.file_kinds import refuse_other_kinds
from mapapp.formats.io.files import read_bytes
from mapapp.formats.io.text import decode
from mapapp.formats.pdf import marks
from mapapp.formats.statblocks.draft import MOST_CHARACTERS, check_length
from mapapp.model.errors import InputError
from mapapp.rules.ruleset.ruleset import Ruleset

NOTHING_FOUND = 'no stat block was found; it should be like "Orcs (6): AC 6; HD 1; hp 5; Dmg 1d8"'
# UTF-32 takes four bytes to a character.
_MOST_BYTES = 4 * MOST_CHARACTERS + 4


def is_roster(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


def file_text(path: Path, notices: list[str]) -> str:
    if marks.is_pdf(path, data := read_bytes(path)):
        from mapapp.formats.pdf.prose import whole_text  # on first use, since PDFium is slow to load

        return whole_text(data)
    marks.check_named_pdf(path, data)
    return _text(data, notices)


def piped_text(stream: BinaryIO | None, notices: list[str]) -> str:
    return _text(stream.read(_MOST_BYTES + 1) if stream else b"", notices)


def checked_groups(text: str, ruleset: Ruleset, roster: bool) -> list[Group]:
    """Reads groups for the command line, where a roster's wrong cell is an error and the dice never vary."""
    groups = list(make_groups(read_creatures(text, ruleset, roster), ruleset, seed=0))
    if not groups:
        raise InputError(NOTHING_FOUND)
    for group in groups:
        if group.draft.row and group.doubts and group.doubts[0].weight == "wrong":
            raise InputError(group.told(group.doubts[0]))
    return groups


def _text(data: bytes, notices: list[str]) -> str:
    refuse_other_kinds(data)
    if len(data) > _MOST_BYTES:
        raise InputError(f"it is longer than the {MOST_CHARACTERS:,} characters that mapapp takes")
    check_length(text := decode(data, notices))
    return text
