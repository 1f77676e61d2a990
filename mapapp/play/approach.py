"""Finding the ground for plain tactics: a place beside a foe, a way towards one, and a way off."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from mapapp.geometry import routes
from mapapp.geometry.board import Board, arc_towards
from mapapp.geometry.footing import RANK_FT, is_packed
from mapapp.geometry.paths import Pathfinder
from mapapp.geometry.survey import Survey
from mapapp.model.creature import Creature
from mapapp.model.encounter import Encounter
from mapapp.model.situation import Figure, Measures
from mapapp.model.space import CELL_FT, HAIR, SPACE_FT, Point, Size, ahead
from mapapp.play.allowances import progress
from mapapp.play.referee import Referee
from mapapp.rules import movement

_FOES_TRIED = 6
_REMEMBERED = 20_000


class Approach:
    """For one creature, with what is left of its move."""

    def __init__(self, referee: Referee, encounter: Encounter, creature: Creature) -> None:
        self._ruleset, self._survey = referee.ruleset, referee.survey(encounter)
        self._board, self._own = self._survey.board, self._survey.figures[creature.id]
        so_far = progress(referee, encounter, creature)
        self._left = so_far.allowed_ft - so_far.used_ft
        self._others = [
            (one.at, self._room(one.space))
            for one in self._survey.figures.values()
            if one.standing and one.piece != self._own.piece
        ]

    def beside(self, foe: Creature, most_ft: float) -> list[tuple[Point, float]]:
        """In each of its arcs, the nearest free place that a straight line leads to; and what that costs."""
        own, other = self._own, self._survey.figures[foe.id]
        arcs, found = self._board.arcs(self._survey.measures), {}
        for place in self._free_round(other):
            arc = arc_towards(other.at, other.facing, place, arcs)
            if arc not in found and math.dist(own.at, place) <= most_ft * math.sqrt(2):
                route = self._survey.route(own, (own.at, place))
                cost = movement.cost(self._ruleset, route)
                if not (route.blocked_by or route.through or route.drop_ft) and cost <= most_ft + HAIR:
                    found[arc] = place, cost
        return list(found.values())

    def towards(self, foes: Sequence[Creature]) -> tuple[Point, ...]:
        """As far as it can go, round the walls, to the nearest foe that has room."""
        own, cost = self._own, self._ruleset.book.movement.difficult_cost
        for foe in sorted(foes, key=lambda one: math.dist(one.at, own.at))[:_FOES_TRIED]:
            goal = next(self._free_round(self._survey.figures[foe.id]), None)
            way = goal and _round_the_walls(self._board, own.at, goal, own.space, own.altitude, cost)
            if way and (cut := self._as_far_as(way)):
                return cut
        return ()

    def away_from(self, foes: Sequence[Creature]) -> tuple[Point, ...]:
        """The straight run that ends farthest from the nearest of them."""

        def safety(way: tuple[Point, ...]) -> float:
            return min(math.dist(way[-1] if way else self._own.at, foe.at) for foe in foes)

        ends = (ahead(self._own.at, heading, self._left) for heading in range(0, 360, 45))
        return max(((), *(self._as_far_as((end,)) for end in ends)), key=safety)

    def _as_far_as(self, way: Sequence[Point]) -> tuple[Point, ...]:
        """Cut short at the last free place that it can afford and that nothing bars."""
        own, legs = self._own, routes.legs((self._own.at, *way))
        stops: list[tuple[Point, ...]] = []
        spent = 0.0
        for number, (start, end) in enumerate(legs):
            length, turns = math.dist(start, end), tuple(leg[1] for leg in legs[:number])
            paces = math.ceil(length / CELL_FT)
            for pace in range(1, paces + 1):
                if spent + length * pace / paces <= self._left * math.sqrt(2):
                    share = pace / paces
                    stops.append(
                        (
                            *turns,
                            (start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share),
                        )
                    )
            spent += length
        low, high = 0, len(stops)  # whatever bars one stop bars those beyond it
        while low < high:
            middle = (low + high) // 2 if high < len(stops) else high - 1
            low, high = (middle + 1, high) if self._is_open(stops[middle]) else (low, middle)
        for *turns_before, last in reversed(stops[:low]):
            place = self._board.footing.snap(last, own.space, own.at)
            if (
                math.dist(place, own.at) > HAIR
                and self._is_free(place)
                and self._is_open((*turns_before, place))
            ):
                return (*turns_before, place)
        return ()

    def _is_open(self, way: Sequence[Point]) -> bool:
        route = self._survey.route(self._own, (self._own.at, *way))
        clear = self._board.scene.holds(way[-1]) and not (route.blocked_by or route.through or route.drop_ft)
        return clear and movement.cost(self._ruleset, route) <= self._left + HAIR

    def _free_round(self, foe: Figure) -> Iterator[Point]:
        own = self._own
        altitude = min(own.altitude, foe.altitude)
        places = _ring(self._board, foe.at, foe.space, foe.altitude, own.space, own.reach, altitude)
        # A longer reach is used only when the nearer places are taken.
        ranked = sorted(places, key=lambda pair: (pair[0], math.dist(own.at, pair[1])))
        return (place for _, place in ranked if self._is_free(place) and math.dist(place, own.at) > HAIR)

    def _is_free(self, place: Point) -> bool:
        x, y = place
        room = self._room(self._own.space)
        if self._board.measured_on.kind == "square":
            return all(max(abs(x - at[0]), abs(y - at[1])) >= room + own - HAIR for at, own in self._others)
        return all(math.dist(place, at) >= (room + own) * 0.95 for at, own in self._others)

    def _room(self, size: Size) -> float:
        return (RANK_FT if self._board.tight and is_packed(size) else max(CELL_FT, SPACE_FT[size])) / 2


@lru_cache(_REMEMBERED)
def _ring(
    board: Board, at: Point, size: Size, altitude: float, own_size: Size, reach: float, own_altitude: float
) -> list[tuple[int, Point]]:
    """The places from which a foe is in reach, each with how many cells lie between the two."""
    foe, own = Figure(0, "", at, space=size, altitude=altitude), Figure(1, "", at, space=own_size)
    touching, found = (max(CELL_FT, SPACE_FT[size]) + max(CELL_FT, SPACE_FT[own_size])) / 2, {}
    for cells in range(max(1, int(reach // CELL_FT))):
        for heading in range(0, 360, 15):
            dx, dy = ahead((0.0, 0.0), heading, 1.0)
            far = (touching + cells * CELL_FT) / (
                max(abs(dx), abs(dy)) if board.measured_on.kind == "square" else 1
            )
            place = board.footing.snap((at[0] + dx * far, at[1] + dy * far), own_size)
            if place not in found and board.scene.holds(place):
                found[place] = (
                    cells if board.reaches(replace(own, at=place, altitude=own_altitude), foe, reach) else -1
                )
    return [(cells, place) for place, cells in found.items() if cells >= 0]


@lru_cache(_REMEMBERED)
def _round_the_walls(
    board: Board, start: Point, end: Point, size: Size, altitude: float, difficult_cost: float
) -> tuple[Point, ...]:
    """Creatures are not heeded, so that the answer holds however they stand. Empty if there is no way."""
    mover = Figure(0, "", start, space=size, altitude=altitude)
    survey = Survey(board, [mover], Measures())
    way = Pathfinder(survey, mover, difficult_cost).way(start, end)
    return () if survey.route(mover, (start, *way)).blocked_by else way
