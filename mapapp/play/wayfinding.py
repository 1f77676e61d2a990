"""The ways by which a dragged creature goes."""

from dataclasses import replace

from mapapp.geometry.paths import Pathfinder
from mapapp.model.encounter import Encounter
from mapapp.play.referee import Referee
from mapapp.play.spotting import spotted


def wayfinder(referee: Referee, encounter: Encounter, creature: int) -> Pathfinder:
    """It does not go round foes that the party cannot see, since the detour would show where they are."""
    carrier, known = encounter.carrier(encounter[creature]), spotted(referee, encounter)
    if carrier.id in known:
        heeded = {
            encounter.carrier(one).id
            for one in encounter.creatures
            if one.id in known or one.side == carrier.side
        }
        encounter = replace(
            encounter, creatures=tuple(c for c in encounter.creatures if encounter.carrier(c).id in heeded)
        )
    survey = referee.survey(encounter)
    mover = survey.figures[carrier.id]
    return Pathfinder(survey, mover, referee.ruleset.book.movement.difficult_cost)
