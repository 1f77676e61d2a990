"""The loss of a level or a Hit Die to an energy drain."""

from mapapp.model.dice import Dice
from mapapp.model.encounter import Encounter
from mapapp.model.names import counted
from mapapp.model.records import replace
from mapapp.play.creatures import wounds
from mapapp.play.engine.context import Context, Step
from mapapp.play.engine.questions import Question, Roll, rolling, source
from mapapp.play.engine.referee import Referee
from mapapp.rules.creatures import harm


class DrainLevel(Step, tag="drain-level"):
    victim: int
    involves = ("victim",)

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        victim = encounter[self.victim]
        if victim.status == "dead":
            return None
        if not self._levels(referee, encounter):
            return rolling(f"Days until {victim.name} rises as undead", Dice(2, 4))
        worth = harm.level_worth(referee.ruleset, victim)
        return rolling(f"Hit points that {victim.name} loses with a level", worth, victim.id)

    def resolve(self, context: Context, roll: Roll) -> None:
        victim, levels = context.encounter[self.victim], self._levels(context.referee, context.encounter)
        if victim.status == "dead":
            return
        if not levels:
            how = f"is drained of life, and will rise as undead in {roll.shown} days"
            wounds.slay(context, victim.id, how)
            return
        worth = harm.level_worth(context.ruleset, victim)
        shares = len(context.ruleset.of(victim).ranks)
        lost, sheet = max(1, (roll.shown + worth.plus) // max(1, shares)), victim.sheet
        if shares:
            sheet = harm.a_level_lower(context.ruleset, victim)
            now = context.ruleset.profile(sheet).title if shares > 1 else f"level {sheet.level}"
            now = f"{now} (halfway to the next)" if levels > 1 else now
        else:
            plus = context.ruleset.of(victim).hit_dice[1]
            fewer = f"{levels - 1}{plus:+}" if plus else str(levels - 1)
            sheet = replace(sheet, hd=fewer if levels > 1 else "1/2")
            now = f"{sheet.hd} Hit Dice"
        after = replace(victim, sheet=sheet, hp=victim.hp - lost, max_hp=max(1, victim.max_hp - lost))
        after = replace(after, status=harm.status(context.ruleset, context.encounter.options, after))
        fate = f", and is {after.status}" if after.status != "ok" else ""
        shared = [f"shared among {shares} classes"] if shares > 1 else []
        outcome = f"drained to {now} and loses {counted(lost, 'hit point')} for good{fate}"
        context.say(f"{victim.name} is {outcome}.", source(worth, roll), *shared)
        wounds.befall(context, after)

    def _levels(self, referee: Referee, encounter: Encounter) -> int:
        return int(referee.ruleset.of(encounter[self.victim]).hit_dice[0])
