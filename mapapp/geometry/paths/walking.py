"""How a creature gets to where a gesture points: by a way that it could walk, or as near as it can."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from mapapp.geometry.base import routes
from mapapp.geometry.board import Board
from mapapp.geometry.passages.footing import RANK_FT, is_packed
from mapapp.geometry.paths.pathfinder import Pathfinder
from mapapp.geometry.queries.survey import Survey
from mapapp.model.situation import Figure
from mapapp.model.space import HAIR, SPACE_FT, Point

Way = tuple[Point, ...]
_FINEST_FT = 0.05
# A large creature may bend its step by this much, to line itself up with a doorway.
_LONGEST_STEP_TIMES = 1.35


class Walk(NamedTuple):
    way: Way  # the points after the start; none if it cannot leave the spot
    stopped_by: str | None = None  # such as "wall" or "door", if it falls short


class Legs:
    """Tests one creature's straight moves against the walls."""

    def __init__(self, board: Board, mover: Figure) -> None:
        self.board, self.mover = board.walked_by(mover), mover
        self.start = self.board.footing.off_the_line(mover.at, reversed(mover.path), mover.facing)

    def blocker(self, *points: Point) -> str | None:
        """What first stops a walk through these points, if anything does."""
        space, altitude = SPACE_FT[self.mover.space], self.mover.altitude
        found = (self.board.walk(*leg, altitude, space).blocked_by for leg in routes.legs(points))
        return next(filter(None, found), None)

    def fits(self, at: Point) -> bool:
        return self.board.footing.fits(at, self.mover.space, self.mover.altitude)

    def snap(self, at: Point, coming_from: Point, on_grid: bool = True) -> Point | None:
        return self.board.footing.snap(at, self.mover.space, coming_from, self.mover.altitude, on_grid)

    def cut_short(self, start: Point, way: Sequence[Point], on_grid: bool = True) -> Walk:
        """The way itself if nothing stops it, or else as far as the last place where the creature fits."""
        points = [start]
        for point in way:
            if stopped_by := self.blocker(points[-1], point):
                points.append(self._last_open(points[-1], point))
                return Walk(self.settled(points, on_grid), stopped_by)
            points.append(point)
        return Walk(tuple(way))

    def settled(self, points: Sequence[Point], on_grid: bool = True) -> Way:
        """An unblocked way without its start, ended at the last place along it where the creature fits."""
        for *corners, last in _backwards(points):
            place = self.snap(last, corners[-1], on_grid)
            if place and math.dist(place, points[0]) < RANK_FT / 2:
                break
            if place and not self.blocker(corners[-1], place):
                return (*corners[1:], place)
        return ()

    def _last_open(self, start: Point, end: Point) -> Point:
        reached = start
        while math.dist(reached, end) > _FINEST_FT:
            middle = (reached[0] + end[0]) / 2, (reached[1] + end[1]) / 2
            reached, end = (reached, middle) if self.blocker(start, middle) else (middle, end)
        return reached


class Walker(Legs):
    """Finds one creature's ways round walls and foes. It keeps its searches, so make one for a whole drag."""

    def __init__(self, survey: Survey, mover: Figure, difficult_cost: float) -> None:
        super().__init__(survey.board, mover)
        self._survey, self._difficult_cost = survey, difficult_cost
        self.finder = Pathfinder(survey, mover, difficult_cost)

    def way(self, start: Point, end: Point) -> Way | None:
        """A way round the walls, and round the foes if possible. None if no way is near enough."""
        if not self.blocker(start, *(way := self.finder.way(start, end))):
            return way
        return None if self.blocker(start, *(way := self._finder_ignoring_foes.way(start, end))) else way

    def towards(
        self, aim: Point, start: Point | None = None, on_grid: bool = True, straight: bool = False
    ) -> Walk:
        """Walk to the place nearest a point. If walls bar that, the creature gets as near as it can."""
        start = start or self.start
        end = self.snap(aim, start, on_grid)
        filled = self.board.footing.filled_by(aim, self.mover.altitude)
        if end and not self.blocker(start, end) and straight:
            return Walk((end,), filled)
        if end and not straight and (way := self.way(start, end)):
            return Walk(way, filled)
        stopped_by = self.blocker(start, aim) or self.blocker(start, end or aim) or "narrow gap"
        near = start if straight else self._finder_ignoring_foes.closest_approach(start, aim)
        approach = () if near == start else self.way(start, near) or ()
        last = self._last_open(near if approach else start, aim)
        way = self.settled((start, *approach, last), on_grid)
        if way and not straight:
            way = self.way(start, way[-1]) or way
        return Walk(way, stopped_by)

    def step(self, pace: Point) -> Walk:
        """Walk one pace, or two where the first has no room to stand. A step never goes round a wall."""
        (x, y), length = self.start, math.hypot(*pace)
        for count in (1, 2):
            aim = self.board.footing.nearest((x + pace[0] * count, y + pace[1] * count), self.mover.space)
            if count == 1 and not self.board.scene.holds(aim):
                return Walk(())
            end = self.snap((x + pace[0] * count, y + pace[1] * count), self.start)
            if end is None or (end[0] - x) * pace[0] + (end[1] - y) * pace[1] < length * length * 0.4:
                continue
            if not self.blocker(self.start, end):
                return Walk((end,))
            if not is_packed(self.mover.space) and (way := self.way(self.start, end)):
                walked = sum(math.dist(*leg) for leg in routes.legs((self.start, *way)))
                if walked <= math.dist(self.start, end) * _LONGEST_STEP_TIMES:
                    return Walk(way)
        return Walk((), self.blocker(self.start, (x + 2 * pace[0], y + 2 * pace[1])))

    @cached_property
    def _finder_ignoring_foes(self) -> Pathfinder:
        """A pathfinder that avoids the walls and ignores the foes."""
        if not self._survey.barring(self.mover):
            return self.finder
        alone = Survey(self.board, [self.mover], self._survey.measures)
        return Pathfinder(alone, self.mover, self._difficult_cost)


def _backwards(points: Sequence[Point]) -> Iterator[Way]:
    """Yields a way again and again, half a cell shorter each time."""
    for count in range(len(points) - 1, 0, -1):
        (x, y), (to_x, to_y) = points[count - 1], points[count]
        length = math.dist((x, y), (to_x, to_y))
        for back in range(math.ceil(length / RANK_FT - HAIR)):
            share = 1 - back * RANK_FT / length
            yield (*points[:count], (x + (to_x - x) * share, y + (to_y - y) * share))
