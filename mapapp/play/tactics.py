"""Plain tactics: what a creature would do with its turn. Rehearsals and the DM's proposals share them."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar, Literal

from mapapp.model.creature import Creature
from mapapp.model.encounter import Encounter
from mapapp.model.order import Slot
from mapapp.model.space import Point
from mapapp.play.allowances import magic_deed, progress
from mapapp.play.approach import Approach
from mapapp.play.casting import Cast
from mapapp.play.moving import Move
from mapapp.play.questions import Roll
from mapapp.play.referee import Referee
from mapapp.play.riding import Fly
from mapapp.play.roster import Declare, Wield
from mapapp.play.turn import Step, Turn
from mapapp.play.undead import TurnUndead, chances
from mapapp.play.volleys import AttackAll, best_ruling, next_wave
from mapapp.rules import movement
from mapapp.rules.damage_odds import damage_odds
from mapapp.rules.odds import mean

STATED = (
    "One whose morale has broken, or who is turned, runs.",
    "A spell that is declared is cast once, where it catches the most foes and no friend. So is a turning.",
    "One who is in melee fights the nearest foe, and draws a weapon for it if need be.",
    "One with a bow in hand shoots. If it could only shoot into a melee, it closes, if it has the weapon.",
    "The rest close with the nearest foe: by a charge or on its flank, if that does more damage.",
)
_PLACES_TRIED = 4


@dataclass(frozen=True)
class Plan:
    creature: int
    arm: int | None = None
    action: str | None = None
    climb: float = 0.0
    way: tuple[Point, ...] = ()
    target: int | None = None
    cast: Cast | None = None
    turns: bool = False

    @property
    def idle(self) -> bool:
        return self == Plan(self.creature)

    def get_ready(self, turn: Turn) -> None:
        """All but its attack, its spell or its turning."""
        if self.arm is not None:
            Wield(self.creature, self.arm).apply(turn)
        if self.action:
            Declare((self.creature,), self.action).apply(turn)
        if self.climb:
            Fly((self.creature,), self.climb).apply(turn)
        if self.way:
            Move((self.creature,), self.way).apply(turn)

    def tried(self, referee: Referee, encounter: Encounter) -> Encounter:
        turn = Turn(referee, encounter, previewing=True)
        self.get_ready(turn)
        return turn.encounter


@dataclass(frozen=True)
class CarryOut:
    """Everyone moves, and then everyone strikes."""

    plans: tuple[Plan, ...]
    label: ClassVar[str] = "proposed turn"

    def apply(self, turn: Turn) -> None:
        if turn.previewing:
            for plan in self.plans:
                plan.get_ready(turn)
        else:
            turn.then(*(FollowPlan(plan, moved) for moved in (False, True) for plan in self.plans))


@dataclass(frozen=True)
class FollowPlan(Step):
    plan: Plan
    moved: bool
    step: Literal["follow-plan"] = "follow-plan"

    @property
    def creatures(self) -> tuple[int, ...]:
        return (self.plan.creature,)

    def resolve(self, turn: Turn, roll: Roll) -> None:
        plan, creature = self.plan, turn.encounter[self.plan.creature]
        if not self.moved:
            plan.get_ready(turn)
        elif turn.ruleset.unable(creature):
            return
        elif plan.cast:
            plan.cast.apply(turn)
        elif plan.turns:
            TurnUndead(creature.id).apply(turn)
        elif plan.target is not None:
            AttackAll((creature.id,), plan.target).apply(turn)


def proposal(referee: Referee, encounter: Encounter, creatures: tuple[int, ...]) -> CarryOut:
    """Those nearest a foe choose first, and each sees where the earlier ones will stand."""

    def gap(key: int) -> float:
        own = encounter[key]
        return min((math.dist(own.at, foe.at) for foe in _foes(encounter, own)), default=0.0)

    plans = []
    for key in sorted(creatures, key=gap):
        if not (own := plan(referee, encounter, encounter[key])).idle:
            plans.append(own)
            encounter = own.tried(referee, encounter)
    return CarryOut(tuple(plans))


def is_running_away(creature: Creature) -> bool:
    return creature.action == "flee" or "turned" in creature.conditions


def plan(referee: Referee, encounter: Encounter, creature: Creature) -> Plan:
    """For the part of the round that is under way. Between rounds, for a whole turn."""
    ruleset, slot = referee.ruleset, encounter.order.slot if encounter.order else Slot(())
    idle, foes = Plan(creature.id), _foes(encounter, creature)
    ridden = bool(encounter.riders(creature))
    mobile = slot.admits("move") and not ridden and not ruleset.rooted(encounter.carrier(creature))
    if creature.down or not foes or (ridden and not ruleset.arm(creature).natural):
        return idle
    if is_running_away(creature):
        return replace(idle, way=Approach(referee, encounter, creature).away_from(foes)) if mobile else idle
    if ruleset.unable(creature):
        return idle
    if magic := _magic(referee, encounter, creature, foes):
        return magic if slot.admits(magic_deed(referee, creature)) else idle
    if ruleset.carries_spell(creature) and (creature.spell_spent or creature.casting):
        return idle
    ready = _readied(referee, encounter, creature)
    after = encounter if ready.idle else ready.tried(referee, encounter)
    ruling = best_ruling(referee, after, creature.id)
    if ruling and ruling.kind == "missile" and (len(ruling.shares) > 1 or ruling.arm.weapon.melee):
        sidearm = _sidearm(referee, creature)
        if sidearm is not None and not (ruling.arm.weapon.melee and creature.strikes):
            ready, ruling = replace(ready, arm=None if sidearm == creature.in_hand else sidearm), None
    if ruling:
        due = next_wave(referee, after, after[creature.id], ruling.target)
        return replace(ready, target=ruling.target.id) if due else ready
    if not mobile or creature.hold or "grappled" in creature.conditions:
        return ready
    if (
        not ruleset.arm(after[creature.id]).weapon.melee
        and (sidearm := _sidearm(referee, creature)) is not None
    ):
        ready = replace(ready, arm=sidearm)
    return _closing(referee, encounter, ready, foes)


def _foes(encounter: Encounter, creature: Creature) -> list[Creature]:
    return [
        one
        for one in encounter.creatures
        if one.is_foe_of(creature) and one.status == "ok" and not one.hidden
    ]


def _sidearm(referee: Referee, creature: Creature) -> int | None:
    """What it would fight with at close quarters."""
    arms = referee.ruleset.of(creature).arms
    fit = (n for n in (creature.in_hand, *range(len(arms))) if n < len(arms) and arms[n].weapon.melee)
    return next(fit, None)


def _readied(referee: Referee, encounter: Encounter, creature: Creature) -> Plan:
    """With a weapon that it can use, and a declaration that lets it."""
    ruleset, arm = referee.ruleset, referee.ruleset.arm(creature)
    useless = bool(arm.weapon.direct) or dict(creature.ammo).get(arm.kind) == 0
    number = creature.in_hand if ruleset.ending_with(creature, "wield") else None
    if not arm.weapon.melee and (useless or referee.pressing(encounter, creature.id)):
        number = _sidearm(referee, creature)
    return Plan(creature.id, number, None if ruleset.declared(creature).attacks else "attack")


def _magic(referee: Referee, encounter: Encounter, caster: Creature, foes: list[Creature]) -> Plan | None:
    if caster.action == "turn" and not caster.has_turned:
        turns = (char_class := referee.ruleset.char_class(caster)) and char_class.turns is not None
        return Plan(caster.id, turns=True) if turns and chances(referee, encounter, caster) else None
    spell = referee.ruleset.declared_spell(encounter, caster)
    if spell is None or caster.spell_spent or spell.heal or spell.affects == "friends":
        return None
    best, most = None, 0
    for foe in sorted(foes, key=lambda one: math.dist(one.at, caster.at)):
        cast = Cast(caster.id, spell, foe.at, None if spell.shape else foe.id)
        caught = [encounter[one.creature] for one in cast.caught(referee, encounter)]
        safe = all(one.is_foe_of(caster) for one in caught)
        if safe and len(caught) > most and not cast.obstacles(referee, encounter):
            best, most = cast, len(caught)
    return Plan(caster.id, cast=best) if best else None


def _closing(referee: Referee, encounter: Encounter, ready: Plan, foes: list[Creature]) -> Plan:
    armed = encounter if ready.idle else ready.tried(referee, encounter)
    creature, ruleset = armed[ready.creature], referee.ruleset
    approach, best, most = Approach(referee, armed, creature), None, -1.0
    for tried in _ways_to_strike(referee, armed, approach, ready, foes):
        ruling = referee.ruling(tried.tried(referee, encounter), creature.id, tried.target or 0)
        if ruling.possible and ruling.kind == "melee" and (ruling.charge or tried.action != movement.CHARGE):
            worth = mean(damage_odds(ruleset, ruling))
            best, most = (tried, worth) if worth > most + 1e-9 else (best, most)
    if best is None:
        return replace(ready, way=approach.towards(foes))
    melee_now = encounter.order is None or encounter.order.slot.admits("melee")
    return best if melee_now else replace(best, target=None)


def _ways_to_strike(
    referee: Referee, encounter: Encounter, approach: Approach, ready: Plan, foes: list[Creature]
) -> Iterator[Plan]:
    """At the nearest foe that has room: the nearest place in each of its arcs, and a charge."""
    creature, ruleset = encounter[ready.creature], referee.ruleset
    carrier, so_far = encounter.carrier(creature), progress(referee, encounter, creature)
    may_charge = movement.CHARGE in ruleset.offered_actions(encounter) and ruleset.has(carrier, "charges")
    walk = so_far.attack_ft - so_far.used_ft
    run = movement.allowance(ruleset, carrier, movement.CHARGE) if may_charge and not carrier.path else 0.0
    if not ruleset.arm(creature).weapon.melee:
        return
    for foe in sorted(foes, key=lambda one: math.dist(one.at, creature.at))[:_PLACES_TRIED]:
        if places := approach.beside(foe, max(walk, run)):
            aimed = replace(ready, target=foe.id, climb=min(0.0, foe.altitude - carrier.altitude))
            yield from (replace(aimed, way=(place,)) for place, cost in places if cost <= walk)
            if ruleset.book.movement.shortest_charge_ft <= places[0][1] <= run:
                yield replace(aimed, way=(places[0][0],), action=movement.CHARGE)
            return
