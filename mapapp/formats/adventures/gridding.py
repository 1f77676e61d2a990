"""The grid of a map on which none is found for sure."""

import math

import numpy as np

from mapapp.formats.adventures.source import Cutting
from mapapp.formats.maps.grid_finding import find_squares
from mapapp.formats.tracing.draft import FoundGrid
from mapapp.model.space import Point

_GUESSED_SQUARES = 30
_SLIP_DEGREES = 4  # a hand that strays by less than this means the grid to be upright


def guessed_grid(cutting: Cutting) -> FoundGrid:
    return FoundGrid(max(cutting.bare.size) / _GUESSED_SQUARES, sure=False)


def dragged_grid(cutting: Cutting, start: Point, end: Point, count: int) -> FoundGrid:
    """The grid of a drag over so many squares: from corner to corner, or else along a line at any angle."""
    heading = math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
    angle, side = (heading + 45) % 90 - 45, math.dist(start, end) / count
    if abs(angle) > 45 - 2 * _SLIP_DEGREES:
        angle, side = 0.0, side / math.sqrt(2)
    cutting.check_square(side / cutting.scale)
    if abs(angle) >= _SLIP_DEGREES:
        return FoundGrid(side, start, angle)
    # An error of a pixel adds up over a whole map, so the map's own lines are looked for near the drag.
    if ruled := find_squares(np.asarray(cutting.bare.convert("L"), dtype=np.float32), side):
        off = (
            abs(math.remainder(line - hand, ruled.side))
            for line, hand in zip(ruled.corner, start, strict=True)
        )
        if max(off) < ruled.side / 4:
            return FoundGrid(ruled.side, ruled.corner)
    return FoundGrid(side, start)
