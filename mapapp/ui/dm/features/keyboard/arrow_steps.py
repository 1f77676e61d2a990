"""Where an arrow key takes the cursor."""

import math

from mapapp.geometry.base import grid
from mapapp.model.scene import Grid
from mapapp.model.space import CELL_FT, Point
from mapapp.ui.dm.widgets.key_sets import Way


def next_place(cells: Grid, at: Point, way: Way, pace_ft: float) -> Point:
    """The place one pace on. Across rows of hexes the cursor zigzags, so that it keeps its line."""
    across = int(cells.kind == "hex")  # the axis that crosses the rows
    step = [way[0] * pace_ft, way[1] * pace_ft]
    if cells.hexes and way[across]:
        pitch = grid.HEX_ROW * pace_ft / CELL_FT
        row = math.floor((at[across] - cells.origin[across]) / pitch + 0.1)
        step[across], step[1 - across] = way[across] * pitch, pace_ft / 2 * (-1 if row % 2 else 1)
    return at[0] + step[0], at[1] + step[1]


def next_line(cells: Grid, at: Point, way: Way) -> Point:
    """The place half a cell on. On squares that reaches every corner, side and middle."""
    half = CELL_FT / 2
    x, y = ((round((at[n] - cells.origin[n]) / half) + way[n]) * half + cells.origin[n] for n in (0, 1))
    return x, y
