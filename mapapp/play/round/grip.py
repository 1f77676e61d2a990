"""What falls from the hands of the surprised."""

from mapapp.model.creatures.creature import Creature
from mapapp.model.dice import parse_dice
from mapapp.model.encounter import Encounter
from mapapp.model.names import listed, pick
from mapapp.model.records import replace
from mapapp.play.creatures import wounds
from mapapp.play.effects.charts import RollChart
from mapapp.play.engine.context import Context, Step
from mapapp.play.engine.questions import Question, Roll, source
from mapapp.play.engine.referee import Referee
from mapapp.rules.creatures.hands import raises_shield
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.ruleset.validation import NOTHING

_DISARMED, _SHIELDLESS, _LIGHT = "disarmed", "shieldless", "light"


def in_hand(ruleset: Ruleset, creature: Creature) -> dict[str, str]:
    """Names each thing that the creature could drop, by the condition or the loss that would follow."""
    arm, conditions, held = ruleset.arm(creature), ruleset.book.conditions, {}
    if _DISARMED in conditions and not (arm.natural or "fist" in arm.tags or ruleset.unarmed_by(creature)):
        held[_DISARMED] = f"the {arm.name}"
    if _SHIELDLESS in conditions and raises_shield(ruleset, creature):
        held[_SHIELDLESS] = "the shield"
    if creature.light:
        held[_LIGHT] = "the light"
    return held


class RollGrip(Step, tag="roll-grip"):
    """A roll on the chart for the surprised. A row that would disarm may cost a shield or a light instead."""

    chart: str
    creature: int
    involves = ("creature",)

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        return RollChart(self.chart, (self.creature,)).ask(referee, encounter)

    def resolve(self, context: Context, roll: Roll) -> None:
        tables = context.ruleset.book.tables
        table = tables[pick("chart", self.chart, tables)]
        dice = parse_dice(table.dice or "")
        result, effect = (table.entry(roll.shown + dice.plus, column) for column in ("result", "effect"))
        if (
            not roll.shown
            or effect in (None, NOTHING)
            or context.effect(str(effect)).conditions != (_DISARMED,)
        ):
            RollChart(self.chart, (self.creature,)).resolve(context, roll)
            return
        context.say(f"{table.title} ({context.encounter[self.creature].name}): {result}.", source(dice, roll))
        context.then(DropThings(self.creature))


class DropThings(Step, tag="drop-things"):
    """Of several things in hand, a die picks one, or on its top face all."""

    creature: int
    involves = ("creature",)

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        one = encounter[self.creature]
        names = list(in_hand(referee.ruleset, one).values())
        if len(names) < 2:
            return None
        faces = ", ".join(f"{face} {name}" for face, name in enumerate([*names, "everything"], 1))
        return Question(f"What {one.name} drops: {faces}", parse_dice(f"1d{len(names) + 1}"), who=one.id)

    def resolve(self, context: Context, roll: Roll) -> None:
        one = context.encounter[self.creature]
        held = list(in_hand(context.ruleset, one).items())
        lost = dict([held[roll.shown - 1]] if 0 < roll.shown <= len(held) else held)
        if not lost:
            return
        details = [source(f"d{len(held) + 1}", roll)] if roll.shown else []
        out = ", which goes out" if _LIGHT in lost else ""
        context.warn(f"{one.name} drops {listed(lost.values())}{out}.", *details)
        if _LIGHT in lost:
            timers = tuple(timer for timer in one.timers if timer.kind != "light")
            context.change(replace(one, light=0.0, timers=timers))
        wounds.impose(context, one.id, [name for name in lost if name != _LIGHT], None)
