"""Saved games (.mapapp): a zip of game.json, undo.json and pictures. See docs/reference/saved-games.md."""

import contextlib
import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from mapapp.formats.games.agenda import read_agenda
from mapapp.formats.games.differences import patched
from mapapp.formats.games.migrations import MIGRATIONS
from mapapp.formats.games.save_checks import check_size, check_step, checked_encounter
from mapapp.formats.games.save_writing import (
    GAME,
    PICTURES,
    UNDO,
    Encoder,
    Saved,
    Snapshot,
    Undo,
    digest,
    snapshot,
    zipped,
)
from mapapp.formats.io import documents, file_kinds, outputs, progress, text
from mapapp.formats.io.files import LARGEST_FILE, read_bytes
from mapapp.formats.io.versions import up_to_date
from mapapp.formats.rules import rulesets
from mapapp.model.encounter import Encounter
from mapapp.model.errors import InputError, located
from mapapp.model.records import replace
from mapapp.play.engine.referee import Referee
from mapapp.play.session import Moment, Session, State
from mapapp.rules.ruleset.ruleset import Ruleset

SUFFIX = ".mapapp"
ZIP_MARK = b"PK\x03\x04"
_PACKINGS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


def write_save(session: Session, path: Path) -> bytes:
    """Returns what it wrote. The undo history is left out if its pictures would make the file too large."""
    with located(path):
        try:
            data = zipped(*Encoder().encode(snapshot(session)))
        except InputError:
            data = zipped(*Encoder().encode(Snapshot(snapshot(session).saved)))
    outputs.write(path, outputs.SAVED_GAME, data)
    return data


def read_save(data: bytes, ruleset: Ruleset | None, pictures: Path | None = None) -> Session:
    """A picture that is not in the file is looked for in the folder `pictures`."""
    progress.report("Unpacking", 0.1)
    members = _unpacked(data)
    with located(GAME):
        document = text.parse_json(members[GAME])
    document = up_to_date(document, "saved game", MIGRATIONS)

    @cache
    def picture(name: str) -> bytes:
        if PICTURES + name in members:
            return members[PICTURES + name]
        if pictures is None or not re.fullmatch("[0-9a-f]{64}", name):
            raise InputError("pictures: one of them is missing from the file")
        with located("pictures"):
            return read_bytes(pictures / name)

    progress.report("Checking the game", 0.3)
    with located(GAME):
        check_size(document)
        _put_in_pictures(document.get("encounter"), picture)
        saved = documents.loaded(Saved, document, unbounded=("seed", "rolls"))
        with located("ruleset"):
            rules = ruleset or rulesets.from_source(saved.ruleset)
        progress.report("Checking the creatures", 0.7)
        encounter, agenda = checked_encounter(rules, saved.encounter), read_agenda(saved.agenda)
        for number, step in enumerate(agenda, 1):
            with located(f"agenda, item {number}"):
                check_step(rules, encounter, step)
    state = State(encounter, saved.seed, saved.rolls, agenda)
    history = [Moment("", state, saved.log, Referee(rules).over(encounter))]
    # The game is worth more than its history, so it opens with as much of that as can be read.
    with contextlib.suppress(ValueError, LookupError, AttributeError, TypeError, RecursionError, InputError):
        plain = msgspec.json.decode(members[UNDO])
        if ruleset is None and plain["game"] == digest(members[GAME]):
            _put_in_pictures(plain, picture)
            for earlier, undone in _undoing(history[0], msgspec.convert(plain, Undo)):
                history[:1] = earlier, undone
    return Session.resumed(history, saved.table)


def _undoing(moment: Moment, undo: Undo) -> Iterator[tuple[Moment, Moment]]:
    """Splits the oldest moment, again and again, into the one before a command and the one after it."""
    for step in undo.steps:
        now, kept = moment.state, max(0, len(moment.entries) - step.entries)
        then = now.encounter
        if step.encounter is not None:
            then = msgspec.convert(patched(then, step.encounter), Encounter)
        ruleset = None if step.ruleset is None else rulesets.from_source(step.ruleset)
        state = State(then, now.seed, step.rolls, read_agenda(step.agenda))
        undone = replace(moment, label=step.label, entries=moment.entries[kept:])
        moment = Moment("", state, moment.entries[:kept], moment.referee.over(then, ruleset))
        yield moment, undone


def _put_in_pictures(document: Any, picture: Callable[[str], bytes]) -> None:
    """Each name of a map's picture or a portrait is exchanged for its bytes."""
    waiting = [document]
    while waiting:
        if isinstance(part := waiting.pop(), list):
            waiting += part
        elif isinstance(part, dict):
            part |= {
                key: picture(part[key]) for key in ("picture", "portrait") if isinstance(part.get(key), str)
            }
            waiting += (
                inner for key, inner in part.items() if key not in ("walls", "areas", "sheet", "ruleset")
            )


def summary_of(path: Path) -> str:
    """Gives a save's open scene and the last line of its log, without the slow work of opening it."""
    try:
        document = text.parse_json(_unpacked(read_bytes(path))[GAME])
        here = up_to_date(document, "saved game", MIGRATIONS)["encounter"]["here"]
        parts = [here.get("name"), *(entry["text"] for entry in document["log"][-1:])]
        return ": ".join(filter(None, parts))
    except (InputError, AttributeError, KeyError, TypeError):
        return "This one is damaged."


def _unpacked(data: bytes) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if GAME not in archive.namelist():
                raise InputError(f"not a saved game: it has no {GAME}, and is {file_kinds.zip_kind(data)}")
            if sum(member.file_size for member in archive.infolist()) > LARGEST_FILE:
                raise InputError(f"it unpacks to more than {LARGEST_FILE >> 20} MB")
            if any(member.compress_type not in _PACKINGS for member in archive.infolist()):
                raise InputError("the file is damaged, or was zipped by a method other than deflate")
            ours = (n for n in archive.namelist() if n in (GAME, UNDO) or n.startswith(PICTURES))
            return {name: archive.read(name) for name in ours}
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        cause = "is damaged or cut short" if data.startswith(ZIP_MARK) else "is not a saved game"
        raise InputError(f"the file {cause}") from None
