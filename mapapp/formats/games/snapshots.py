"""A game at one moment, and its JSON. Only what has changed since the last time is encoded again."""

import hashlib
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

import msgspec

from mapapp.model.encounter import Encounter, Place
from mapapp.model.errors import InputError
from mapapp.model.glass import Framing
from mapapp.model.records import Record, field, replace
from mapapp.play.engine.context import Entry
from mapapp.play.session import Session

FORMAT = 1
Part = TypeVar("Part")


class PictureUse(Record):
    name: str  # the SHA-256 of its bytes
    place: int  # 0 for the open scene, then those of `elsewhere`
    creature: int | None = None  # whose portrait it is; with none, it is the map


class Saved(Record):
    format: int
    ruleset: dict[str, Any]
    encounter: Encounter
    seed: int
    rolls: int
    agenda: tuple[Any, ...]  # steps, which are read by their tags
    log: tuple[Entry, ...]
    table: dict[str, Framing] = field(default_factory=dict)
    pictures: tuple[PictureUse, ...] = ()


def snapshot(session: Session) -> Saved:
    """It is quick to take, and safe to hand to another thread."""
    state, names = session.state, {place.name for place in session.encounter.places}
    agenda: Any = state.agenda
    table = {name: framing for name, framing in session.framings.items() if name in names}
    source = dict(session.ruleset.source)
    return Saved(FORMAT, source, state.encounter, state.seed, state.rolls, agenda, tuple(session.log), table)


def with_pictures(
    encounter: Encounter, uses: Iterable[PictureUse], picture: Callable[[str], bytes]
) -> Encounter:
    places, pictures = [], {(use.place, use.creature): picture(use.name) for use in uses}
    for number, place in enumerate(encounter.places):
        scene = replace(
            place.scene, picture=pictures.pop((number, None), None if number else place.scene.picture)
        )
        creatures = tuple(
            replace(one, portrait=pictures.pop((number, one.id), None)) for one in place.creatures
        )
        places.append(replace(place, scene=scene, creatures=creatures))
    if pictures:
        raise InputError("pictures: one of them belongs to no scene or creature")
    return encounter.with_places(*places)


class Encoder:
    """The model is immutable, so a part that is the same object has the same JSON."""

    def __init__(self) -> None:
        self._last: dict[int, tuple[object, bytes]] = {}
        self._now: dict[int, tuple[object, bytes]] = {}

    def encode(self, saved: Saved) -> tuple[bytes, dict[str, bytes]]:
        """The JSON, and the pictures that it names."""
        self._last, self._now = self._now, {}
        uses, pictures = [], {}
        for number, place in enumerate(saved.encounter.places):
            for owner, data in ((None, place.scene.picture), *((c.id, c.portrait) for c in place.creatures)):
                if data:
                    name = self._kept(data, lambda data: hashlib.sha256(data).hexdigest().encode()).decode()
                    uses.append(PictureUse(name, number, owner))
                    pictures[name] = data
        elsewhere = _listed(self._place(place) for place in saved.encounter.elsewhere)
        parts = {"encounter": self._place(saved.encounter, elsewhere=elsewhere), "log": self._each(saved.log)}
        return _dumped(replace(saved, pictures=tuple(uses)), parts), pictures

    def _place(self, place: Place | Encounter, **more: bytes) -> bytes:
        scene = self._kept(place.scene, lambda s: _dumped(s, {"picture": b"null"}))
        creatures = (self._kept(one, lambda c: _dumped(c, {"portrait": b"null"})) for one in place.creatures)
        return _dumped(place, {"scene": scene, "creatures": _listed(creatures), **more})

    def _each(self, parts: Iterable[object]) -> bytes:
        return _listed(self._kept(part, _dumped) for part in parts)

    def _kept(self, part: Part, encode: Callable[[Part], bytes]) -> bytes:
        # The part is kept with its JSON, so that its id is not given to another.
        found = self._now.get(id(part)) or self._last.get(id(part)) or (part, encode(part))
        self._now[id(part)] = found
        return found[1]


def _dumped(record: Any, ready: Mapping[str, bytes] | None = None) -> bytes:
    """With the JSON of some fields given."""
    return msgspec.json.encode(
        replace(record, **{key: msgspec.Raw(part) for key, part in (ready or {}).items()})
    )


def _listed(parts: Iterable[bytes]) -> bytes:
    return b"[%b]" % b",".join(parts)
