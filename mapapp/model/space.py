"""Units and sizes. Lengths are feet; x runs east and y south; angles are degrees clockwise from north."""

import math
from typing import Literal

Point = tuple[float, float]
Size = Literal["T", "S", "M", "L", "H", "G"]

CELL_FT = 5.0
FARTHEST_FT = 100_000.0
# Lengths and angles this close are equal, so that turning the board changes no fact.
HAIR = 1e-6

SIZES: dict[Size, str] = {
    "T": "Tiny",
    "S": "Small",
    "M": "Medium",
    "L": "Large",
    "H": "Huge",
    "G": "Gargantuan",
}
SPACE_FT: dict[Size, float] = {"T": 5.0, "S": 5.0, "M": 5.0, "L": 10.0, "H": 15.0, "G": 20.0}
HEIGHT_FT: dict[Size, float] = {"T": 2.0, "S": 4.0, "M": 6.0, "L": 10.0, "H": 18.0, "G": 30.0}

_COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")


def size_rank(size: Size) -> int:
    return "TSMLHG".index(size)


def bearing(origin: Point, towards: Point) -> float:
    return round(math.degrees(math.atan2(towards[0] - origin[0], origin[1] - towards[1])), 9) % 360


def angle_between(first: float, second: float) -> float:
    """The smaller angle between two headings, from 0 to 180."""
    return abs((first - second + 180) % 360 - 180)


def ahead(origin: Point, heading: float, distance: float) -> Point:
    angle = math.radians(heading)
    return origin[0] + distance * math.sin(angle), origin[1] - distance * math.cos(angle)


def compass(heading: float) -> str:
    return _COMPASS[round(heading / 45) % 8]


def feet(length: float) -> str:
    return f"{length:.0f} ft"
