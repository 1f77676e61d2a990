"""What follows a miss: a flask's scatter, and the fumble on a natural 1."""

from mapapp.model.encounter import Encounter
from mapapp.play.combat.grenades import Flight, Scatter
from mapapp.play.combat.hits import HitHooks
from mapapp.play.effects.charts import RollChart
from mapapp.play.engine.context import Context, Step
from mapapp.play.engine.questions import D20, Question, Roll
from mapapp.play.engine.referee import Referee
from mapapp.rules.ruling import Ruling
from mapapp.rules.schema.modifiers import signed


def miss(context: Context, ruling: Ruling, die: int) -> None:
    rules, attacker = ruling.rules, ruling.attacker
    if ruling.arm.weapon.direct:
        context.then(Scatter(Flight.of(ruling), ruling.range_band or "long"))
    for hook in context.hooks_of(HitHooks):
        hook.missed(context, ruling, die)
    if die == 1 and rules.fumble != "none" and attacker.sheet.unit == 1 and ruling.way.hit != "spell":
        thrown = ruling.arm.weapon.direct is not None
        if rules.fumble == "checked":
            context.then(CheckFumble(attacker.id, thrown))
        else:
            context.then(RollChart("fumble", (attacker.id,), thrown=thrown))


class CheckFumble(Step, tag="check-fumble"):
    """A natural 1 is a fumble only if a second die beats the attacker's level and Dexterity."""

    attacker: int
    thrown: bool = False  # the attack was with a flask or a boulder
    involves = ("attacker",)

    def ask(self, referee: Referee, encounter: Encounter) -> Question:
        name, skill = encounter[self.attacker].name, sum(self._skill(referee, encounter))
        return Question(f"{name} fumbles on more than {skill}", D20, who=self.attacker)

    def resolve(self, context: Context, roll: Roll) -> None:
        level, deftness = self._skill(context.referee, context.encounter)
        fumbles, name = roll.shown > level + deftness, context.encounter[self.attacker].name
        outcome = "fumbles" if fumbles else "does not fumble"
        context.say(
            f"{name} {outcome}: rolled {roll.shown} against {level + deftness}.",
            f"level {level}, {signed(deftness)} Dexterity",
        )
        if fumbles:
            context.then(RollChart("fumble", (self.attacker,), thrown=self.thrown))

    def _skill(self, referee: Referee, encounter: Encounter) -> tuple[int, int]:
        profile = referee.ruleset.of(encounter[self.attacker])
        return int(profile.hit_dice[0]), profile.facts["dex_bonus"]
