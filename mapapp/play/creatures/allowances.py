"""What a creature may still do in this round. Going beyond it earns a warning, never a refusal."""

import math
from collections.abc import Container

from mapapp.model.creatures.creature import PARTY, Creature, replace_in_fight
from mapapp.model.encounter import Encounter
from mapapp.model.order import Deed, Slot
from mapapp.model.records import Record, replace
from mapapp.model.situation import Route
from mapapp.model.space import HAIR, feet
from mapapp.play.engine.referee import Referee
from mapapp.rules.creatures import movement, routines
from mapapp.rules.round import initiative
from mapapp.rules.round.first_strike import precedence
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.ruling import Ruling
from mapapp.rules.sequences.actors import Precedence

WRONG_PHASE = "in the wrong phase"
_MOST_HALF_MOVES = 100


class Progress(Record):
    """A creature's movement so far this round."""

    route: Route
    used_ft: float  # with difficult ground counted
    allowed_ft: float
    attack_ft: float  # how far it can go and still attack

    @property
    def may_attack(self) -> bool:
        """Judged in the whole feet that the DM is shown."""
        return round(self.used_ft) <= self.attack_ft + HAIR


def progress(referee: Referee, encounter: Encounter, creature: Creature) -> Progress:
    ruleset, carrier, survey = referee.ruleset, encounter.carrier(creature), referee.survey(encounter)
    action = movement.piece_action(encounter, carrier)
    route = survey.route(survey.figures[carrier.id], (*carrier.this_round.path, carrier.at))
    allowed = movement.allowance(ruleset, carrier, action)
    attack_ft = movement.attack_allowance(ruleset, creature, carrier, action)
    if (half := _half_move(referee, encounter, creature)) and ruleset.declared(creature).attacks:
        attack_ft = half * _half_moves_to_spare(referee, encounter, creature)
    return Progress(route, movement.cost(ruleset, route), max(allowed, attack_ft), attack_ft)


def _half_move(referee: Referee, encounter: Encounter, creature: Creature) -> float:
    """In feet, where half moves cost attacks; or 0. An action with a pace of its own keeps to that."""
    ruleset, carrier = referee.ruleset, encounter.carrier(creature)
    if not ruleset.book.movement.half_moves:
        return 0.0
    whole = movement.allowance(ruleset, carrier, None)
    paced = movement.allowance(ruleset, carrier, movement.piece_action(encounter, carrier)) != whole
    return 0.0 if paced else whole * ruleset.book.movement.attack_share


def half_moves(referee: Referee, encounter: Encounter, creature: Creature, moved_ft: float) -> int:
    """Begun in going so far, where they cost attacks."""
    half = _half_move(referee, encounter, creature) if moved_ft else 0.0
    return min(_MOST_HALF_MOVES, math.ceil(round(moved_ft) / half - HAIR)) if half else 0


def _half_moves_to_spare(referee: Referee, encounter: Encounter, creature: Creature) -> int:
    """That leave it an attack, or those that it has made. A shooter goes no farther than a whole move."""
    missile, wanted = not referee.ruleset.arm(creature).weapon.melee, max(1, len(creature.this_round.strikes))

    def attacks(halves: int) -> int:
        return sum(
            map(len, routines.routine(referee.ruleset, creature, encounter.round, missile, halves=halves))
        )

    if missile:
        return sum(attacks(halves) >= wanted for halves in (1, 2))
    return max(1, attacks(0) - wanted + 1)


def chargers(referee: Referee, encounter: Encounter) -> set[int]:
    """Those whose run has been a charge."""
    return {
        one.id
        for one in map(encounter.__getitem__, movement.charging(encounter))
        if not movement.charge_fault(
            referee.ruleset, encounter.carrier(one), progress(referee, encounter, one).route
        )
    }


def would_shoot(referee: Referee, encounter: Encounter, creature: Creature) -> bool:
    """A weapon that can be thrown is thrown unless a foe is at hand."""
    weapon = referee.ruleset.arm(creature).weapon
    return weapon.use is not None and not (weapon.melee and referee.is_engaged(encounter, creature))


def waves(
    referee: Referee,
    encounter: Encounter,
    creature: Creature,
    missile: bool | None = None,
    target: Creature | None = None,
) -> list[list[int]]:
    """Its attacks in this round. With no target, against the foe in reach who allows the most."""
    ruleset, blows = referee.ruleset, 0
    missile = would_shoot(referee, encounter, creature) if missile is None else missile
    if not missile and ruleset.has(creature, "sweeps"):
        foes = [target] if target else referee.in_reach(encounter, creature)
        blows = max((routines.sweep(ruleset, creature, foe) for foe in foes), default=0)
    moved = progress(referee, encounter, creature).used_ft if creature.this_round.path else 0.0
    halves = half_moves(referee, encounter, creature, moved)
    return routines.routine(ruleset, creature, encounter.round, missile, moved, blows, halves)


def waves_left(
    referee: Referee,
    encounter: Encounter,
    creature: Creature,
    missile: bool | None = None,
    target: Creature | None = None,
) -> list[list[int]]:
    return routines.unspent(referee.ruleset, creature, waves(referee, encounter, creature, missile, target))


def acting(
    referee: Referee, encounter: Encounter, slot: Slot, known: Container[int] | None = None
) -> list[Creature]:
    """Those of a slot who still have something to do in it.

    With `known` it is as the party would judge: other foes call for nothing, and no foe has declared.
    """

    def busy(one: Creature) -> bool:
        if known is not None and slot.rank and one.side != PARTY and one.this_fight.action:
            one = replace_in_fight(one, action=None, spell=None)
        if not initiative.can_act(referee.ruleset, one):
            return slot.admits("melee") and not slot.further and can_struggle(referee.ruleset, encounter, one)
        return (
            _may_move(referee, encounter, one, slot)
            or has_magic(referee, one, slot)
            or _has_attack(referee, encounter, one, slot, known)
        )

    def seems_called(one: Creature) -> bool:
        return known is not None and one.id in slot.seeming and referee.ruleset.hides_magic(one)

    return [
        one for one in encounter.creatures if (one.id in slot.creatures or seems_called(one)) and busy(one)
    ]


def _may_move(referee: Referee, encounter: Encounter, creature: Creature, slot: Slot) -> bool:
    """Where the engaged stand fast, a secret foe holds nobody, which would give it away."""
    if not slot.admits("move") or slot.further:
        return False
    ruleset = referee.ruleset
    staying = slot.unengaged and ruleset.declared(creature).attacks
    return not (staying and referee.is_engaged(encounter, creature, lambda foe: not ruleset.is_secret(foe)))


def can_struggle(ruleset: Ruleset, encounter: Encounter, creature: Creature) -> bool:
    """It is pinned in a grapple, and nothing else keeps it from trying to break loose."""
    if "pinned" not in creature.conditions or not ruleset.mode_that("grapple"):
        return False
    freed = replace(creature, conditions=tuple(name for name in creature.conditions if name != "pinned"))
    held = any(
        one.this_fight.hold and one.this_fight.hold.victim == creature.id for one in encounter.creatures
    )
    return held and initiative.can_act(ruleset, freed)


def magic_deed(referee: Referee, creature: Creature) -> Deed:
    """A wand that is ready goes with the missiles."""
    return "missile" if referee.ruleset.declared(creature).phase == "missile" else "spell"


def has_magic(referee: Referee, creature: Creature, slot: Slot) -> bool:
    action = referee.ruleset.declared(creature)
    spent = (
        creature.this_fight.has_turned
        if creature.this_fight.action == "turn"
        else creature.this_round.spell_spent
    )
    declared = action.casts or action.aims or action.phase == "spell"
    return declared and not spent and slot.admits(magic_deed(referee, creature))


def _has_attack(
    referee: Referee, encounter: Encounter, creature: Creature, slot: Slot, known: Container[int] | None
) -> bool:
    if not referee.ruleset.declared(creature).attacks or referee.ruleset.unable(creature):
        return False
    if creature.this_round.spent_on and referee.ruleset.book.round.one_action:
        return False
    if not slot.rank or slot.further:
        return slot.admits("attack") and any(waves_left(referee, encounter, creature))
    weapon = referee.ruleset.arm(creature).weapon
    close = weapon.melee and referee.is_engaged(
        encounter, creature, lambda foe: known is None or foe.id in known
    )
    braced = weapon.melee and not referee.ruleset.declared(creature).pace  # a set spear is not thrown
    if not slot.admits("melee" if close else "missile") or not (close or (weapon.use and not braced)):
        return False
    if not (close or _may_be_in_range(referee, encounter, creature, known)):
        return False
    # The party cannot tell a foe's run from its charge.
    if (known is None or creature.side == PARTY) and moved_too_far(referee, encounter, creature, not close):
        return False
    return any(waves_left(referee, encounter, creature, not close)[: slot.wave + 1])


def _may_be_in_range(
    referee: Referee, encounter: Encounter, shooter: Creature, known: Container[int] | None
) -> bool:
    """By distance alone, since sight is slow to work out. A flask may be thrown at bare ground."""
    ruleset = referee.ruleset
    arm = ruleset.arm(shooter)
    farthest = max((limit for _, limit in ruleset.ranges_ft(arm)), default=math.inf)
    foes = (one for one in encounter.creatures if one.is_foe_of(shooter) and not (one.down or one.hidden))
    return arm.weapon.direct is not None or any(
        math.dist(foe.at, shooter.at) <= farthest + HAIR for foe in foes if known is None or foe.id in known
    )


def out_of_turn(encounter: Encounter, creature: Creature, deed: Deed) -> str | None:
    if encounter.order is None:
        return "out of turn, between rounds" if encounter.round else None
    slot, piece = encounter.order.slot, encounter.carrier(creature)
    together = (
        {piece.id, *(rider.id for rider in encounter.riders(piece))} if deed == "move" else {creature.id}
    )
    if slot.rank and not slot.admits(deed):
        return WRONG_PHASE
    return None if slot.admits(deed) and not together.isdisjoint(slot.creatures) else "out of turn"


def second_action(ruleset: Ruleset, encounter: Encounter, creature: Creature, deed: str) -> str | None:
    """What else its round has gone on, where it has one action. `deed` is "attack", "magic" or "turning"."""
    if encounter.order is None or not ruleset.book.round.one_action:
        return None
    if creature.this_round.spent_on not in ("", deed):
        return "after using magic" if creature.this_round.spent_on == "magic" else "after turning undead"
    return "after attacking" if creature.this_round.strikes and deed != "attack" else None


def moved_too_far(referee: Referee, encounter: Encounter, creature: Creature, missile: bool) -> str | None:
    """To attack in this round, as the end of "It attacks ..."."""
    if not encounter.carrier(creature).this_round.path:
        return None
    so_far = progress(referee, encounter, creature)
    if missile and referee.ruleset.book.movement.shooting == "instead" and so_far.used_ft > HAIR:
        return "with a missile after moving"
    return None if so_far.may_attack else f"after moving more than {feet(so_far.attack_ft)}"


def _meets_it(referee: Referee, encounter: Encounter, ruling: Ruling) -> bool:
    """Where a foe closes and strikes in one turn, a first strike has to come within that turn."""
    order, attacker, foe = encounter.order, ruling.attacker, ruling.target
    closing = (
        order and order.slot.admits("move") and order.slot.admits("melee") and foe.id in order.slot.creatures
    )
    if not (closing and ruling.kind == "melee" and initiative.strategy(referee.ruleset, encounter).precedes):
        return False
    place, _ = precedence(referee.ruleset, attacker, [foe], chargers(referee, encounter))
    return place != Precedence.BY_INITIATIVE


def attack_faults(referee: Referee, encounter: Encounter, ruling: Ruling) -> list[str]:
    """Each as the end of "It attacks ..."."""
    ruleset, attacker = referee.ruleset, ruling.attacker
    faults = [
        None if _meets_it(referee, encounter, ruling) else out_of_turn(encounter, attacker, ruling.kind)
    ]
    if encounter.order and "surprised" in attacker.conditions and not faults[0]:
        faults.append("while surprised")
    if not ruleset.declared(attacker).attacks:
        faults.append(f"having declared “{attacker.this_fight.action}”")
    else:
        faults.append(second_action(ruleset, encounter, attacker, "attack"))
    if encounter.order is not None:
        faults.append(moved_too_far(referee, encounter, attacker, ruling.kind == "missile"))
        arms = ruleset.of(attacker).arms
        limb = routines.limb(arms, next(n for n, arm in enumerate(arms) if arm is ruleset.arm(attacker)))
        left = waves_left(referee, encounter, attacker, ruling.kind == "missile", ruling.target)
        wave = next(
            (n for n, rest in enumerate(left) if any(routines.limb(arms, arm) == limb for arm in rest)), None
        )
        if wave is None:
            faults.append("with no attack left in this round" if left else "before being ready again")
        elif wave > encounter.order.slot.wave and not encounter.order.surprise and not faults[0]:
            faults.append(
                "again too soon" if encounter.order.slot.rank else "again before everyone has acted once"
            )
    return [fault for fault in faults if fault]
