"""A monster's paralysing touch, which takes as much of the body as a roll says."""

from typing import ClassVar

from mapapp.model.creatures.creature import Creature
from mapapp.model.records import replace
from mapapp.play.effects.effects import Blow, EffectHooks, RollDuration
from mapapp.play.engine.context import Context
from mapapp.play.engine.questions import Roll, source
from mapapp.play.subsystems.ailments.patients import TableStep
from mapapp.rules.ruleset.validation import NOTHING

_PARALYZED = "paralyzed"


class PartialParalysis(EffectHooks):
    def takes_over(self, context: Context, blow: Blow) -> bool:
        effect = blow.effect
        touch = effect.conditions == (_PARALYZED,) and not (effect.spell or effect.kills or effect.drain)
        if (
            not touch
            or "poison" in effect.type.split()
            or _PARALYZED in context.encounter[blow.victim].conditions
        ):
            return False
        context.then(RollParalysis(blow.victim, blow))
        return True


class RollParalysis(TableStep, tag="roll-paralysis"):
    """How long it lasts is then the effect's own roll."""

    blow: Blow
    table: ClassVar[str] = "paralysis_results"

    def settle(self, context: Context, patient: Creature, roll: Roll) -> None:
        table = context.ruleset.book.tables[self.table]
        context.say(
            f"The paralysis of {patient.name} {table.entry(roll.shown, 'result')}.", source("d100", roll)
        )
        if (condition := str(table.entry(roll.shown, "condition"))) != NOTHING:
            effect = replace(self.blow.effect, conditions=(condition,))
            context.then(RollDuration(replace(self.blow, effect=effect, victim=patient.id)))
