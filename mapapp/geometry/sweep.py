"""The ground that lies in a straight line from a point, found by sweeping a ray round it."""

import math
from typing import Any, NamedTuple

import numpy as np
import shapely

from mapapp.geometry.ground import Bools, Floats, Ints
from mapapp.geometry.obstacles import Obstacles, ranks
from mapapp.model.space import HAIR, Point

# A wedge this thin, in radians, is rounding at a joint and not a gap.
_SLIVER = 1e-7
_RIM = np.linspace(-math.pi, math.pi, 9)
_ROUND = np.linspace(-math.pi + _SLIVER, math.pi - _SLIVER, 120)
# Walls are looked for this near first, and then ever farther, only where the view is still open.
_FIRST_LOOK_FT, _GROWTH = 40.0, 3.5
_MOST_WINDOWS_TO_FOLLOW = 40
_ALL_ROUND = np.array([(-math.pi, math.pi)])


class Horizon(NamedTuple):
    """All that can be seen from a point: a fan of wedges, in order of their angles."""

    origin: Point
    wedges: Floats  # as `_swept` gives them
    starts: Floats  # the angle at which each wedge opens
    edges: Floats  # the two far corners of each, from the origin

    def ring(self) -> Floats:
        return self.edges.reshape(-1, 2) + self.origin

    def outline(self, radius: float) -> Floats:
        """The ring, cut off at a radius."""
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
    """It is exact out to `farthest`. Walls, shut doors and curtains stop it."""
    return _fanned(origin, _followed(obstacles, origin, farthest, _ALL_ROUND, _FIRST_LOOK_FT))


def mended(obstacles: Obstacles, seen: Horizon, farthest: float, doors: Floats) -> Horizon:
    """After some segments have opened or shut, only the wedges that reach them are swept again."""
    wedges, touched = seen.wedges, np.zeros(len(seen.wedges), dtype=bool)
    for door in doors - seen.origin:
        opens, closes = np.arctan2(*door.T[::-1])[:: 1 if _cross(door[:1], door[1:])[0] > 0 else -1].tolist()
        past, short = wedges[:, 1] >= opens, wedges[:, 0] <= closes
        near = float(np.hypot(*door.T).min() - np.hypot(*(door[1] - door[0])))
        touched |= (past & short if opens <= closes else past | short) & (wedges[:, 2:].max(axis=1) >= near)
    if not touched.any():
        return seen
    fresh = _followed(obstacles, seen.origin, farthest, _windows(wedges[touched]), _FIRST_LOOK_FT * _GROWTH)
    return _fanned(seen.origin, np.concatenate([wedges[~touched], fresh]))


def open_ground(obstacles: Obstacles, origin: Point, shape: Any) -> Any:
    """The part of a convex shape that no full-height wall hides from a point in it."""
    panels = obstacles.meeting(shape)
    far = 2 * float(np.hypot(*(shapely.get_coordinates(shape) - origin).T).max())
    if not len(panels := panels[obstacles.solid[panels]]):
        return shape
    corners = _fanned(origin, _swept(obstacles, origin, panels, far, _ALL_ROUND)).ring()
    seen: Any = shapely.polygons(corners[np.hypot(*(corners - np.roll(corners, 1, axis=0)).T) > HAIR])
    if not shapely.is_valid(seen):
        seen = shapely.make_valid(seen, method="structure", keep_collapsed=False)
    return shapely.intersection(seen, shape)


def _followed(obstacles: Obstacles, origin: Point, farthest: float, windows: Floats, radius: float) -> Floats:
    radius, here, settled = min(radius, farthest), np.array([origin]), []
    while True:
        farther, panels = min(radius * _GROWTH, farthest), _in_windows(obstacles, here, windows, radius)
        panels = panels[obstacles.opaque.take(panels) & obstacles.present.take(panels)]
        wedges = _swept(obstacles, origin, panels, 1.1 * farther, windows)
        still_open = (np.maximum(wedges[:, 2], wedges[:, 3]) > radius) & (radius < farthest)
        settled.append(wedges[~still_open])
        if not still_open.any():
            return np.concatenate(settled)
        radius, windows = farther, _windows(wedges[still_open])


def _windows(wedges: Floats) -> Floats:
    """The two angles of each run of wedges."""
    apart = wedges[1:, 0] - wedges[:-1, 1] > _SLIVER
    return np.stack([wedges[np.append(True, apart), 0], wedges[np.append(apart, True), 1]], axis=1)


def _in_windows(obstacles: Obstacles, here: Floats, windows: Floats, radius: float) -> Ints:
    """The panels that may lie between some pairs of angles, no farther than this."""
    if windows is _ALL_ROUND or len(windows) > _MOST_WINDOWS_TO_FOLLOW:
        return obstacles.in_boxes(here - radius, here + radius)[1]
    # An arc's box is set by its ends and by the points of the compass that it passes.
    rim = (
        _rays(np.clip(_RIM[::2], windows[:, :1], windows[:, 1:]).ravel()).reshape(len(windows), -1, 2)
        * radius
    )
    low, high = np.minimum(rim.min(axis=1), 0), np.maximum(rim.max(axis=1), 0)
    found = np.sort(obstacles.in_boxes(here + low - HAIR, here + high + HAIR)[1])
    return found[np.flatnonzero(np.diff(found, prepend=-1))]


def _swept(obstacles: Obstacles, origin: Point, panels: Ints, far: float, windows: Floats) -> Floats:
    """Rows of a wedge's two angles and its reach along each, within some windows of angles.

    No wall ends or crosses another inside a slice, so one wall is the nearest across the whole of it.
    """
    ax, ay, bx, by = (
        obstacles.ends.reshape(-1, 4).take(panels, axis=0).T - np.array([*origin, *origin])[:, None]
    )
    moment, east, south = ax * by - ay * bx, bx - ax, by - ay
    one, other, limits = np.arctan2(ay, ax), np.arctan2(by, bx), windows.ravel()
    # A wall that is seen edge on hides nothing.
    matters = np.abs(moment) > HAIR * (np.abs(east) + np.abs(south))
    if windows is not _ALL_ROUND:
        place = limits.searchsorted(one)
        matters &= (place & 1 == 1) | (place != limits.searchsorted(other)) | (np.abs(one - other) > math.pi)
    kept = np.flatnonzero(matters)
    one, other, moment, east, south = (column.take(kept) for column in (one, other, moment, east, south))
    opens, closes = np.where(moment > 0, one, other), np.where(moment > 0, other, one)
    x, y = (obstacles.crossings() - origin).T
    near = (np.abs(x) < far) & (np.abs(y) < far)
    angles = np.sort(np.concatenate([one, other, np.arctan2(y[near], x[near]), _RIM, limits]))
    middle = (angles[:-1] + angles[1:]) / 2
    wanted = np.flatnonzero((np.diff(angles) > _SLIVER) & (limits.searchsorted(middle) & 1 == 1))
    low, high, middle = angles.take(wanted), angles.take(wanted + 1), middle.take(wanted)
    if not len(middle):
        return np.empty((0, 4))
    first = middle.searchsorted(opens)
    counts = middle.searchsorted(closes) - first + len(middle) * (closes < opens)
    wall = np.repeat(np.arange(len(counts)), counts)
    piece = (first.take(wall) + ranks(counts)) % len(middle)

    # One over the depth is linear in the ray, and is 0 where there is no wall.
    by_cos, by_sin = np.append(south / moment, 0), np.append(-east / moment, 0)
    nearness = by_cos.take(wall) * np.cos(middle).take(piece) + by_sin.take(wall) * np.sin(middle).take(piece)
    most, nearest = np.zeros(len(middle)), np.full(len(middle), -1)
    np.maximum.at(most, piece, nearness)
    front = np.flatnonzero(nearness == most.take(piece))
    nearest[piece.take(front)] = wall.take(front)

    # Slices in a row that end on the same wall make one wedge.
    fresh = (nearest[1:] != nearest[:-1]) | (nearest[1:] < 0) | (low[1:] - high[:-1] > 100 * _SLIVER)
    starts = np.flatnonzero(np.append(True, fresh))
    sides, wall = (
        np.stack([low.take(starts), high.take(np.append(starts[1:], len(low)) - 1)]),
        nearest.take(starts),
    )
    nearness = by_cos.take(wall) * np.cos(sides) + by_sin.take(wall) * np.sin(sides)
    return np.concatenate([sides, 1 / np.where(wall < 0, 1 / far, nearness)]).T


def _fanned(origin: Point, wedges: Floats) -> Horizon:
    wedges = wedges[np.argsort(wedges[:, 0], kind="stable")]
    corners = _rays(wedges[:, :2].ravel()) * wedges[:, 2:].reshape(-1, 1)
    return Horizon(origin, wedges, wedges[:, 0].copy(), corners.reshape(-1, 2, 2))


def _rays(angles: Floats) -> Floats:
    return np.stack([np.cos(angles), np.sin(angles)], axis=1)


def _cross(first: Floats, second: Floats) -> Floats:
    return first[:, 0] * second[:, 1] - first[:, 1] * second[:, 0]
