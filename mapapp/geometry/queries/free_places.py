"""Free places for a group to stand, as near to a spot as walls allow."""

import heapq
import math
from collections.abc import Callable, Iterable, Iterator, Sequence

import shapely

from mapapp.geometry.base import grid as grids
from mapapp.geometry.board import Board
from mapapp.geometry.passages.footing import RANK_FT, is_packed, rank_place, rank_places
from mapapp.model.space import CELL_FT, SPACE_FT, Point, Size, ahead

# A creature that stands off the grid takes every cell that these points of it lie in.
_SPREAD = ((-1.7, -1.7), (1.7, -1.7), (-1.7, 1.7), (1.7, 1.7))
_SPARE_CELLS = 300

_Taken = dict[Point, tuple[Point, ...]]  # for each cell, where those who take it are standing


class FreePlaces:
    def __init__(self, board: Board, standing: Iterable[tuple[Point, Size]]) -> None:
        self._board, self._scene = board, board.scene
        self._grid = board.scene.grid.or_squares
        self._share = board.footing.pace_ft / CELL_FT
        self._steps = [(dx * self._share, dy * self._share) for dx, dy in grids.steps(self._grid)]
        self._taken: _Taken = {}
        for at, size in standing:
            _take(self._taken, at, self._taken_by(at, size))

    def cell(self, at: Point) -> Point:
        """The centre of the cell at a point. In tight ranks, each place to stand counts as a cell."""
        if self._board.tight:
            return rank_place(self._grid, at)
        x, y = grids.snap(self._grid, at)
        return round(x, 4), round(y, 4)

    def start(self, spot: Point) -> Point | None:
        """The nearest place on the spot's own side of any wall."""
        place = self._board.footing.snap(spot)
        return place and self._cell_from(place, place)

    def beside(self, host: Point, host_size: Size, size: Size) -> Point | None:
        """A free place next to a host. The east is tried first, so that copies of a creature make a row."""
        apart = self._board.footing.room(host_size) + self._board.footing.pace_ft / 2
        cells = (self._cell_from(host, ahead(host, heading, apart)) for heading in (90, 180, 270, 0))
        places = (self._claim(cell, size, dict(self._taken)) for cell in cells if cell)
        return next(filter(None, places), None) or self.around(self.start(host) or host, [size])[0]

    def around(self, start: Point, sizes: Sequence[Size]) -> list[Point | None]:
        """A place for each size, or None where there is no room. The first sizes get the nearest places."""
        needed = sum(round(SPACE_FT[size] / CELL_FT / self._share) ** 2 for size in sizes)
        walk = self._walk(start, 3 * needed + len(self._taken) + _SPARE_CELLS)
        taken, tried = dict(self._taken), dict.fromkeys(sizes, 0)
        reached: list[Point] = []
        places: list[Point | None] = []
        for size in sizes:
            place = None
            while place is None:
                if tried[size] == len(reached):
                    if (cell := next(walk, None)) is None:
                        break
                    reached.append(cell)
                place = self._claim(reached[tried[size]], size, taken)
                tried[size] += 1
            places.append(place)
        return places

    def where(self, start: Point, size: Size, suits: Callable[[Point], bool], most: int) -> Iterator[Point]:
        """Yields the free places that suit, among so many cells, the nearest first."""
        for cell in self._walk(start, most):
            for at in self._places_over(cell, size):
                if suits(at) and not self._is_taken(at, self._taken_by(at, size), self._taken):
                    yield at

    def _walk(self, start: Point, most: int) -> Iterator[Point]:
        """Yields cells in order of their walking distance from the start."""
        waiting, seen = [(0.0, start)], {self.cell(start)}
        while waiting and (most := most - 1) >= 0:
            far, (x, y) = heapq.heappop(waiting)
            yield x, y
            for dx, dy in self._steps:
                new = self.cell((x + dx, y + dy)) not in seen and self._cell_from((x, y), (x + dx, y + dy))
                if new and self.cell(new) not in seen:
                    seen.add(self.cell(new))
                    heapq.heappush(waiting, (round(far + math.hypot(dx, dy), 3), new))

    def _cell_from(self, here: Point, aim: Point) -> Point | None:
        """The cell at `aim`, if a man can step there. In a passage off the grid, a place nearby."""
        cell, footing = self.cell(aim), self._board.footing
        if footing.fits(cell) and self._open(here, cell):
            return cell
        place = footing.snap(aim, coming_from=here) if self._open(here, aim) else None
        return place if place and self._open(here, place) else None

    def _claim(self, cell: Point, size: Size, taken: _Taken) -> Point | None:
        """A place that covers this cell, if one is free."""
        if self._is_taken(cell, [self.cell(cell)], taken):
            return None
        for at in self._places_over(cell, size):
            cells = self._taken_by(at, size)
            if is_packed(size) or not self._is_taken(at, cells, taken):
                _take(taken, at, cells)
                return at
        return None

    def _places_over(self, cell: Point, size: Size) -> Iterator[Point]:
        """Where a creature that covers this cell could stand: in whole cells, or failing that squeezed."""
        footing = self._board.footing
        if is_packed(size):
            on_grid = cell == self.cell(cell) and not self._board.tight
            yield grids.snap(self._grid, cell) if on_grid else cell
            return
        if not self._board.tight:
            yield from self._whole_places_over(cell, size)
        elif footing.fits(cell, size) and not footing.is_squeezed(cell, size):
            yield cell
        at = footing.snap(cell, size) if footing.is_squeezed(cell, size) else None
        if at and footing.is_squeezed(at, size) and self._open(cell, at):
            yield at

    def _whole_places_over(self, cell: Point, size: Size) -> Iterator[Point]:
        reach, obstacles = SPACE_FT[size] / 2 - CELL_FT / 2, self._board.obstacles
        nudges = ((0, 0), *((dx * reach, dy * reach) for dx in (-1, 1) for dy in (-1, 1)))
        for at in dict.fromkeys(
            grids.snap(self._grid, (cell[0] + dx, cell[1] + dy), size) for dx, dy in nudges
        ):
            cells = [self.cell(one) for one in self._cells(at, size)]
            if cell in cells and all(map(self._scene.holds, cells)) and self._board.footing.fits(at, size):
                inside = obstacles.meeting(shapely.MultiPoint(cells).convex_hull)
                if not obstacles.stops_feet[inside].any():
                    yield at

    def _is_taken(self, at: Point, cells: Sequence[Point], taken: _Taken) -> bool:
        """Whether anyone takes these cells. Nobody beyond a wall does, or the gap would give them away."""
        others = dict.fromkeys(other for cell in cells for other in taken.get(cell, ()))
        return any(not self._board.stops_light(at, other) for other in others)

    def _taken_by(self, at: Point, size: Size) -> list[Point]:
        if self._board.tight:
            return rank_places(self._grid, at, self._board.footing.room(size) + RANK_FT / 2)
        return [self.cell((x + dx, y + dy)) for x, y in self._cells(at, size) for dx, dy in _SPREAD]

    def _cells(self, at: Point, size: Size) -> list[Point]:
        return [(at[0] + dx, at[1] + dy) for dx, dy in grids.cell_offsets(self._grid, at, size)]

    def _open(self, start: Point, end: Point) -> bool:
        """Whether a step touches no wall, and passes no crack that is too narrow for a man."""
        obstacles = self._board.obstacles
        touches = obstacles.stops_feet[obstacles.within(start, end)].any()
        return not touches and (start == end or not self._board.walk(start, end, 0.0, CELL_FT).blocked_by)


def _take(taken: _Taken, at: Point, cells: Iterable[Point]) -> None:
    for cell in set(cells):
        taken[cell] = (*taken.get(cell, ()), at)
