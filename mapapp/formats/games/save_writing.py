"""A game at one moment, and the files of its save. See docs/reference/saved-games.md."""

import hashlib
import io
import zipfile
from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import Any

import msgspec
from msgspec.structs import asdict

from mapapp.formats.games.differences import Difference, difference
from mapapp.formats.games.migrations import FORMAT
from mapapp.formats.io.files import LARGEST_FILE
from mapapp.model.creatures.creature import Creature
from mapapp.model.encounter import Encounter, Place
from mapapp.model.errors import InputError
from mapapp.model.glass import Framing
from mapapp.model.records import Record, by_identity, field, replace
from mapapp.model.scene import Original, Scene
from mapapp.play.engine.context import Entry
from mapapp.play.session import Moment, Session

GAME, UNDO, PICTURES = "game.json", "undo.json", "pictures/"
UNDO_STEPS_KEPT = 100


class Saved(Record):
    """What game.json holds. Each picture is written as its name."""

    format: int
    ruleset: dict[str, Any]
    encounter: Encounter
    seed: int
    rolls: int
    agenda: tuple[Any, ...]  # steps, which are read by their tags
    log: tuple[Entry, ...]
    table: dict[str, Framing] = field(default_factory=dict)


class UndoStep(Record):
    """One command, and the way back to the game as it was before it."""

    label: str
    entries: int  # how many entries the command added to the log
    encounter: Difference | None
    rolls: int
    agenda: tuple[Any, ...]
    ruleset: dict[str, Any] | None  # the earlier ruleset, if the command changed it


class Undo(Record):
    """What undo.json holds."""

    game: str  # the SHA-256 of the game.json that it leads back from
    steps: tuple[UndoStep, ...]  # the latest first


class Snapshot(Record):
    saved: Saved
    history: tuple[Moment, ...] = ()  # the oldest first, and the present last


def snapshot(session: Session) -> Snapshot:
    """A snapshot is quick to take, and safe to hand to another thread."""
    state, names = session.state, {place.name for place in session.encounter.places}
    table = {name: framing for name, framing in session.framings.items() if name in names}
    source, log = dict(session.ruleset.source), tuple(session.log)
    saved = Saved(FORMAT, source, state.encounter, state.seed, state.rolls, state.agenda, log, table)
    return Snapshot(saved, session.history(UNDO_STEPS_KEPT))


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


class _Json(Record):
    text: msgspec.Raw
    pictures: dict[str, bytes]  # the pictures that the text names


class Encoder:
    """Turns snapshots into files. It remembers the slow parts, which seldom change from one to the next."""

    def __init__(self) -> None:
        self._name_of = by_identity(digest, 1024)
        self._scene = by_identity(self._scene_json, 256)
        self._step_from = by_identity(self._steps_to, 4 * UNDO_STEPS_KEPT)

    def encode(self, snapshot: Snapshot) -> tuple[dict[str, bytes], dict[str, bytes]]:
        """Gives the JSON files by name, and the pictures that they name."""
        game = self._json(snapshot.saved)
        files, pictures = {GAME: bytes(game.text)}, game.pictures
        if steps := [self._step_from(after)(before) for before, after in pairwise(snapshot.history)]:
            latest_first = [step.text for step in reversed(steps)]
            files[UNDO] = msgspec.json.encode({"game": digest(files[GAME]), "steps": latest_first})
            pictures |= {name: data for step in steps for name, data in step.pictures.items()}
        return files, pictures

    def _steps_to(self, after: Moment) -> Callable[[Moment], _Json]:
        def step_from(before: Moment) -> _Json:
            return self._json(_undo_step(before, after))

        return by_identity(step_from, 1)

    def _scene_json(self, scene: Scene) -> _Json:
        return self._json(asdict(scene))

    def _json(self, value: object) -> _Json:
        pictures: dict[str, bytes] = {}

        def named(part: Any) -> Any:
            """Gives the part with a name in place of each picture in it."""
            match part:
                case bytes():
                    pictures[self._name_of(part)] = part
                    return self._name_of(part)
                case Scene():
                    pictures.update(self._scene(part).pictures)
                    return self._scene(part).text
                case Creature() if part.portrait:
                    return replace(part, portrait=named(part.portrait))
                case Saved() | UndoStep() | Difference() | Encounter() | Place() | Original():
                    return replace(part, **named(asdict(part)))
                case dict():
                    return {key: named(inner) for key, inner in part.items()}
                case tuple((Creature() | Place(), *_)):
                    return [named(inner) for inner in part]
            return part

        return _Json(msgspec.Raw(msgspec.json.encode(named(value))), pictures)


def _undo_step(before: Moment, after: Moment) -> UndoStep:
    then, source = before.state, before.referee.ruleset.source
    return UndoStep(
        after.label,
        len(after.entries),
        difference(after.state.encounter, then.encounter),
        then.rolls,
        then.agenda,
        None if source == after.referee.ruleset.source else dict(source),
    )


def zipped(files: Mapping[str, bytes], pictures: Mapping[str, bytes], quick: bool = False) -> bytes:
    if sum(map(len, (*files.values(), *pictures.values()))) > LARGEST_FILE - (1 << 20):
        raise InputError(f"the game's pictures come to more than {LARGEST_FILE >> 20} MB; remove a scene")
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        # The fixed date of a ZipInfo makes the same game give the same bytes.
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 1 if quick else 6)
        for name, picture in pictures.items():
            archive.writestr(zipfile.ZipInfo(PICTURES + name), picture)
    return buffer.getvalue()
