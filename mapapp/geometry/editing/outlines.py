"""The outlines of what is drawn, from the points of a gesture."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import shapely

from mapapp.geometry.base.ground import region
from mapapp.geometry.base.joints import Line, as_line
from mapapp.geometry.editing.rooms import rings_of
from mapapp.model.space import Point

_ROUND_SIDE_FT = 1.6
_CRAG_FT, _CRAG_DEPTH_FT = 1.8, 0.7
_SMALLEST_SQ_FT = 0.25


def rectangle(corner: Point, opposite: Point) -> Any:
    (left, right), (top, bottom) = (sorted(pair) for pair in zip(corner, opposite, strict=True))
    return region([(left, top), (right, top), (right, bottom), (left, bottom)])


def oval(corner: Point, opposite: Point) -> Any:
    """An oval that fills a box. A flat side faces each way, so that a corridor can open into it."""
    middle, radii = np.add(corner, opposite) / 2, np.abs(np.subtract(corner, opposite)) / 2
    sides = 4 * min(24, max(4, round(radii.sum() * math.pi / 4 / _ROUND_SIDE_FT)))
    angles = (np.arange(sides) + 0.5) * 2 * math.pi / sides
    unit = np.stack([np.cos(angles), np.sin(angles)], axis=1) / math.cos(math.pi / sides)
    return region(as_line(np.round(middle + unit * radii, 6)))


def enclosed(points: Sequence[Point]) -> Any:
    return region(points) if len(set(points)) > 2 else shapely.Polygon()


def corridor(points: Sequence[Point], width: float) -> Any:
    """A corridor runs half its width past each end, and so fills the squares that were clicked."""
    line = shapely.LineString([points[0], *points]) if len(set(points)) > 1 else shapely.Point(points[0])
    return shapely.buffer(line, width / 2, cap_style="square", join_style="mitre", mitre_limit=2)


def stroke(points: Sequence[Point], width: float) -> Any:
    line = shapely.simplify(shapely.LineString([points[0], *points]), width / 20)
    return shapely.buffer(line, width / 2, quad_segs=4)


def roughened(area: Any) -> Any:
    """An area with the crags of a cave. The crags are seeded by its position, so no two caves are alike."""
    rough: Any = shapely.Polygon()
    for ring in rings_of(area):
        chance = np.random.default_rng([round(abs(edge) * 10) for edge in ring.bounds])
        count = max(6, round(ring.length / _CRAG_FT))
        shares = (np.arange(count) + chance.uniform(0, 0.5, count)) / count
        points = shapely.get_coordinates(shapely.line_interpolate_point(ring, shares, normalized=True))
        along = np.roll(points, -1, axis=0) - np.roll(points, 1, axis=0)
        across = along[:, ::-1] * (1, -1) / np.maximum(np.hypot(*along.T), 0.01)[:, None]
        crags, swell = chance.uniform(-1, 1, (2, count))
        depth = crags * 0.8 + (swell + np.roll(swell, 1) + np.roll(swell, 2)) * 0.6
        rough ^= region(as_line(np.round(points + across * depth[:, None] * _CRAG_DEPTH_FT, 2)))
    return rough


def outlines(area: Any) -> Iterator[Line]:
    """Yields the outlines of an area. An outline has no holes, so an area with a hole comes in pieces."""
    for part in shapely.get_parts(area):
        if not isinstance(part, shapely.Polygon) or part.area < _SMALLEST_SQ_FT:
            continue
        holes = [hole for hole in map(shapely.Polygon, part.interiors) if hole.area >= _SMALLEST_SQ_FT]
        if not holes:
            yield as_line(shapely.get_coordinates(shapely.simplify(part.exterior, 1e-6))[:-1])
            continue
        left, top, right, bottom = part.bounds
        middle = holes[0].point_on_surface().x
        for half in (shapely.box(left, top, middle, bottom), shapely.box(middle, top, right, bottom)):
            yield from outlines(part.intersection(half))
