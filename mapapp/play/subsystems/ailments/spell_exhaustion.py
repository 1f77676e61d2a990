"""Counting the spells cast in a day, and the collapse that may follow the last."""

from collections.abc import Iterator

from mapapp.model.creatures.creature import Creature
from mapapp.model.effect import Effect
from mapapp.model.encounter import Encounter
from mapapp.play.creatures import wounds
from mapapp.play.engine.context import Context
from mapapp.play.engine.durations import duration
from mapapp.play.engine.hooks import Hooks
from mapapp.play.engine.referee import Referee
from mapapp.play.subsystems.ailments.patients import HOUR, LONGEST, ail
from mapapp.play.subsystems.ailments.shock import SystemShock
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.subsystems.ailments.exhaustion import COLLAPSE, SPENT

# Under these declarations the magic is not the caster's own work.
_EFFORTLESS = ("breath", "innate", "item", "potion", "ring", "rod", "scroll", "staff", "wand")


class SpellExhaustion(Hooks):
    def spell_cast(self, context: Context, caster: int, spell: Effect) -> None:
        one = context.encounter[caster]
        effortless = one.this_fight.action in _EFFORTLESS or context.ruleset.declared(one).aims
        if not (spell.spell and one.sheet.spells_a_day) or effortless:
            return
        count, most = one.ailments.spells_cast + 1, one.sheet.spells_a_day
        ail(context, caster, spells_cast=count, since_spell=0)
        if count > most:
            context.warn(f"{one.name} has no spell left today; the DM allows it.")
        elif count == most:
            rest = _rest_rounds(context.ruleset)
            context.say(f"That is {one.name}'s last spell of the day: {SPENT} for {duration(rest)}.")
            wounds.impose(context, caster, [SPENT], rest)
            context.then(SystemShock(caster, "exhaustion", COLLAPSE))

    def time_passed(self, context: Context, rounds: int, fighting: bool) -> None:
        for one in context.encounter.creatures:
            if one.ailments.spells_cast and one.status != "dead":
                if (since := one.ailments.since_spell + rounds) < _rest_rounds(context.ruleset):
                    ail(context, one.id, since_spell=since)
                else:
                    ail(context, one.id, spells_cast=0, since_spell=0)
                    context.say(f"{one.name} has a new day's spells.")

    def standing(self, referee: Referee, encounter: Encounter, creature: Creature) -> Iterator[str]:
        if most := creature.sheet.spells_a_day:
            yield f"{max(0, most - creature.ailments.spells_cast)} of {most} spells left"


def _rest_rounds(ruleset: Ruleset) -> int:
    hours = ruleset.book.tables["spell_exhaustion"].whole("hours to recover", "number")
    return min(LONGEST, max(1, hours) * HOUR)
