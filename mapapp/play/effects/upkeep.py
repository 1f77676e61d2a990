"""What follows from any command: holds and spells lapse, zones act, and fliers that cannot move fall."""

from mapapp.model.encounter import Encounter
from mapapp.play.creatures import wounds
from mapapp.play.effects import falling, zones
from mapapp.play.effects.powers import holds
from mapapp.play.effects.sources import has_lapsed
from mapapp.play.engine.context import Context


def settle(context: Context, before: Encounter) -> None:
    holds.settle(context, before)
    ruleset, encounter = context.ruleset, context.encounter
    for creature in (one for one in encounter.creatures if one.timers):
        lapsed = [one for one in creature.timers if one.source and has_lapsed(ruleset, encounter, one.source)]
        if lapsed:
            wounds.stop_timers(context, creature.id, lapsed)
    zones.settle(context, before)
    falling.offer_falls(context, before)
