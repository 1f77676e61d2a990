"""A scene's walls, doors, ledges and thickets, cut into upright straight panels in one spatial index."""

import copy
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from math import hypot, inf
from typing import Any, NamedTuple

import numpy as np
import shapely

from mapapp.geometry.base.arrays import Bools, Floats, Ints, counting_up
from mapapp.geometry.base.ground import Ground, beside, segments_of
from mapapp.geometry.base.joints import Line, pieces_of
from mapapp.geometry.base.wall_runs import WallRuns
from mapapp.model.scene import WALL_NAMES, Scene
from mapapp.model.space import HAIR, Point

WINDOW_FT = (3.0, 7.0)
# A long line is looked up in pieces, since the box round a whole diagonal holds most of the map.
_PIECE_FT = 40.0
_PLOT_FT, _MOST_PLOTS, _MOST_IN_A_PLOT = 25.0, 36, 48


class _PanelLine(NamedTuple):
    """A line of panels that all have the same name, heights and effect."""

    points: Line
    name: str
    # A panel hides what is below `top` and what is above `lintel`. A wall's top is infinite.
    top: float = inf
    lintel: float = inf
    veil: float = 0.0  # the share that a soft obstacle conceals; 0 for a hard one
    stops_feet: bool = False
    thicket: int = -1  # the number of the thicket whose edge this is
    wall: int = -1  # the wall's number in the scene


class PanelBox(NamedTuple):
    """The box round a panel, measured from a line: near and far along it, left and right across it."""

    near: float
    far: float
    left: float
    right: float


class Obstacles:
    """The panels of a scene. An open door's panels stay but are skipped, so opening it rebuilds nothing."""

    def __init__(self, scene: Scene, ground: Ground) -> None:
        lines = [*_walls(scene), *_terrain(ground)]
        self.ends, owner = pieces_of([one.points for one in lines])
        self.names: list[str] = np.array([one.name for one in lines], dtype=object)[owner].tolist()
        self.top: Floats = np.array([one.top for one in lines], dtype=float)[owner]
        self.lintel: Floats = np.array([one.lintel for one in lines], dtype=float)[owner]
        self.veil: Floats = np.array([one.veil for one in lines], dtype=float)[owner]
        self._stops_feet: Bools = np.array([one.stops_feet for one in lines], dtype=bool)[owner]
        self.wall: Ints = np.array([one.wall for one in lines], dtype=np.intp)[owner]
        self.thicket: Ints = np.array([one.thicket for one in lines], dtype=np.intp)[owner]
        # Low walls and windows are measured from the ground that they stand on.
        built = self._stops_feet & np.isfinite(self.top)
        footing = np.maximum(*(ground.elevations(side) for side in beside(self.ends[built])))
        self.top[built] += footing
        self.lintel[built] += footing
        self.opaque: Bools = np.isinf(self.top) & (self.thicket < 0)  # walls, doors and curtains
        self.lines = np.asarray(shapely.linestrings(self.ends))
        self._tree = shapely.STRtree(self.lines)
        self.crossings = lru_cache(1)(partial(_crossings, self._tree, self.ends, self.opaque))
        self._plot = lru_cache(2048)(partial(_plot, self._tree, self.ends))
        self.doors = [number for number, wall in enumerate(scene.walls) if wall.is_door]
        door = np.where(self.of_walls(self.doors), self.wall, -1)
        self.wall_runs = lru_cache(1)(partial(WallRuns, self.ends, self.opaque, door))
        self._set_doors(scene)

    def with_doors_of(self, scene: Scene) -> "Obstacles":
        """A copy of these obstacles for a scene that differs only in which doors are open."""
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
        """Pairs of a line's number and a panel that may lie within the line's margin. A pair can repeat."""
        span = ends - starts
        pieces = np.clip(np.ceil(np.hypot(span[:, 0], span[:, 1]) / _PIECE_FT), 1, 64).astype(np.intp)
        line = np.repeat(np.arange(len(starts)), pieces)
        step = (span / pieces[:, None])[line]
        near = starts[line] + step * counting_up(pieces)[:, None]
        pad = margin[line, None]
        piece, panel = self.in_boxes(np.minimum(near, near + step) - pad, np.maximum(near, near + step) + pad)
        there = self.present[panel]
        return line[piece[there]], panel[there]

    def panels_beside(
        self, start: Point, end: Point, side: float, beyond: float, most: int
    ) -> list[PanelBox] | None:
        """The panels that may lie this far to a side of a line, or this far beyond its ends.

        This is plain Python, which is quicker than arrays for a few panels. It gives up and returns None if
        the line is long, the walls are dense, or it finds more than `most`.
        """
        (x, y), (to_x, to_y), pad = start, end, side + beyond
        columns = range(int((min(x, to_x) - pad) // _PLOT_FT), int((max(x, to_x) + pad) // _PLOT_FT) + 1)
        rows = range(int((min(y, to_y) - pad) // _PLOT_FT), int((max(y, to_y) + pad) // _PLOT_FT) + 1)
        length = hypot(to_x - x, to_y - y)
        if len(columns) * len(rows) > _MOST_PLOTS or length < HAIR:
            return None
        east, south, found = (to_x - x) / length, (to_y - y) / length, {}
        shift, origin = y * east - x * south, x * east + y * south
        low, high = shift - side, shift + side
        for column in columns:
            for row in rows:
                if (plot := self._plot(column, row)) is None:
                    return None
                for panel, ax, ay, bx, by in plot:
                    a, b = ay * east - ax * south, by * east - bx * south
                    if (a < low and b < low) or (a > high and b > high):
                        continue
                    near, far = ax * east + ay * south - origin, bx * east + by * south - origin
                    if not low <= a <= high or not low <= b <= high:
                        slope = (far - near) / (b - a)
                        near, far = (near + slope * (min(max(at, low), high) - a) for at in (a, b))
                    near, far = min(near, far), max(near, far)
                    if far >= -beyond and near <= length + beyond and self.present[panel]:
                        found[panel] = PanelBox(near, far, min(a, b) - shift, max(a, b) - shift)
                        if len(found) > most:
                            return None
        return list(found.values())

    def within(self, start: Point, end: Point, distance: float = HAIR) -> Ints:
        """The panels within a distance of a line. By default these are the panels that cross or touch it."""
        if self.panels_beside(start, end, distance + HAIR, distance + HAIR, 0) == []:
            return np.zeros(0, dtype=np.intp)
        shape = shapely.points(start) if start == end else shapely.linestrings([start, end])
        found: Ints = self._tree.query(shape, predicate="dwithin", distance=distance)
        return found[self.present[found]]

    def touching(self, starts: Floats, ends: Floats) -> tuple[Ints, Ints]:
        """Pairs of a line's number and a panel that crosses or touches it."""
        if not len(starts):
            return np.zeros(0, dtype=np.intp), np.zeros(0, dtype=np.intp)
        line, panel = self.along(starts, ends, np.full(len(starts), 2 * HAIR))
        lines = np.asarray(shapely.linestrings(np.stack([starts, ends], axis=1)))
        met = shapely.dwithin(lines[line], self.lines[panel], HAIR)
        return line[met], panel[met]

    def around(self, points: Floats, distance: float) -> tuple[Ints, Ints]:
        """Pairs of a point's number and a panel within a distance of that point, open doors included."""
        point, panel = self._tree.query(shapely.points(points), predicate="dwithin", distance=distance)
        return point, panel

    def stops_blow(self, start: Point, end: Point, height: float) -> Ints:
        """The panels that touch a line and stand between figures this tall."""
        touched = self.within(start, end)
        return touched[self.stops_feet[touched] & (self.top[touched] >= height)]

    def stops_light(self, start: Point, end: Point) -> bool:
        return bool(self.opaque[self.within(start, end)].any())


def _plot(tree: shapely.STRtree, ends: Floats, column: int, row: int) -> list[tuple[Any, ...]] | None:
    """The number and ends of each panel that may lie in one square of the map, or None if there are many."""
    x, y = column * _PLOT_FT, row * _PLOT_FT
    panels = tree.query(shapely.box(x, y, x + _PLOT_FT, y + _PLOT_FT))
    if len(panels) > _MOST_IN_A_PLOT:
        return None
    return list(zip(panels.tolist(), *ends[panels].reshape(-1, 4).T.tolist(), strict=True))


def _crossings(tree: shapely.STRtree, ends: Floats, opaque: Bools) -> tuple[Floats, Ints]:
    """The points at which two opaque panels cross, and for each point the number of one of its panels."""
    first, second = tree.query(tree.geometries)
    pairs = (first < second) & opaque[first] & opaque[second]
    one, other = ends[first[pairs]], ends[second[pairs]]
    (ax, ay), (bx, by) = (one[:, 1] - one[:, 0]).T, (other[:, 1] - other[:, 0]).T
    x, y = (other[:, 0] - one[:, 0]).T
    determinant = ax * by - ay * bx
    shares = np.stack([x * by - y * bx, x * ay - y * ax]) / np.where(determinant == 0, inf, determinant)
    points: Floats = one[:, 0] + (one[:, 1] - one[:, 0]) * shares[0, :, None]
    crossed = np.flatnonzero(((shares > 0) & (shares < 1)).all(axis=0))
    return points[crossed], first[pairs][crossed]


def _walls(scene: Scene) -> Iterator[_PanelLine]:
    for number, wall in enumerate(scene.walls):
        name = WALL_NAMES[wall.kind]
        top, lintel = {"low": (wall.height, inf), "window": WINDOW_FT}.get(wall.kind, (inf, inf))
        soft = wall.kind == "curtain"
        yield _PanelLine(wall.points, name, top, lintel, veil=float(soft), stops_feet=not soft, wall=number)


def _terrain(ground: Ground) -> Iterator[_PanelLine]:
    edges, tops = ground.ledges()
    for (start, end), top in zip(edges.tolist(), tops.tolist(), strict=True):
        yield _PanelLine((start, end), "ledge", top)
    for number, (veil, area) in enumerate(ground.thickets):
        for start, end in segments_of(area.boundary).tolist():
            yield _PanelLine((start, end), "brush or smoke", veil=veil, thicket=number)
