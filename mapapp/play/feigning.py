"""A foe in view who has declared magic is still called with the others, or the table would tell."""

from mapapp.model.creature import Creature
from mapapp.model.encounter import Encounter
from mapapp.model.order import Slot
from mapapp.play.allowances import acting
from mapapp.play.referee import Referee
from mapapp.play.spotting import spotted


def feigning(referee: Referee, encounter: Encounter, slot: Slot) -> list[Creature]:
    """Those of a slot whom the party would expect to shoot, strike or move in it."""
    if not slot.rank:
        return []
    casters = {key for key in (*slot.creatures, *slot.seeming) if referee.ruleset.hides_magic(encounter[key])}
    if not casters:
        return []
    known = spotted(referee, encounter)
    return [one for one in acting(referee, encounter, slot, known) if one.id in casters and one.id in known]
