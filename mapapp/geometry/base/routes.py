"""What a path runs into: walls, narrow gaps and bends."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import shapely

from mapapp.geometry.base.arrays import Bools, Floats, Ints
from mapapp.geometry.base.obstacles import Obstacles
from mapapp.model.space import HAIR, Point, angle_between, bearing

# Doors are drawn by hand, and one that is a few inches short of a square is no squeeze.
GAP_SLACK_FT = 0.25
_TOUCH_FT = 1e-3
_FEW_PANELS = 24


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


def is_roomy(obstacles: Obstacles, start: Point, end: Point, space: float) -> bool:
    """A quick test, true only where a step has no blocker and no gap narrower than `space`."""
    near = obstacles.flanking(start, end, space + _TOUCH_FT, space + _TOUCH_FT, _FEW_PANELS)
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
    """Whether something solid stops a step along the ground."""
    return bool(obstacles.solid[blockers(obstacles, start, end, 0)].any())


def blockers(obstacles: Obstacles, start: Point, end: Point, feet: float) -> list[int]:
    """The panels that stop a step. It may graze a corner, but not slip between two walls that meet."""
    touched = obstacles.within(start, end)
    touched = touched[in_the_way(obstacles, touched, feet)]
    if not len(touched):
        return []
    stopped = []
    grazed: list[tuple[float, float, int]] = []
    depths, sides = _in_frame(obstacles.ends[touched], start, end)
    for panel, depth, side in zip(touched.tolist(), depths.tolist(), sides.tolist(), strict=True):
        on_line = [abs(offset) <= 2 * HAIR for offset in side]
        if all(on_line):
            if min(max(depth), math.dist(start, end)) - max(min(depth), 0) > 2 * HAIR:
                stopped.append(panel)
            continue
        meets_at = depth[0] + (depth[1] - depth[0]) * side[0] / (side[0] - side[1] or HAIR)
        if meets_at <= 2 * HAIR:
            continue  # a figure that stands in a wall may step out of it
        if any(on_line):
            grazed.append((meets_at, sum(side), panel))
        else:
            stopped.append(panel)
    return stopped + [
        panel
        for depth, side, panel in grazed
        if any(abs(depth - other) < 1e-3 and side * other_side < 0 for other, other_side, _ in grazed)
    ]


def narrowest_gap(obstacles: Obstacles, start: Point, end: Point, feet: float, space: float) -> float:
    """The width of the tightest place between walls that a step passes, looking no wider than `space`."""
    near = obstacles.within(start, end, space)
    near = near[in_the_way(obstacles, near, feet)]
    if len(near) < 2:
        return space
    leg = shapely.LineString([start, end])
    lines = obstacles.lines[near]
    # A little way into the wall tells its side even where its end touches the step.
    nearest = shapely.get_coordinates(shapely.shortest_line(lines, leg))[::2]
    _, side = _in_frame(nearest * 0.9999 + obstacles.ends[near].mean(axis=1) * 0.0001, start, end)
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
    """A flier passes over a low wall, but not through a window."""
    return obstacles.stops_feet[panels] & (
        (obstacles.top[panels] > feet) | np.isfinite(obstacles.lintel[panels])
    )


def _in_frame(points: Floats, start: Point, end: Point) -> tuple[Floats, Floats]:
    east, south = np.subtract(end, start) / math.dist(start, end)
    x, y = points[..., 0] - start[0], points[..., 1] - start[1]
    return x * east + y * south, y * east - x * south
