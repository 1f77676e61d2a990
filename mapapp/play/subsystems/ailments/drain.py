"""An energy drain that takes a level only if a roll says so."""

from typing import ClassVar

from mapapp.model.creatures.creature import Creature
from mapapp.play.creatures.draining import DrainLevel
from mapapp.play.effects.blows import Blow, EffectHooks, RollDuration
from mapapp.play.engine.context import Context
from mapapp.play.engine.durations import duration
from mapapp.play.engine.questions import Roll, source
from mapapp.play.subsystems.ailments.ability_loss import DAY, AbilityLoss, in_words, start_recovery
from mapapp.play.subsystems.steps import TableStep
from mapapp.rules.subsystems.ailments.ability_loss import points_in

_MOST_LEVELS = 10


class RandomDrain(AbilityLoss, EffectHooks):
    cause = "drain"

    def takes_over(self, context: Context, blow: Blow) -> bool:
        effect = blow.effect
        if not effect.drain or effect.kills:
            return False
        timing = [RollDuration(blow)] if effect.conditions else []
        context.then(*timing, *[RollDrain(blow.victim, blow.who)] * effect.drain)
        return True


class RollDrain(TableStep, tag="roll-drain"):
    """A drain rolls once for each level at stake."""

    by: int | None = None
    table: ClassVar[str] = "drain_results"

    def settle(self, context: Context, patient: Creature, roll: Roll) -> None:
        table = context.ruleset.book.tables[self.table]
        lost, days = points_in(table, roll.shown), max(1, table.whole(roll.shown, "days"))
        cost = f": {in_words(lost)}, back over {duration(days * DAY)}" if any(lost) else ""
        result = table.entry(roll.shown, "result")
        context.say(f"The drain on {patient.name} {result}{cost}.", source("d100", roll))
        start_recovery(context, patient.id, "drain", lost, days, DAY)
        context.then(
            *[DrainLevel(patient.id, self.by)] * min(_MOST_LEVELS, table.whole(roll.shown, "levels"))
        )
