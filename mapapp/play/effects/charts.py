"""Rolling on a chart: a reaction, a critical hit, a miscast spell."""

from typing import ClassVar

from mapapp.model.area import Caught
from mapapp.model.creatures.creature import replace_in_fight
from mapapp.model.dice import parse_dice
from mapapp.model.effect import Effect
from mapapp.model.encounter import Encounter
from mapapp.model.names import pick
from mapapp.play.effects.effects import unleash
from mapapp.play.engine.context import Context, Step
from mapapp.play.engine.questions import Question, Roll, rolling, source
from mapapp.play.engine.referee import Referee
from mapapp.play.engine.wording import roll_call
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.ruleset.validation import NOTHING, charts
from mapapp.rules.schema.tables import Table


class RollChart(Step, tag="roll-chart"):
    """One roll on a chart, whose effect or action falls on all of its subjects."""

    chart: str
    subjects: tuple[int, ...] = ()
    given: Roll | None = None
    roller: int | None = None  # by default, the first of the subjects
    thrown: bool = False  # it is the fumble of a flask or a boulder, so no other weapon is dropped
    label: ClassVar[str] = "roll on a chart"
    involves = ("subjects",)

    def apply(self, context: Context) -> None:
        context.then(self)

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        table = self._table(referee.ruleset)
        if self._too_late(encounter):
            return None
        who = self.roller or next(iter(self.subjects), None)
        return rolling(self._title(table, encounter), parse_dice(table.dice or ""), who)

    def resolve(self, context: Context, roll: Roll) -> None:
        if self._too_late(context.encounter):
            return
        table = self._table(context.ruleset)
        dice = parse_dice(table.dice or "")
        result, effect, action, then = (
            None if (entry := table.entry(roll.shown + dice.plus, column)) in (None, NOTHING) else str(entry)
            for column in ("result", "effect", "action", "then")
        )
        context.say(f"{self._title(table, context.encounter)}: {result or 'nothing'}.", source(dice, roll))
        if action:
            subjects = context.encounter.each(self.subjects)
            context.change(*(replace_in_fight(one, action=action, spell=None) for one in subjects))
        if then:
            context.then(RollChart(then, self.subjects, roller=self.roller, thrown=self.thrown))
        if effect and self.thrown and _disarms(context.ruleset, context.effect(effect)):
            context.say("What was thrown has left the hand already, and nothing else is dropped.")
        elif effect:
            unleash(context, context.effect(effect), map(Caught, self.subjects), who=self.roller)

    def _table(self, ruleset: Ruleset) -> Table:
        return ruleset.book.tables[pick("chart", self.chart, charts(ruleset.book))]

    def _title(self, table: Table, encounter: Encounter) -> str:
        return f"{table.title} ({roll_call(encounter.each(self.subjects))})" if self.subjects else table.title

    def _too_late(self, encounter: Encounter) -> bool:
        subjects = encounter.each(self.subjects)
        return bool(subjects) and all(one.down and one.status == "dead" for one in subjects)


def _disarms(ruleset: Ruleset, effect: Effect) -> bool:
    return any(not ruleset.book.conditions[name].armed for name in effect.conditions)
