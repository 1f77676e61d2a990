"""The outlines of areas on open ground."""

import math

from mapapp.model.area import Area
from mapapp.model.space import HAIR, Point, ahead

_WIDEST_CONE = 1.7  # width over length, from which a cone is a fan of 120 degrees


def is_empty(area: Area) -> bool:
    return area.size <= HAIR or (area.shape in ("cone", "line") and area.width <= HAIR)


def outline_of(area: Area, degrees: float = 2.0) -> list[Point]:
    """An area's corners. A curve has one for about every so many degrees."""
    if area.shape == "circle":
        return _arc(area, 0, 360, degrees)[:-1]
    if area.shape == "square":
        (x, y), half, turn = area.origin, area.size / 2, math.radians(area.heading % 90)
        cos, sin = half * math.cos(turn), half * math.sin(turn)
        signs = ((-1, -1), (1, -1), (1, 1), (-1, 1))
        return [(x + dx * cos - dy * sin, y + dx * sin + dy * cos) for dx, dy in signs]
    if area.shape == "line":
        left, right = (ahead(area.origin, area.heading + angle, area.width / 2) for angle in (-90, 90))
        return [left, ahead(left, area.heading, area.size), ahead(right, area.heading, area.size), right]
    widest = area.width >= _WIDEST_CONE * area.size
    half = 60.0 if widest else math.degrees(math.asin(area.width / 2 / area.size))
    return [area.origin, *_arc(area, area.heading - half, area.heading + half, degrees)]


def _arc(area: Area, first: float, last: float, degrees: float) -> list[Point]:
    # An even count puts a corner on the heading, at the full length.
    pieces = 2 * math.ceil((last - first) / degrees / 2)
    return [ahead(area.origin, first + (last - first) * n / pieces, area.size) for n in range(pieces + 1)]
