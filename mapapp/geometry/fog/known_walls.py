"""The walls round explored ground, found from that ground alone.

From each known cell a feeler goes to the next cell in each direction, and the first wall that it meets gives
a point. Neighbouring points are joined. Nothing behind a wall, and no seam in it, can change the result.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from mapapp.geometry.base.arrays import Bools, Floats, Ints, counting_up
from mapapp.geometry.base.obstacles import Obstacles
from mapapp.geometry.base.raster import BLANK, SPOT, Key, Raster, is_known, unpacked
from mapapp.model.fog import TILE
from mapapp.model.scene import Scene

_SIDE = TILE + 1  # a tile's cells and the first of its neighbours'
_GRAIN_FT = 1 / 256


class _Feelers(NamedTuple):
    """The feelers of one tile that meet a wall. Each is listed for both the squares that it runs between."""

    cell: Ints
    square: Ints
    point: Floats
    panel: Ints
    twin: Ints  # shared by the feelers that meet the same point in the same square


class WallTracer:
    def __init__(self, scene: Scene, obstacles: Obstacles) -> None:
        self._obstacles = obstacles
        self._doors = [number for number in obstacles.doors if scene.walls[number].kind == "door"]
        self._feelers = lru_cache(300)(self._find_feelers)
        self._drawn = lru_cache(4)(self._find_drawn)
        self._joined = lru_cache(1024)(self._join)
        self.walls = lru_cache(1024)(self._walls)

    def _walls(
        self, raster: Raster, key: Key, tiles: tuple[str | None, ...], found: tuple[int, ...]
    ) -> bytes:
        """A tile's known walls as float32 segments, given its fog and the fog east, south and south-east.

        A secret door is traced as a wall unless it is among the `found`.
        """
        own, east, south, corner = (unpacked(text) if text else BLANK for text in tiles)
        cells = np.empty((_SIDE, _SIDE), dtype=np.uint8)
        cells[:TILE, :TILE], cells[TILE, TILE] = own, corner[0, 0]
        cells[:TILE, TILE], cells[TILE, :TILE] = east[:, 0], south[0]
        if not cells.any():
            return b""
        feelers = self._feelers(raster, key)
        state = cells.take(feelers.cell)
        return self._joined(raster, key, (is_known(state) & self._drawn(found).take(feelers.panel)).tobytes())

    def _join(self, raster: Raster, key: Key, flags: bytes) -> bytes:
        """Join the flagged feelers' points into segments. Most new ground flags no new feeler."""
        feelers, met = self._feelers(raster, key), np.flatnonzero(np.frombuffer(flags, dtype=bool))
        # A wall that is known from both sides is met twice at the same point.
        met = met[np.diff(feelers.twin.take(met), prepend=-1) > 0]
        first = np.flatnonzero(np.diff(feelers.square.take(met), prepend=-1))
        counts = np.diff(first, append=len(met))
        point, group = feelers.point.take(met, axis=0), np.repeat(np.arange(len(first)), counts)
        # Two points in a square are joined; more are a junction, and are joined to their middle.
        middle = np.stack([np.bincount(group, point[:, axis]) for axis in (0, 1)], axis=1) / counts[:, None]
        hub = np.where((counts == 2)[:, None], point[first], middle)[group]
        segments: Floats = np.stack([hub, point], axis=1)[np.flatnonzero((hub != point).any(axis=1))]
        return segments.astype(np.float32).tobytes()

    def _find_drawn(self, found: tuple[int, ...]) -> Bools:
        drawn: Bools = self._obstacles.veil == 0
        drawn[self._obstacles.of_walls([*self._doors, *found])] = False
        return drawn

    def _find_feelers(self, raster: Raster, key: Key) -> _Feelers:
        corner = (np.multiply(key, TILE) + SPOT) * raster.cell
        panels = self._obstacles.in_boxes(corner[None], corner[None] + TILE * raster.cell)[1]
        panels = panels[self._obstacles.opaque[panels]]
        ends = (self._obstacles.ends[panels] - corner) / raster.cell
        parts = [_along_rows(ends, panels, swapped=False), _along_rows(ends[..., ::-1], panels, swapped=True)]
        cell, squares, point, panel = (np.concatenate(columns) for columns in zip(*parts, strict=True))
        point = np.round((point * raster.cell + corner) / _GRAIN_FT) * _GRAIN_FT
        feeler, side = np.nonzero(squares >= 0)
        rows = np.column_stack([squares[feeler, side], point[feeler]])
        order = np.lexsort(rows.T[::-1])
        feeler, rows = feeler[order], rows[order]
        twin = np.cumsum(np.diff(rows, axis=0, prepend=-1).any(axis=1), dtype=np.intp)
        return _Feelers(cell[feeler], rows[:, 0].astype(np.intp), rows[:, 1:].copy(), panel[feeler], twin)


def _along_rows(ends: Floats, panels: Ints, swapped: bool) -> tuple[Ints, Ints, Floats, Ints]:
    """The feelers that go east and west, measured in cells. If `swapped`, they go south and north."""
    first, last = (np.ceil(y).clip(0, _SIDE).astype(np.intp) for y in np.sort(ends[..., 1], axis=1).T)
    wall = np.repeat(np.arange(len(ends)), last - first)
    row = first[wall] + counting_up(last - first)
    (ax, ay), (dx, dy) = ends[wall, 0].T, (ends[:, 1] - ends[:, 0])[wall].T
    x = ax + (row - ay) * dx / dy
    inside = np.flatnonzero((x >= 0) & (x < TILE))
    order = inside[np.lexsort((x[inside], row[inside]))]
    gap = row[order] * TILE + x[order].astype(np.intp)
    from_west, from_east = order[np.diff(gap, prepend=-1) > 0], order[np.diff(gap, append=_SIDE**2) > 0]
    met = np.concatenate([from_west, from_east])
    x, row, column = x[met], row[met], x[met].astype(np.intp)
    own = column + (np.arange(len(met)) >= len(from_west))
    beside = row[:, None] - (1, 0)
    squares = column[:, None] * TILE + beside if swapped else beside * TILE + column[:, None]
    return (
        own * _SIDE + row if swapped else row * _SIDE + own,
        np.where((beside >= 0) & (beside < TILE), squares, -1),
        np.stack([row, x] if swapped else [x, row], axis=1),
        panels[wall[met]],
    )
