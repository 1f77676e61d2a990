"""The free attacks that the move to each place would provoke."""

import math
from collections.abc import Hashable, Iterator
from functools import cache, partial
from itertools import pairwise

import numpy as np

from mapapp.geometry.base import grid
from mapapp.geometry.queries.tryouts import Tryouts
from mapapp.model.creatures.creature import Creature
from mapapp.model.encounter import Encounter
from mapapp.model.records import replace
from mapapp.model.space import CELL_FT, SPACE_FT, Point
from mapapp.play.analysis.odds import blow_odds
from mapapp.play.analysis.where_to_stand.destinations import Destinations
from mapapp.play.movement import free_attacks, provoking
from mapapp.rules.chances import mean
from mapapp.rules.creatures import movement

Provoked = list[tuple[Creature, float, float]]  # a foe, its chance of the blows, and what to expect in all


class Provoking:
    """Moves that leave and pass the same foes, at the same pace, share their answer."""

    def __init__(self, destinations: Destinations, encounter: Encounter) -> None:
        """The `encounter` is the game as it stands, since free attacks come before the foes' next turn."""
        self._destinations, self._encounter = destinations, encounter
        ruleset, survey, carrier = destinations.referee.ruleset, destinations.survey, destinations.carrier
        self._own = survey.figures[carrier.id]
        self._engaged = bool(survey.pressing(self._own) or carrier.this_round.run.partings)
        self._slowly_ft = provoking.slowly_ft(ruleset, carrier)
        self._footing = cache(self._footing_at)
        self._shared: dict[Hashable, Provoked] = {}

    def each(self, spots: Tryouts, close: set[Point]) -> Iterator[tuple[Point, Provoked]]:
        """`close` holds every place that a foe could press."""
        destinations, encounter = self._destinations, self._encounter
        if encounter.order is None and movement.piece_action(encounter, destinations.carrier) != "flee":
            return
        for place, passes in zip(spots.places, self._may_pass_a_foe(spots), strict=True):
            if place == destinations.carrier.at:
                continue
            passed = self._passed(place) if passes else ()
            if self._engaged or passed:
                foes = (
                    destinations.referee.pressing(destinations.after(place), self._own.id)
                    if place in close
                    else []
                )
                # A way that ends in reach may have left it at a corner.
                corners = destinations.way(place)[:-1] if foes else ()
                key = passed, tuple(foe.id for foe in foes), corners, self._is_slow(place)
                if key not in self._shared:
                    self._shared[key] = self._provoked(place)
                yield place, self._shared[key]
            elif passes:
                yield place, []

    def _provoked(self, place: Point) -> Provoked:
        referee, found = self._destinations.referee, []
        for opening in self._destinations.move(place).free_attacks(referee, self._encounter):
            encounter = opening.staged(self._encounter)
            if opening.runner == self._destinations.mover.id:
                blows = free_attacks.blows_of(referee, encounter, opening)
                made = (blow for blow in blows if blow.ruling(referee, encounter).possible)
                points = sum(mean(blow_odds(referee, encounter, blow)) for blow in made)
                chance = free_attacks.chance_of(referee, encounter, opening)
                found.append((encounter[opening.foe], chance, chance * points))
        return found

    def _may_pass_a_foe(self, spots: Tryouts) -> list[bool]:
        """A way that comes near a foe is about as long as the two lines to the foe and on from it."""
        destinations, at = self._destinations, spots.at
        rules, survey = destinations.referee.ruleset.book.movement, destinations.survey
        found = np.zeros(len(at), dtype=bool)
        if rules.leaving in provoking.IN_PASSING or rules.crossing != "blocked":
            stretch = 1 if self._encounter.scene.diagonals == "true" else math.sqrt(2)
            longest = np.array([destinations.cost(place) for place in spots.places]) * stretch
            for foe in survey.figures.values():
                if foe.side != self._own.side and foe.can_fight:
                    spaces = (SPACE_FT[foe.space] + SPACE_FT[self._own.space] - CELL_FT) / 2
                    near = (spaces + max(foe.reach, survey.measures.melee_ft)) * math.sqrt(2)
                    found |= (
                        math.dist(self._own.at, foe.at) + np.hypot(*(at - foe.at).T) <= longest + 2 * near
                    )
        return list(found.tolist())

    def _passed(self, place: Point) -> tuple[Hashable, ...]:
        destinations, way = self._destinations, (self._own.at, *self._destinations.way(place))
        rules, survey = destinations.referee.ruleset.book.movement, destinations.survey
        passed: dict[int, Point] = {}
        # Each leg is asked, as in play: a wall may shield the mover where the whole way is nearest to a foe.
        for leg in pairwise(way):
            for foe, at in survey.passed(self._own, leg, rules.leaving == provoking.BY_REACH).items():
                passed[foe] = min(passed.get(foe, at), at, key=partial(math.dist, survey.figures[foe].at))
        crossed = survey.route(self._own, way).through if passed and rules.crossing != "blocked" else ()
        return tuple(
            (foe, foe in crossed, self._footing(foe, at))
            for foe, at in passed.items()
            if rules.leaving in provoking.IN_PASSING or foe in crossed
        )

    def _footing_at(self, key: int, at: Point) -> Hashable:
        """Gives what could tell one blow at the mover from another: height, sight and who else is at hand."""
        survey = self._destinations.survey
        foe, own = survey.figures[key], replace(self._own, at=at)
        others = (one for one in survey.near(foe) if one.side != own.side and one.can_fight)
        return (
            survey.board.ground.elevation(at),
            survey.sees(foe, own),
            survey.sees(own, foe),
            *(one.id for one in others if survey.reaches(one, own, one.reach)),
        )

    def _is_slow(self, place: Point) -> bool:
        """Whether the whole move is short enough for a withdrawal."""
        scene, so_far = self._encounter.scene, (*self._destinations.carrier.this_round.path, self._own.at)
        if grid.path_length(scene, (*so_far, place)) > self._slowly_ft:
            return False
        return grid.path_length(scene, (*so_far, *self._destinations.way(place))) <= self._slowly_ft
