"""What lies under the pointer, and where a drawn point snaps to."""

import math
from functools import cached_property

import numpy as np
import shapely

from mapapp.geometry.base import grid
from mapapp.geometry.base.ground import region
from mapapp.geometry.base.joints import Pieces, as_line, foot
from mapapp.geometry.editing.drawables import Box, Thing, line_of, things_of
from mapapp.model.dungeon.traps import Trap
from mapapp.model.scene import Grid, Light, Room, Scene, Terrain, Wall
from mapapp.model.space import CELL_FT, HAIR, Point

# Half squares pull less than whole ones, so that a hasty drag still makes a room of whole squares.
_HALF_PULL_FT = 0.8


def on_the_grid(cells: Grid, at: Point) -> Point:
    """Snap a point to a corner of a cell, or to the middle of a cell or of a side if it is near one."""
    if cells.kind == "none":
        return off_the_grid(at)
    corner, middle = grid.snap(cells, at, "L"), grid.snap(cells, at, "M")
    if cells.hexes:
        sides = ((middle[0] + dx / 2, middle[1] + dy / 2) for dx, dy in grid.steps(cells))
        side = min(sides, key=lambda point: math.dist(point, at))
        if math.dist(side, at) < _HALF_PULL_FT / 2:
            return side
        return min(corner, middle, key=lambda point: math.dist(point, at))
    x, y = (middle[n] if abs(middle[n] - at[n]) < _HALF_PULL_FT else corner[n] for n in (0, 1))
    return x, y


def off_the_grid(at: Point) -> Point:
    return round(at[0], 1), round(at[1], 1)


def grid_step(cells: Grid, by: Point) -> Point:
    """The nearest move that keeps things on the grid."""
    if cells.kind == "none":
        return off_the_grid(by)
    if not cells.hexes:
        return on_the_grid(Grid(), by)
    x, y = grid.snap(cells, (CELL_FT, CELL_FT))
    to = grid.snap(cells, (x + by[0], y + by[1]))
    return to[0] - x, to[1] - y


class Finder:
    """Finds the things of one scene by position. Each index is built when it is first needed."""

    def __init__(self, scene: Scene, traps: tuple[Trap, ...] = ()) -> None:
        self.scene, self.traps = scene, traps

    @cached_property
    def walls(self) -> Pieces:
        return Pieces([wall.points for wall in self.scene.walls])

    @cached_property
    def _areas(self) -> tuple[list[Room | Terrain | Trap], Pieces, shapely.STRtree]:
        areas: list[Room | Terrain | Trap] = [*self.traps, *self.scene.rooms, *self.scene.terrain]
        return areas, Pieces([line_of(a) for a in areas]), shapely.STRtree([region(a.polygon) for a in areas])

    def snapped(self, at: Point, reach: float) -> Point:
        """Snap a point to a corner that is there already, or else onto a wall, or else to the grid."""
        spot, gridded = shapely.Point(at), on_the_grid(self.scene.grid, at)
        walls, sides = (pieces.ends[pieces.near(spot, reach)] for pieces in (self.walls, self._areas[1]))
        corners = as_line(np.concatenate([walls, sides]).reshape(-1, 2))
        corner = min(corners, key=lambda point: math.dist(point, at), default=None)
        if corner and math.dist(corner, at) <= reach:
            return corner
        if not len(walls) or math.dist(foot(gridded, walls[0]), gridded) < HAIR:
            return gridded
        # On an upright or level wall, the point keeps to the grid's lines along the wall.
        return foot(gridded if (walls[0, 0] == walls[0, 1]).any() else at, walls[0])

    def thing_at(self, at: Point, reach: float) -> Thing | None:
        """The thing at a point, small before large. Labels are left to the window, which knows their size."""
        spot, (areas, sides, insides) = shapely.Point(at), self._areas
        lights: list[Light] = [one for one in self.scene.lights if math.dist(one.at, at) <= max(reach, 1.2)]
        near: list[Wall] = [self.scene.walls[n] for n in self.walls.owner[self.walls.near(spot, reach)]]
        found: list[Thing] = [*lights, *(wall for wall in near if not wall.of_rooms)]
        holding = sorted(
            insides.query(spot, predicate="intersects"),
            key=lambda n: (shapely.area(insides.geometries[n]), n),
        )
        found += [areas[number] for number in (*holding, *sides.owner[sides.near(spot, reach)])]
        return next(iter(found), None)

    def things_in(self, box: Box) -> list[Thing]:
        """The things that lie wholly inside a box."""
        left, top, right, bottom = box
        return [
            thing
            for thing in things_of(self.scene, self.traps)
            if all(left <= x <= right and top <= y <= bottom for x, y in line_of(thing))
        ]
