"""The loss of a level or a Hit Die to an energy drain."""

from mapapp.model.dice import Dice
from mapapp.model.encounter import Encounter
from mapapp.model.records import replace
from mapapp.play.creatures import wounds
from mapapp.play.engine.context import Context, Step
from mapapp.play.engine.questions import Question, Roll, rolling, source
from mapapp.play.engine.referee import Referee
from mapapp.rules.creatures import harm


class DrainLevel(Step, tag="drain-level"):
    victim: int

    @property
    def creatures(self) -> tuple[int, ...]:
        return (self.victim,)

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        victim = encounter[self.victim]
        if victim.status == "dead":
            return None
        if not self._levels(referee, encounter):
            return rolling(f"Days until {victim.name} rises as undead", Dice(2, 4))
        return rolling(
            f"Hit points that {victim.name} loses with a level",
            harm.level_worth(referee.ruleset, victim),
            victim.id,
        )

    def resolve(self, context: Context, roll: Roll) -> None:
        victim, levels = context.encounter[self.victim], self._levels(context.referee, context.encounter)
        if victim.status == "dead":
            return
        if not levels:
            wounds.slay(
                context, victim.id, f"is drained of life, and will rise as undead in {roll.shown} days"
            )
            return
        worth = harm.level_worth(context.ruleset, victim)
        shares = len(context.ruleset.of(victim).ranks)
        lost, sheet = max(1, (roll.shown + worth.plus) // max(1, shares)), victim.sheet
        if shares:
            sheet = harm.a_level_lower(context.ruleset, victim)
            now = context.ruleset.profile(sheet).title if shares > 1 else f"level {sheet.level}"
            now += " (halfway to the next)" * (levels > 1)
        else:
            plus = context.ruleset.of(victim).hit_dice[1]
            fewer = f"{levels - 1}{plus:+}" if plus else str(levels - 1)
            sheet = replace(sheet, hd=fewer if levels > 1 else "1/2")
            now = f"{sheet.hd} Hit Dice"
        after = replace(victim, sheet=sheet, hp=victim.hp - lost, max_hp=max(1, victim.max_hp - lost))
        after = replace(after, status=harm.status(context.ruleset, context.encounter.options, after))
        fate = f", and is {after.status}" if after.status != "ok" else ""
        points = f"{lost} hit point{'s' * (lost != 1)}"
        context.say(
            f"{victim.name} is drained to {now} and loses {points} for good{fate}.",
            source(worth, roll),
            *[f"shared among {shares} classes"] * (shares > 1),
        )
        wounds.befall(context, after)

    def _levels(self, referee: Referee, encounter: Encounter) -> int:
        return int(referee.ruleset.of(encounter[self.victim]).hit_dice[0])
