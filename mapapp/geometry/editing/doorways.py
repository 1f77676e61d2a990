"""Where one click puts a door or a window: along a wall, or across a corridor."""

import math
from collections.abc import Iterator

import numpy as np
import shapely

from mapapp.geometry.base.arrays import Floats
from mapapp.geometry.base.joints import NEAR_FT, Line, Pieces, as_line, foot
from mapapp.geometry.editing.picking import Finder, on_the_grid
from mapapp.model.space import CELL_FT, HAIR, Point

_WIDEST_FT = 15.0
_NARROWEST_FT = 2.0
_CORNER_DEGREES = 65
_TO_A_CORNER_FT = 1.25
_MOST_TRIED = 12


def doorway(finder: Finder, at: Point, reach: float, free: bool = False) -> Line | None:
    """The line of the door that a click makes. With `free`, it is centred on the click, whatever the grid."""
    near = finder.walls.near(shapely.Point(at), reach)
    return _in_wall(finder, int(near[0]), at, free) if len(near) else _across(finder, at, free)


def _in_wall(finder: Finder, piece: int, at: Point, free: bool) -> Line | None:
    """A door one square wide in a wall. It follows a rough wall exactly, so a secret door shows no seam."""
    pieces, walls = finder.walls, finder.scene.walls
    wall = walls[int(pieces.owner[piece])]
    if wall.is_door and math.dist(wall.points[0], wall.points[-1]) <= _WIDEST_FT:
        return wall.points
    # Imported walls often come a segment at a time.
    same = [
        number
        for number in pieces.near(shapely.Point(at), 2 * CELL_FT)
        if (other := walls[pieces.owner[number]]).kind == wall.kind and other.of_rooms == wall.of_rooms
    ]
    spot = shapely.Point(foot(at, pieces.ends[piece]))
    lines = shapely.get_parts(shapely.line_merge(shapely.multilinestrings(pieces.shapes[same])))
    line = lines[np.argmin(shapely.distance(lines, spot))]
    points, here = shapely.get_coordinates(line), float(line.project(spot))
    if line.is_closed:
        points, here = np.concatenate([points[:-1], points[:-1], points]), here + line.length
    legs = np.diff(points, axis=0)
    walked = np.concatenate([[0], np.cumsum(np.hypot(*legs.T))])
    bends = np.abs((np.diff(np.degrees(np.arctan2(*legs.T))) + 180) % 360 - 180)
    corners = np.concatenate([[0], walked[1:-1][bends > _CORNER_DEGREES], walked[-1:]])
    after = min(max(1, int(np.searchsorted(corners, here))), len(corners) - 1)
    low, high = corners[after - 1 : after + 1]
    if high - low < _NARROWEST_FT:
        low, high = 0, walked[-1]
    cells, leg = finder.scene.grid, legs[min(max(0, int(np.searchsorted(walked, here)) - 1), len(legs) - 1)]
    start = here - CELL_FT / 2
    if not free and cells.kind == "square" and np.abs(leg).min() < HAIR:
        axis = int(np.abs(leg).argmax())
        into = (spot.coords[0][axis] - cells.origin[axis]) % CELL_FT
        start = here - (into if leg[axis] > 0 else CELL_FT - into)
    width = min(CELL_FT, high - low, line.length / 2 if line.is_closed else math.inf)
    if width < _NARROWEST_FT / 2:
        return None
    start = max(low, min(start, high - width))
    inner = walked[(walked > start + NEAR_FT) & (walked < start + width - NEAR_FT)]
    ends = [_nearly(walked, stop) for stop in (start, start + width)]
    stops = np.array([ends[0], *inner, ends[1]])
    found = np.stack([np.interp(stops, walked, points[:, axis]) for axis in (0, 1)], axis=1)
    found = np.where(np.isin(stops, walked)[:, None], found, np.round(found, 9))
    return as_line(shapely.get_coordinates(shapely.simplify(shapely.LineString(found), 1e-8)))


def _nearly(walked: Floats, stop: float) -> float:
    """Move a distance along a wall to the nearest corner, if that corner is only a hair away."""
    nearest = float(walked[np.abs(walked - stop).argmin()])
    return nearest if abs(nearest - stop) <= NEAR_FT else stop


def _across(finder: Finder, at: Point, free: bool) -> Line | None:
    spot = shapely.Point(at)
    aimed = at if free else on_the_grid(finder.scene.grid, at)
    doors = []
    for piece in finder.walls.near(spot, _WIDEST_FT / 2)[:_MOST_TRIED]:
        for start, heading in _rays(finder.walls.ends[piece], at, aimed, free):
            if (end := _first_wall(finder.walls, start, heading)) is not None:
                aside = shapely.LineString([start, end]).distance(spot)
                if aside <= CELL_FT / 2 and (length := math.dist(start, end)) >= _NARROWEST_FT:
                    doors.append((aside + length, (start, end)))
    return min(doors)[1] if doors else None


def _rays(ends: Floats, at: Point, aimed: Point, free: bool) -> Iterator[tuple[Point, Floats]]:
    """Yields two rays that a door might follow: square out from a piece of wall, and on from its end."""
    along = (ends[1] - ends[0]) / math.dist(*ends)
    out = along[::-1] * (1, -1)
    start = foot(aimed, ends)
    corner = min(as_line(ends), key=lambda end: math.dist(end, start))
    if not free and math.dist(corner, start) < _TO_A_CORNER_FT:
        start = corner
    yield start, out if np.dot(at - ends[0], out) > 0 else -out
    yield corner, along if corner == tuple(ends[1]) else -along


def _first_wall(walls: Pieces, start: Point, heading: Floats) -> Point | None:
    ray = shapely.LineString([start + heading * 3 * NEAR_FT, start + heading * (_WIDEST_FT + NEAR_FT)])
    met = walls.near(ray, NEAR_FT)
    if not len(met):
        return None
    crossings = shapely.get_coordinates(shapely.intersection(walls.shapes[met], ray))
    corners = walls.ends[met].reshape(-1, 2)
    grazed = corners[shapely.dwithin(ray, shapely.points(corners), NEAR_FT)]
    # A corner wins over a crossing that is a hair short of it.
    found = [(math.dist(start, point) - NEAR_FT, point) for point in as_line(grazed)]
    found += [(math.dist(start, point), point) for point in as_line(crossings)]
    return min(found)[1] if found else None
