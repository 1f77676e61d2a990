"""A caster who loses a level loses the spells that it gave."""

from collections import Counter

from mapapp.model.names import listed
from mapapp.play.engine.context import Context
from mapapp.rules.creatures import slots


def forget_excess(context: Context, key: int) -> None:
    creature, lost = slots.within_slots(context.ruleset, context.encounter[key])
    if lost:
        context.change(creature)
        names = (name if count == 1 else f"{name} ×{count}" for name, count in Counter(lost).items())
        context.warn(f"{creature.name} forgets {listed(names)}.", "the lower level has fewer slots")
