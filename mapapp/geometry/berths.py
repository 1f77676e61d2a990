"""Free places for a group to stand, as near to a spot as walls allow."""

import heapq
import math
from collections.abc import Iterable, Iterator, Sequence

import shapely

from mapapp.geometry import grid as grids
from mapapp.geometry.board import Board
from mapapp.geometry.footing import RANK_FT, is_packed, rank_place, rank_places
from mapapp.model.space import CELL_FT, SPACE_FT, Point, Size, ahead

# A creature that stands off the grid takes every cell that these points of it lie in.
_SPREAD = ((-1.7, -1.7), (1.7, -1.7), (-1.7, 1.7), (1.7, 1.7))
_SPARE_CELLS = 300


class Berths:
    def __init__(self, board: Board, standing: Iterable[tuple[Point, Size]]) -> None:
        self._board, self._scene = board, board.scene
        self._grid = board.scene.grid.or_squares
        self._share = board.footing.pace_ft / CELL_FT
        self._steps = [(dx * self._share, dy * self._share) for dx, dy in grids.steps(self._grid)]
        self._taken = {cell for at, size in standing for cell in self._taken_by(at, size)}

    def cell(self, at: Point) -> Point:
        """In tight ranks, each place to stand counts as a cell."""
        if self._board.tight:
            return rank_place(self._grid, at)
        x, y = grids.snap(self._grid, at)
        return round(x, 4), round(y, 4)

    def start(self, spot: Point) -> Point | None:
        """The nearest place on the spot's own side of any wall."""
        place = self._board.footing.snap(spot)
        return place and self._cell_from(place, place)

    def beside(self, host: Point, host_size: Size, size: Size) -> Point | None:
        """A free place next to one who stands there: to its east if it can be, so that copies make a row."""
        apart = self._board.footing.room(host_size) + self._board.footing.pace_ft / 2
        cells = (self._cell_from(host, ahead(host, heading, apart)) for heading in (90, 180, 270, 0))
        places = (self._claim(cell, size, set(self._taken)) for cell in cells if cell)
        return next(filter(None, places), None) or self.around(self.start(host) or host, [size])[0]

    def around(self, start: Point, sizes: Sequence[Size]) -> list[Point | None]:
        """A place for each, or None if there is no room. The first get the nearest."""
        needed = sum(round(SPACE_FT[size] / CELL_FT / self._share) ** 2 for size in sizes)
        walk = self._walk(start, 3 * needed + len(self._taken) + _SPARE_CELLS)
        taken, tried = set(self._taken), dict.fromkeys(sizes, 0)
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

    def _walk(self, start: Point, most: int) -> Iterator[Point]:
        """Cells in the order of how far it is to walk to them."""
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
        """The cell at a point, if one can step there. In a passage that is off the grid, a place near it."""
        cell, footing = self.cell(aim), self._board.footing
        if footing.fits(cell) and self._open(here, cell):
            return cell
        place = footing.snap(aim, coming_from=here) if self._open(here, aim) else None
        return place if place and self._open(here, place) else None

    def _claim(self, cell: Point, size: Size, taken: set[Point]) -> Point | None:
        """A place that covers this cell, if one is free."""
        if self.cell(cell) in taken:
            return None
        if self._board.tight:
            return self._claim_in_rank(cell, size, taken)
        if is_packed(size):
            taken.update([cell] if cell == self.cell(cell) else self._taken_by(cell, size))
            return grids.snap(self._grid, cell) if cell == self.cell(cell) else cell
        return self._claim_whole_cells(cell, size, taken) or self._claim_squeezed(cell, size, taken)

    def _claim_whole_cells(self, cell: Point, size: Size, taken: set[Point]) -> Point | None:
        reach, obstacles = SPACE_FT[size] / 2 - CELL_FT / 2, self._board.obstacles
        nudges = ((0, 0), *((dx * reach, dy * reach) for dx in (-1, 1) for dy in (-1, 1)))
        for at in dict.fromkeys(
            grids.snap(self._grid, (cell[0] + dx, cell[1] + dy), size) for dx, dy in nudges
        ):
            cells = [self.cell(one) for one in self._cells(at, size)]
            if cell in cells and taken.isdisjoint(cells) and all(map(self._scene.holds, cells)):
                walled = obstacles.stops_feet[obstacles.meeting(shapely.MultiPoint(cells).convex_hull)].any()
                if not walled and self._board.footing.fits(at, size):
                    taken.update(cells)
                    return at
        return None

    def _claim_squeezed(self, cell: Point, size: Size, taken: set[Point]) -> Point | None:
        """A place in a passage that is narrower than the creature's space."""
        footing = self._board.footing
        at = footing.snap(cell, size) if footing.walled(cell, SPACE_FT[size] / 2) else None
        if at is None or not footing.is_squeezed(at, size) or not self._open(cell, at):
            return None
        if not taken.isdisjoint(cells := self._taken_by(at, size)):
            return None
        taken.update(cells)
        return at

    def _claim_in_rank(self, at: Point, size: Size, taken: set[Point]) -> Point | None:
        if not is_packed(size):
            footing = self._board.footing
            if not taken.isdisjoint(self._taken_by(at, size)) or not footing.fits(at, size):
                return None
            if footing.is_squeezed(at, size) and footing.snap(at, size) != at:
                return None  # there is more room close by
        taken.update(self._taken_by(at, size))
        return at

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
        return not touches and (start == end or self._board.walk(start, end, 0.0, CELL_FT)[0] is None)
