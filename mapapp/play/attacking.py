"""An attack, step by step: whom a shot finds, the roll to hit, and what a hit does."""

from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import ClassVar, Literal

from mapapp.model.area import Caught
from mapapp.model.dice import Dice
from mapapp.model.effect import Effect
from mapapp.model.encounter import Encounter
from mapapp.model.errors import InputError
from mapapp.model.names import listed
from mapapp.play import brawling, wounds
from mapapp.play.allowances import attack_faults
from mapapp.play.effects import unleash
from mapapp.play.facing import face_towards
from mapapp.play.grenades import Throw
from mapapp.play.questions import YES, Question, Roll, source, span, yes_or_no
from mapapp.play.referee import Referee
from mapapp.play.telling import explained, tell_roll, to_hit
from mapapp.play.turn import Step, Turn
from mapapp.rules.attack import UNARMED, Manner
from mapapp.rules.modifiers import Overrides
from mapapp.rules.ruling import Damage, Ruling


@dataclass(frozen=True)
class Attack:
    attacker: int
    target: int
    arm: int | None = None  # by default, the one in hand
    overrides: Overrides = field(default_factory=Overrides)
    forced: bool = False  # the DM allows it though the rules do not
    roll: Roll | None = None
    damage: Roll | None = None
    struck: int | None = None  # whom a shot into a melee finds, if the table has settled that
    manner: Manner = field(default_factory=Manner)
    free: bool = False  # it is outside the order of the round, and uses up nothing
    spell: Effect | None = None  # what a touch delivers
    label: ClassVar[str] = "attack"

    def ruling(self, referee: Referee, encounter: Encounter, in_flight: bool = False) -> Ruling:
        if self.target in (self.attacker, *self.manner.helpers):
            raise InputError(f"{encounter[self.target].name} cannot be both the attacker and the target")
        if self.arm is not None and self.arm != encounter[self.attacker].in_hand:
            encounter = encounter.having(replace(encounter[self.attacker], in_hand=self.arm))
        return referee.ruling(encounter, self.attacker, self.target, self.overrides, in_flight, self.manner)

    def apply(self, turn: Turn) -> None:
        ruling = self.ruling(turn.referee, turn.encounter)
        attacker, target = ruling.attacker, ruling.target
        if ruling.reason and not self.forced:
            turn.warn(f"{attacker.name} cannot attack {target.name}: {ruling.reason}.")
            return
        if self.struck is not None and all(self.struck != member.id for member, _ in ruling.shares):
            raise InputError(
                f"{turn.encounter[self.struck].name} is not in the melee that this attack is aimed at"
            )
        if ruling.reason:
            turn.warn(f"The DM allows {attacker.name}'s attack ({ruling.reason}).")
        for helper in self.manner.helpers:
            alone = Attack(helper, self.target, manner=Manner(ruling.mode))
            if reason := alone.ruling(turn.referee, turn.encounter).reason:
                turn.warn(f"The DM allows {turn.encounter[helper].name} to help ({reason}).")
        self._spend(turn, ruling)
        face_towards(turn, attacker, target.at)
        attack = replace(self, arm=attacker.in_hand)
        if ruling.arm.weapon.direct:
            turn.then(Throw(attacker.id, ruling.arm.name, target.at, target.id, self.overrides, self.roll))
        elif len(ruling.shares) > 1:
            turn.then(FindTarget(attack, tuple((member.id, faces) for member, faces in ruling.shares)))
        elif ruling.mode in UNARMED and not (ruling.automatic or self.manner.at_rear):
            turn.then(OfferFirstBlow(attack), RollToHit(attack, must_stand=not self.forced))
        else:
            turn.then(RollToHit(attack))

    def _spend(self, turn: Turn, ruling: Ruling) -> None:
        attacker, kind = ruling.attacker, ruling.arm.kind
        if not self.free:
            if faults := attack_faults(turn.referee, turn.encounter, ruling):
                turn.warn(f"{attacker.name} attacks {listed(faults)}; the DM allows it.")
            for member in (attacker, *(turn.encounter[helper] for helper in self.manner.helpers)):
                turn.change(replace(member, strikes=(*member.strikes, member.in_hand)))
        ammo = dict(attacker.ammo)
        if ruling.kind == "missile" and ammo.get(kind):
            ammo[kind] -= 1
            turn.change(replace(turn.encounter[attacker.id], ammo=tuple(ammo.items())))


@dataclass(frozen=True)
class _AttackStep(Step):
    attack: Attack

    @property
    def creatures(self) -> tuple[int, ...]:
        return self.attack.attacker, self.attack.target, *self.attack.manner.helpers


@dataclass(frozen=True)
class OfferFirstBlow(_AttackStep):
    """An armed defender strikes before an unarmed attack."""

    step: Literal["offer-first-blow"] = "offer-first-blow"

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        defender, ruling = encounter[self.attack.target], self._blow().ruling(referee, encounter)
        armed = ruling.arm.weapon.melee and "fist" not in ruling.arm.tags and not ruling.arm.natural
        if (
            not (armed and ruling.possible and referee.ruleset.is_aware(defender))
            or "grappled" in defender.conditions
        ):
            return None
        prompt = f"{defender.name} is armed, and may strike first at +4"
        return yes_or_no(prompt, "Strikes", "Does not", True)

    def resolve(self, turn: Turn, roll: Roll) -> None:
        if roll.shown == YES.shown:
            self._blow().apply(turn)

    def _blow(self) -> Attack:
        return Attack(self.attack.target, self.attack.attacker, manner=Manner("first-blow"), free=True)


@dataclass(frozen=True)
class FindTarget(_AttackStep):
    shares: tuple[tuple[int, int], ...]  # each figure, and how many faces of the die are its own
    step: Literal["find-target"] = "find-target"

    @property
    def creatures(self) -> tuple[int, ...]:
        return self.attack.attacker, self.attack.target, *(member for member, _ in self.shares)

    @property
    def given(self) -> Roll | None:
        return next((Roll(faces[0]) for member, faces in self._faces() if member == self.attack.struck), None)

    def ask(self, referee: Referee, encounter: Encounter) -> Question:
        faces = self._faces()
        return Question(
            f"Whom does {encounter[self.attack.attacker].name}'s shot find?",
            Dice(1, faces[-1][1][-1]),
            choices=tuple((encounter[member].name, own) for member, own in faces),
            who=self.attack.attacker,
        )

    def resolve(self, turn: Turn, roll: Roll) -> None:
        question = self.ask(turn.referee, turn.encounter)
        found = next(member for member, faces in self._faces() if roll.shown in faces)
        shooter, aimed, victim = (
            turn.encounter[i].name for i in (self.attack.attacker, self.attack.target, found)
        )
        outcome = (
            f"it flies at {aimed}" if found == self.attack.target else f"it strays from {aimed} to {victim}"
        )
        odds = ", ".join(f"{name} {span(faces)}" for name, faces in question.choices)
        turn.say(f"{shooter} shoots into a melee: {outcome}.", f"{question.die_name}: {roll.shown} ({odds})")
        turn.then(RollToHit(replace(self.attack, target=found), in_flight=True))

    def _faces(self) -> list[tuple[int, range]]:
        ends = accumulate(faces for _, faces in self.shares)
        return [
            (member, range(end - faces + 1, end + 1))
            for (member, faces), end in zip(self.shares, ends, strict=True)
        ]


@dataclass(frozen=True)
class RollToHit(_AttackStep):
    in_flight: bool = False
    must_stand: bool = False  # it is not made if the defender's first blow has felled the attacker
    step: Literal["roll-to-hit"] = "roll-to-hit"

    @property
    def given(self) -> Roll | None:
        return self.attack.roll

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        ruling = self.attack.ruling(referee, encounter, self.in_flight)
        return None if ruling.automatic or (self.must_stand and ruling.attacker.down) else to_hit(ruling)

    def resolve(self, turn: Turn, roll: Roll) -> None:
        attack, ruling = self.attack, self.attack.ruling(turn.referee, turn.encounter, self.in_flight)
        if self.must_stand and ruling.attacker.down:
            return
        spent = (ruling.reason or "").startswith("no ammunition")
        if ruling.reason and not (attack.forced or self.in_flight or spent):
            # The map has changed while the question waited.
            turn.warn(f"The DM allows {ruling.attacker.name}'s attack ({ruling.reason}).")
        if ruling.mode == "slay":
            wounds.slay(turn, attack.target, f"is slain, helpless, by {ruling.attacker.name}")
        elif tell_roll(turn, ruling, roll):
            self._hit(turn, ruling, roll)

    def _hit(self, turn: Turn, ruling: Ruling, roll: Roll) -> None:
        """What is queued last happens first."""
        attack, attacker, target, ruleset = self.attack, ruling.attacker, ruling.target, turn.ruleset
        if ruling.kind == "melee" and (attack.spell or ruling.mode in UNARMED or ruling.arm.natural):
            for name in target.sheet.on_touch:
                unleash(turn, ruleset.effect(turn.encounter, name), [Caught(attacker.id)])
        level = max(1, ruleset.of(attacker).level)
        if attack.spell:
            level = ruleset.casting_level(attacker, attack.spell.name)
            unleash(turn, attack.spell, [Caught(target.id)], level, attacker.id, attack.damage)
        elif ruling.mode == "overbear":
            brawling.overbear(turn, ruling)
        elif ruling.mode == "wrestle":
            brawling.wrestle(turn, ruling, roll.shown)
        elif ruling.mode in ("punch", "pull"):
            if damage := brawling.punch(turn, ruling, roll.shown):
                turn.then(self._damage(ruling, damage, ruleset.book.attack.punch_temporary))
        elif ruling.harmless:
            turn.say(f"The {ruling.arm.name} does {target.name} no harm.")
        else:
            if ruling.arm.effects:
                turn.then(AfterHit(target.id, ruling.arm.effects, level))
            turn.then(self._damage(ruling, ruling.damage, 0.5 if ruling.mode == "subdue" else 0.0))
        # A hold is broken by a weapon, or by anyone who comes to the victim's aid.
        if target.hold and (ruling.wounds or target.hold.victim != attacker.id):
            wounds.release(turn, target.id)

    def _damage(self, ruling: Ruling, damage: Damage, temporary: float) -> "RollDamage":
        return RollDamage(
            ruling.target.id,
            damage,
            damage.dice.plus + ruling.sheet_bonus("damage"),
            tuple(explained(m) for m in ruling.modifiers if m.applies_to in ("damage", "multiplier")),
            self.attack.damage,
            ruling.attacker.id,
            ruling.arm.weapon.types,
            temporary,
        )


@dataclass(frozen=True)
class RollDamage(Step):
    target: int
    damage: Damage
    called_bonus: int  # what the player adds to the dice before calling a total
    reasons: tuple[str, ...] = ()
    given: Roll | None = None
    attacker: int | None = None
    types: tuple[str, ...] = ()
    temporary: float = 0.0
    step: Literal["roll-damage"] = "roll-damage"

    @property
    def creatures(self) -> tuple[int, ...]:
        return (self.target,)

    def ask(self, referee: Referee, encounter: Encounter) -> Question | None:
        if not self.damage.dice.count:
            return None
        attacker = encounter.find(self.attacker)
        opening = f"{attacker.name} has hit" if attacker else "A hit on"
        prompt = f"{opening} {encounter[self.target].name}: damage {self.damage}"
        return Question(prompt, self.damage.dice, self.damage.times, self.called_bonus, who=self.attacker)

    def resolve(self, turn: Turn, roll: Roll) -> None:
        details = (source(self.damage, roll), *self.reasons) if self.damage.dice.count else self.reasons
        points = self.damage.total(roll.shown)
        wounds.wound(turn, self.target, points, *details, types=self.types, temporary=self.temporary)


@dataclass(frozen=True)
class AfterHit(Step):
    """A monster's poison or drain, once its damage is done."""

    target: int
    effects: tuple[str, ...]
    level: int
    step: Literal["after-hit"] = "after-hit"

    @property
    def creatures(self) -> tuple[int, ...]:
        return (self.target,)

    def resolve(self, turn: Turn, roll: Roll) -> None:
        for name in reversed(self.effects):
            unleash(turn, turn.ruleset.effect(turn.encounter, name), [Caught(self.target)], self.level)
