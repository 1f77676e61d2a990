"""A roll of any dice, which has no effect on the game."""

from typing import ClassVar

from mapapp.model.dungeon.dice_sums import DiceSum
from mapapp.model.encounter import Encounter
from mapapp.model.records import Record, replace
from mapapp.play.engine.context import Context, Step
from mapapp.play.engine.cues import Diced
from mapapp.play.engine.questions import Question, Roll, source
from mapapp.play.engine.referee import Referee


class RollDice(Record):
    dice: DiceSum
    secret: bool = False
    label: ClassVar[str] = "roll of dice"

    def apply(self, context: Context) -> None:
        context.then(RollPart(self.dice, self.secret))


class RollPart(Step, tag="roll-dice"):
    """Rolls the next dice of a sum."""

    dice: DiceSum
    secret: bool
    rolled: tuple[Roll, ...] = ()

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        left = self.dice.dice[len(self.rolled) :]
        return Question(f"{self.dice}: roll {left[0]}", left[0]) if left else None

    def resolve(self, context: Context, roll: Roll) -> None:
        rolled, dice = (*self.rolled, roll), self.dice.dice
        if len(rolled) < len(dice):
            context.then(replace(self, rolled=rolled))
            return
        total = self.dice.total([one.shown for one in rolled])
        how = " in secret" if self.secret else ""
        context.say(f"The DM rolls {self.dice}{how}: {total}.", *map(source, dice, rolled))
        if not self.secret:
            context.cues.append(Diced(str(self.dice), total))
