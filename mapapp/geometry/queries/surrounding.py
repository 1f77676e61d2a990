"""Which foes can come up to a figure at each of many places, and find room to strike it there."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np
import shapely

from mapapp.geometry.base import grid
from mapapp.geometry.base.arrays import Bools, Ints
from mapapp.geometry.queries.tryouts import Tryouts, apart
from mapapp.model.situation import Figure
from mapapp.model.space import CELL_FT, HAIR, SPACE_FT, Point

# Beyond its nearest place a foe goes on as far as the figure's side, but never through it to its back.
_ROUND_THE_SIDE_FT = 2.6


class Ring(NamedTuple):
    """Each row is one of the places from which a foe could strike, the spot that it would, and the sector."""

    places: list[Point]
    stand: Ints
    spot: Ints
    sector: Ints


class Surrounding:
    """The room round each place is cut into sectors, one for each cell that touches it."""

    def __init__(self, spots: Tryouts) -> None:
        self._spots = spots
        cells, across = spots.survey.board.measured_on, round(SPACE_FT[spots.mover.space] / CELL_FT)
        self._count = (3 if cells.hexes else 4) * (across + 1)
        self._first = grid.facings(cells)[0] - (180 / self._count if across % 2 else 0)
        self._taken = np.zeros((len(spots.at), self._count), dtype=bool)

    def ring(self, foe: Figure, places: Iterable[Point]) -> Ring:
        """For every foe that is built like this one, and that can get to some of these places."""
        spots, board = self._spots, self._spots.survey.board
        theirs = Tryouts(spots.survey, foe, list(places))
        spaces = (SPACE_FT[foe.space] + SPACE_FT[spots.mover.space]) / 2
        most = foe.reach - CELL_FT / 2 - HAIR
        low, high = theirs.at - (spaces + most), theirs.at + spaces + most
        tree = shapely.STRtree(np.asarray(shapely.points(spots.at)))
        stand, spot = tree.query(shapely.box(*low.T, *high.T))
        gap, above = (
            apart(board, theirs.at[stand] - spots.at[spot]) - spaces,
            theirs.feet[stand] - spots.feet[spot],
        )
        level = np.maximum(above - spots.mover.height, -above - foe.height) < most
        fits = (gap < most) & (gap >= -CELL_FT / 2 - HAIR) & level
        doubtful = np.flatnonzero(fits & spots.by_a_wall((spaces + most) * np.sqrt(2))[spot])
        line, panel = board.obstacles.touching(theirs.at[stand[doubtful]], spots.at[spot[doubtful]])
        pair = doubtful[line]
        top = np.maximum(theirs.feet[stand[pair]] + foe.height, spots.feet[spot[pair]] + spots.mover.height)
        fits[pair[board.obstacles.stops_feet[panel] & (board.obstacles.top[panel] >= top)]] = False
        stand, spot = stand[fits], spot[fits]
        east, south = (theirs.at[stand] - spots.at[spot]).T
        turns = (np.degrees(np.arctan2(east, -south)) - self._first) / 360
        sector = np.floor(turns * self._count + HAIR).astype(np.intp) % self._count
        return Ring(list(theirs.places), stand, spot, sector)

    def admit(self, foe: Figure, ring: Ring, costs: Mapping[Point, float], wanted: Bools) -> Bools:
        """Where, among the `wanted` places, it finds room. That room is then taken."""
        cost = np.array([costs.get(place, np.inf) for place in ring.places])[ring.stand]
        rows = np.flatnonzero(np.isfinite(cost) & wanted[ring.spot])
        cheapest = np.full(self._taken.shape, np.inf)
        np.minimum.at(cheapest, (ring.spot[rows], ring.sector[rows]), cost[rows])
        side = (SPACE_FT[foe.space] + SPACE_FT[self._spots.mover.space]) / 2 + foe.reach - CELL_FT
        too_far = cheapest > cheapest.min(axis=1, keepdims=True) + side + _ROUND_THE_SIDE_FT
        cheapest[too_far | self._taken] = np.inf
        found: Bools = np.isfinite(cheapest).any(axis=1)
        chosen = cheapest[found].argmin(axis=1)
        wide = round(SPACE_FT[foe.space] / CELL_FT)
        for step in range(wide):
            self._taken[found, (chosen + step - (wide - 1) // 2) % self._count] = True
        return found
