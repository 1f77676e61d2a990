"""The table's display, what it shows and where its camera points."""

import math
from typing import Literal

from mapapp.model.records import Record
from mapapp.model.space import CELL_FT, Point

MM_PER_INCH = 25.4
# Top left, top right, bottom right and bottom left, as shares of the display's width and height.
SQUARE_ON: tuple[Point, Point, Point, Point] = ((0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0))
# Whom a picture or a text faces. "two" is the bottom and the top.
Facing = Literal["bottom", "left", "top", "right", "two", "all"]


class Glass(Record):
    """The table's display. Its sizes are those of the picture itself, so they hold at any resolution."""

    width_mm: float = 885.0  # a TV of 40 inches
    height_mm: float = 498.0
    square_mm: float = MM_PER_INCH
    turns: int = 0  # quarters, clockwise
    mirrored: bool = False
    corners: tuple[Point, Point, Point, Point] = SQUARE_ON

    @property
    def diagonal_inches(self) -> float:
        return math.hypot(self.width_mm, self.height_mm) / MM_PER_INCH

    @property
    def sides_mm(self) -> Point:
        """The picture's lengths from west to east and from north to south."""
        return (self.height_mm, self.width_mm) if self.turns % 2 else (self.width_mm, self.height_mm)

    @property
    def span_ft(self) -> Point:
        """How much of the map the display holds at true scale."""
        across, down = self.sides_mm
        return across / self.square_mm * CELL_FT, down / self.square_mm * CELL_FT

    @property
    def is_sound(self) -> bool:
        """Whether the sizes are a screen's, and the corners make a convex shape in the right order."""
        a, b, c, d = self.corners
        bends = (
            (q[0] - p[0]) * (r[1] - q[1]) - (q[1] - p[1]) * (r[0] - q[0])
            for p, q, r in ((a, b, c), (b, c, d), (c, d, a), (d, a, b))
        )
        sized = all(50 <= side <= 10_000 for side in (self.width_mm, self.height_mm))
        on_it = all(0 <= share <= 1 for corner in self.corners for share in corner)
        return sized and on_it and 5 <= self.square_mm <= 200 and min(bends) > 0.05


class Framing(Record):
    at: Point  # the middle of the table at true scale
    follows: bool = False
    fit: bool = False  # the whole map is shown for now, and `at` is kept for the way back


class Showing(Record):
    """What the DM lets the table show and do."""

    banners: Literal["all", "one", "none"] = "all"  # on how many sides the turn and the dice are written
    strip: bool = False  # a card for each character, on the same sides
    facing: Facing = "bottom"  # of what the DM shows
    reach: bool = True
    dice: bool = True
    monsters_dice: bool = False
    wounds: bool = False
    rings: Literal["none", "party", "all"] = "none"
    touch: bool = False
    motion: bool = True
