"""Saved games (.mapapp): a zip of game.json and its pictures. See docs/reference/saved-games.md.

The JSON's keys are the field names of the model. A field may be added, with a default that means what its
absence meant. Any other change needs a new FORMAT, a migration and a fixture.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from mapapp.formats.games.agenda import read_agenda
from mapapp.formats.games.save_checks import check_size, check_step, checked_encounter
from mapapp.formats.games.snapshots import FORMAT, Encoder, Saved, snapshot, with_pictures
from mapapp.formats.io import complaints, documents, outputs, progress, text
from mapapp.formats.io.files import LARGEST_FILE, read_bytes
from mapapp.formats.rules import rulesets
from mapapp.model.errors import InputError, located
from mapapp.model.records import replace
from mapapp.play.session import Session, State
from mapapp.rules.ruleset.ruleset import Ruleset

SUFFIX = ".mapapp"
ZIP_MARK = b"PK\x03\x04"
_GAME, _PICTURES = "game.json", "pictures/"
_ONLY_PICTURE = "picture"  # the map's, in a save that has no list of pictures
_PACKINGS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


class TooNew(InputError):
    """The file is sound, for a later release."""


def write_save(session: Session, path: Path) -> bytes:
    """Returns what it wrote."""
    with located(path):
        data = zipped(*Encoder().encode(snapshot(session)))
    outputs.write(path, outputs.SAVED_GAME, data)
    return data


def zipped(game: bytes, pictures: Mapping[str, bytes], quick: bool = False) -> bytes:
    if len(game) + sum(map(len, pictures.values())) > LARGEST_FILE - (1 << 20):
        raise InputError(f"the game's pictures come to more than {LARGEST_FILE >> 20} MB; remove a scene")
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        # The fixed date of a ZipInfo makes the same game give the same bytes.
        archive.writestr(zipfile.ZipInfo(_GAME), game, zipfile.ZIP_DEFLATED, 1 if quick else 6)
        for name, picture in pictures.items():
            archive.writestr(zipfile.ZipInfo(_PICTURES + name), picture)
    return buffer.getvalue()


def read_save(data: bytes, ruleset: Ruleset | None, pictures: Path | None = None) -> Session:
    """A picture that is not in the file is looked for in the folder `pictures`."""
    progress.report("Unpacking", 0.1)
    members = _unpacked(data)
    with located(_GAME):
        document = text.parse_json(text.decode(members[_GAME]))
    version = document.get("format") if isinstance(document, dict) else None
    if type(version) is not int or version < 1:
        raise InputError("not a saved game: it has no format number")
    if version > FORMAT:
        newer = complaints.shown(version)
        raise TooNew(f"saved by a newer mapapp (format {newer}); this one reads up to format {FORMAT}")

    @cache
    def picture(name: str) -> bytes:
        if _PICTURES + name in members:
            return members[_PICTURES + name]
        if pictures is None or not re.fullmatch("[0-9a-f]{64}", name):
            raise InputError("pictures: one of them is missing from the file")
        with located("pictures"):
            return read_bytes(pictures / name)

    progress.report("Checking the game", 0.3)
    with located(_GAME):
        check_size(document)
        saved = documents.loaded(Saved, document, unbounded=("seed", "rolls"))
        with located("ruleset"):
            ruleset = ruleset or rulesets.from_source(saved.ruleset)
        progress.report("Checking the creatures", 0.7)
        scene = replace(saved.encounter.scene, picture=members.get(_ONLY_PICTURE))
        encounter = with_pictures(replace(saved.encounter, scene=scene), saved.pictures, picture)
        encounter = checked_encounter(ruleset, encounter)
        agenda = read_agenda(saved.agenda)
        for number, step in enumerate(agenda, 1):
            with located(f"agenda, item {number}"):
                check_step(ruleset, encounter, step)
    return Session(ruleset, State(encounter, saved.seed, saved.rolls, agenda), saved.log, saved.table)


def last_words(path: Path) -> str:
    """A save's open scene and the last line of its log, without the time that opening it takes."""
    try:
        document = text.parse_json(text.decode(_unpacked(read_bytes(path))[_GAME]))
        parts = [document["encounter"].get("name"), *(entry["text"] for entry in document["log"][-1:])]
        return ": ".join(filter(None, parts))
    except (InputError, AttributeError, KeyError, TypeError):
        return "This one is damaged."


def _unpacked(data: bytes) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if _GAME not in archive.namelist():
                raise InputError(f"not a saved game: this zip file has no {_GAME}")
            if sum(member.file_size for member in archive.infolist()) > LARGEST_FILE:
                raise InputError(f"it unpacks to more than {LARGEST_FILE >> 20} MB")
            if any(member.compress_type not in _PACKINGS for member in archive.infolist()):
                raise InputError("the file is damaged, or was zipped by a method other than deflate")
            ours = (n for n in archive.namelist() if n in (_GAME, _ONLY_PICTURE) or n.startswith(_PICTURES))
            return {name: archive.read(name) for name in ours}
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        cause = "is damaged or cut short" if data.startswith(ZIP_MARK) else "is not a saved game"
        raise InputError(f"the file {cause}") from None
