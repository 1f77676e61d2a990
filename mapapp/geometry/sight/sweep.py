"""The ground that lies in a straight line from a point, found by sweeping a ray round it."""

import math
from typing import Any, NamedTuple

import numpy as np
import shapely

from mapapp.geometry.base.arrays import Bools, Floats, Ints, spans
from mapapp.geometry.base.obstacles import CRAG_VEIL, Obstacles
from mapapp.model.space import HAIR, Point

# A wedge this thin, in radians, is rounding at a joint and not a gap.
_SLIVER = 1e-7
_RIM = np.linspace(-math.pi, math.pi, 9)
_ROUND = np.linspace(-math.pi + _SLIVER, math.pi - _SLIVER, 120)
# The nearest panels are swept first, and then ever more, only where the view is still open.
_FIRST_PANELS, _GROWTH = 1500, 2
_ALL_ROUND = np.array([(-math.pi, math.pi)])


class Horizon(NamedTuple):
    """All that can be seen from a point, as wedges in order of their angles."""

    origin: Point
    wedges: Floats  # each wedge's two angles, and its reach along each
    starts: Floats  # the angle at which each wedge opens
    edges: Floats  # the two far corners of each wedge, measured from the origin

    def ring(self) -> Floats:
        return self.edges.reshape(-1, 2) + self.origin

    def outline(self, radius: float) -> Floats:
        """The edge of what is seen, cut off at a radius."""
        angles = np.sort(np.concatenate([self.starts + _SLIVER, self.starts[1:] - _SLIVER, _ROUND]))
        edge, rays = self.edges[np.searchsorted(self.starts[1:], angles, "right")], _rays(angles)
        along = edge[:, 1] - edge[:, 0]
        reach: Floats = (_cross(edge[:, 0], along) / _cross(rays, along)).clip(0, radius)
        return rays * reach[:, None] + self.origin

    def holds(self, points: Floats) -> Bools:
        offset = points - self.origin
        edge = self.edges[np.searchsorted(self.starts[1:], np.arctan2(offset[:, 1], offset[:, 0]), "right")]
        return _cross(edge[:, 1] - edge[:, 0], offset - edge[:, 0]) > 0


def horizon(obstacles: Obstacles, origin: Point, farthest: float) -> Horizon:
    """What is seen from a point, exact out to `farthest`. It ends at an opaque panel or a second crag."""
    return _as_horizon(origin, _swept_nearest_first(obstacles, origin, farthest, _ALL_ROUND))


def after_doors(obstacles: Obstacles, seen: Horizon, farthest: float, doors: Floats) -> Horizon:
    """The horizon after some doors have opened or shut. Only the wedges that reach them are swept again."""
    wedges, touched = seen.wedges, np.zeros(len(seen.wedges), dtype=bool)
    for door in doors - seen.origin:
        opens, closes = np.arctan2(*door.T[::-1])[:: 1 if _cross(door[:1], door[1:])[0] > 0 else -1].tolist()
        past, short = wedges[:, 1] >= opens, wedges[:, 0] <= closes
        near = float(np.hypot(*door.T).min() - np.hypot(*(door[1] - door[0])))
        touched |= (past & short if opens <= closes else past | short) & (wedges[:, 2:].max(axis=1) >= near)
    if not touched.any():
        return seen
    fresh = _swept_nearest_first(obstacles, seen.origin, farthest, _windows(wedges[touched]))
    return _as_horizon(seen.origin, np.concatenate([wedges[~touched], fresh]))


def open_ground(obstacles: Obstacles, origin: Point, shape: Any) -> Any:
    """The part of a convex shape that no full-height wall hides from a point in it."""
    panels = obstacles.meeting(shape)
    far = 2 * float(np.hypot(*(shapely.get_coordinates(shape) - origin).T).max())
    if not len(panels := panels[obstacles.solid[panels]]):
        return shape
    corners = _as_horizon(origin, _swept(obstacles, origin, panels, far, _ALL_ROUND)).ring()
    seen: Any = shapely.polygons(corners[np.hypot(*(corners - np.roll(corners, 1, axis=0)).T) > HAIR])
    if not shapely.is_valid(seen):
        seen = shapely.make_valid(seen, method="structure", keep_collapsed=False)
    return shapely.intersection(seen, shape)


def _swept_nearest_first(obstacles: Obstacles, origin: Point, farthest: float, windows: Floats) -> Floats:
    runs, most, settled = obstacles.wall_runs(), _FIRST_PANELS, list[Floats]()
    found = runs.in_view(origin, farthest, obstacles.present)
    while True:
        if windows is not _ALL_ROUND:
            found = found.in_windows(windows)
        numbers, radius = found.number, math.inf
        if runs.sizes.take(numbers).sum() > most * _GROWTH:
            order = found.near.argsort()
            cut = runs.sizes.take(numbers.take(order)).cumsum().searchsorted(most)
            numbers, radius = np.sort(numbers.take(order[:cut])), found.near[order[cut]]
        panels = np.concatenate([runs.panels(numbers), obstacles.zone_sides, obstacles.crags])
        wedges = _swept(obstacles, origin, panels, 1.1 * farthest, windows)
        if radius >= farthest:
            return np.concatenate([*settled, wedges])
        still_open = np.maximum(wedges[:, 2], wedges[:, 3]) > radius
        settled.append(wedges[~still_open])
        if not still_open.any():
            return np.concatenate(settled)
        most, windows = most * _GROWTH, _windows(wedges[still_open])


def _windows(wedges: Floats) -> Floats:
    """The first and last angle of each unbroken run of wedges."""
    apart = wedges[1:, 0] - wedges[:-1, 1] > _SLIVER
    return np.stack([wedges[np.append(True, apart), 0], wedges[np.append(apart, True), 1]], axis=1)


def _swept(obstacles: Obstacles, origin: Point, panels: Ints, far: float, windows: Floats) -> Floats:
    """The wedges within some windows of angles. Each row is a wedge's two angles and its reach along each.

    No wall ends or crosses another inside a slice, so one wall is the nearest across the whole of it.
    """
    ax, ay, bx, by = obstacles.ends.reshape(-1, 4).take(panels, axis=0).T
    ax, ay, bx, by = ax - origin[0], ay - origin[1], bx - origin[0], by - origin[1]
    moment, east, south = ax * by - ay * bx, bx - ax, by - ay
    one, other, limits = np.arctan2(ay, ax), np.arctan2(by, bx), windows.ravel()
    # A wall that is seen edge on hides nothing.
    matters = np.abs(moment) > HAIR * (np.abs(east) + np.abs(south))
    if windows is not _ALL_ROUND:
        place = limits.searchsorted(one)
        matters &= (place & 1 == 1) | (place != limits.searchsorted(other)) | (np.abs(one - other) > math.pi)
    if not matters.all():
        (kept,) = matters.nonzero()
        panels = panels.take(kept)
        one, other, moment, east, south = (column.take(kept) for column in (one, other, moment, east, south))
    angles = np.concatenate([one, other, _crossing_angles(obstacles, origin, panels), _RIM, limits])
    order = angles.argsort()
    angles = angles.take(order)
    low, high = angles[:-1], angles[1:]
    wanted = high - low > _SLIVER
    if windows is not _ALL_ROUND:
        wanted &= limits.searchsorted((low + high) / 2) & 1 == 1
    low, high = low[wanted], high[wanted]
    if not (slices := len(low)):
        return np.empty((0, 4))
    before = np.zeros(len(angles), dtype=np.intp)  # how many slices come before each angle
    before[order[1:]] = wanted.cumsum()
    at_one, at_other, forward = before[: len(one)], before[len(one) : 2 * len(one)], moment > 0
    counts = np.where(forward, at_other - at_one, at_one - at_other)
    counts[np.where(forward, other < one, one < other)] += slices
    piece = spans(np.where(forward, at_one, at_other), counts)
    piece[piece >= slices] -= slices

    # One over the depth is linear in the ray, and is 0 where there is no wall.
    by_cos, by_sin = np.zeros((2, len(one) + 1))
    by_cos[:-1], by_sin[:-1] = south / moment, -east / moment
    wall, middle = np.arange(len(one)).repeat(counts), (low + high) / 2
    nearness = by_cos.take(wall) * np.cos(middle).take(piece) + by_sin.take(wall) * np.sin(middle).take(piece)
    if len(obstacles.crags):
        (crags,) = (obstacles.veil.take(panels) == CRAG_VEIL).take(wall).nonzero()
        first = np.zeros(slices)
        np.maximum.at(first, piece[crags], nearness[crags])
        nearness[crags[nearness[crags] == first[piece[crags]]]] = -1  # the nearest crag is seen past
    most, nearest = np.zeros(slices), np.full(slices, -1)
    np.maximum.at(most, piece, nearness)
    (front,) = (nearness == most.take(piece)).nonzero()
    nearest[piece.take(front)] = wall.take(front)

    # Slices in a row that end on the same wall make one wedge.
    fresh = np.ones(slices + 1, dtype=bool)
    fresh[1:-1] = (nearest[1:] != nearest[:-1]) | (nearest[1:] < 0) | (low[1:] - high[:-1] > 100 * _SLIVER)
    (cuts,) = fresh.nonzero()
    sides, wall = np.array([low.take(cuts[:-1]), high.take(cuts[1:] - 1)]), nearest.take(cuts[:-1])
    nearness = by_cos.take(wall) * np.cos(sides) + by_sin.take(wall) * np.sin(sides)
    return np.concatenate([sides, 1 / np.where(wall < 0, 1 / far, nearness)]).T


def _crossing_angles(obstacles: Obstacles, origin: Point, panels: Ints) -> Floats:
    points, panel = obstacles.crossings()
    swept = np.zeros(len(obstacles.ends), dtype=bool)
    swept[panels] = True
    x, y = points.compress(swept.take(panel), axis=0).T
    return np.asarray(np.arctan2(y - origin[1], x - origin[0]))


def _as_horizon(origin: Point, wedges: Floats) -> Horizon:
    wedges = wedges.take(wedges[:, 0].argsort(kind="stable"), axis=0)
    angles, reach = wedges[:, :2].ravel(), wedges[:, 2:].ravel()
    corners = np.empty((len(angles), 2))
    corners[:, 0], corners[:, 1] = np.cos(angles) * reach, np.sin(angles) * reach
    return Horizon(origin, wedges, wedges[:, 0].copy(), corners.reshape(-1, 2, 2))


def _rays(angles: Floats) -> Floats:
    return np.stack([np.cos(angles), np.sin(angles)], axis=1)


def _cross(first: Floats, second: Floats) -> Floats:
    return first[:, 0] * second[:, 1] - first[:, 1] * second[:, 0]
