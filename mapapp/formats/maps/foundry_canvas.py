"""Where a Foundry scene's picture and grid lie on its padded canvas, whose pixels place everything else."""

import math

from mapapp.geometry.base.grid import HEX_RADIUS, HEX_ROW
from mapapp.model.records import Record
from mapapp.model.scene import Grid, GridKind
from mapapp.model.space import CELL_FT, Point

_KINDS: dict[int, GridKind] = {0: "none", 2: "hex", 3: "hex", 4: "hex-flat", 5: "hex-flat"}
_ODD = (2, 4)  # these grids start with half a hex
_ROOT_3 = math.sqrt(3)


class Canvas(Record):
    """All lengths are in pixels."""

    sides: Point  # of the picture
    padding: float  # as a share of each side
    shift: Point
    grid_type: int
    size: float
    old_hexes: bool  # before version 10, a hex's size was measured from corner to corner

    @property
    def kind(self) -> GridKind:
        return _KINDS.get(self.grid_type, "square")

    @property
    def cell(self) -> float:
        """The distance from a cell's centre to its neighbour's."""
        return self.size * _ROOT_3 / 2 if self.old_hexes and Grid(self.kind).hexes else self.size

    def corner(self) -> Point:
        """The picture's top left corner."""
        along, across = self._upright(self.sides)
        if self.old_hexes or not Grid(self.kind).hexes:
            margins = self._cells(along, self.size) * self.size, self._cells(across, self.size) * self.size
        else:
            row = 0.75 * (2 * self.size / _ROOT_3)
            rows = self._cells(across, row)
            # After an odd number of rows, half a hex more makes the picture start as the canvas does.
            margins = (self._cells(along, self.size) + rows % 2 / 2) * self.size, rows * row
        x, y = self._upright(margins)
        return x - self.shift[0], y - self.shift[1]

    def grid(self, foot: float) -> Grid:
        """The grid of a map on which a pixel is this many feet."""
        x, y = self._upright(self.corner())
        if Grid(self.kind).hexes:
            centre = 0 if self.grid_type in _ODD else self.cell / 2, self.cell / _ROOT_3
            origin = (centre[0] - x) * foot - CELL_FT / 2, (centre[1] - y) * foot - HEX_RADIUS
            repeats = CELL_FT, 2 * HEX_ROW
        else:
            origin, repeats = (-x * foot, -y * foot), (CELL_FT, CELL_FT)
        x, y = (round((at + 1e-9) % period, 6) for at, period in zip(origin, repeats, strict=True))
        return Grid(self.kind, self._upright((x, y)))

    def _cells(self, side: float, stride: float) -> int:
        """Foundry multiplies by the inverse, in this order. A division rounds otherwise, by a whole cell."""
        return math.ceil((self.padding * side) * (1 / stride))

    def _upright(self, pair: Point) -> Point:
        """Exchanges x and y for hexes in columns, which can then be measured as hexes in rows."""
        return (pair[1], pair[0]) if self.kind == "hex-flat" else pair
