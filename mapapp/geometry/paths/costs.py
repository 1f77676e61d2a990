"""What the legs of a path cost one mover, given where its foes stand."""

from functools import cached_property

import numpy as np

from mapapp.geometry.base.arrays import Bools, Floats
from mapapp.geometry.base.points import Complexes, as_complex, as_rows, to_nearest
from mapapp.geometry.passages.mesh import Mesh
from mapapp.geometry.queries import ranks
from mapapp.geometry.queries.passing import berth_ft
from mapapp.geometry.queries.survey import Survey
from mapapp.model.situation import Figure
from mapapp.model.space import SPACE_FT


class LegCosts:
    def __init__(self, survey: Survey, mover: Figure, difficult_cost: float) -> None:
        self._survey, self._mover, self.board = survey, mover, survey.board.walked_by(mover)
        self.space = SPACE_FT[mover.space]
        self.surcharge = max(0.0, difficult_cost - 1)
        self.banned: dict[complex, list[complex]] = {}  # for each end, the starts of the legs to avoid

    @cached_property
    def mesh(self) -> Mesh:
        return self.board.mesh(self._mover.space, self._mover.altitude)

    @cached_property
    def _foes(self) -> tuple[Complexes, Floats]:
        """Where each foe stands, and how far from its centre a path must keep."""
        foes = self._survey.barring(self._mover)
        at = np.array([complex(*foe.at) for foe in foes], dtype=complex)
        berth = np.array([berth_ft(foe, self._mover) for foe in foes])
        if self._survey.board.tight:
            seams = as_complex(ranks.seams(as_rows(at), berth)[1])
            return np.append(at, seams), np.append(berth, np.full(len(seams), ranks.SEAM_FT))
        return at, berth

    def foes_over(self, point: complex) -> Bools:
        at, berth = self._foes
        return np.abs(at - point) < berth

    def of_legs(self, starts: Complexes, ends: Complexes, ignored: Bools) -> tuple[Floats, Floats]:
        """Each leg's cost to the search, infinite if it is blocked, and its feet of difficult ground."""
        shut, squeezed = self.mesh.walls_and_gaps.blocked_and_squeezed(starts, ends)
        (passable,) = (~shut).nonzero()
        shut[passable] = self.barred(starts.take(passable), ends.take(passable), ignored)
        ground, rough = self.board.ground, np.zeros(len(ends))
        if ground.has_difficult and not self._mover.altitude:
            rough[~shut] = ground.difficult_lengths(as_rows(starts[~shut]), as_rows(ends[~shut]))
        # The search pays a whole space for a squeeze, or it would cut a path up to pay less.
        squeeze, legs = squeezed * self.space, ends - starts
        costs = self.mesh.lengths(legs) + np.maximum(rough, squeeze) * self.surcharge
        costs[shut] = np.inf
        return costs, np.maximum(rough, np.minimum(squeeze, np.abs(legs)))

    def barred(self, starts: Complexes, ends: Complexes, ignored: Bools) -> Bools:
        """Which legs cross a foe or are banned."""
        barred = np.zeros(len(ends), dtype=bool)
        for end, banned in self.banned.items():
            for leg in (ends == end).nonzero()[0].tolist():
                barred[leg] = starts[leg] in banned
        at, berth = self._foes
        if not len(ends) or not len(at):
            return barred
        # A foe must lie in the circle round a leg's middle. One product tests every pair for that.
        middle, radius = (starts + ends) * 0.5, np.abs(ends - starts) * 0.5 + berth.max()
        circles = np.array([middle.real, middle.imag, radius * radius - np.abs(middle) ** 2])
        foes = np.array([2 * at.real, 2 * at.imag, np.ones(len(at))]).T
        inside = foes @ circles > np.where(ignored, np.inf, np.abs(at) ** 2)[:, None]
        foe, leg = np.divmod(inside.ravel().nonzero()[0], len(ends))
        crossed = np.abs(to_nearest(at.take(foe), starts.take(leg), ends.take(leg))) < berth.take(foe)
        barred[leg[crossed]] = True
        return barred
