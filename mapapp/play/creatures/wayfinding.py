"""Finding ways for creatures by what the party knows, so that no detour gives away an unseen foe."""

from functools import lru_cache

from mapapp.geometry.paths.following import Column
from mapapp.geometry.paths.walking import Legs, Walker
from mapapp.geometry.queries.survey import Survey
from mapapp.model.creatures.creature import Creature
from mapapp.model.encounter import Encounter, replace_here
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
    return Walker(survey, survey.figures[carrier.id], referee.ruleset.book.movement.difficult_cost)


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
