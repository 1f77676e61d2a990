"""Part of a map on the clipboard. Another program may have put it there, so it is checked like a file."""

import re
from collections.abc import Sequence

import msgspec
from msgspec.structs import asdict

from mapapp.formats.io import documents, text
from mapapp.geometry.editing.drawables import Thing, is_sound, line_of, things_of, with_things
from mapapp.model.dungeon.traps import Trap
from mapapp.model.errors import InputError, located
from mapapp.model.limits import LONGEST_LABEL, check_scene
from mapapp.model.records import Record, replace
from mapapp.model.scene import Label, Light, Room, Scene, Terrain, Wall
from mapapp.model.space import FARTHEST_FT
from mapapp.rules.dungeon.traps import check_trap

MIME_TYPE = "application/x-mapapp-drawing"
_LARGEST_MB = 40
_BLANK = Scene(1, 1)


class _Clipping(Record):
    rooms: tuple[Room, ...] = ()
    terrain: tuple[Terrain, ...] = ()
    walls: tuple[Wall, ...] = ()
    lights: tuple[Light, ...] = ()
    labels: tuple[Label, ...] = ()
    traps: tuple[Trap, ...] = ()


def clipping(things: Sequence[Thing]) -> bytes:
    part, traps = with_things(_BLANK, things), tuple(one for one in things if isinstance(one, Trap))
    return msgspec.json.encode(
        _Clipping(part.rooms, part.terrain, part.walls, part.lights, part.labels, traps)
    )


def read_clipping(data: bytes) -> list[Thing]:
    with located("What was pasted"):
        if len(data) > _LARGEST_MB * 2**20:
            raise InputError(f"it is larger than {_LARGEST_MB} MB")
        parts = asdict(documents.loaded(_Clipping, text.parse_json(data)))
        traps = parts.pop("traps")
        for trap in traps:
            check_trap(trap)
        scene = replace(_BLANK, **parts)
        check_scene(scene)
        things = list(things_of(scene, traps))
        if not things:
            raise InputError("it is empty")
        for thing in things:
            if not (is_sound(thing) and _in_bounds(thing)):
                raise InputError(f"a {type(thing).__name__.lower()} in it is damaged")
    return things


def _in_bounds(thing: Thing) -> bool:
    if any(abs(feet) > FARTHEST_FT for point in line_of(thing) for feet in point):
        return False
    if isinstance(thing, Light):
        return thing.radius <= FARTHEST_FT and bool(re.fullmatch("#[0-9a-fA-F]{6}", thing.color))
    if isinstance(thing, Terrain):
        return 0 <= thing.concealment <= 1
    if isinstance(thing, Label):
        return len(thing.text) <= LONGEST_LABEL
    return isinstance(thing, Room | Trap) or thing.height >= 0
