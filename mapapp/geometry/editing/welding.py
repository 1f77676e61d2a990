"""Making imported walls sound: closing gaps, merging doors, and cutting away what lies off the map."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
import shapely

from mapapp.model.records import replace
from mapapp.model.scene import Wall
from mapapp.model.space import HAIR, Point

# Ends are welded a few at a time, so that a heap of walls cannot fill the memory or keep Cancel waiting.
_ENDS_AT_ONCE = 32


def weld(walls: Sequence[Wall], tolerance: float, tell: Callable[[float], None] | None = None) -> list[Wall]:
    """Move each loose end onto a corner, or failing that a wall, that it nearly meets.

    `tell` is given the share that is done, now and then.
    """
    lines = [_without_repeats(wall.points) for wall in walls]
    owners = [(line, index) for line, points in enumerate(lines) for index in range(len(points) - 1)]
    pieces = np.array([lines[line][index : index + 2] for line, index in owners], dtype=float)
    tree = shapely.STRtree(np.asarray(shapely.linestrings(pieces.reshape(-1, 2, 2))))
    # Doors and windows go first: they move to the wall, which stays where the picture shows it.
    order = sorted(range(len(lines)), key=lambda line: walls[line].kind == "wall")
    ends = [(line, end) for line in order if len(lines[line]) > 1 for end in (0, len(lines[line]) - 1)]
    # Most ends already meet another exactly, and stay where they are.
    meeting = Counter(lines[line][end] for line, end in ends)
    ends = [(line, end) for line, end in ends if meeting[lines[line][end]] == 1]
    spots = np.array([lines[line][end] for line, end in ends], dtype=float).reshape(-1, 2)
    for first in range(0, len(ends), _ENDS_AT_ONCE):
        if tell:
            tell(first / len(ends))
        nearby: dict[int, list[tuple[int, int]]] = {}
        some = shapely.points(spots[first : first + _ENDS_AT_ONCE])
        for spot, piece in tree.query(some, predicate="dwithin", distance=tolerance).T.tolist():
            nearby.setdefault(spot, []).append(owners[piece])
        for spot, (line, end) in enumerate(ends[first : first + _ENDS_AT_ONCE]):
            own = _trailing(lines[line], end, tolerance)
            others = [
                (lines[other][index], lines[other][index + 1])
                for other, index in nearby.get(spot, [])
                if other != line or (index not in own and index + 1 not in own)
            ]
            lines[line][end] = _joined(lines[line][end], others, tolerance)
    welded = (
        replace(wall, points=tuple(_without_repeats(line))) for wall, line in zip(walls, lines, strict=True)
    )
    return [wall for wall in welded if len(wall.points) > 1]


def without_double_doors(walls: Sequence[Wall], tolerance: float) -> list[Wall]:
    """Make one door of those that lie on one spot, as a door and its frame do.

    The widest stays. It is shut, locked or secret if any of them is.
    """
    lines = {n: shapely.LineString(wall.points) for n, wall in enumerate(walls) if wall.is_door}
    doors = sorted((n for n in lines if lines[n].length > 4 * tolerance), key=lambda n: -lines[n].length)
    tree, kept = shapely.STRtree([lines[n] for n in doors]), dict(enumerate(walls))
    for place, number in enumerate(doors):
        if number not in kept:
            continue
        found = tree.query(lines[number].buffer(tolerance), predicate="covers").tolist()
        if twins := [kept.pop(doors[other]) for other in found if other > place and doors[other] in kept]:
            twins.append(kept[number])
            kept[number] = replace(
                kept[number],
                kind=min((one.kind for one in twins), key=("secret-door", "door", "bars").index),
                open=all(one.open for one in twins),
                locked=any(one.locked for one in twins),
            )
    return list(kept.values())


def clip(walls: Sequence[Wall], width: float, height: float) -> list[Wall]:
    """The parts of some walls that lie on the map or along its edge."""
    frame = shapely.box(0, 0, width, height)
    kept = []
    for wall in walls:
        if all(0 <= x <= width and 0 <= y <= height for x, y in wall.points):
            kept.append(wall)
            continue
        runs: list[list[Point]] = []
        for start, end in pairwise(wall.points):
            inside = shapely.LineString([start, end]).intersection(frame)
            if inside.length > HAIR:
                first, last = sorted(((x, y) for x, y in inside.coords), key=lambda p: math.dist(p, start))
                if runs and runs[-1][-1] == first:
                    runs[-1].append(last)
                else:
                    runs.append([first, last])
        kept += [replace(wall, points=tuple(run)) for run in runs]
    return kept


def _without_repeats(points: Sequence[Point]) -> list[Point]:
    return [point for index, point in enumerate(points) if not index or point != points[index - 1]]


def _trailing(points: Sequence[Point], end: int, tolerance: float) -> set[int]:
    """The indexes of an end and of the points that lead up to it without leaving its neighbourhood."""
    own = set()
    for index in range(len(points)) if end == 0 else range(end, -1, -1):
        if math.dist(points[index], points[end]) > tolerance:
            break
        own.add(index)
    return own


def _joined(end: Point, pieces: Sequence[tuple[Point, Point]], tolerance: float) -> Point:
    if not pieces:
        return end
    corner = min((point for piece in pieces for point in piece), key=lambda point: math.dist(point, end))
    if math.dist(corner, end) <= tolerance:
        return corner
    x, y = shapely.shortest_line(shapely.MultiLineString(pieces), shapely.Point(end)).coords[0]
    return (x, y) if math.dist((x, y), end) <= tolerance else end
