"""The uses of a power come back with time."""

from mapapp.model.dice import parse_dice
from mapapp.model.encounter import MINUTES_A_DAY, Encounter
from mapapp.model.magic.kit import Stock
from mapapp.model.names import counted
from mapapp.model.records import replace
from mapapp.play.engine.context import Context, Step
from mapapp.play.engine.questions import Question, Roll, rolling
from mapapp.play.engine.referee import Referee

# A fight's uses also come back as it ends.
_ROUNDS = {"day": MINUTES_A_DAY, "turn": 10, "fight": MINUTES_A_DAY}


def pass_time(context: Context, rounds: int) -> None:
    for creature in [one for one in context.encounter.creatures if one.kit.powers]:
        powers = tuple(_after(one, rounds) for one in creature.kit.powers)
        context.change(replace(creature, kit=replace(creature.kit, powers=powers)))
        for old, new in zip(creature.kit.powers, powers, strict=True):
            if (old.ready_in or old.spent) and not (new.ready_in or new.spent or creature.down):
                context.say(f"{creature.name}'s {new.name} is ready again.")


def _after(power: Stock, rounds: int) -> Stock:
    """The span of a power that is used so often a day or a turn runs from the first of its uses."""
    power = replace(power, ready_in=max(0, power.ready_in - rounds))
    if not power.per or power.left == power.most:
        return power
    waited = power.waited + rounds
    return power.full() if waited >= _ROUNDS[power.per] else replace(power, waited=waited)


class Recharge(Step, tag="recharge"):
    """A power that is used "every 3 rounds" in round 1 is ready again in round 4."""

    creature: int
    power: str
    dice: str
    involves = ("creature",)

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        return rolling(
            f"Rounds until {encounter[self.creature].name}'s next {self.power}", parse_dice(self.dice)
        )

    def resolve(self, context: Context, roll: Roll) -> None:
        user, rounds = context.encounter[self.creature], max(0, roll.shown + parse_dice(self.dice).plus)
        if (power := user.kit.find("powers", self.power)) and not power.spent:
            kit = user.kit.swapping("powers", power, replace(power, ready_in=rounds))
            context.change(replace(user, kit=kit))
            context.say(f"{user.name}'s {self.power} is ready again in {counted(rounds, 'round')}.")
