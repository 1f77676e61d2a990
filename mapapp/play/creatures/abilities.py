"""Ability checks."""

from typing import ClassVar, Literal

from mapapp.model.creatures.creature import Creature
from mapapp.model.creatures.sheet import parse_strength
from mapapp.model.encounter import Encounter
from mapapp.model.records import Record
from mapapp.play.engine.context import Context, Step
from mapapp.play.engine.questions import D20, Question, Roll
from mapapp.play.engine.referee import Referee
from mapapp.rules.ruleset.ruleset import Ruleset

Ability = Literal["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"]


class AbilityCheck(Step, tag="ability-check"):
    creature: int
    ability: Ability
    bonus: int = 0
    given: Roll | None = None
    involves = ("creature",)

    def ask(self, referee: Referee, encounter: Encounter) -> Question:
        name, score = encounter[self.creature].name, self._score(referee, encounter)
        prompt = f"{name} checks {self.ability.capitalize()}: {score} or less"
        return Question(prompt, D20, who=self.creature)

    def resolve(self, context: Context, roll: Roll) -> None:
        score, name = self._score(context.referee, context.encounter), context.encounter[self.creature].name
        outcome = "makes" if roll.shown <= score else "fails"
        context.say(f"{name} {outcome} a {self.ability.capitalize()} check: {roll.shown} against {score}.")

    def _score(self, referee: Referee, encounter: Encounter) -> int:
        return check_score(referee.ruleset, encounter[self.creature], self.ability) + self.bonus


def check_score(ruleset: Ruleset, creature: Creature, ability: Ability) -> int:
    written = getattr(ruleset.sheet(creature), ability)
    score = int(parse_strength(written) if isinstance(written, str) else written)
    for subsystem in ruleset.subsystems:
        score = subsystem.check_score(ruleset, creature, score)
    return score


class Check(Record):
    creatures: tuple[int, ...]
    ability: Ability
    bonus: int = 0
    roll: Roll | None = None
    label: ClassVar[str] = "ability check"

    def apply(self, context: Context) -> None:
        context.then(*(AbilityCheck(key, self.ability, self.bonus, self.roll) for key in self.creatures))
