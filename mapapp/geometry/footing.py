"""Where a token comes to rest: in whole cells, or in tight ranks at any half cell clear of walls."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import compress

import numpy as np

from mapapp.geometry import grid as grids
from mapapp.geometry import routes
from mapapp.geometry.obstacles import Obstacles
from mapapp.model.scene import Grid, Scene
from mapapp.model.situation import Measures
from mapapp.model.space import CELL_FT, HAIR, SPACE_FT, Point, Size

# Halves put three abreast between any two lines of the grid 10 ft apart, and keep the middle of every cell.
RANK_FT = CELL_FT / 2
_CLEAR_FT = RANK_FT / 2 - 0.01
_REMEMBERED = 20_000


def is_tight(measures: Measures) -> bool:
    return measures.spacing_ft < CELL_FT


def is_packed(size: Size) -> bool:
    """Whether a creature takes a single place in a tight rank. Larger ones keep their space."""
    return SPACE_FT[size] <= CELL_FT


def rank_place(grid: Grid, at: Point) -> Point:
    """The nearest point of the grid shrunk to half about the middle of a cell, whatever the walls."""
    x, y = grids.snap(grid, grid.origin)
    far_x, far_y = grids.snap(grid, (2 * at[0] - x, 2 * at[1] - y))
    return round((x + far_x) / 2, 6), round((y + far_y) / 2, 6)


def rank_places(grid: Grid, at: Point, feet: float) -> list[Point]:
    """Those less than this far from a point."""
    x, y = grids.snap(grid, grid.origin)
    far = np.array((2 * at[0] - x, 2 * at[1] - y))
    points = (grids.places(grid, "M", far - 2 * feet, far + 2 * feet) + np.array((x, y))) / 2
    near = points[np.hypot(*(points - at).T) < feet - 10 * HAIR]
    return [(round(x, 6), round(y, 6)) for x, y in near.tolist()]


class Footing:
    def __init__(self, scene: Scene, obstacles: Obstacles, tight: bool) -> None:
        self._scene, self._obstacles, self._tight = scene, obstacles, tight
        self.halved = tight and scene.grid.kind != "none"
        self.pace_ft = RANK_FT if tight else CELL_FT
        self.is_clear = lru_cache(_REMEMBERED)(self._is_clear)

    def room(self, size: Size) -> float:
        """From its centre to the edge of the ground that it takes up."""
        return (RANK_FT if self._tight and is_packed(size) else SPACE_FT[size]) / 2

    def nearest(self, at: Point, size: Size) -> Point:
        """Whatever the walls."""
        return rank_place(self._scene.grid, at) if self.halved else grids.snap(self._scene.grid, at, size)

    def snap(self, at: Point, size: Size = "M", coming_from: Point | None = None) -> Point:
        """In tight ranks it keeps to its side of a wall, and from on one falls back the way that it came."""
        nearest = self.nearest(at, size)
        if not self.halved or (self._takes(nearest, at) and self._has_room(nearest, size)):
            return nearest
        near = [place for place in rank_places(self._scene.grid, at, CELL_FT) if self._takes(place, at)]
        return min(
            near,
            key=lambda place: (
                not self._has_room(place, size),
                round(math.dist(place, at), 4),
                math.dist(place, coming_from or at),
            ),
            # A passage too narrow to hold a place can still be stood in.
            default=(round(at[0], 6), round(at[1], 6)),
        )

    def step(self, at: Point, towards: Point, paces: int, size: Size) -> Point:
        """`towards` leads to a neighbouring cell. A step that would end on a wall goes over it."""

        def after(count: int) -> Point:
            share = count * self.pace_ft / CELL_FT
            return at[0] + towards[0] * share, at[1] + towards[1] * share

        x, y = self.nearest(after(paces), size)
        if self.halved and not self.is_clear((x, y)):
            x, y = self.nearest(after(paces + 1), size)
        return round(x, 6), round(y, 6)

    def walled(self, at: Point, feet: float) -> bool:
        """Whether a wall or shut door is this near."""
        return bool(self._obstacles.stops_feet[self._obstacles.within(at, at, feet)].any())

    def clear_among(self, places: Sequence[Point]) -> list[Point]:
        """Those where a body is clear of the walls and of the map's edge."""
        points = np.array(places, dtype=float).reshape(-1, 2)
        size = self._scene.width, self._scene.height
        clear = (np.minimum(points, size - points) > _CLEAR_FT).all(axis=1)
        number, panel = self._obstacles.around(points, _CLEAR_FT)
        clear[number[self._obstacles.stops_feet[panel]]] = False
        return list(compress(places, clear))

    def _is_clear(self, at: Point) -> bool:
        return bool(self.clear_among([at]))

    def _has_room(self, at: Point, size: Size) -> bool:
        return is_packed(size) or not self.walled(at, SPACE_FT[size] / 2 - routes.GAP_SLACK_FT)

    def _takes(self, place: Point, at: Point) -> bool:
        return self.is_clear(place) and (
            math.dist(at, place) <= _CLEAR_FT or not routes.blockers(self._obstacles, at, place, -math.inf)
        )
