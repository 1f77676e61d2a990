"""Rooms that merge into one floor, and the walls round it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

import shapely

from mapapp.geometry.ground import region
from mapapp.model.scene import Room, Scene, Wall

_GRAIN_FT = 0.001
_ON_THE_WALL_FT = 0.02


def floor(rooms: Sequence[Room]) -> Any:
    """Later rooms lie over earlier ones, so rock can be dug through again."""
    dug: Any = shapely.Polygon()
    for rock, run in groupby(rooms, key=lambda room: room.rock):
        shape = shapely.union_all([region(room.polygon) for room in run], grid_size=_GRAIN_FT)
        dug = (shapely.difference if rock else shapely.union)(dug, shape, grid_size=_GRAIN_FT)
    return shapely.simplify(dug, _GRAIN_FT)


def walled(scene: Scene) -> Scene:
    """With the walls round its rooms made afresh. They leave a gap for whatever else lies along them."""
    own = [wall for wall in scene.walls if not wall.of_rooms]
    outline = shapely.multilinestrings(shapely.get_rings(shapely.get_parts(floor(scene.rooms))))
    if outline is None or shapely.is_empty(outline):
        return replace(scene, walls=tuple(own))
    openings = shapely.MultiLineString([wall.points for wall in own if wall.kind != "wall"])
    snapped = shapely.snap(outline, openings, _ON_THE_WALL_FT)
    lines = shapely.get_parts(shapely.line_merge(shapely.difference(snapped, openings)))
    rims = (Wall(tuple((x, y) for x, y in line.coords), of_rooms=True) for line in lines)
    return replace(scene, walls=(*own, *rims))
