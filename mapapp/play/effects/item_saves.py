"""An item's saving throw."""

from typing import ClassVar

from mapapp.model.encounter import Encounter
from mapapp.model.errors import InputError
from mapapp.model.names import pick
from mapapp.play.engine.context import Context, Step
from mapapp.play.engine.questions import D20, Question, Roll, source
from mapapp.play.engine.referee import Referee
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.schema.modifiers import signed

ITEM_SAVES = "item_saves"


class ItemSave(Step, tag="save-of-item"):
    material: str
    against: str
    bonus: int = 0
    given: Roll | None = None
    label: ClassVar[str] = "item's saving throw"

    def apply(self, context: Context) -> None:
        self._number(context.ruleset)
        context.then(self)

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        if (number := self._number(referee.ruleset)) <= 0:
            return None
        return Question(f"The {self.material} saves against {self.against}: needs {number - self.bonus}", D20)

    def resolve(self, context: Context, roll: Roll) -> None:
        self.survives(context, roll)

    def survives(self, context: Context, roll: Roll) -> bool:
        """Whether the item survives this roll. The outcome is written in the log."""
        if (number := self._number(context.ruleset)) <= 0:
            context.say(f"The {self.material} takes no harm from {self.against}.")
            return True
        needs = number - self.bonus
        outcome = "saves" if roll.shown >= needs else "fails to save"
        ruled = [f"{signed(self.bonus)} the DM's ruling"] if self.bonus else []
        context.say(
            f"The {self.material} {outcome} against {self.against}: rolled {roll.shown}, needed {needs}.",
            f"the table gives {number}",
            *ruled,
            source("d20", roll),
        )
        return roll.shown >= needs

    def _number(self, ruleset: Ruleset) -> int:
        if (table := ruleset.book.tables.get(ITEM_SAVES)) is None:
            raise InputError(f"{ruleset.book.name} has no saving throws for items")
        material = pick("material", self.material, table.rows)
        return table.whole(material, pick("harm", self.against, table.columns))
