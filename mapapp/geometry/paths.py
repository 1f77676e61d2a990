"""Finding a way round walls, foes and difficult ground, and the places that a move can reach."""

import math

import numpy as np

from mapapp.geometry import grid, routes
from mapapp.geometry.footing import rank_places
from mapapp.geometry.mesh import STEP_FT, as_points, node_at
from mapapp.geometry.search import Search
from mapapp.geometry.survey import Segment, Survey
from mapapp.geometry.tolls import Tolls
from mapapp.model.scene import Grid
from mapapp.model.situation import Figure
from mapapp.model.space import CELL_FT, HAIR, Point

_DETOUR_TIMES, _DETOUR_FT = 3.0, 100.0
_TRIES = 8
# A chain of steps costs up to this much more than it does once it is taut.
_SLACK = 1.1


class Pathfinder:
    """Made once for a drag. It keeps its search from each start."""

    def __init__(self, survey: Survey, mover: Figure, difficult_cost: float) -> None:
        self._survey, self._mover = survey, mover
        self._tolls = Tolls(survey, mover, difficult_cost)
        self._searches: dict[Point, Search] = {}
        self._banned: set[Segment] = set()

    def way(self, start: Point, end: Point) -> tuple[Point, ...]:
        """The points after the start. With no way near enough, it is the straight line, to be forced."""
        straight = self._survey.route(self._mover, (start, end))
        if not (straight.blocked_by or straight.through or straight.difficult_ft):
            return (end,)
        limit = _DETOUR_TIMES * math.dist(start, end) + _DETOUR_FT
        limit += straight.difficult_ft * self._tolls.surcharge
        for _ in range(_TRIES):
            found = self._search(start).way_to(end, limit)
            if found is None:
                break
            points = [stop.at for stop in found]
            # The search's test of narrow gaps is the quick one, and the Route's has the last word.
            refused = [leg for leg in routes.legs(points) if self._blocked(leg)]
            if not refused:
                return (*(point for point in points[1:-1] if math.dist(point, end) > HAIR), end)
            self._banned.update(refused)
            if any(target != end for _, target in refused):
                del self._searches[start]
        return (end,)

    def within(self, start: Point, feet: float) -> dict[Point, float]:
        """Each snapped place that costs this much or less, with its cost."""
        search, tolls, scene = self._search(start), self._tolls, self._survey.board.scene
        search.spread(feet * _SLACK + CELL_FT + tolls.space * tolls.surcharge)
        places = [place for place in self._places(start, feet) if tolls.least(start, place) <= feet + CELL_FT]
        costs: dict[Point, float] = {}
        if (footing := self._survey.board.footing).halved:
            # Most places of a tight rank are no nodes of the search, and linking each to it is slow.
            places = footing.clear_among(self._beside_the_search(search, places))
            costs = self._straight_costs(start, places)
            places = [place for place in places if place not in costs]
        nodes = [place for place in places if node_at(place) in search.settled]
        others = self._beside_the_search(search, [p for p in places if node_at(p) not in search.settled])
        ways = search.ways_to_nodes([node_at(place) for place in nodes]) + search.ways_to_points(others)
        for place, way in zip(nodes + others, ways, strict=True):
            if way:
                length = grid.path_length(scene, [stop.at for stop in way])
                costs[place] = round(length + way[-1].difficult_ft * tolls.surcharge, 6)
        costs = {place: cost for place, cost in costs.items() if cost <= feet + HAIR}
        # Close under a wall the quick test of gaps may be wrong, so the Route's is asked.
        for place in tolls.mesh.hurdles.near_a_wall(list(costs), tolls.space / 4):
            route = self._survey.route(self._mover, (start, *self.way(start, place)))
            costs[place] = round(route.length_ft + route.difficult_ft * tolls.surcharge, 6)
            if route.blocked_by or costs[place] > feet + HAIR:
                del costs[place]
        return costs

    def _search(self, start: Point) -> Search:
        if start not in self._searches:
            self._searches[start] = Search(self._tolls, start, self._banned)
        return self._searches[start]

    def _straight_costs(self, start: Point, places: list[Point]) -> dict[Point, float]:
        """For those that an easy straight line leads to."""
        legs = [(start, place) for place in places if math.dist(start, place) > HAIR]
        prices = self._tolls.of_legs(legs, self._tolls.foes_over(start))
        return {
            leg[1]: round(grid.path_length(self._survey.board.scene, leg), 6)
            for leg, (price, difficult) in zip(legs, prices, strict=True)
            if price < math.inf and not difficult
        }

    def _blocked(self, leg: Segment) -> bool:
        return self._survey.board.walk(*leg, self._mover.altitude, self._tolls.space)[0] is not None

    def _places(self, start: Point, feet: float) -> list[Point]:
        board, size = self._survey.board, self._mover.space
        scene = board.scene
        low = np.maximum(np.subtract(start, feet + CELL_FT), 0)
        high = np.minimum(np.add(start, feet + CELL_FT), (scene.width, scene.height))
        if scene.grid.kind == "none":
            cells = np.round((grid.places(Grid("square", start), "L", low, high) - start) / CELL_FT)
            places = as_points(cells * CELL_FT + start)
        elif board.footing.halved:
            places = rank_places(scene.grid, start, (feet + CELL_FT) * math.sqrt(2))
        else:
            places = [
                grid.snap(scene.grid, at, size) for at in as_points(grid.places(scene.grid, size, low, high))
            ]
        return [place for place in places if scene.holds(place)]

    def _beside_the_search(self, search: Search, places: list[Point]) -> list[Point]:
        """Most of what a search has not settled is far behind a wall, and not worth a test."""
        if not places:
            return []
        near = {(x // STEP_FT, y // STEP_FT) for x, y in search.settled}
        near = {(x + dx, y + dy) for x, y in near for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
        return [(x, y) for x, y in places if (x // STEP_FT, y // STEP_FT) in near]
