"""What `Board.walk` finds on one leg, found for thousands at once. A narrow gap counts as one more wall."""

import numpy as np
import shapely

from mapapp.geometry import gaps
from mapapp.geometry.ground import Bools, Floats, Ground
from mapapp.geometry.obstacles import Obstacles
from mapapp.geometry.routes import GAP_SLACK_FT, in_the_way
from mapapp.model.space import HAIR, Point

# Steps between cells find their own way through anything wider.
_DOORWAY_FT = 7.0
_DOORSTEP_FT = 1.25
# Too near for a wall and two passable gaps to lie between.
_SAME_PLACE_FT = 1.5
_ON_LINE = 2 * HAIR
_FEW_PANELS, _DISTRICTS_KEPT = 6000, 6
# A district reaches this far past what is asked, and takes in the walls of a fringe as wide as any gap.
_DISTRICT_FT, _FRINGE_FT = 90.0, 25.0


class Hurdles:
    """The walls and gaps that matter to a creature of one space at one altitude.

    On a large map they are found only round the places that are asked about, since every door changes them.
    """

    def __init__(self, obstacles: Obstacles, ground: Ground, space: float, altitude: float) -> None:
        self._obstacles, self._ground, self._space, self._altitude = obstacles, ground, space, altitude
        self._districts: list[tuple[Floats, Floats, _District]] = []

    def doorsteps(self, low: Floats, high: Floats) -> Floats:
        """Those in a box, and some outside it."""
        return self._around(np.stack([low, high])).doorsteps

    def off_the_walls(self, points: Floats) -> Floats:
        """A path that turned on a wall could leave by its other side."""
        return self._around(points).off_the_walls(points) if len(points) else points

    def near_a_wall(self, points: list[Point], distance: float) -> list[Point]:
        return self._around(np.array(points)).near_a_wall(points, distance) if points else []

    def meet(self, starts: Floats, ends: Floats) -> tuple[Bools, Bools]:
        """Which legs are blocked, and which are a squeeze."""
        if not len(starts):
            return np.zeros(0, dtype=bool), np.zeros(0, dtype=bool)
        return self._around(np.concatenate([starts, ends])).meet(starts, ends)

    def _around(self, points: Floats) -> "_District":
        obstacles = self._obstacles
        small = len(obstacles.ends) <= _FEW_PANELS
        if small and self._districts:
            return self._districts[0][2]
        low, high = points.min(axis=0), points.max(axis=0)
        for first, last, district in self._districts:
            if (first <= low).all() and (high <= last).all():
                return district
        low, high = low - _DISTRICT_FT, high + _DISTRICT_FT
        near = obstacles.in_boxes(low[None] - _FRINGE_FT, high[None] + _FRINGE_FT)[1]
        panels = np.arange(len(obstacles.ends)) if small else np.sort(near)
        feet = self._ground.elevations(obstacles.ends[panels].mean(axis=1)) + self._altitude
        walls = obstacles.ends[panels[in_the_way(obstacles, panels, feet)]]
        self._districts = [
            (low, high, _District(walls, self._space)),
            *self._districts[: _DISTRICTS_KEPT - 1],
        ]
        return self._districts[0][2]


class _District:
    def __init__(self, walls: Floats, space: float) -> None:
        found = gaps.between(walls, max(space, _DOORWAY_FT))
        shut = found.width + GAP_SLACK_FT < space / 2
        tight = ~shut & (found.width + GAP_SLACK_FT < space) & found.at_corner
        self.doorsteps = _doorsteps(found.ends[~shut & (found.width < _DOORWAY_FT)])
        ends = np.concatenate([walls, found.ends[shut], found.ends[tight]])
        self._walls, self._bars = len(walls), len(walls) + int(shut.sum())
        self._columns = np.ascontiguousarray(ends.reshape(-1, 4).T)
        self._tree = shapely.STRtree(np.asarray(shapely.linestrings(ends)))

    def off_the_walls(self, points: Floats) -> Floats:
        point, line = self._tree.query(shapely.points(points), predicate="dwithin", distance=0.01)
        return np.delete(points, point[line < self._bars], axis=0)

    def near_a_wall(self, points: list[Point], distance: float) -> list[Point]:
        spots = shapely.points(np.array(points, dtype=float).reshape(-1, 2))
        point, line = self._tree.query(spots, predicate="dwithin", distance=distance - HAIR)
        return [points[n] for n in np.unique(point[line < self._walls]).tolist()]

    def meet(self, starts: Floats, ends: Floats) -> tuple[Bools, Bools]:
        corners = np.stack([np.minimum(starts, ends) - HAIR, np.maximum(starts, ends) + HAIR], axis=1)
        leg, line = self._tree.query(shapely.linestrings(corners))
        length = np.maximum(np.hypot(*(ends - starts).T), HAIR)
        east, south = (ends - starts).T / length
        shift = (starts[:, 1] * east - starts[:, 0] * south).take(leg)
        origin = starts[:, 0] * east + starts[:, 1] * south
        east, south = east.take(leg), south.take(leg)
        ax, ay, bx, by = self._columns.take(line, axis=1)
        a, b = ay * east - ax * south - shift, by * east - bx * south - shift
        keep = np.flatnonzero((np.minimum(a, b) <= _ON_LINE) & (np.maximum(a, b) >= -_ON_LINE))
        near, far = ((x * east + y * south)[keep] - origin[leg[keep]] for x, y in ((ax, ay), (bx, by)))
        leg, line, a, b = leg[keep], line[keep], a[keep], b[keep]

        a_on, b_on, length = np.abs(a) <= _ON_LINE, np.abs(b) <= _ON_LINE, length[leg]
        in_line = a_on & b_on
        overlap = np.minimum(np.maximum(near, far), length) - np.maximum(np.minimum(near, far), 0)
        depth = near + (far - near) * a / np.where(in_line, 1, a - b)
        met = ~in_line & (depth > _ON_LINE) & (depth <= length + _ON_LINE)
        wall, bar = line < self._walls, line < self._bars
        grazed = met & wall & (a_on | b_on)
        blocked, squeezed = np.zeros((2, len(starts)), dtype=bool)
        blocked[leg[(met & bar & ~grazed) | (wall & in_line & (overlap > _ON_LINE))]] = True
        # A leg that begins in a gap is a squeeze too.
        squeezed[leg[~bar & ~in_line & (depth >= -_ON_LINE) & (depth <= length + _ON_LINE)]] = True
        if grazed.any():
            # Walls that touch one spot from both sides are a joint.
            spot, left = (leg + 1j * depth.round(3))[grazed], (a + b)[grazed] < 0
            blocked[np.intersect1d(spot[left], spot[~left]).real.astype(np.intp)] = True
        return blocked, squeezed


def _doorsteps(doorways: Floats) -> Floats:
    """A point before and behind the middle of each gap, since no cell's centre need be in line with it."""
    along = doorways[:, 1] - doorways[:, 0]
    across = along[:, ::-1] * (1, -1) / np.hypot(*along.T)[:, None] * _DOORSTEP_FT
    middle = doorways.mean(axis=1)
    points: Floats = np.concatenate([middle + across, middle - across])
    return points[np.unique(np.floor(points / _SAME_PLACE_FT) @ (1, 1j), return_index=True)[1]]
