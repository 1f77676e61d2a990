"""The ground that an area's template covers once walls have stopped it, and who is inside."""

import math
from typing import Any

import numpy as np
import shapely

from mapapp.geometry.base import grid, templates, zoning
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
SHORT_FT = 0.1
_PAST_FT = 5.0


def outline(board: Board, area: Area) -> list[list[Point]]:
    """The rings of a template. A ring inside another is a hole, and a ring's first point is not repeated."""
    return rings_round(covered_by(board, area))


def rings_round(ground: Any) -> list[list[Point]]:
    parts = shapely.get_parts(ground)
    rings = shapely.get_rings(parts[shapely.area(parts) > HAIR])
    return [[(x, y) for x, y in shapely.get_coordinates(ring)[:-1].tolist()] for ring in rings]


def caught(survey: Survey, area: Area, covered: Any = None, standing: bool = False) -> list[Caught]:
    """The figures with any part of their space in a template, and their cover from its origin.

    `covered` is the ground that it takes, if that is not simply what lies in line with its origin. A
    `standing` area is as high as a zone.
    """
    board = survey.board
    covered = covered_by(board, area) if covered is None else covered
    if covered.is_empty or not survey.figures:
        return []
    shapely.prepare(covered)
    ground = board.ground.elevation(area.origin)
    ceiling = area.size if area.shape in ("circle", "square") else area.width
    ceiling = zoning.height_of(area) if standing else ceiling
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
    lines = [(blast, body) for body in inside.values()]
    views = cover.views(board.obstacles.against_blasts(), board.ground, lines, 0.0)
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
    share = max(0.0, float(np.hypot(*(met - start).T).min()) - SHORT_FT) / length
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


def covered_by(board: Board, area: Area) -> Any:
    if templates.is_empty(area):
        return shapely.Polygon()
    return sweep.open_ground(board.obstacles, area.origin, shapely.polygons(corners(area)))


def corners(area: Area) -> list[Point]:
    """A template's outline on open ground."""
    return templates.outline_of(area)


def overlap(first: Area, second: Area) -> bool:
    """Whether two areas share any ground, whatever the walls. To touch along an edge is not enough."""
    if templates.is_empty(first) or templates.is_empty(second):
        return False
    return bool(shapely.Polygon(corners(first)).intersection(shapely.Polygon(corners(second))).area > HAIR)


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
