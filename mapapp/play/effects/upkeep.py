"""What is tied to its maker's life or concentration ends with that, whichever command ended it."""

from mapapp.model.encounter import Encounter
from mapapp.play.creatures import wounds
from mapapp.play.effects import holds, zones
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
