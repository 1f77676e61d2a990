"""Opening any file that mapapp reads, and starting from nothing."""

import contextlib
import hashlib
import os
import secrets
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from mapapp.formats import folders, maps, rulesets, saves, text
from mapapp.formats.encounter_text import EncounterText
from mapapp.formats.files import read_bytes
from mapapp.model.encounter import Encounter
from mapapp.model.errors import InputError, located
from mapapp.model.scene import Scene
from mapapp.play.session import Session, State
from mapapp.rules.ruleset import Ruleset

SUFFIXES = (saves.SUFFIX, ".toml", *maps.SUFFIXES)
BLANK_MAP = Scene(150, 100)


class Overtaken(InputError):
    """Someone else has written the file."""


@dataclass(frozen=True)
class Opened:
    session: Session
    notices: tuple[str, ...] = ()  # what was repaired or left out
    is_save: bool = False
    stamp: str = ""  # of a save's bytes, to tell later whether someone else has written it


def open_game(path: Path, ruleset_name: str | None = None, seed: int | None = None) -> Opened:
    """A ruleset or a seed that is given takes the place of the file's."""
    ruleset = _chosen(ruleset_name)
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


def blank_game(ruleset_name: str | None = None) -> Session:
    return new_game(Encounter(BLANK_MAP), _chosen(ruleset_name))


def save_game(session: Session, path: Path, expected: str | None = None) -> str:
    """Returns the file's new stamp. A file that no longer has the `expected` one is not written over."""
    with _one_save_at_a_time():
        if expected is not None and os.path.isfile(path):  # noqa: PTH113
            with located(path):
                found = stamp(read_bytes(path))
            if found != expected:
                raise Overtaken(
                    f"“{path.name}” has changed since it was opened, perhaps in another copy of mapapp."
                )
        return stamp(saves.write_save(session, path))


@contextlib.contextmanager
def _one_save_at_a_time() -> Iterator[None]:
    """Among the copies of the app that are running. Where no lock can be had, the save still goes ahead."""
    from filelock import FileLock  # it is slow to import

    with contextlib.ExitStack() as stack:
        with contextlib.suppress(OSError):
            stack.enter_context(FileLock(folders.games_folder().with_name("saving.lock"), timeout=5))
        yield


def _chosen(ruleset_name: str | None) -> Ruleset | None:
    with located("--ruleset"):
        return None if ruleset_name is None else rulesets.load(ruleset_name, Path())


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
