"""Finding ways for creatures by what the party knows, so that no detour gives away an unseen foe."""

from collections.abc import Mapping
from functools import lru_cache

from mapapp.geometry.base.treading import entries
from mapapp.geometry.paths.following import Column
from mapapp.geometry.paths.skirting import WaryWalker
from mapapp.geometry.paths.walking import Legs, Walker
from mapapp.geometry.queries.survey import Survey
from mapapp.model.creatures.creature import PARTY, Creature
from mapapp.model.encounter import Encounter, replace_here
from mapapp.model.space import Point
from mapapp.play.engine.referee import Referee
from mapapp.play.sight.spotting import spotted

# Every step of a drag asks about the same group.
_column = lru_cache(maxsize=1)(Column)


def legs_of(referee: Referee, encounter: Encounter, creature: Creature) -> Legs:
    """What the walls allow a creature, or the mount that it rides."""
    return Legs(referee.board_in(encounter), referee.figure(encounter, encounter.carrier(creature)))


def walker_of(referee: Referee, encounter: Encounter, creature: int) -> Walker:
    carrier = encounter.carrier(encounter[creature])
    survey = _survey_for(referee, encounter, carrier)
    mover, cost = survey.figures[carrier.id], referee.ruleset.book.movement.difficult_cost
    found = [one.polygon for one in encounter.here.traps if one.state == "found"]
    wary = found and PARTY in (carrier.side, encounter[creature].side)
    return WaryWalker(survey, mover, cost, found) if wary else Walker(survey, mover, cost)


def round_found_traps(
    referee: Referee, encounter: Encounter, ways: Mapping[int, tuple[Point, ...]], leader: int
) -> dict[int, tuple[Point, ...]]:
    """The followers keep off each found trap that their leader does, where there is room."""

    def crossed(key: int) -> set[int]:
        one, way = encounter[key], (encounter[key].at, *ways[key])
        found = ((n, trap) for n, trap in enumerate(encounter.here.traps) if trap.state == "found")
        return {n for n, trap in found if any(entries(trap.polygon, one.sheet.size, way))}

    meant = crossed(leader)
    strays = (key for key in ways if crossed(key) - meant)
    return {
        key: walker_of(referee, encounter, key).way(encounter[key].at, ways[key][-1]) or ways[key]
        for key in strays
    }


def column_of(referee: Referee, encounter: Encounter, leader: Creature, followers: tuple[int, ...]) -> Column:
    survey = _survey_for(referee, encounter, leader, followers)
    return _column(survey, leader.id, followers, referee.ruleset.book.movement.difficult_cost)


def _survey_for(
    referee: Referee, encounter: Encounter, carrier: Creature, followers: tuple[int, ...] = ()
) -> Survey:
    """A survey that leaves out the foes whom the party cannot see, if the party can see the mover."""
    known = spotted(referee, encounter)
    if carrier.id in known:
        heeded = {
            encounter.carrier(one).id
            for one in encounter.creatures
            if one.id in known or one.side == carrier.side or one.id in followers
        }
        present = tuple(one for one in encounter.creatures if encounter.carrier(one).id in heeded)
        encounter = replace_here(encounter, creatures=present)
    return referee.survey(encounter)
