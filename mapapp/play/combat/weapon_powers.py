"""The effects that an enchanted weapon's hit sets off, once its damage is done."""

from mapapp.model.area import Caught
from mapapp.model.encounter import Encounter
from mapapp.play.effects.triggers import bring_on
from mapapp.play.engine.context import Context, Step
from mapapp.play.engine.questions import D100, Question, Roll
from mapapp.play.engine.referee import Referee
from mapapp.rules.creatures import banes
from mapapp.rules.ruling import Ruling


def queue(context: Context, ruling: Ruling, die: int) -> None:
    """Of several banes with one effect, the first that fits gives its chance."""
    if not ruling.arm.banes or ruling.harmless or not ruling.wounds:
        return
    steps: dict[str, Step] = {}
    for bane in banes.in_force(context.ruleset, ruling.arm, ruling.target, ruling.kind == "missile"):
        if bane.effect and die >= bane.die:
            power = WeaponPower(ruling.target.id, ruling.arm.name, bane.effect, bane.chance, bane.die and die)
            steps.setdefault(bane.effect, power)
    context.then(*steps.values())


class WeaponPower(Step, tag="weapon-power"):
    target: int
    weapon: str
    effect: str
    chance: int = 100
    die: int = 0  # the roll to hit, if the power depends on that
    involves = ("target",)

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        if self.chance >= 100 or encounter[self.target].status == "dead":
            return None
        return Question(
            f"The {self.weapon} works on {encounter[self.target].name}: {self.chance} or less", D100
        )

    def resolve(self, context: Context, roll: Roll) -> None:
        target = context.encounter[self.target]
        if target.status == "dead":
            return
        works = self.chance >= 100 or roll.shown <= self.chance
        if self.chance < 100:
            outcome = f"{'works' if works else 'fails'}: rolled {roll.shown} against {self.chance}%"
            context.say(f"The power of the {self.weapon} {outcome}.")
        elif self.die:
            context.say(f"On a natural {self.die}, the {self.weapon} shows its power.")
        if works:
            bring_on(context, context.effect(self.effect), [Caught(target.id)], 1, None)
