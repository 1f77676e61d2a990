"""The save of a disturbed caster, where the rules give one."""

from dataclasses import dataclass
from typing import Literal

from mapapp.model.effect import Effect
from mapapp.model.encounter import Encounter
from mapapp.play import wounds
from mapapp.play.charts import RollChart
from mapapp.play.hooks import Hooks
from mapapp.play.questions import Question, Roll
from mapapp.play.referee import Referee
from mapapp.play.turn import Step, Turn
from mapapp.rules.saving import Save, saving_throw


class Concentration(Hooks):
    def disturbed(self, turn: Turn, caster: int, casting: bool) -> bool:
        if casting or turn.ruleset.ending_with(turn.encounter[caster], "disturbance"):
            turn.then(KeepSpell(caster, casting))
        return True


@dataclass(frozen=True)
class KeepSpell(Step):
    caster: int
    casting: bool  # a new spell, and not only one that is kept up
    given: Roll | None = None
    step: Literal["keep-spell"] = "keep-spell"

    @property
    def creatures(self) -> tuple[int, ...]:
        return (self.caster,)

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        caster = encounter[self.caster]
        if not (
            (self.casting and not caster.spell_spent) or referee.ruleset.ending_with(caster, "disturbance")
        ):
            return None
        return wounds.save_question(caster, self._save(referee, encounter), "losing concentration")

    def resolve(self, turn: Turn, roll: Roll) -> None:
        caster = turn.encounter[self.caster]
        if not roll.shown:
            return
        if wounds.tell_save(turn, caster, self._save(turn.referee, turn.encounter), roll):
            turn.say(f"{caster.name} keeps the spell.")
            return
        casting = self.casting and not caster.spell_spent
        wounds.lose_spells(turn, caster.id, casting)
        if casting and (chart := turn.ruleset.book.magic.broken_chart):
            turn.then(RollChart(chart, (caster.id,)))

    def _save(self, referee: Referee, encounter: Encounter) -> Save:
        book = referee.ruleset.book
        jolt = Effect(save=(book.magic.keeping_save or book.harm.massive_save,))
        return saving_throw(referee.ruleset, encounter.options, encounter[self.caster], jolt)
