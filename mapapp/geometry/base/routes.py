"""What a path runs into: walls, narrow gaps and bends. A leg is one straight part of a path."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely

from mapapp.geometry.base.arrays import Bools, Floats, Ints
from mapapp.geometry.base.ground import Ground
from mapapp.geometry.base.obstacles import Obstacles
from mapapp.geometry.base.points import Complexes, as_complex
from mapapp.model.space import HAIR, Point, angle_between, bearing

# Doors are drawn by hand, and one that is a few inches short of a square is no squeeze.
GAP_SLACK_FT = 0.25
_TOUCH_FT = 1e-3
_FEW_PANELS = 24
ON_LINE_FT = 2 * HAIR


class Leg(NamedTuple):
    """What one leg runs into."""

    blocked_by: str | None
    squeezed: bool
    difficult_ft: float


_CLEAR = Leg(None, False, 0.0)


def walk(
    obstacles: Obstacles, ground: Ground, start: Point, end: Point, altitude: float, space: float
) -> Leg:
    difficult = 0.0 if altitude else ground.difficult_length(start, end)
    if _is_roomy(obstacles, start, end, space):
        return Leg(None, False, difficult) if difficult else _CLEAR
    feet = max(ground.elevation(start), ground.elevation(end)) + altitude
    if panels := blockers(obstacles, start, end, feet):
        return Leg(min(obstacles.names[panel] for panel in panels), False, difficult)
    gap, (least, roomy) = _narrowest_gap(obstacles, start, end, feet, space), gaps_needed(space)
    if gap < least:
        return Leg("narrow gap", False, difficult)
    if gap < roomy:
        return Leg(None, True, max(difficult, min(space, math.dist(start, end))))
    return Leg(None, False, difficult)


def gaps_needed(space: float) -> tuple[float, float]:
    """The narrowest gap that a creature can squeeze through, and the narrowest that is no squeeze."""
    return space / 2 - GAP_SLACK_FT, space - GAP_SLACK_FT


def contacts(
    leg: Ints, length: Floats | float, first: Complexes, second: Complexes, is_wall: Bools | bool = True
) -> tuple[Bools, Bools]:
    """Which segments stop their legs, and which are touched by them. It serves one leg, or thousands.

    Each row is a leg's number and a segment that touches that leg's line. The segment's ends are measured
    from the leg's start: the real part is along the leg, and the imaginary part is to its side.
    """
    near, a, far, b = first.real, first.imag, second.real, second.imag
    a_on, b_on = np.abs(a) <= ON_LINE_FT, np.abs(b) <= ON_LINE_FT
    along, grazing = a_on & b_on, (a_on | b_on) & is_wall
    depth = near + (far - near) * a / (a - b + along)
    reached = ~along & (depth <= length + ON_LINE_FT)
    stops = met = reached & (depth > ON_LINE_FT)  # a figure that stands in a wall may step out of it
    if grazing.any():
        shared = np.minimum(np.maximum(near, far), length) - np.maximum(np.minimum(near, far), 0)
        stops = np.where(grazing, along & (shared > ON_LINE_FT), met)
        # A leg may graze the end of a wall, unless another wall meets it there from the other side.
        (rows,) = (met & grazing).nonzero()
        point, left = leg.take(rows) + 1j * depth.take(rows).round(3), (a + b).take(rows) < 0
        if joints := set(point[left].tolist()).intersection(point[~left].tolist()):
            stops[rows] = [one in joints for one in point.tolist()]
    return stops, reached & (depth >= -ON_LINE_FT)


def legs(points: Sequence[Point]) -> list[tuple[Point, Point]]:
    return [(start, end) for start, end in pairwise(points) if math.dist(start, end) > HAIR]


def is_straight(points: Sequence[Point], degrees: float) -> bool:
    """Whether every leg keeps within this angle of the line from the start to the end."""
    heading = bearing(points[0], points[-1])
    return all(angle_between(bearing(*leg), heading) <= degrees + HAIR for leg in legs(points))


def nearest_on_leg(at: Point, start: Point, end: Point) -> Point:
    dx, dy = end[0] - start[0], end[1] - start[1]
    share = min(1.0, max(0.0, ((at[0] - start[0]) * dx + (at[1] - start[1]) * dy) / (dx * dx + dy * dy)))
    return start[0] + dx * share, start[1] + dy * share


def _is_roomy(obstacles: Obstacles, start: Point, end: Point, space: float) -> bool:
    """A quick test. True means that a leg meets no wall and no gap under `space`; False proves nothing."""
    near = obstacles.panels_beside(start, end, space + _TOUCH_FT, space + _TOUCH_FT, _FEW_PANELS)
    if near is None:
        return False
    length = math.dist(start, end)
    for one in near:
        if one.left < _TOUCH_FT:
            if one.right > -_TOUCH_FT and one.far > -_TOUCH_FT and one.near < length + _TOUCH_FT:
                return False
            if any(o is not one and o.right > -_TOUCH_FT and o.left - one.right < space for o in near):
                return False
    return True


def is_walled_off(obstacles: Obstacles, start: Point, end: Point) -> bool:
    """Whether a full-height wall or a shut door stops a leg along the ground."""
    return bool(obstacles.solid[blockers(obstacles, start, end, 0)].any())


def blockers(obstacles: Obstacles, start: Point, end: Point, feet: float) -> list[int]:
    """The panels that stop a leg. The leg may graze a corner, but not slip between two walls that meet."""
    touched = obstacles.within(start, end)
    touched = touched[in_the_way(obstacles, touched, feet)]
    if not len(touched):
        return []
    length = math.dist(start, end)
    back = complex(end[0] - start[0], start[1] - end[1]) / max(length, HAIR)
    first, second = (as_complex(obstacles.ends.take(touched, axis=0)) - complex(*start)).T * back
    stops, _ = contacts(np.zeros(len(touched), dtype=np.intp), length, first, second)
    return list(touched[stops].tolist())


def _narrowest_gap(obstacles: Obstacles, start: Point, end: Point, feet: float, space: float) -> float:
    """The width of the narrowest gap between walls that a leg passes through, or `space` at most."""
    near = obstacles.within(start, end, space)
    near = near[in_the_way(obstacles, near, feet)]
    if len(near) < 2:
        return space
    leg = shapely.linestrings([start, end])
    lines = obstacles.lines[near]
    # A point a little way along a wall tells which side it is on, even where its end touches the leg.
    nearest = shapely.get_coordinates(shapely.shortest_line(lines, leg))[::2]
    _, side = _in_frame(nearest * 0.9999 + obstacles.ends[near].sum(axis=1) * 0.00005, start, end)
    left, right = lines[side < 0], lines[side > 0]
    if not len(left) or not len(right):
        return space
    bridges = np.concatenate(
        [
            shapely.shortest_line(left, shapely.multilinestrings(right)),
            shapely.shortest_line(right, shapely.multilinestrings(left)),
        ]
    )
    crossed = bridges[shapely.dwithin(bridges, leg, HAIR)]
    return float(shapely.length(crossed).min(initial=space))


def distance_to_leg(points: Floats, start: Point, end: Point) -> Floats:
    depth, side = _in_frame(points, start, end)
    return np.hypot(depth - np.clip(depth, 0, math.dist(start, end)), side)


def in_the_way(obstacles: Obstacles, panels: Ints, feet: float | Floats) -> Bools:
    """Which panels stop feet at this height. A flier passes over a low wall, but not through a window."""
    return obstacles.stops_feet[panels] & (
        (obstacles.top[panels] > feet) | np.isfinite(obstacles.lintel[panels])
    )


def _in_frame(points: Floats, start: Point, end: Point) -> tuple[Floats, Floats]:
    length = math.dist(start, end)
    east, south = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    x, y = points[..., 0] - start[0], points[..., 1] - start[1]
    return x * east + y * south, y * east - x * south
