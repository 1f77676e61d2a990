"""Who treads on a piece of ground. A man does so with his middle, and a larger creature with any cell."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import dist
from typing import Any

import numpy as np
import shapely

from mapapp.geometry.base.ground import region
from mapapp.model.space import CELL_FT, HAIR, SPACE_FT, Point, Size

_EDGE_FT = 0.01
_GRAZE_FT = 0.1  # a leg that only touches a corner is this short inside


@lru_cache(maxsize=1024)
def underfoot(polygon: tuple[Point, ...], size: Size) -> Any:
    """The places from which a creature of this size treads on some ground."""
    grown = region(polygon).buffer(
        max(_EDGE_FT, (SPACE_FT[size] - CELL_FT) / 2 - _EDGE_FT), join_style="mitre"
    )
    shapely.prepare(grown)
    return grown


def treads(polygon: tuple[Point, ...], size: Size, at: Point) -> bool:
    return bool(shapely.intersects_xy(underfoot(polygon, size), *at))


def entries(
    polygon: tuple[Point, ...], size: Size, way: Sequence[Point]
) -> Iterator[tuple[int, float, float]]:
    """Each time that a way comes on to some ground: its leg, and from how far along that to how far."""
    ground = underfoot(polygon, size)
    for leg, (start, end) in enumerate(pairwise(way)):
        if (length := dist(start, end)) <= HAIR:
            continue
        if not ground.intersects(line := shapely.linestrings([start, end])):
            continue
        parts = shapely.get_parts(line.intersection(ground))
        depths = (np.hypot(*(shapely.get_coordinates(part) - start).T) for part in parts)
        for near, far in sorted((float(some.min()), float(some.max())) for some in depths):
            was_on = near <= HAIR and treads(polygon, size, start)
            if not was_on and (far - near > _GRAZE_FT or far >= length - HAIR):
                yield leg, near, far
