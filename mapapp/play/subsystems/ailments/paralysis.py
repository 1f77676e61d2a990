"""A monster's paralysing touch, which takes as much of the body as a roll says."""

from dataclasses import dataclass, replace
from typing import ClassVar, Literal

from mapapp.model.creature import Creature
from mapapp.play.effects import Blow, RollDuration
from mapapp.play.hooks import Hooks
from mapapp.play.questions import Roll, source
from mapapp.play.subsystems.ailments.patients import TableStep
from mapapp.play.turn import Turn
from mapapp.rules.soundness import NOTHING

_PARALYZED = "paralyzed"


class PartialParalysis(Hooks):
    def takes_over(self, turn: Turn, blow: Blow) -> bool:
        effect = blow.effect
        touch = effect.conditions == (_PARALYZED,) and not (effect.spell or effect.kills or effect.drain)
        if (
            not touch
            or "poison" in effect.type.split()
            or _PARALYZED in turn.encounter[blow.victim].conditions
        ):
            return False
        turn.then(RollParalysis(blow.victim, blow))
        return True


@dataclass(frozen=True)
class RollParalysis(TableStep):
    """How long it lasts is then the effect's own roll."""

    blow: Blow
    step: Literal["roll-paralysis"] = "roll-paralysis"
    table: ClassVar[str] = "paralysis_results"

    def settle(self, turn: Turn, patient: Creature, roll: Roll) -> None:
        table = turn.ruleset.book.tables[self.table]
        turn.say(
            f"The paralysis of {patient.name} {table.entry(roll.shown, 'result')}.", source("d100", roll)
        )
        if (condition := str(table.entry(roll.shown, "condition"))) != NOTHING:
            effect = replace(self.blow.effect, conditions=(condition,))
            turn.then(RollDuration(replace(self.blow, effect=effect, victim=patient.id)))
