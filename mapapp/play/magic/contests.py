"""Two casters who strive for one creature or thing, with a roll each in every round."""

from typing import ClassVar

from mapapp.model.creatures.creature import replace_in_fight
from mapapp.model.dice import Dice, parse_dice
from mapapp.model.encounter import Encounter
from mapapp.model.errors import InputError
from mapapp.model.records import Record, replace
from mapapp.play.engine.context import Context, Step
from mapapp.play.engine.questions import Question, Roll, source
from mapapp.play.engine.referee import Referee
from mapapp.rules.ruleset.ruleset import Ruleset


class Contest(Record):
    """Begins a contest between two casters, or ends it if they are striving already."""

    first: int
    second: int
    rolls: tuple[Roll | None, Roll | None] = (None, None)
    label: ClassVar[str] = "contest of casters"

    def apply(self, context: Context) -> None:
        first, second = context.encounter[self.first], context.encounter[self.second]
        _dice(context.ruleset)
        if first is second:
            raise InputError(f"{first.name} needs another caster to strive with")
        if first.this_fight.rival == second.id:
            _give_up(context, first.id)
            return
        for key in (first.id, second.id):
            _give_up(context, key)
        context.change(replace_in_fight(first, rival=second.id), replace_in_fight(second, rival=first.id))
        context.then(Strive(first.id, second.id, None, *self.rolls))


class Strive(Step, tag="strive"):
    caster: int
    rival: int
    rivals_roll: Roll | None = None  # None while the rival has still to roll
    given: Roll | None = None
    rivals_given: Roll | None = None
    involves = ("caster", "rival")

    def ask(self, referee: Referee, encounter: Encounter) -> Question:
        caster, dice = encounter[self.caster], _dice(referee.ruleset)
        plus = dice.plus + referee.ruleset.casting_level(caster, caster.this_fight.spell or "")
        prompt = f"{caster.name} strives with {encounter[self.rival].name}: {replace(dice, plus=plus)}"
        return Question(prompt, dice, plus=plus, who=caster.id)

    def resolve(self, context: Context, roll: Roll) -> None:
        if self.rivals_roll is None:
            context.then(Strive(self.rival, self.caster, roll, self.rivals_given))
            return
        dice, totals, details = _dice(context.ruleset), [], []
        for key, own in ((self.rival, self.rivals_roll), (self.caster, roll)):
            caster = context.encounter[key]
            level = context.ruleset.casting_level(caster, caster.this_fight.spell or "")
            totals.append((own.shown + dice.plus + level, caster.name))
            details.append(source(f"{caster.name}, {dice} and level {level}", own))
        (lower, loser), (higher, winner) = sorted(totals)
        outcome = f"Neither {loser} nor {winner} has" if lower == higher else f"{winner}, not {loser}, has"
        context.say(f"{outcome} control in this round: {higher} against {lower}.", *details)


def contests_due(context: Context) -> list[Strive]:
    """A caster who can no longer act has lost."""
    for one in context.encounter.creatures:
        if context.ruleset.unable(one) or context.ruleset.book.magic.contest is None:
            _give_up(context, one.id)
    rivals = ((one.id, one.this_fight.rival) for one in context.encounter.creatures)
    return [Strive(key, rival) for key, rival in rivals if rival and key < rival]


def _give_up(context: Context, key: int) -> None:
    caster = context.encounter[key]
    if caster.this_fight.rival is not None:
        context.change(replace_in_fight(caster, rival=None))
        if rival := context.encounter.find(caster.this_fight.rival):
            context.change(replace_in_fight(rival, rival=None))
            context.say(f"{caster.name} no longer strives with {rival.name}.")


def _dice(ruleset: Ruleset) -> Dice:
    if ruleset.book.magic.contest is None:
        raise InputError(f"{ruleset.book.name} has no contest of casters")
    return parse_dice(ruleset.book.magic.contest)
