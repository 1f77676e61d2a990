"""The save of a disturbed caster, where the rules give one."""

from mapapp.model.effect import Effect
from mapapp.model.encounter import Encounter
from mapapp.play.creatures import wounds
from mapapp.play.effects.charts import RollChart
from mapapp.play.engine.context import Context, Step
from mapapp.play.engine.hooks import Hooks
from mapapp.play.engine.questions import Question, Roll
from mapapp.play.engine.referee import Referee
from mapapp.rules.combat.saving import Save, saving_throw


class Concentration(Hooks):
    def disturbed(self, context: Context, caster: int, casting: bool) -> bool:
        if casting or context.ruleset.ending_with(context.encounter[caster], "disturbance"):
            context.then(KeepSpell(caster, casting))
        return True


class KeepSpell(Step, tag="keep-spell"):
    caster: int
    casting: bool  # a new spell, and not only one that is kept up
    given: Roll | None = None
    involves = ("caster",)

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        caster = encounter[self.caster]
        casting = self.casting and not caster.this_round.spell_spent
        if not (casting or referee.ruleset.ending_with(caster, "disturbance")):
            return None
        return wounds.save_question(caster, self._save(referee, encounter), "losing concentration")

    def resolve(self, context: Context, roll: Roll) -> None:
        caster = context.encounter[self.caster]
        if not roll.shown:
            return
        if wounds.tell_save(context, caster, self._save(context.referee, context.encounter), roll):
            context.say(f"{caster.name} keeps the spell.")
            return
        casting = self.casting and not caster.this_round.spell_spent
        wounds.lose_spells(context, caster.id, casting)
        if casting and (chart := context.ruleset.book.magic.broken_chart):
            context.then(RollChart(chart, (caster.id,)))

    def _save(self, referee: Referee, encounter: Encounter) -> Save:
        book = referee.ruleset.book
        jolt = Effect(save=(book.magic.keeping_save or book.harm.massive_save,))
        return saving_throw(referee.ruleset, encounter.options, encounter[self.caster], jolt)
