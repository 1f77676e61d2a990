"""Who stands near whom. When a few figures change, only what was known around them is forgotten."""

from collections.abc import Iterable, Mapping
from itertools import product
from operator import attrgetter

from mapapp.geometry.board import Board
from mapapp.geometry.queries import ranks
from mapapp.model.situation import Figure
from mapapp.model.space import CELL_FT, SPACE_FT, Point

Ids = tuple[int, ...]
_MOST_UPDATED = 6
_FEW = 24
_BLOCK_FT = 20.0  # figures are filed by squares of this size
# These fields are all that decides whom a figure can reach, who can reach it, and whose way it is in.
_stance = attrgetter(
    "at", "space", "reach", "altitude", "width", "height", "side", "can_fight", "standing", "mount"
)


class Neighbours:
    """Answers are ids, in the order of the figures, so that they stay true when a figure only turns."""

    def __init__(self, board: Board, figures: Mapping[int, Figure], melee_ft: float) -> None:
        self._board, self._figures, self._melee_ft = board, figures, melee_ft
        self._spots = {key: self._spot(figure) for key, figure in figures.items()}
        self._places = {key: number for number, key in enumerate(figures)}
        self._blocks: dict[tuple[int, int], Ids] = {}
        for key, figure in figures.items():
            block = _block(figure.at)
            self._blocks[block] = (*self._blocks.get(block, ()), key)
        self._farthest = max((reach + spread for _, _, reach, spread in self._spots.values()), default=0.0)
        self._near: dict[int, Ids] = {}
        self._pressing: dict[int, Ids] = {}
        self._reached: dict[int, Ids] = {}
        self._close: dict[int, Ids] = {}
        self._between: dict[int, dict[int, Ids]] = {}

    def after(self, figures: Mapping[int, Figure], changed: Iterable[int]) -> "Neighbours":
        """The neighbours after some figures have changed. The figures must have the same ids as before."""
        moved = [key for key in changed if _stance(figures[key]) != _stance(self._figures[key])]
        if not moved:
            return self
        if len(moved) > _MOST_UPDATED:
            return Neighbours(self._board, figures, self._melee_ft)
        later = Neighbours(self._board, {}, self._melee_ft)
        later._figures, later._spots = figures, self._spots | {key: self._spot(figures[key]) for key in moved}
        later._places, later._blocks = self._places, dict(self._blocks)
        later._farthest = max(self._farthest, *(sum(later._spots[key][2:]) for key in moved))
        for key in moved:
            if (old := _block(self._figures[key].at)) != (new := _block(figures[key].at)):
                later._blocks[old] = tuple([other for other in later._blocks[old] if other != key])
                later._blocks[new] = (*later._blocks.get(new, ()), key)
        later._near, later._pressing, later._close = dict(self._near), dict(self._pressing), dict(self._close)
        later._reached, later._between = dict(self._reached), dict(self._between)
        for key in moved:
            for stale in (key, *self.near(key), *later._scan(key)):
                for known in (later._near, later._pressing, later._close, later._reached, later._between):
                    known.pop(stale, None)
        return later

    def around(self, at: Point, feet: float) -> Iterable[int]:
        """At least the figures that are within so many feet of a point, or reach so near. In no order."""
        if len(self._spots) <= _FEW:
            return self._spots
        (x, y), far = at, feet + self._farthest
        (west, north), (east, south) = _block((x - far, y - far)), _block((x + far, y + far))
        if (east - west + 1) * (south - north + 1) >= len(self._blocks):
            return self._spots
        blocks = product(range(west, east + 1), range(north, south + 1))
        return [key for block in blocks for key in self._blocks.get(block, ())]

    def near(self, key: int) -> Ids:
        """The figures so close to this one that either might reach the other."""
        if key not in self._near:
            self._near[key] = self._scan(key) if key in self._spots else ()
        return self._near[key]

    def pressing(self, key: int) -> Ids:
        """The foes who can fight and have this figure in reach."""
        if key not in self._pressing:
            self._pressing[key] = tuple(
                foe.id
                for foe in map(self._figures.__getitem__, self.near(key))
                if foe.can_fight and foe.side != self._figures[key].side
                if self._board.reaches(foe, self._figures[key], foe.reach)
            )
        return self._pressing[key]

    def reached(self, key: int) -> Ids:
        """The foes that this figure has in reach."""
        if key not in self._reached:
            own = self._figures[key]
            self._reached[key] = tuple(
                foe.id
                for foe in map(self._figures.__getitem__, self.near(key))
                if foe.side != own.side and self._board.reaches(own, foe, own.reach)
            )
        return self._reached[key]

    def close(self, key: int) -> Ids:
        """The figures within melee distance of this one, friend or foe."""
        if key not in self._close:
            figures, reaches = self._figures, self._board.reaches
            self._close[key] = tuple(
                other for other in self.near(key) if reaches(figures[other], figures[key], self._melee_ft)
            )
        return self._close[key]

    def between(self, key: int, target: int) -> Ids:
        """The figures that this one's blow must pass through to a target nearby."""
        known, figures = self._between.setdefault(key, {}), self._figures
        if target not in known:
            others = map(figures.__getitem__, self.near(key))
            known[target] = tuple(
                one.id for one in ranks.between(self._board, figures[key], figures[target], others)
            )
        return known[target]

    def _spot(self, figure: Figure) -> tuple[float, float, float, float]:
        # The slack allows for snapping, and for hexes, whose cells stick out of a square space.
        return *figure.at, max(figure.reach, self._melee_ft), SPACE_FT[figure.space] / 2 + CELL_FT / 4

    def _scan(self, key: int) -> Ids:
        own_x, own_y, own_reach, own_spread = self._spots[key]
        found, spots = [], self._spots
        for other in self.around((own_x, own_y), own_reach + own_spread):
            x, y, reach, spread = spots[other]
            far = (reach if reach > own_reach else own_reach) + (spread + own_spread)
            if -far <= x - own_x <= far and -far <= y - own_y <= far and other != key:
                found.append(other)
        return tuple(sorted(found, key=self._places.__getitem__))


def _block(at: Point) -> tuple[int, int]:
    return int(at[0] // _BLOCK_FT), int(at[1] // _BLOCK_FT)
