"""Walking round ground that is known to be dangerous, where there is room."""

import heapq
import math
from collections.abc import Iterator, Sequence
from itertools import product

import shapely

from mapapp.geometry.base import treading
from mapapp.geometry.paths.walking import Walker, Way
from mapapp.geometry.queries.survey import Survey
from mapapp.model.situation import Figure
from mapapp.model.space import CELL_FT, Point

_Outline = tuple[Point, ...]
_MOST_HAZARDS = 6  # whose corners are tried for one way
_LONGEST_DETOUR_FT = 60.0


class WaryWalker(Walker):
    def __init__(
        self, survey: Survey, mover: Figure, difficult_cost: float, hazards: Sequence[_Outline]
    ) -> None:
        super().__init__(survey, mover, difficult_cost)
        self._hazards = () if mover.altitude else hazards

    def way(self, start: Point, end: Point) -> Way | None:
        """A hazard that holds the end is meant, and is not avoided."""
        way, size = super().way(start, end), self.mover.space
        hazards = [one for one in self._hazards if not treading.treads(one, size, end)]
        if way is None or not any(self._crosses(one, start, *way) for one in hazards):
            return way
        line = shapely.linestrings([start, *way])
        hazards.sort(key=lambda one: treading.underfoot(one, size).distance(line))
        corners = (at for one in hazards[:_MOST_HAZARDS] for at in self._corners(one))
        return self._shortest(start, end, {*way, *corners}, hazards, line.length + _LONGEST_DETOUR_FT) or way

    def _crosses(self, hazard: _Outline, *points: Point) -> bool:
        return any(treading.entries(hazard, self.mover.space, points))

    def _corners(self, hazard: _Outline) -> Iterator[Point]:
        left, top, right, bottom = treading.underfoot(hazard, self.mover.space).bounds
        clear = CELL_FT / 2
        for corner in product((left - clear, right + clear), (top - clear, bottom + clear)):
            if self.board.scene.holds(corner) and (place := self.snap(corner, corner)):
                yield place

    def _shortest(
        self, start: Point, end: Point, stops: set[Point], hazards: Sequence[_Outline], most_ft: float
    ) -> Way | None:
        """Searches from stop to stop. A leg is tested only when it is the best that is left."""
        waiting: list[tuple[float, float, Way]] = [(0.0, 0.0, (start,))]
        reached: set[Point] = set()
        while waiting:
            _, feet, way = heapq.heappop(waiting)
            if way[-1] in reached or (len(way) > 1 and not self._is_safe(way[-2], way[-1], hazards)):
                continue
            if way[-1] == end:
                return way[1:]
            reached.add(way[-1])
            for stop in stops - reached:
                further = feet + math.dist(way[-1], stop)
                if (least := further + math.dist(stop, end)) <= most_ft:
                    heapq.heappush(waiting, (round(least, 6), further, (*way, stop)))
        return None

    def _is_safe(self, start: Point, end: Point, hazards: Sequence[_Outline]) -> bool:
        if any(self._crosses(one, start, end) for one in hazards) or self.blocker(start, end):
            return False
        return not self._survey.route(self.mover, (start, end)).through
