"""What legs of a path cost one mover, with the foes where they stand."""

import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from mapapp.geometry import ranks
from mapapp.geometry.ground import Bools, Floats
from mapapp.geometry.mesh import Mesh, Tile
from mapapp.geometry.survey import Segment, Survey
from mapapp.model.situation import Figure
from mapapp.model.space import CELL_FT, HAIR, SPACE_FT, Point

# Where diagonals are cheap many ways cost the same, and the shortest looks best.
_TIE_BREAK = 1e-4


class Tolls:
    def __init__(self, survey: Survey, mover: Figure, difficult_cost: float) -> None:
        self._board, self._mover = survey.board, mover
        self.space = SPACE_FT[mover.space]
        self.surcharge = max(0.0, difficult_cost - 1)
        scene = survey.board.scene
        counted = scene.grid.kind == "square" and scene.diagonals != "true"
        # What a foot sideways adds to a longer run forwards; None for true length.
        self._sideways = (0.5 if scene.diagonals == "5-10-5" else 0.0) if counted else None
        foes = survey.barring(mover)
        self._foes: Floats = np.array([foe.at for foe in foes], dtype=float).reshape(-1, 2)
        self._berth = np.array([(SPACE_FT[foe.space] + self.space - CELL_FT) / 2 - HAIR for foe in foes])
        if survey.board.tight:
            seams = ranks.seams(self._foes, self._berth)[1]
            self._foes = np.concatenate([self._foes, seams])
            self._berth = np.concatenate([self._berth, np.full(len(seams), ranks.SEAM_FT)])

    @cached_property
    def mesh(self) -> Mesh:
        return self._board.mesh(self._mover.space, self._mover.altitude)

    def least(self, start: Point, end: Point) -> float:
        """No way between two points costs less."""
        if self._sideways is None:
            return math.dist(start, end)
        dx, dy = abs(end[0] - start[0]), abs(end[1] - start[1])
        return dx + dy * self._sideways if dx > dy else dy + dx * self._sideways

    def foes_over(self, point: Point) -> Bools:
        over: Bools = np.hypot(*(self._foes - point).T) < self._berth
        return over

    def of_tile(self, tile: Tile, ignored: Bools) -> list[float]:
        costs = self._lengths(tile.starts, tile.ends) + tile.slow * self.surcharge
        costs[self._cross_a_foe(tile.starts, tile.ends, ignored)] = np.inf
        return list(costs.tolist())

    def of_legs(self, legs: Sequence[Segment], ignored: Bools) -> list[tuple[float, float]]:
        """Each leg's cost to the search, infinite if it is shut, and its feet of difficult ground."""
        if not legs:
            return []
        table = np.array([(*start, *end) for start, end in legs], dtype=float)
        starts, ends = table[:, :2], table[:, 2:]
        shut, squeezed = self.mesh.hurdles.meet(starts, ends)
        shut |= self._cross_a_foe(starts, ends, ignored)
        rough = np.zeros(len(legs))
        if not self._mover.altitude:
            rough[~shut] = self._board.ground.difficult_lengths(starts[~shut], ends[~shut])
        # The search pays a whole space for a squeeze, or it would cut a path up to pay less.
        costs = self._lengths(starts, ends) + np.maximum(rough, squeezed * self.space) * self.surcharge
        costs[shut] = np.inf
        difficult = np.maximum(rough, squeezed * np.minimum(self.space, np.hypot(*(ends - starts).T)))
        return list(zip(costs.tolist(), difficult.tolist(), strict=True))

    def _lengths(self, starts: Floats, ends: Floats) -> Floats:
        dx, dy = np.abs(ends - starts).T
        lengths: Floats = np.hypot(dx, dy)
        if self._sideways is not None:
            lengths = np.maximum(dx, dy) + np.minimum(dx, dy) * self._sideways + lengths * _TIE_BREAK
        return lengths

    def _cross_a_foe(self, starts: Floats, ends: Floats, ignored: Bools) -> Bools:
        if not len(starts) or not len(self._foes):
            return np.zeros(len(starts), dtype=bool)
        low, high = np.minimum(starts, ends).min(axis=0), np.maximum(starts, ends).max(axis=0)
        berth = self._berth[:, None]
        near = ~ignored & ((self._foes > low - berth) & (self._foes < high + berth)).all(axis=1)
        dx, dy = (ends - starts).T
        x, y = (self._foes[near, axis, None] - starts[:, axis] for axis in (0, 1))
        share = ((x * dx + y * dy) / np.maximum(dx * dx + dy * dy, HAIR)).clip(0, 1)
        return np.asarray(((x - dx * share) ** 2 + (y - dy * share) ** 2 < berth[near] ** 2).any(axis=0))
