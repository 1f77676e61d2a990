"""Many attacks in one gesture: a whole routine, a whole group, and the free attacks on one who flees."""

from dataclasses import dataclass, replace
from typing import ClassVar, Literal

from mapapp.model.creature import Creature
from mapapp.model.encounter import Encounter
from mapapp.model.space import angle_between, bearing
from mapapp.play.allowances import waves, waves_left
from mapapp.play.attacking import Attack
from mapapp.play.questions import YES, Question, Roll, yes_or_no
from mapapp.play.referee import Referee
from mapapp.play.telling import roll_call
from mapapp.play.turn import Step, Turn
from mapapp.rules.attack import Manner
from mapapp.rules.ruling import Ruling


def preferred(rulings: list[Ruling], target: int | None = None) -> Ruling | None:
    """The chosen target if it can be attacked, or else the obvious one. Never a hidden one unasked."""
    open_ = [one for one in rulings if one.possible and (one.target.id == target or not one.target.hidden)]
    return min(
        open_,
        key=lambda one: (one.target.id != target, not one.situation.sees_target, *_demerits(one)),
        default=None,
    )


def _demerits(ruling: Ruling) -> tuple[float, ...]:
    """A foe that it can hurt; a blow before a shot; a safe shot; the nearest; the one that it faces."""
    attacker = ruling.attacker
    off_course = angle_between(attacker.facing, bearing(attacker.at, ruling.target.at))
    return ruling.harmless, ruling.kind != "melee", len(ruling.shares) > 1, ruling.distance_ft, off_course


def next_wave(referee: Referee, encounter: Encounter, creature: Creature) -> list[int]:
    """The arms that it would attack with now. Between rounds nothing is counted."""
    if referee.ruleset.unable(creature) or not referee.ruleset.declared(creature).attacks:
        return []
    if encounter.order is None:
        return next(iter(waves(referee, encounter, replace(creature, last_struck=None))), [])
    left = waves_left(referee, encounter, creature)
    due = left if encounter.order.surprise else left[: encounter.order.slot.wave + 1]
    return next((wave for wave in due if wave), [])


@dataclass(frozen=True)
class AttackAll:
    """Each makes its next attack, or all those that come together, from where it stands."""

    creatures: tuple[int, ...]
    target: int | None = None
    label: ClassVar[str] = "attacks"

    def apply(self, turn: Turn) -> None:
        encounter, idle = turn.encounter, []
        blows: list[Step] = []
        for creature in (encounter[key] for key in self.creatures):
            wave = next_wave(turn.referee, encounter, creature)
            rulings = turn.referee.rulings_in_sight(encounter, creature.id) if wave else {}
            if preferred(list(rulings.values()), self.target):
                blows += [NextBlow(creature.id, arm, self.target) for arm in wave]
                blows.append(TakeInHand(creature.id, creature.in_hand))
            else:
                idle.append(creature)
        if idle:
            turn.say(f"{roll_call(idle)} {'has' if len(idle) == 1 else 'have'} no attack to make.")
        turn.then(*blows)


@dataclass(frozen=True)
class NextBlow(Step):
    """Its target is picked only now, since an earlier blow may have felled the first choice."""

    attacker: int
    arm: int
    target: int | None = None
    step: Literal["next-blow"] = "next-blow"

    @property
    def creatures(self) -> tuple[int, ...]:
        return (self.attacker,)

    def resolve(self, turn: Turn, roll: Roll) -> None:
        turn.change(replace(turn.encounter[self.attacker], in_hand=self.arm))
        rulings = turn.referee.rulings_in_sight(turn.encounter, self.attacker).values()
        if ruling := preferred([one for one in rulings if one.target.status == "ok"], self.target):
            Attack(self.attacker, ruling.target.id).apply(turn)


@dataclass(frozen=True)
class TakeInHand(Step):
    creature: int
    arm: int
    step: Literal["take-in-hand"] = "take-in-hand"

    @property
    def creatures(self) -> tuple[int, ...]:
        return (self.creature,)

    def resolve(self, turn: Turn, roll: Roll) -> None:
        turn.change(replace(turn.encounter[self.creature], in_hand=self.arm))


@dataclass(frozen=True)
class OfferFreeAttack(Step):
    """All of a foe's attacks for a round, at the rear of one who flees."""

    attacker: int
    target: int
    step: Literal["offer-free-attack"] = "offer-free-attack"

    @property
    def creatures(self) -> tuple[int, ...]:
        return self.attacker, self.target

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        if encounter[self.target].status != "ok":
            return None
        prompt = f"{encounter[self.target].name} flees: a free attack for {encounter[self.attacker].name}"
        return yes_or_no(prompt, "Attacks", "Lets it go", True)

    def resolve(self, turn: Turn, roll: Roll) -> None:
        if roll.shown == YES.shown:
            attacker = turn.encounter[self.attacker]
            routine = waves(turn.referee, turn.encounter, replace(attacker, last_struck=None), missile=False)
            turn.say(f"{attacker.name} has a free attack on {turn.encounter[self.target].name}.")
            turn.then(*(FreeBlow(self.attacker, self.target, arm) for wave in routine for arm in wave))


@dataclass(frozen=True)
class FreeBlow(Step):
    attacker: int
    target: int
    arm: int
    step: Literal["free-blow"] = "free-blow"

    @property
    def creatures(self) -> tuple[int, ...]:
        return self.attacker, self.target

    def resolve(self, turn: Turn, roll: Roll) -> None:
        if turn.encounter[self.target].status == "ok":
            Attack(self.attacker, self.target, self.arm, manner=Manner(at_rear=True), free=True).apply(turn)
