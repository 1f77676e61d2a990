"""Everything on a scene that is in the way, as upright panels in one spatial index."""

import copy
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import pairwise
from math import inf
from typing import Any, NamedTuple

import numpy as np
import shapely

from mapapp.geometry.bundles import Bundles
from mapapp.geometry.ground import Bools, Floats, Ground, Ints, beside, segments_of, spans
from mapapp.model.scene import WALL_NAMES, Scene
from mapapp.model.space import HAIR, Point

WINDOW_FT = (3.0, 7.0)
# A long line is looked up in pieces, since the box round a whole diagonal holds most of the map.
_PIECE_FT = 40.0


class _Panel(NamedTuple):
    ends: tuple[Point, Point]
    name: str
    # It hides what is below `top` and what is above `lintel`. A wall's top is infinite.
    top: float = inf
    lintel: float = inf
    veil: float = 0.0  # the share that a soft obstacle conceals; 0 for a hard one
    stops_feet: bool = False
    thicket: int = -1  # the concealing region that it bounds
    wall: int = -1  # its number in the scene


class Obstacles:
    """An open door keeps its panels, which no search finds, so that opening one rebuilds nothing."""

    def __init__(self, scene: Scene, ground: Ground) -> None:
        panels = [*_walls(scene), *_terrain(ground)]
        self.ends: Floats = np.array([p.ends for p in panels], dtype=float).reshape(-1, 2, 2)
        self.names = [p.name for p in panels]
        self.top: Floats = np.array([p.top for p in panels], dtype=float)
        self.lintel: Floats = np.array([p.lintel for p in panels], dtype=float)
        self.veil: Floats = np.array([p.veil for p in panels], dtype=float)
        self._stops_feet: Bools = np.array([p.stops_feet for p in panels], dtype=bool)
        self.wall: Ints = np.array([p.wall for p in panels], dtype=np.intp)
        self.thicket: Ints = np.array([p.thicket for p in panels], dtype=np.intp)
        # Low walls and windows are measured from the ground that they stand on.
        built = self._stops_feet & np.isfinite(self.top)
        footing = np.maximum(*(ground.elevations(side) for side in beside(self.ends[built])))
        self.top[built] += footing
        self.lintel[built] += footing
        self.opaque: Bools = np.isinf(self.top) & (self.thicket < 0)  # walls, doors and curtains
        self.lines = np.asarray(shapely.linestrings(self.ends))
        self._tree = shapely.STRtree(self.lines)
        self.crossings = cache(partial(_crossings, self._tree, self.ends, self.opaque))
        self.doors = [number for number, wall in enumerate(scene.walls) if wall.is_door]
        door = np.where(self.of_walls(self.doors), self.wall, -1)
        self.bundles = cache(partial(Bundles, self.ends, self.opaque, door))
        self._set_doors(scene)

    def with_doors_of(self, scene: Scene) -> "Obstacles":
        """For a scene that differs only in which doors are open."""
        other = copy.copy(self)
        other._set_doors(scene)
        return other

    def _set_doors(self, scene: Scene) -> None:
        opened = [number for number in self.doors if scene.walls[number].open]
        self.present: Bools = ~self.of_walls(opened)
        self.stops_feet: Bools = self._stops_feet & self.present
        self.solid: Bools = self.stops_feet & self.opaque  # hard from floor to ceiling

    def of_walls(self, numbers: Sequence[int]) -> Bools:
        """Which panels belong to these walls of the scene."""
        return np.isin(self.wall, np.array(numbers, dtype=np.intp), kind="table")

    def in_boxes(self, low: Floats, high: Floats) -> tuple[Ints, Ints]:
        """Pairs of a box's number and a panel that may lie in it, open doors included."""
        box, panel = self._tree.query(shapely.linestrings(np.stack([low, high], axis=1)))
        return box, panel

    def meeting(self, shape: Any) -> Ints:
        """The panels that cross, touch or lie in a shape."""
        found: Ints = self._tree.query(shape, predicate="intersects")
        return found[self.present[found]]

    def along(self, starts: Floats, ends: Floats, margin: Floats) -> tuple[Ints, Ints]:
        """Pairs of a line's number and a panel that may lie within its margin. A pair can repeat."""
        span = ends - starts
        pieces = np.clip(np.ceil(np.hypot(span[:, 0], span[:, 1]) / _PIECE_FT), 1, 64).astype(np.intp)
        line = np.repeat(np.arange(len(starts)), pieces)
        step = (span / pieces[:, None])[line]
        near = starts[line] + step * ranks(pieces)[:, None]
        pad = margin[line, None]
        piece, panel = self.in_boxes(np.minimum(near, near + step) - pad, np.maximum(near, near + step) + pad)
        there = self.present[panel]
        return line[piece[there]], panel[there]

    def within(self, start: Point, end: Point, distance: float = HAIR) -> Ints:
        """The panels that come this near to a line. By default, those that cross or touch it."""
        shape = shapely.points(start) if start == end else shapely.linestrings([start, end])
        found: Ints = self._tree.query(shape, predicate="dwithin", distance=distance)
        return found[self.present[found]]

    def around(self, points: Floats, distance: float) -> tuple[Ints, Ints]:
        """Pairs of a point's number and a panel this near to it, open doors included."""
        point, panel = self._tree.query(shapely.points(points), predicate="dwithin", distance=distance)
        return point, panel

    def stops_blow(self, start: Point, end: Point, height: float) -> Ints:
        """The panels that touch a line and stand between figures this tall."""
        touched = self.within(start, end)
        return touched[self.stops_feet[touched] & (self.top[touched] >= height)]

    def stops_light(self, start: Point, end: Point) -> bool:
        return bool(self.opaque[self.within(start, end)].any())


def ranks(counts: Ints) -> Ints:
    """0 to n-1 for each count n, end to end."""
    return spans(0, counts)


def _crossings(tree: shapely.STRtree, ends: Floats, opaque: Bools) -> tuple[Floats, Ints]:
    """The points at which one opaque panel passes through another, and one of the two for each."""
    first, second = tree.query(tree.geometries)
    pairs = (first < second) & opaque[first] & opaque[second]
    one, other = ends[first[pairs]], ends[second[pairs]]
    (ax, ay), (bx, by) = (one[:, 1] - one[:, 0]).T, (other[:, 1] - other[:, 0]).T
    x, y = (other[:, 0] - one[:, 0]).T
    turn = ax * by - ay * bx
    shares = np.stack([x * by - y * bx, x * ay - y * ax]) / np.where(turn == 0, inf, turn)
    points: Floats = one[:, 0] + (one[:, 1] - one[:, 0]) * shares[0, :, None]
    crossed = np.flatnonzero(((shares > 0) & (shares < 1)).all(axis=0))
    return points[crossed], first[pairs][crossed]


def _walls(scene: Scene) -> Iterator[_Panel]:
    for number, wall in enumerate(scene.walls):
        name = WALL_NAMES[wall.kind]
        top, lintel = {"low": (wall.height, inf), "window": WINDOW_FT}.get(wall.kind, (inf, inf))
        soft = wall.kind == "curtain"
        for ends in pairwise(wall.points):
            if ends[0] != ends[1]:
                yield _Panel(ends, name, top, lintel, veil=float(soft), stops_feet=not soft, wall=number)


def _terrain(ground: Ground) -> Iterator[_Panel]:
    edges, tops = ground.ledges()
    for (start, end), top in zip(edges.tolist(), tops.tolist(), strict=True):
        yield _Panel((start, end), "ledge", top)
    for number, (veil, area) in enumerate(ground.thickets):
        for start, end in segments_of(area.boundary).tolist():
            yield _Panel((start, end), "brush or smoke", veil=veil, thicket=number)
