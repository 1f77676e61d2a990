"""Saved games (.mapapp): a zip of game.json and the map's picture. docs/files.md describes the format.

The JSON's keys are the field names of the model. A field may be added, with a default that means what its
absence meant. Any other change needs a new FORMAT, a migration and a fixture.
"""

import io
import json
import zipfile
import zlib
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from mapapp.formats import checking, rulesets, text
from mapapp.formats.files import LARGEST_FILE, write_atomically
from mapapp.formats.save_checks import check_step, checked_encounter
from mapapp.model.encounter import Encounter
from mapapp.model.errors import InputError, located
from mapapp.model.glass import Framing
from mapapp.play.agenda import AnyStep
from mapapp.play.session import Session, State
from mapapp.play.turn import Entry
from mapapp.rules.ruleset import Ruleset

SUFFIX = ".mapapp"
FORMAT = 1
ZIP_MARK = b"PK\x03\x04"
_GAME, _PICTURE = "game.json", "picture"
_PACKINGS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


@dataclass(frozen=True)
class _Saved:
    format: int
    ruleset: dict[str, Any]
    encounter: Encounter
    seed: int
    rolls: int
    agenda: tuple[Annotated[AnyStep, Field(discriminator="step")], ...]
    log: tuple[Entry, ...]
    table: Framing | None = None


@cache
def _adapter() -> TypeAdapter[list[_Saved]]:
    return checking.strict_adapter(_Saved)


def write_save(session: Session, path: Path) -> None:
    state, scene = session.state, session.encounter.scene
    bare = replace(state.encounter, scene=replace(scene, picture=None))
    agenda: Any = state.agenda
    saved = _Saved(
        FORMAT,
        dict(session.ruleset.source),
        bare,
        state.seed,
        state.rolls,
        agenda,
        tuple(session.log),
        session.framing,
    )
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        # The fixed date of a ZipInfo makes the same game give the same bytes.
        document = json.dumps(_adapter().dump_python([saved], mode="json")[0])
        archive.writestr(zipfile.ZipInfo(_GAME), document, zipfile.ZIP_DEFLATED)
        if scene.picture:
            archive.writestr(zipfile.ZipInfo(_PICTURE), scene.picture)
    with located(path):
        write_atomically(path, buffer.getvalue())


def read_save(data: bytes, ruleset: Ruleset | None) -> Session:
    game, picture = _unpacked(data)
    with located(_GAME):
        document = text.parse_json(text.decode(game))
    version = document.get("format") if isinstance(document, dict) else None
    if type(version) is not int or version < 1:
        raise InputError("not a saved game: it has no format number")
    if version > FORMAT:
        newer = checking.shown(version)
        raise InputError(f"saved by a newer mapapp (format {newer}); this one reads up to format {FORMAT}")
    with located(_GAME):
        saved = checking.loaded(_adapter(), document, unbounded=("seed", "rolls"))
        with located("ruleset"):
            ruleset = ruleset or rulesets.from_source(saved.ruleset)
        encounter = replace(saved.encounter, scene=replace(saved.encounter.scene, picture=picture))
        encounter = checked_encounter(ruleset, encounter)
        for number, step in enumerate(saved.agenda, 1):
            with located(f"agenda, item {number}"):
                check_step(ruleset, encounter, step)
    return Session(ruleset, State(encounter, saved.seed, saved.rolls, saved.agenda), saved.log, saved.table)


def _unpacked(data: bytes) -> tuple[bytes, bytes | None]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if _GAME not in archive.namelist():
                raise InputError(f"not a saved game: this zip file has no {_GAME}")
            if sum(member.file_size for member in archive.infolist()) > LARGEST_FILE:
                raise InputError(f"it unpacks to more than {LARGEST_FILE >> 20} MB")
            if any(member.compress_type not in _PACKINGS for member in archive.infolist()):
                raise InputError("the file is damaged, or was zipped by a method other than deflate")
            return archive.read(_GAME), archive.read(_PICTURE) if _PICTURE in archive.namelist() else None
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        cause = "is damaged or cut short" if data.startswith(ZIP_MARK) else "is not a saved game"
        raise InputError(f"the file {cause}") from None
