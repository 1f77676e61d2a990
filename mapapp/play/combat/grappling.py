"""A grapple: each attacker who hits takes hold, and then Hit Dice are rolled against Hit Dice."""

from typing import ClassVar

from mapapp.model.creatures.creature import Creature, replace_in_fight
from mapapp.model.creatures.state import Hold
from mapapp.model.dice import MOST_DICE, Dice
from mapapp.model.encounter import Encounter
from mapapp.model.errors import InputError
from mapapp.play.creatures import wounds
from mapapp.play.engine.context import Context, Step
from mapapp.play.engine.durations import duration
from mapapp.play.engine.questions import Question, Roll, source
from mapapp.play.engine.referee import Referee
from mapapp.play.engine.wording import roll_call
from mapapp.rules.ruleset.ruleset import Ruleset


def take_hold(context: Context, grappler: int, victim: int) -> None:
    if not context.encounter[grappler].holds(victim):
        wounds.release(context, grappler)
        context.change(replace_in_fight(context.encounter[grappler], hold=Hold(victim, "grapple", 0)))
        wounds.impose(context, victim, ["grappled"], None)


def holders(encounter: Encounter, victim: int) -> list[Creature]:
    return [one for one in encounter.creatures if one.holds(victim)]


class Struggle(Step, tag="struggle"):
    """A grapple's contest, in which the attackers roll first. As a command, the victim tries to escape."""

    victim: int
    given: Roll | None = None
    victims_given: Roll | None = None
    against: Roll | None = None  # the attackers' dice, once they are rolled
    label: ClassVar[str] = "struggle"
    involves = ("victim",)

    def apply(self, context: Context) -> None:
        if not (context.ruleset.mode_that("grapple") and holders(context.encounter, self.victim)):
            raise InputError(f"nobody is grappling {context.encounter[self.victim].name}")
        context.then(self)

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        if not (band := holders(encounter, self.victim)):
            return None
        rolling = band if self.against is None else [encounter[self.victim]]
        against = f" against {self.against.shown}" if self.against else ""
        prompt = f"The grapple: a die for each Hit Die of {roll_call(rolling)}{against}"
        return Question(prompt, _dice(referee.ruleset, rolling), who=rolling[0].id)

    def resolve(self, context: Context, roll: Roll) -> None:
        victim, band = context.encounter[self.victim], holders(context.encounter, self.victim)
        if not band:
            return
        if self.against is None:
            context.then(Struggle(self.victim, self.victims_given, against=roll))
            return
        lead, names = roll.shown - self.against.shown, roll_call(band)
        score = f"{roll.shown} against {self.against.shown}"
        details = (
            source(f"{names}, {_dice(context.ruleset, band)}", self.against),
            source(f"{victim.name}, {_dice(context.ruleset, [victim])}", roll),
        )
        context.change(*(wounds.without(one, ["struggling"]) for one in band))
        context.change(wounds.without(context.encounter[victim.id], ["struggling", "pinned"]))
        if lead > 0:
            context.say(f"{victim.name} throws off {names}, stunned for {duration(lead)}: {score}.", *details)
            for one in band:
                wounds.release(context, one.id, quietly=True)
                wounds.impose(context, one.id, ["stunned"], lead)
        elif lead == 0:
            outcome = f"{victim.name} struggles with {names}, and none can use a weapon"
            context.say(f"{outcome}: {score}.", *details)
            for one in (victim, *band):
                wounds.impose(context, one.id, ["struggling"], None)
        else:
            context.say(f"{victim.name} is pinned by {names}: {score}.", *details)
            if "pinned" not in victim.conditions:
                hold = Hold(victim.id, "grapple", 0)
                context.change(*(replace_in_fight(context.encounter[one.id], hold=hold) for one in band))
            wounds.impose(context, victim.id, ["pinned"], None)


def _dice(ruleset: Ruleset, band: list[Creature]) -> Dice:
    count = sum(max(1, int(ruleset.of(one).hit_dice[0])) * one.sheet.unit for one in band)
    return Dice(min(MOST_DICE, count), 6)
