"""A monster's paralysing touch, which takes as much of the body as a roll says."""

from typing import ClassVar

from mapapp.model.creatures.creature import Creature
from mapapp.model.records import replace
from mapapp.play.effects.blows import Blow, EffectHooks, RollDuration
from mapapp.play.engine.context import Context
from mapapp.play.engine.questions import Roll, source
from mapapp.play.subsystems.steps import TableStep
from mapapp.rules.ruleset.validation import NOTHING

_PARALYZED = "paralyzed"


class PartialParalysis(EffectHooks):
    def takes_over(self, context: Context, blow: Blow) -> bool:
        effect = blow.effect
        touch = effect.conditions == (_PARALYZED,) and not (effect.spell or effect.kills or effect.drain)
        already = _PARALYZED in context.encounter[blow.victim].conditions
        if not touch or already or "poison" in effect.type.split():
            return False
        context.then(RollParalysis(blow.victim, blow))
        return True


class RollParalysis(TableStep, tag="roll-paralysis"):
    """Rolls how much of the body is paralysed. The effect then rolls its own duration."""

    blow: Blow
    table: ClassVar[str] = "paralysis_results"

    def settle(self, context: Context, patient: Creature, roll: Roll) -> None:
        table = context.ruleset.book.tables[self.table]
        result = table.entry(roll.shown, "result")
        context.say(f"The paralysis of {patient.name} {result}.", source("d100", roll))
        if (condition := str(table.entry(roll.shown, "condition"))) != NOTHING:
            effect = replace(self.blow.effect, conditions=(condition,))
            context.then(RollDuration(replace(self.blow, effect=effect, victim=patient.id)))
