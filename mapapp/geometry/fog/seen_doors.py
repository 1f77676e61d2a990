"""Tells from the fog which fixtures (doors, windows, curtains and low walls) the party has seen."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from mapapp.geometry.base.arrays import Floats
from mapapp.geometry.base.raster import Bytes, Key, Raster, is_known, unpacked
from mapapp.model.fog import EXPLORED, REVEALED
from mapapp.model.scene import Wall

_OFF_THE_WALL_FT, _SAMPLE_FT, _MOST_SAMPLES = 0.4, 0.6, 60
_NONE: frozenset[int] = frozenset()


class FixtureSides:
    """The cells along both sides of each fixture. Answers are numbers in the list of fixtures."""

    def __init__(self, fixtures: Sequence[Wall], raster: Raster) -> None:
        points = [_beside(wall) for wall in fixtures]
        owner = np.repeat(np.arange(len(points)), [len(some) for some in points])
        every = np.concatenate([np.empty((0, 2)), *points])
        self._tiles = {key: (cells, owner[own]) for key, own, cells in raster.by_tile(every)}
        self.mapped = lru_cache(1024)(self._mapped)

    def watched(self, key: Key, fog: Bytes, light: Bytes) -> frozenset[int]:
        if key not in self._tiles:
            return _NONE
        cells, owner = self._tiles[key]
        return frozenset(owner[(light.take(cells) > 0) & (fog.take(cells) == EXPLORED)].tolist())

    def _mapped(self, column: int, row: int, fog: str) -> tuple[frozenset[int], frozenset[int]]:
        """The fixtures beside known ground in one tile, and those beside ground that the DM has revealed."""
        if (column, row) not in self._tiles:
            return _NONE, _NONE
        cells, owner = self._tiles[column, row]
        state = unpacked(fog).take(cells)
        return frozenset(owner[is_known(state)].tolist()), frozenset(owner[state == REVEALED].tolist())


def _beside(wall: Wall) -> Floats:
    """Points along both sides of a fixture, but not by its ends, where a wall in front of it may join."""
    points = []
    for (ax, ay), (bx, by) in pairwise(wall.points):
        if length := math.hypot(dx := bx - ax, dy := by - ay):
            count, off = min(_MOST_SAMPLES, max(2, round(length / _SAMPLE_FT))), _OFF_THE_WALL_FT / length
            spots = [(ax + dx * n / count, ay + dy * n / count) for n in range(1, count)]
            points += [(x + dy * side, y - dx * side) for x, y in spots for side in (off, -off)]
    return np.array(points).reshape(-1, 2)
