"""Grouping the places that a creature can reach, so that a shot is ruled on once for each group."""

from collections.abc import Hashable, Iterable, Iterator
from functools import cached_property

from mapapp.geometry.board import arc_towards
from mapapp.geometry.queries.tryouts import Tryouts
from mapapp.geometry.sight.sightlines import FIGURE
from mapapp.model.creatures.creature import Creature
from mapapp.model.records import replace
from mapapp.model.space import CELL_FT, HAIR, SPACE_FT, Point
from mapapp.play.analysis.where_to_stand.destinations import Destinations
from mapapp.rules.combat.grades import Grades

_BATCH = 400  # lines of fire that are measured between two pauses
_OF_ONE_PLACE = "in_the_way", "foes_in_the_way", "run_up_ft"


class Shots:
    """Two places get the same key when no modifier of the ruleset could tell their shots apart."""

    def __init__(self, destinations: Destinations, spots: Tryouts) -> None:
        self._destinations, self._spots, self._ruleset = destinations, spots, destinations.referee.ruleset
        grades = Grades(self._ruleset)
        self._distance, self._height, self._cover, self._veil = map(
            grades.of, ("distance_ft", "height_ft", "cover_percent", "concealment_percent")
        )
        self._unshared, self._named = grades.read(*_OF_ONE_PLACE), grades.read("cover_by", "concealed_by")
        self._backed = grades.read("back_to_wall")

    def sorted(
        self, other: Creature, numbers: Iterable[int], outward: bool
    ) -> Iterator[list[tuple[Point, Hashable]]]:
        """Yields each place with the key of its shot: the mover's if `outward`, or else the other's.

        The places come a batch at a time. Places with no shot are left out.
        """
        spots, survey = self._spots, self._spots.survey
        figure, arm = (
            survey.figures[other.id],
            self._ruleset.arm(self._destinations.mover if outward else other),
        )
        ranges = [limit + HAIR for _, limit in self._ruleset.ranges_ft(arm)]
        missile_ft, above = (column.tolist() for column in spots.from_figure(figure))
        longest, high = max(ranges, default=0.0), survey.measures.high_ground_ft - HAIR
        in_range = [n for n in numbers if missile_ft[n] <= longest]
        # The mover is out of the target's melee at all of these places, wherever it stands now.
        members = spots.vacated.in_melee_with(figure) if outward else []
        arcs, names = survey.board.arcs(survey.measures), survey.board.obstacles.names
        for first in range(0, len(in_range), _BATCH):
            batch = in_range[first : first + _BATCH]
            lines = zip(batch, spots.lines(figure, batch, outward), strict=True)
            open_ = {n: line for n, line in lines if line.view.cover < 1}
            exposed = [spots.exposed(member, list(open_)) for member in members]
            found: list[tuple[Point, Hashable]] = []
            for (n, (view, sees, seen)), *crowd in zip(open_.items(), *exposed, strict=True):
                place, height = spots.places[n], above[n] if outward else -above[n]
                key = (
                    arc_towards(figure.at, figure.facing, place, arcs)
                    if outward
                    else arc_towards(place, self._facings[n], figure.at, arcs),
                    sum([missile_ft[n] > limit for limit in ranges]),
                    self._distance(missile_ft[n]),
                    self._height(height),
                    height >= high,
                    -height >= high,
                    self._cover(round(view.cover * 100, 4)),
                    self._veil(round(view.concealment * 100, 4)),
                    self._named
                    and tuple(ns[0] == FIGURE or names[ns[0]] if ns else "" for ns in (view.hard, view.soft)),
                    view.visible,
                    sees,
                    seen,
                    not outward and self._backed and place in self._backs_to_a_wall,
                    *crowd,
                )
                found.append((place, place if self._unshared else key))
            yield found

    @cached_property
    def _facings(self) -> list[float]:
        return [self._destinations.facing(place) or 0.0 for place in self._spots.places]

    @cached_property
    def _backs_to_a_wall(self) -> set[Point]:
        spots, board = self._spots, self._spots.survey.board
        arcs, near = board.arcs(spots.survey.measures), spots.by_a_wall(SPACE_FT[spots.mover.space] + CELL_FT)
        return {
            place
            for place, facing, walled in zip(spots.places, self._facings, near.tolist(), strict=True)
            if walled and board.back_to_wall(replace(spots.mover, at=place, facing=facing), arcs)
        }
