"""The places where a path may turn and the steps between them, built a tile at a time as a search spreads."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from mapapp.geometry import grid
from mapapp.geometry.ground import Floats, Ground, Ints
from mapapp.geometry.hurdles import Hurdles
from mapapp.geometry.obstacles import Obstacles
from mapapp.model.scene import Grid, Scene
from mapapp.model.space import SPACE_FT, Point, Size

TileKey = tuple[int, int]

# Long enough for a knight's move, which keeps a chain of steps near the straight line's length.
STEP_FT = 11.2
# Doorsteps and the corners of hexes are close together, so short steps are enough for them.
_SHORT_STEP_FT = 7.6
_TILE_FT = 30.0
_DIGITS = 9


class Tile(NamedTuple):
    """The steps that leave the nodes of one tile."""

    rows: dict[Point, slice]
    targets: list[Point]
    starts: Floats
    ends: Floats
    slow: Floats  # feet of difficult ground or squeeze


class Mesh:
    """It depends on the scene and on a creature's size and altitude, and not on who else is there."""

    def __init__(
        self, scene: Scene, obstacles: Obstacles, ground: Ground, size: Size, altitude: float
    ) -> None:
        self._scene, self._ground, self._size, self._altitude = scene, ground, size, altitude
        self._grid = Grid() if scene.grid.kind == "none" else scene.grid
        self.hurdles = Hurdles(obstacles, ground, SPACE_FT[size], altitude)
        self.tile = cache(self._tile)
        self._nodes = cache(self._tile_nodes)

    def around(self, point: Point) -> Floats:
        """The nodes within a step of a point."""
        nodes = self._block(tile_of(point))
        return nodes[np.flatnonzero(np.hypot(nodes[:, 0] - point[0], nodes[:, 1] - point[1]) <= STEP_FT), :2]

    def _block(self, key: TileKey) -> Floats:
        return np.concatenate([self._nodes((key[0] + x, key[1] + y)) for x in (-1, 0, 1) for y in (-1, 0, 1)])

    def _tile_nodes(self, key: TileKey) -> Floats:
        """Rows of x, y and the longest step."""
        low = np.multiply(key, _TILE_FT)
        places = grid.places(self._grid, self._size, low - 1, low + _TILE_FT + 1)
        close = self._grid.hexes and self._size in ("L", "G")
        found = []
        for points, step in (
            (places, _SHORT_STEP_FT if close else STEP_FT),
            (self.hurdles.doorsteps(low, low + _TILE_FT), _SHORT_STEP_FT),
        ):
            x, y = points.round(_DIGITS).T
            own = (x >= low[0]) & (x < low[0] + _TILE_FT) & (y >= low[1]) & (y < low[1] + _TILE_FT)
            own &= (x >= 0) & (x <= self._scene.width) & (y >= 0) & (y <= self._scene.height)
            free = self.hurdles.off_the_walls(np.stack([x[own], y[own]], axis=1))
            found += [(*point, step) for point in free.tolist()]
        return np.array(list({row[:2]: row for row in reversed(found)}.values())).reshape(-1, 3)

    def _tile(self, key: TileKey) -> Tile:
        own, block = self._nodes(key), self._block(key)
        apart = (own[:, 0, None] - block[:, 0]) ** 2 + (own[:, 1, None] - block[:, 1]) ** 2
        source, target = np.nonzero((apart > 0) & (apart <= np.minimum(own[:, 2, None], block[:, 2]) ** 2))
        blocked, squeezed = self.hurdles.meet(own[source, :2], block[target, :2])
        source, target = source[~blocked], target[~blocked]
        starts, ends = own[source, :2], block[target, :2]
        slow: Floats = np.where(squeezed[~blocked], SPACE_FT[self._size], 0.0)
        if not self._altitude:
            slow = np.maximum(slow, self._ground.roughly_difficult(starts, ends))
        cuts: Ints = np.searchsorted(source, np.arange(len(own) + 1))
        rows = dict(zip(as_points(own), map(slice, cuts[:-1].tolist(), cuts[1:].tolist()), strict=True))
        points = as_points(block)
        return Tile(rows, [points[n] for n in target.tolist()], starts, ends, slow)


def tile_of(point: Point) -> TileKey:
    return math.floor(point[0] / _TILE_FT), math.floor(point[1] / _TILE_FT)


def node_at(point: Point) -> Point:
    """The name that a node here would have."""
    return round(point[0], _DIGITS), round(point[1], _DIGITS)


def as_points(rows: Floats) -> list[Point]:
    return list(zip(rows[:, 0].tolist(), rows[:, 1].tolist(), strict=True))
