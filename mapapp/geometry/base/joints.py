"""Lines that nearly meet are made to meet exactly, since sight finds any hairline between them."""

from collections.abc import Sequence
from itertools import chain, pairwise
from typing import Any

import numpy as np
import shapely

from mapapp.geometry.base.arrays import Bools, Floats, Ints
from mapapp.model.space import HAIR, Point

Line = tuple[Point, ...]

NEAR_FT = 0.02


class Pieces:
    """The straight pieces of some lines, in a spatial index."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.ends, self.owner = pieces_of(lines)
        self.shapes = np.asarray(shapely.linestrings(self.ends))
        self.tree = shapely.STRtree(self.shapes)

    def near(self, shape: Any, distance: float) -> Ints:
        """The numbers of the pieces within a distance of a shape, the nearest first."""
        found: Ints = np.sort(self.tree.query(shape, predicate="dwithin", distance=distance))
        return found[np.argsort(shapely.distance(self.shapes[found], shape), kind="stable")]

    def holds(self, points: Floats) -> Bools:
        """Which points lie on a piece."""
        found = np.zeros(len(points), dtype=bool)
        found[self.tree.query(shapely.points(points), predicate="dwithin", distance=HAIR)[0]] = True
        return found


def corners_of(lines: Sequence[Line]) -> Floats:
    return np.fromiter(chain.from_iterable(chain.from_iterable(lines)), dtype=float).reshape(-1, 2)


def pieces_of(lines: Sequence[Line]) -> tuple[Floats, Ints]:
    """The ends of each piece that has a length, and the number of its line."""
    points, owner = corners_of(lines), np.repeat(np.arange(len(lines)), [len(line) for line in lines])
    real = np.flatnonzero((owner[:-1] == owner[1:]) & (points[:-1] != points[1:]).any(axis=1))
    return np.stack([points[real], points[real + 1]], axis=1), owner[real]


def as_line(points: Floats) -> Line:
    return tuple((x, y) for x, y in points.tolist())


def foot(point: Point, ends: Floats) -> Point:
    """The point of a straight piece that is nearest to a given point."""
    start, along = ends[0], ends[1] - ends[0]
    share = float(np.dot(point - start, along) / np.dot(along, along))
    x, y = (ends[1] if share >= 1 else start + along * max(0.0, share)).tolist()
    return x, y


def through(lines: Sequence[Line], points: Floats, reach: float = NEAR_FT) -> list[Line]:
    """The lines, each given a new corner at every one of the points that it passes close by."""
    ends, points = pieces_of(lines)[0], np.unique(points, axis=0)
    tree = shapely.STRtree(np.asarray(shapely.linestrings(ends)))
    point, piece = tree.query(shapely.points(points), predicate="dwithin", distance=reach)
    along = ends[piece, 1] - ends[piece, 0]
    share = ((points[point] - ends[piece, 0]) * along).sum(axis=1) / (along * along).sum(axis=1)
    between = np.flatnonzero((share > 0) & (share < 1) & (points[point] != ends[piece, 1]).any(axis=1))
    stops: dict[Line, dict[Point, None]] = {}
    for pair in between[np.argsort(share[between])]:
        x, y = points[point[pair]].tolist()
        stops.setdefault(as_line(ends[piece[pair]]), {})[x, y] = None
    return [
        (line[0], *(stop for leg in pairwise(line) for stop in (*stops.get(leg, ()), leg[1])))
        for line in lines
    ]


def pinned(lines: Sequence[Line], others: Sequence[Line]) -> list[Line]:
    """The lines, bent very slightly so that they touch the others wherever they nearly did."""
    if not lines or not len((pieces := Pieces(others)).ends):
        return list(lines)
    corners, pins = corners_of(lines), corners_of(others)
    spots, moved = shapely.points(corners), dict[Point, Point]()
    for corner, piece in pieces.tree.query_nearest(spots, NEAR_FT, all_matches=False).T:
        x, y = corners[corner].tolist()
        moved[x, y] = foot((x, y), pieces.ends[piece])
    pin_tree = shapely.STRtree(np.asarray(shapely.points(pins)))
    for corner, pin in pin_tree.query_nearest(spots, NEAR_FT, all_matches=False).T:
        was, now = as_line(np.array([corners[corner], pins[pin]]))
        moved[was] = now
    return through([tuple(moved.get(point, point) for point in line) for line in lines], pins)


def outside(lines: Sequence[Line], openings: Sequence[Line]) -> list[list[Line]]:
    """The parts of each line that no opening lies along. The lines must first be `pinned` to the openings."""
    ends, owner = pieces_of(lines)
    gaps = Pieces(openings)
    covered = gaps.holds(ends.mean(axis=1)) & gaps.holds(ends[:, 0]) & gaps.holds(ends[:, 1])
    runs: list[list[list[Point]]] = [[] for _ in lines]
    last = -2
    for piece in np.flatnonzero(~covered).tolist():
        start, end = as_line(ends[piece])
        own = runs[owner[piece]]
        if own and piece == last + 1:
            own[-1].append(end)
        else:
            own.append([start, end])
        last = piece
    for own in runs:
        if len(own) > 1 and own[-1][-1] == own[0][0]:
            own[0] = own.pop()[:-1] + own[0]
    return [[tuple(run) for run in own] for own in runs]
