"""The tables of encounter text that add more scenes to a game, and join them by stairs."""

from collections.abc import Sequence

from mapapp.formats.io.typed_tables import FileName, Text, TextTable, TypedPoint, validated
from mapapp.model.encounter import Place
from mapapp.model.errors import InputError, located
from mapapp.model.limits import MOST_SCENES, check_count
from mapapp.model.names import pick, quoted
from mapapp.model.scene import Stairs


class SceneFile(TextTable):
    file: FileName


class _Stairs(TextTable):
    at: TypedPoint
    to: Text
    arrives: TypedPoint


def check_room_for(new: Place, places: Sequence[Place]) -> None:
    check_count("scenes", len(places) + 1, MOST_SCENES)
    if any(place.name.casefold() == new.name.casefold() for place in places):
        raise InputError(f"name: another scene is called {quoted(new.name)}")


def with_stairs(places: Sequence[Place], start: int, table: object) -> list[Place]:
    """Builds both ends of the stairs that are written for the place at `start`, unless they stand already."""
    typed, here = validated(_Stairs, table), places[start]
    others = {place.name: place for place in places if place is not here}
    if not others:
        raise InputError("to: the game has no other scene; add one with [[scene]]")
    with located("to"):
        there = others[pick("scene", typed.to, others)]
    for key, point, place in (("at", typed.at, here), ("arrives", typed.arrives, there)):
        if not place.scene.holds(point):
            raise InputError(f"{key}: it is off the map of {quoted(place.name)}")
    ends = {
        here.name: Stairs(typed.at, there.name, typed.arrives),
        there.name: Stairs(typed.arrives, here.name, typed.at),
    }
    return [
        place.with_stairs(tuple(dict.fromkeys((*place.scene.stairs, ends[place.name]))))
        if place.name in ends
        else place
        for place in places
    ]
