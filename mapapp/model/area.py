"""Templates on the map, and the facts about whom they catch."""

from typing import Literal

from mapapp.model.records import Record
from mapapp.model.space import Point

Shape = Literal["circle", "cone", "line", "square"]


class Area(Record):
    """A circle or square is centred on its origin. A cone or line runs from there along its heading."""

    shape: Shape
    origin: Point
    size: float  # a circle's radius, a square's side, or a length
    heading: float = 0.0
    width: float = 5.0  # of a line, or of a cone at its far end


class Caught(Record):
    creature: int
    cover: float = 0.0  # from the origin, where the blast is
    times: int = 1  # that a rebounding bolt crosses it
