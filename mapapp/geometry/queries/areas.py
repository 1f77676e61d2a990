"""The ground that an area's template covers once walls have stopped it, and who is inside."""

import math
from typing import Any

import numpy as np
import shapely

from mapapp.geometry.base import grid
from mapapp.geometry.base.bodies import Body
from mapapp.geometry.board import Board
from mapapp.geometry.queries.survey import Survey
from mapapp.geometry.sight import cover, sweep
from mapapp.model.area import Area, Caught
from mapapp.model.scene import Grid
from mapapp.model.space import HAIR, SPACE_FT, Point, ahead, bearing

BLAST_HEIGHT_FT = 3.0
# A template must enter a space by this much, so one that ends on a cell's edge catches nobody beyond.
_INSIDE_FT = 0.01
_SHORT_FT = 0.1
_PAST_FT = 5.0
_ARC_DEGREES = 2.0
_WIDEST_CONE = 1.7  # width over length, from which a cone is a fan of 120 degrees


def outline(board: Board, area: Area) -> list[list[Point]]:
    """The rings of a template. A ring inside another is a hole, and a ring's first point is not repeated."""
    parts = shapely.get_parts(_covered(board, area))
    rings = shapely.get_rings(parts[shapely.area(parts) > HAIR])
    return [[(x, y) for x, y in shapely.get_coordinates(ring)[:-1].tolist()] for ring in rings]


def caught(survey: Survey, area: Area) -> list[Caught]:
    """The figures with any part of their space in a template, and their cover from its origin."""
    board = survey.board
    covered = _covered(board, area)
    if covered.is_empty or not survey.figures:
        return []
    shapely.prepare(covered)
    ground = board.ground.elevation(area.origin)
    ceiling = area.size if area.shape in ("circle", "square") else area.width
    figures = list(survey.figures.values())
    apart = shapely.distance(covered, shapely.points([figure.at for figure in figures]))
    inside: dict[int, Body] = {}
    for figure, distance in zip(figures, apart.tolist(), strict=True):
        body = board.body(figure)
        if figure.altitude and max(body.feet - ground, ground - body.top) > ceiling + HAIR:
            continue
        if _enters(board.measured_on, covered, body, distance):
            inside[figure.id] = body
    height = ground + BLAST_HEIGHT_FT
    blast = Body(area.origin, "T", 0.0, height, height, area.origin, ())
    views = cover.views(board.obstacles, board.ground, [(blast, body) for body in inside.values()], 0.0)
    return [Caught(creature, view.cover) for creature, view in zip(inside, views, strict=True)]


def reached(board: Board, start: Point, end: Point) -> Point:
    """The end of a line, or the point just short of the first full-height wall on it."""
    length = math.dist(start, end)
    if length <= HAIR:
        return end
    obstacles = board.obstacles
    touched = obstacles.within(start, end)
    walls = obstacles.lines[touched[obstacles.solid[touched]]]
    # What is thrown from against a wall is not stopped by that wall.
    walls = walls[~shapely.dwithin(walls, shapely.Point(start), HAIR)]
    if not len(walls):
        return end
    met = shapely.get_coordinates(shapely.shortest_line(shapely.LineString([start, end]), walls))
    share = max(0.0, float(np.hypot(*(met - start).T).min()) - _SHORT_FT) / length
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def burst(board: Board, start: Point, end: Point, lean_ft: float) -> tuple[Point, Point]:
    """Where a blast is let go, and where it bursts. A caster leans round a corner as an archer does."""
    best = start, reached(board, start, end)
    if best[1] == end:
        return best
    # A lean counts only if it gets past the wall, and does not merely slide along it.
    nearest = max(math.dist(best[1], end) - _PAST_FT, HAIR)
    for side in (-90, 90):
        hand = reached(board, start, ahead(start, bearing(start, end) + side, lean_ft))
        if (short := math.dist(stop := reached(board, hand, end), end)) < nearest:
            best, nearest = (hand, stop), short
    return best


def _covered(board: Board, area: Area) -> Any:
    if area.size <= HAIR or (area.shape in ("cone", "line") and area.width <= HAIR):
        return shapely.Polygon()
    return sweep.open_ground(board.obstacles, area.origin, shapely.polygons(corners(area)))


def corners(area: Area) -> list[Point]:
    """A template's outline on open ground."""
    if area.shape == "circle":
        return _arc(area, 0, 360)[:-1]
    if area.shape == "square":
        (x, y), half = area.origin, area.size / 2
        return [(x - half, y - half), (x + half, y - half), (x + half, y + half), (x - half, y + half)]
    if area.shape == "line":
        left, right = (ahead(area.origin, area.heading + angle, area.width / 2) for angle in (-90, 90))
        return [left, ahead(left, area.heading, area.size), ahead(right, area.heading, area.size), right]
    widest = area.width >= _WIDEST_CONE * area.size
    half = 60.0 if widest else math.degrees(math.asin(area.width / 2 / area.size))
    return [area.origin, *_arc(area, area.heading - half, area.heading + half)]


def _arc(area: Area, first: float, last: float) -> list[Point]:
    # An even count puts a corner on the heading, at the full length.
    pieces = 2 * math.ceil((last - first) / _ARC_DEGREES / 2)
    return [ahead(area.origin, first + (last - first) * n / pieces, area.size) for n in range(pieces + 1)]


def _enters(cells: Grid, covered: Any, body: Body, distance: float) -> bool:
    """Whether a template, this far from the centre of a body, enters its space."""
    space = SPACE_FT[body.space]
    if cells.kind == "none":
        return distance < space / 2 - _INSIDE_FT
    if distance > space * 1.5:
        return False
    centres = np.add(body.anchor, body.cells)
    outlines = centres[:, None] + np.array(grid.cell_corners(cells, _INSIDE_FT))
    return bool(np.any(shapely.intersects(covered, shapely.polygons(outlines))))
