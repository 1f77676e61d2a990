"""Opening any file that mapapp reads, and starting from nothing."""

import hashlib
import secrets
from dataclasses import dataclass, replace
from pathlib import Path

from mapapp.formats import folders, maps, rulesets, saves, text
from mapapp.formats.encounter_text import EncounterText
from mapapp.formats.files import read_bytes
from mapapp.model.encounter import Encounter
from mapapp.model.errors import located
from mapapp.model.scene import Scene
from mapapp.play.session import Session, State
from mapapp.rules.ruleset import Ruleset

SUFFIXES = (saves.SUFFIX, ".toml", *maps.SUFFIXES)


@dataclass(frozen=True)
class Opened:
    session: Session
    notices: tuple[str, ...] = ()  # what was repaired or left out
    is_save: bool = False
    stamp: str = ""  # of a save's bytes, to tell later whether someone else has written it


def open_game(path: Path, ruleset_name: str | None = None, seed: int | None = None) -> Opened:
    """A ruleset or a seed that is given takes the place of the file's."""
    ruleset = None
    if ruleset_name is not None:
        with located("--ruleset"):
            ruleset = rulesets.load(ruleset_name, Path())
    notices: list[str] = []
    with located(path):
        data = read_bytes(path)
        is_save = data.startswith(saves.ZIP_MARK) or path.suffix.lower() == saves.SUFFIX
        session = (
            saves.read_save(data, ruleset, _pictures_for(path))
            if is_save
            else _from_text(path, data, ruleset, notices)
        )
    if seed is not None:
        state = replace(session.state, seed=seed, rolls=0)
        session = Session(session.ruleset, state, tuple(session.log), session.framings)
    return Opened(
        session,
        tuple(f"{path.name}: {notice}" for notice in notices),
        is_save,
        stamp(data) if is_save else "",
    )


def new_game(encounter: Encounter, ruleset: Ruleset | None = None) -> Session:
    return Session(ruleset or rulesets.load(rulesets.DEFAULT, Path()), State(encounter, secrets.randbits(48)))


def blank_game() -> Session:
    return new_game(Encounter(Scene(150, 100)))


def stamp(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _pictures_for(path: Path) -> Path | None:
    """Autosaves share their pictures. No other file may reach outside itself for one."""
    pictures = folders.autosaved_pictures()
    return pictures if path.resolve().parent.parent == pictures.resolve().parent else None


def _from_text(path: Path, data: bytes, ruleset: Ruleset | None, notices: list[str]) -> Session:
    if maps.is_map(path, data):
        return new_game(Encounter(maps.read_map(path, data, notices)), ruleset)
    reader = EncounterText(text.decode(data), path.parent, notices)
    ruleset = ruleset or reader.ruleset()
    return new_game(reader.encounter(ruleset), ruleset)
