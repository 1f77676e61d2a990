"""A spell, a power or an item takes the place of one attack sequence."""

from typing import ClassVar

from mapapp.model.creatures.creature import replace_in_fight, replace_in_round
from mapapp.model.effect import Effect
from mapapp.model.errors import InputError
from mapapp.model.names import counted
from mapapp.model.records import Record
from mapapp.play.creatures.allowances import waves_left
from mapapp.play.engine.context import Context
from mapapp.play.engine.hooks import Hooks
from mapapp.rules.creatures.readiness import hindrance

_WHOLE_ROUND = 10  # as a casting time


class Powers(Hooks):
    def spell_cast(self, context: Context, caster: int, spell: Effect) -> None:
        if context.encounter.order is not None:
            _spend(context, caster, bool(spell.time_rounds) or spell.time >= _WHOLE_ROUND)

    def turning_begun(self, context: Context, priest: int) -> None:
        if context.encounter.order is not None:
            _spend(context, priest, True)


class UsePower(Record):
    """Spends an attack sequence on a power or an item that has no effect to aim."""

    creature: int
    label: ClassVar[str] = "use of a power"

    def apply(self, context: Context) -> None:
        context.ruleset.require("magic_as_attack")
        if context.encounter.order is None:
            raise InputError("attacks are counted only during a round")
        user = context.encounter[self.creature]
        if context.refuses(
            user.name, "use a power", hindrance(context.ruleset, context.encounter, user, "power")
        ):
            return
        context.say(f"{user.name} uses a power or an item.")
        _spend(context, self.creature, False)


def _spend(context: Context, key: int, whole_round: bool) -> None:
    """Uses up attacks. A creature with some to spare goes on to make them, whatever it had declared."""
    creature = context.encounter[key]
    shoots = not context.ruleset.arm(creature).weapon.melee
    left = [wave for wave in waves_left(context.referee, context.encounter, creature, shoots) if wave]
    if not left and creature.this_round.strikes:
        context.warn(f"{creature.name} has no attack left to give for it; the DM allows it.")
    # A weapon's rate of fire is no matter of skill, so it gives no time for anything else.
    spent, kept = (left, []) if whole_round or shoots else (left[:1], left[1:])
    strikes = (*creature.this_round.strikes, *(arm for wave in spent for arm in wave))
    creature = replace_in_round(creature, strikes=strikes)
    if kept:
        context.say(f"{creature.name} has {counted(len(kept), 'attack sequence')} left.")
        if not context.ruleset.declared(creature).attacks:
            creature = replace_in_fight(creature, action="attack", spell=None)
    context.change(creature)
