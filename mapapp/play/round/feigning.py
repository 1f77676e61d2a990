"""A foe in view who has declared magic is still called with the others, or the table would tell."""

from mapapp.model.creatures.creature import Creature
from mapapp.model.encounter import Encounter
from mapapp.model.order import Slot
from mapapp.play.creatures.allowances import acting
from mapapp.play.engine.referee import Referee
from mapapp.play.sight.spotting import spotted


def feigning(referee: Referee, encounter: Encounter, slot: Slot) -> list[Creature]:
    """The secret casters of a slot whom the party would expect to shoot, strike or move in it."""
    if not slot.rank:
        return []
    listed = map(encounter.find, (*slot.creatures, *slot.seeming))
    casters = {one.id for one in listed if one and referee.ruleset.hides_magic(one)}
    if not casters:
        return []
    known = spotted(referee, encounter)
    return [one for one in acting(referee, encounter, slot, known) if one.id in casters and one.id in known]
