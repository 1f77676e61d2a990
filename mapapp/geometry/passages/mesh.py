"""The places where a path may turn and the steps between them, built a tile at a time as a search spreads."""

from collections.abc import Iterable, Iterator

import numpy as np

from mapapp.geometry.base import grid
from mapapp.geometry.base.arrays import Bools, Floats, Ints, spans
from mapapp.geometry.base.ground import Ground
from mapapp.geometry.base.obstacles import Obstacles
from mapapp.geometry.base.points import Spots, rows_of, spots_of
from mapapp.geometry.passages.footing import clearance_ft
from mapapp.geometry.passages.hurdles import Hurdles
from mapapp.model.scene import Scene
from mapapp.model.space import HAIR, SPACE_FT, Size

# Long enough for a knight's move, which keeps a chain of steps near the straight line's length.
STEP_FT = 11.2
# Doorsteps and the corners of hexes are close together, so short steps are enough for them.
_SHORT_STEP_FT = 7.6
_TILE_FT = 30.0
_BLOCK = [complex(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)]
# Where diagonals are cheap many ways cost the same, and the shortest looks best.
_TIE_BREAK = 1e-4
# A leg must save this much, so that a path has few.
_TURN_FT = 0.01


class Mesh:
    """It depends on the scene and on a creature's size and altitude, and not on who else is there.

    Nodes and steps are numbered as they are built. Node 0 is no place: each search takes it for its start.
    """

    def __init__(
        self, scene: Scene, obstacles: Obstacles, ground: Ground, size: Size, altitude: float
    ) -> None:
        self._scene, self._ground, self._size, self._altitude = scene, ground, size, altitude
        self._grid = scene.grid.or_squares
        self.hurdles = Hurdles(obstacles, ground, SPACE_FT[size], altitude)
        counted = scene.grid.kind == "square" and scene.diagonals != "true"
        # What a foot sideways adds to a longer run forwards; None for true length.
        self._sideways = (0.5 if scene.diagonals == "5-10-5" else 0.0) if counted else None
        self._tiles: dict[complex, Ints] = {}
        self.at: Spots = np.zeros(1, dtype=complex)
        self.is_place: Bools = np.zeros(1, dtype=bool)  # the others are doorsteps
        self._first: Ints = np.zeros(1, dtype=np.intp)  # of a node's steps, and -1 until they are built
        self._count: Ints = np.zeros(1, dtype=np.intp)
        self.target: Ints = np.zeros(0, dtype=np.intp)
        self.length: Floats = np.zeros(0)
        self.slow: Floats = np.zeros(0)  # feet of difficult ground or squeeze

    def least(self, legs: Spots) -> Floats:
        """No way that gets this far east and south costs less."""
        if self._sideways is None:
            return np.abs(legs)
        dx, dy = np.abs(legs.real), np.abs(legs.imag)
        return np.asarray(np.maximum(dx, dy) + np.minimum(dx, dy) * self._sideways)

    def lengths(self, legs: Spots) -> Floats:
        """As a search weighs them."""
        lengths = self.least(legs) + _TURN_FT
        return lengths if self._sideways is None else lengths + np.abs(legs) * _TIE_BREAK

    def around(self, spots: Spots) -> tuple[Ints, Ints]:
        """Pairs of a spot's number and a node within a step of it."""
        pairs = [np.zeros((2, 0), dtype=np.intp)]
        for own, block in self._blocks(spots):
            spot, node = (np.abs(spots.take(own)[:, None] - self.at.take(block)) <= STEP_FT).nonzero()
            pairs.append(np.array([own.take(spot), block.take(node)]))
        spot, node = np.concatenate(pairs, axis=1)
        return spot, node

    def link(self, nodes: Ints) -> None:
        """Build the steps from these nodes and the rest of their tiles, which may add nodes."""
        unlinked = nodes[self._first.take(nodes) < 0]
        if not len(unlinked):
            return
        nodes = np.concatenate([self._tiles[key] for key in np.unique(_tile_of(self.at[unlinked])).tolist()])
        own, target = self.around(self.at[nodes])  # in the order of the nodes, since their tiles are in order
        source = nodes.take(own)
        starts, ends = self.at.take(source), self.at.take(target)
        close = self._grid.hexes and self._size in ("L", "G")
        long = self.is_place.take(source) & self.is_place.take(target) & (not close)
        (steps,) = ((source != target) & (long | (np.abs(ends - starts) <= _SHORT_STEP_FT))).nonzero()
        blocked, squeezed = self.hurdles.meet(starts.take(steps), ends.take(steps))
        own, target, starts, ends = (column.take(steps[~blocked]) for column in (own, target, starts, ends))
        slow = squeezed[~blocked] * SPACE_FT[self._size]
        if not self._altitude:
            slow = np.maximum(slow, self._ground.roughly_difficult(rows_of(starts), rows_of(ends)))
        counts = self._count[nodes] = np.bincount(own, minlength=len(nodes))
        self._first[nodes] = len(self.target) + counts.cumsum() - counts
        # No two chains cost quite the same, so the cheapest does not depend on the order of a search.
        lengths = self.lengths(ends - starts) + HAIR * np.sin(np.abs(starts + (1000 + 618j)) * 100)
        self.target, self.length = np.append(self.target, target), np.append(self.length, lengths)
        self.slow = np.append(self.slow, slow)

    def steps_from(self, nodes: Ints) -> tuple[Ints, Ints]:
        """The steps that leave some linked nodes, and how many leave each."""
        counts = self._count.take(nodes)
        return spans(self._first.take(nodes), counts), counts

    def _blocks(self, spots: Spots) -> Iterator[tuple[Ints, Ints]]:
        """For each tile in order: the spots in it, and the nodes in and round it."""
        tiles = _tile_of(spots)
        keys = sorted(set(tiles.tolist()), key=lambda key: (key.real, key.imag))
        self._lay({key + beside for key in keys for beside in _BLOCK}.difference(self._tiles))
        for key in keys:
            yield (tiles == key).nonzero()[0], np.concatenate([self._tiles[key + by] for by in _BLOCK])

    def _lay(self, keys: Iterable[complex]) -> None:
        """Put the nodes in some tiles."""
        if not (keys := list(keys)):
            return
        corners = np.array(keys) * _TILE_FT
        low, high = rows_of(corners).min(axis=0), rows_of(corners).max(axis=0) + _TILE_FT
        places = spots_of(grid.places(self._grid, self._size, low - 1, high + 1))
        spots = np.append(places, self.hurdles.doorsteps(complex(*low), complex(*high)))
        x, y = rows_of(spots.round(9)).T
        # A path that ran along the map's edge would slip round the end of a wall that meets it.
        margin = clearance_ft(self._size)
        own = (np.minimum(x, self._scene.width - x) > margin) & (
            np.minimum(y, self._scene.height - y) > margin
        )
        number = np.flatnonzero(own & np.isin(_tile_of(spots), keys))
        number = number[np.unique(spots[number].round(9), return_index=True)[1]]
        spots, is_place = spots[number], number < len(places)
        walled = self.hurdles.on_a_wall(spots)
        tiles = _tile_of(spots[~walled])
        self._tiles.update((key, len(self.at) + np.flatnonzero(tiles == key)) for key in keys)
        self.at, self.is_place = (
            np.append(self.at, spots[~walled]),
            np.append(self.is_place, is_place[~walled]),
        )
        self._first = np.append(self._first, np.full(len(tiles), -1))
        self._count = np.append(self._count, np.zeros(len(tiles), dtype=np.intp))


def _tile_of(spots: Spots) -> Spots:
    return spots_of(np.floor((rows_of(spots) + HAIR) / _TILE_FT))
