"""The knockdown die that follows a hit, and the save against it."""

from dataclasses import dataclass, replace
from typing import Literal

from mapapp.model.area import Caught
from mapapp.model.dice import parse_dice
from mapapp.model.effect import Effect
from mapapp.model.encounter import Encounter
from mapapp.play import wounds
from mapapp.play.effects import unleash
from mapapp.play.hits import RollDamage
from mapapp.play.hooks import Hooks
from mapapp.play.questions import Question, Roll, rolling, source
from mapapp.play.referee import Referee
from mapapp.play.riding import dismount
from mapapp.play.turn import Step, Turn
from mapapp.rules.saving import Save, saving_throw
from mapapp.rules.subsystems.maneuvers import knockdowns


class Knockdowns(Hooks):
    def damage_done(self, turn: Turn, blow: RollDamage, rolled: int, points: int) -> None:
        """The die is not asked for if it could not reach the number. A rider has its mount's size."""
        ruleset, strike, attacker = turn.ruleset, blow.strike, turn.encounter.find(blow.attacker)
        if not (strike and attacker) or ruleset.mode(strike.mode).unarmed:
            return
        arm = ruleset.arm(replace(attacker, in_hand=strike.arm))
        die = knockdowns.die(ruleset, attacker, arm, strike.kind == "missile", strike.knockdown_steps)
        needs = knockdowns.needed(ruleset, turn.encounter.carrier(attacker), turn.encounter[blow.target])
        if needs is not None and needs <= die.sides + die.plus:
            turn.then(RollFelling(attacker.id, blow.target, str(die), needs))


@dataclass(frozen=True)
class RollFelling(Step):
    attacker: int
    target: int
    die: str
    needs: int
    step: Literal["roll-felling"] = "roll-felling"

    @property
    def creatures(self) -> tuple[int, ...]:
        return self.attacker, self.target

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        target = encounter[self.target]
        if target.status != "ok" or target.altitude or any(s.lying for s in referee.ruleset.states(target)):
            return None
        prompt = f"Knockdown die against {target.name}: {self.die}, needs {self.needs}"
        return rolling(prompt, parse_dice(self.die), self.attacker)

    def resolve(self, turn: Turn, roll: Roll) -> None:
        if not roll.shown:
            return
        total, name = roll.shown + parse_dice(self.die).plus, turn.encounter[self.target].name
        outcome = "may be knocked down" if total >= self.needs else "is not knocked down"
        turn.say(f"{name} {outcome}: rolled {total}, needed {self.needs}.", source(self.die, roll))
        if total >= self.needs:
            turn.then(KeepFeet(self.target, total - self.needs))


@dataclass(frozen=True)
class KeepFeet(Step):
    target: int
    penalty: int
    step: Literal["keep-feet"] = "keep-feet"

    @property
    def creatures(self) -> tuple[int, ...]:
        return (self.target,)

    def ask(self, referee: Referee, encounter: Encounter) -> Question:
        return wounds.save_question(encounter[self.target], self._save(referee, encounter), "a knockdown")

    def resolve(self, turn: Turn, roll: Roll) -> None:
        target = turn.encounter[self.target]
        if wounds.tell_save(turn, target, self._save(turn.referee, turn.encounter), roll):
            return
        if target.mount is not None:
            dismount(turn, target)
            turn.say(f"{target.name} is knocked from the saddle.")
        unleash(turn, turn.ruleset.effect(turn.encounter, knockdowns.EFFECT), [Caught(target.id)])

    def _save(self, referee: Referee, encounter: Encounter) -> Save:
        blow = Effect(save=(referee.ruleset.book.harm.massive_save,), save_bonus=-self.penalty)
        return saving_throw(referee.ruleset, encounter.options, encounter[self.target], blow)
