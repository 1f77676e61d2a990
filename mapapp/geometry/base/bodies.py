"""A body is the room that a figure fills, in three dimensions. Melee distance is measured between bodies."""

import math
from collections.abc import Iterator

from mapapp.geometry.base import grid as grids
from mapapp.geometry.base.obstacles import Obstacles
from mapapp.model.records import Record
from mapapp.model.scene import Grid
from mapapp.model.space import CELL_FT, HAIR, SPACE_FT, Point, Size

EYE_SHARE = 0.9


class Body(Record, eq=False):
    """A board makes equal bodies one object, and remembers its answers by that."""

    at: Point
    space: Size
    width: float
    feet: float
    top: float
    anchor: Point  # the place from which its cells are counted
    cells: tuple[Point, ...]  # the offsets from its centre to the cells that it fills

    @property
    def eye(self) -> float:
        return self.feet + EYE_SHARE * (self.top - self.feet)


def place(grid: Grid, at: Point, space: Size, width: float, feet: float, height: float) -> Body:
    # Hex centres are no round numbers, so a creature typed in among them is measured from where it stands.
    anchor = at if grid.hexes and space != "T" else grids.snap(grid, at, space)
    return Body(at, space, width, feet, feet + height, anchor, grids.cell_offsets(grid, at, space))


def melee_distance(grid: Grid, first: Body, second: Body) -> float:
    spaces = (SPACE_FT[first.space] + SPACE_FT[second.space]) / 2
    if grid.kind == "none":
        level = _across_gap(math.dist(first.at, second.at) - spaces)
    elif grid.kind == "square":
        apart = max(abs(first.anchor[0] - second.anchor[0]), abs(first.anchor[1] - second.anchor[1]))
        level = _across_gap(apart - spaces)
    else:
        level = CELL_FT * min(cells for cells, _, _ in _cell_pairs(grid, first, second))
    return max(level, _across_gap(max(first.feet - second.top, second.feet - first.top)))


def bars_between(grid: Grid, obstacles: Obstacles, first: Body, second: Body) -> list[int]:
    """The panels that stop a blow between two bodies; none if one pair of their nearest cells is clear."""
    height = max(first.top, second.top)
    pairs = sorted(_cell_pairs(grid, first, second))
    bars: list[int] = []
    nearest = None
    for cells, here, there in pairs:
        if nearest is not None and cells > nearest:
            break
        # A creature that squeezes does not fill the part of its space that lies beyond the wall.
        if _cut_off(obstacles, first, here) or _cut_off(obstacles, second, there):
            continue
        nearest = cells
        stopped = obstacles.stops_blow(here, there, height).tolist()
        if not stopped:
            return []
        bars += stopped
    return bars or obstacles.stops_blow(first.at, second.at, height).tolist()


def _cut_off(obstacles: Obstacles, body: Body, cell: Point) -> bool:
    if math.dist(body.at, cell) < HAIR:
        return False
    # A large creature's centre is a corner of the grid, where a wall may end without dividing it.
    start = (body.at[0] * 0.99 + cell[0] * 0.01, body.at[1] * 0.99 + cell[1] * 0.01)
    return bool(len(obstacles.stops_blow(start, cell, body.top)))


def _across_gap(gap: float) -> float:
    """The melee distance across a gap between two spaces: 5 ft plus the gap, to the nearest 5 ft."""
    return CELL_FT * (1 + math.floor(max(0.0, gap) / CELL_FT + 0.5 + HAIR))


def _cell_pairs(grid: Grid, first: Body, second: Body) -> Iterator[tuple[int, Point, Point]]:
    dx, dy = second.anchor[0] - first.anchor[0], second.anchor[1] - first.anchor[1]
    for ax, ay in first.cells:
        for bx, by in second.cells:
            yield (
                grids.cells_apart(grid, dx + bx - ax, dy + by - ay),
                (first.at[0] + ax, first.at[1] + ay),
                (second.at[0] + bx, second.at[1] + by),
            )
