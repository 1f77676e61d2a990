"""What the criticals, knockdowns and fumbles of several subsystems share."""

from dataclasses import dataclass
from typing import Literal, Protocol

from mapapp.model.area import Caught
from mapapp.model.creature import Creature
from mapapp.model.encounter import Encounter
from mapapp.play import wounds
from mapapp.play.effects import unleash
from mapapp.play.questions import Question, Roll
from mapapp.play.referee import Referee
from mapapp.play.riding import dismount
from mapapp.play.turn import Step, Turn
from mapapp.rules.ruleset import Ruleset
from mapapp.rules.saving import Save, death_save


class _Parties(Protocol):
    @property
    def attacker(self) -> int: ...

    @property
    def target(self) -> int: ...


class CriticalStep(Step):
    """Nothing is rolled for one whom the damage has killed."""

    critical: _Parties

    @property
    def creatures(self) -> tuple[int, ...]:
        return self.critical.attacker, self.critical.target

    def _too_late(self, encounter: Encounter) -> bool:
        return encounter[self.critical.target].status == "dead"


def drop_weapon(turn: Turn, key: int) -> None:
    creature = turn.encounter[key]
    arm = turn.ruleset.arm(creature)
    if not (arm.natural or "fist" in arm.tags or "disarmed" in creature.conditions):
        turn.warn(f"{creature.name} drops the {arm.name}, and is disarmed until a weapon is taken in hand.")
        wounds.impose(turn, key, ["disarmed"], None)


def knock_down(turn: Turn, key: int) -> None:
    turn.say(f"{turn.encounter[key].name} falls prone.")
    wounds.impose(turn, key, ["prone"], None)


def upright(ruleset: Ruleset, creature: Creature) -> bool:
    """On its feet, or in the saddle of a mount that is on the ground."""
    lying = creature.status != "ok" or any(state.lying for state in ruleset.states(creature))
    return not (lying or creature.altitude)


def on_its_feet(ruleset: Ruleset, creature: Creature) -> bool:
    return creature.mount is None and upright(ruleset, creature)


@dataclass(frozen=True)
class KeepFeet(Step):
    """The save against a knockdown."""

    target: int
    penalty: int = 0
    cause: str = ""  # by which modifiers know the save
    effect: str | None = None  # of a failure; with none, it is prone until it gets up
    step: Literal["keep-feet"] = "keep-feet"

    @property
    def creatures(self) -> tuple[int, ...]:
        return (self.target,)

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        if not upright(referee.ruleset, target := encounter[self.target]):
            return None
        return wounds.save_question(target, self._save(referee, encounter), "a knockdown")

    def resolve(self, turn: Turn, roll: Roll) -> None:
        target = turn.encounter[self.target]
        if not roll.shown or wounds.tell_save(turn, target, self._save(turn.referee, turn.encounter), roll):
            return
        if target.mount is not None:
            dismount(turn, target)
            turn.say(f"{target.name} is knocked from the saddle.")
        if self.effect:
            unleash(turn, turn.ruleset.effect(turn.encounter, self.effect), [Caught(target.id)])
        else:
            knock_down(turn, target.id)

    def _save(self, referee: Referee, encounter: Encounter) -> Save:
        return death_save(
            referee.ruleset, encounter.options, encounter[self.target], self.cause, -self.penalty
        )
