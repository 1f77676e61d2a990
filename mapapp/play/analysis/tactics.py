"""Plain tactics: what a creature would do with its turn. Rehearsals and the DM's proposals share them."""

import math
from collections.abc import Iterator
from functools import partial

from mapapp.model.creatures.creature import Creature
from mapapp.model.encounter import Encounter
from mapapp.model.order import Slot
from mapapp.model.records import replace
from mapapp.model.space import HAIR, bearing
from mapapp.play.analysis.approach import Approach, Way
from mapapp.play.analysis.hazards import Hazards
from mapapp.play.analysis.kit import turns
from mapapp.play.analysis.kit.uses import has_kit
from mapapp.play.analysis.lawful_moves import lawful
from mapapp.play.analysis.plans import Plan
from mapapp.play.analysis.standing import foes_of, is_out, is_pinned_down
from mapapp.play.combat.group_attacks import best_ruling, next_wave
from mapapp.play.creatures.dropped import can_take_back, is_gone
from mapapp.play.engine.referee import Referee
from mapapp.play.roster.declaring import Declare
from mapapp.rules.chances import mean
from mapapp.rules.combat.turning_undead import is_bound
from mapapp.rules.creatures import movement
from mapapp.rules.creatures.readiness import PARRY, hindrance
from mapapp.rules.ruling import Ruling
from mapapp.rules.sheet import thrown

STATED = (
    "One whose morale has broken runs. The turned run out of the priest's sight, or fall back if bound.",
    "Before each round, each declares the memorised spell, item, power or turning that should cost its foes "
    "most, if that beats its blows. To put a foe out of the fight counts as all its hit points.",
    "Magic is aimed when its turn comes, and never where it could harm a friend. With no such aim it is "
    "given up. A caster with no list of spells casts only what you have declared.",
    "One who is down, or has a third of its hit points or less, is healed. A healer who is not in melee "
    "walks up to it. A potion is for oneself.",
    "With nothing better to do, one who is not in melee keeps up one helpful spell or ward.",
    "A wizard with attacking magic left keeps out of melee while others fight.",
    "One who cannot harm its foes parries, if that helps. So does one who is good at it and badly hurt, "
    "while a friend fights on.",
    "The frightened keep away, and the confused use no magic. The charmed and the petrified are out of the "
    "fight.",
    "Everyone goes round a harmful zone if there is a way, never stops in one, and leaves one if it can.",
    "One who is prone gets up, and one whose mount has fallen gets off, in place of moving.",
    "One who is in melee fights the nearest foe, and draws a weapon for it if need be.",
    "One with a bow in hand shoots. If it could only shoot into a melee, it closes, if it has the weapon.",
    "The rest close with the nearest foe: by a charge or on its flank, if that does more damage. "
    "They open the doors in their way, but not bars, or doors that are secret, locked, stuck or barred.",
    "One who can get at nobody shoots or throws what it has, if no friend is at risk. "
    "Its last weapon goes last, and it picks that up again if it comes by.",
    "Nobody moves after attacking, or while set against a charge.",
)
_FOES_TRIED = 4
_RINGS_GIVEN = 2  # how far the bound fall back, in widths of the priest's ring
_AS_GOOD = 1e-9


def is_running_away(creature: Creature) -> bool:
    return creature.this_fight.action == "flee" or "turned" in creature.conditions


def plan(referee: Referee, encounter: Encounter, creature: Creature, late: bool = False) -> Plan:
    """Plans for the part of the round that is under way, or between rounds for a whole turn.

    With `late`, a spell that was not declared may be cast all the same.
    """
    ruleset, idle = referee.ruleset, Plan(creature.id)
    foes, ridden = foes_of(ruleset, encounter, creature), is_ridden(referee, encounter, creature)
    if creature.conditions and any(state.befriends for state in ruleset.states(creature)):
        return idle
    if creature.down or not foes or (ridden and not ruleset.arm(creature).natural):
        return idle
    carrier = encounter.carrier(creature)
    struck = encounter.order is not None and bool(creature.this_round.strikes)
    stuck = ridden or struck or hindrance(ruleset, encounter, creature, "move")
    mobile = _slot(encounter).admits("move") and not stuck
    if mobile and (carrier.down or ruleset.rooted(carrier) or ruleset.ended_by_rising(creature)):
        idle, mobile = Plan(creature.id, rises=True), False
    mobile = mobile and not (creature.this_fight.hold or "grappled" in creature.conditions)
    unable = ruleset.unable(creature)
    if is_running_away(creature) or unable:
        way = _flight(referee, encounter, creature, foes) if mobile else ()
        return lawful(referee, encounter, replace(idle, way=way))
    if creature.this_fight.action == PARRY or _is_busy_with_magic(referee, encounter, creature):
        return idle
    if creature.this_fight.action and (magic := turns.as_declared(referee, encounter, creature, foes)):
        return magic
    mobile = mobile and not is_set(referee, creature)
    if has_kit(creature) or encounter.order is None or late:
        surprise = encounter.order is not None and encounter.order.surprise
        if magic := turns.undeclared(referee, encounter, creature, foes, late or surprise):
            return magic
    ready = _readied(referee, encounter, creature, idle)
    if mobile and (errand := _errand(referee, encounter, creature, foes)):
        return lawful(referee, encounter, replace(errand, action=ready.action if errand.way else None))
    return lawful(referee, encounter, _fighting(referee, encounter, ready, foes, mobile))


def _errand(referee: Referee, encounter: Encounter, creature: Creature, foes: list[Creature]) -> Plan | None:
    """What comes before fighting: leaving a harmful zone, going to heal a friend, or keeping back."""
    exposed = encounter.here.zones and Hazards(referee, encounter, creature).are_at_work
    if exposed and (way := Approach(referee, encounter, creature).to_safety(foes)):
        return Plan(creature.id, way=way)
    if not has_kit(creature):
        return None
    if healing := turns.to_a_patient(referee, encounter, creature):
        return healing
    armed = not referee.ruleset.arm(creature).weapon.melee and _missiles(referee, creature)
    return None if armed else turns.keeping_back(referee, encounter, creature, foes)


def _flight(referee: Referee, encounter: Encounter, creature: Creature, foes: list[Creature]) -> Way:
    """The bound only give way, and the free-willed stop once the priest has lost sight of them."""
    ruleset, most_ft = referee.ruleset, math.inf
    if (priest := encounter.find(creature.turned_by)) and creature.this_fight.action != "flee":
        survey = referee.survey(encounter)
        if not survey.sees(survey.figures[priest.id], survey.figures[creature.id]):
            return ()
        if is_bound(ruleset, creature):
            most_ft = ruleset.book.turning.ring_ft * _RINGS_GIVEN
            if all(math.dist(creature.at, foe.at) >= most_ft - HAIR for foe in foes):
                return ()
    return Approach(referee, encounter, creature, most_ft).away_from(foes)


def is_ridden(referee: Referee, encounter: Encounter, creature: Creature) -> bool:
    """Only a rider who can still steer the creature counts."""
    return any(not referee.ruleset.unable(rider) for rider in encounter.riders(creature))


def is_set(referee: Referee, creature: Creature) -> bool:
    return referee.ruleset.declared(creature).stands_fast


def _slot(encounter: Encounter) -> Slot:
    return encounter.order.slot if encounter.order else Slot(())


def _is_busy_with_magic(referee: Referee, encounter: Encounter, creature: Creature) -> bool:
    """A spell or a turning takes the whole round, even when it is over or spoiled."""
    if encounter.order and creature.this_round.spent_on in ("magic", "turning"):
        return True
    if creature.this_fight.action == "turn":
        return creature.this_fight.has_turned
    return bool(creature.this_round.spell_spent) and referee.ruleset.carries_spell(creature)


def _sidearm(referee: Referee, creature: Creature) -> int | None:
    """Picks the arm that the creature would fight with at close quarters."""
    arms = referee.ruleset.of(creature).arms
    fit = (n for n in (creature.in_hand, *range(len(arms))) if n < len(arms) and arms[n].weapon.melee)
    fit = (n for n in fit if not thrown.is_gone(creature, arms, arms[n]))
    return next(fit, None)


def _missiles(referee: Referee, creature: Creature) -> list[int]:
    """Lists the arms that the creature can shoot or throw and has ammunition for, apart from flasks."""
    ammo, arms = dict(creature.ammo), referee.ruleset.of(creature).arms
    usable = [
        n
        for n, arm in enumerate(arms)
        if arm.weapon.use and not arm.weapon.direct
        if (not thrown.is_gone(creature, arms, arm) if arm.throwable else ammo.get(arm.kind) != 0)
    ]
    return sorted(usable, key=lambda n: thrown.is_last(creature, arms, arms[n]))


def _readied(referee: Referee, encounter: Encounter, creature: Creature, start: Plan) -> Plan:
    """Adds to a plan a weapon that the creature can use, and a declaration that lets it attack."""
    ruleset = referee.ruleset
    number = creature.in_hand if ruleset.ending_with(creature, "wield") else None
    if not ruleset.arm(creature).weapon.melee and (
        creature.in_hand not in _missiles(referee, creature) or referee.pressing(encounter, creature.id)
    ):
        sidearm = _sidearm(referee, creature)
        number = number if sidearm is None else sidearm
    if is_gone(ruleset, creature):
        number = _sidearm(referee, creature)
    if (creature.thrown or creature.ammo) and "fist" in ruleset.arm(creature).tags:
        arms = enumerate(ruleset.of(creature).arms)
        if not hindrance(ruleset, encounter, creature, "chore"):
            number = next((n for n, arm in arms if can_take_back(referee, encounter, creature, arm)), number)
    return replace(start, arm=number, action=None if ruleset.declared(creature).attacks else "attack")


def _fighting(
    referee: Referee, encounter: Encounter, ready: Plan, foes: list[Creature], mobile: bool
) -> Plan:
    armed = ready.tried(referee, encounter)
    creature = armed[ready.creature]
    due = next_wave(referee, armed, creature)
    if referee.ruleset.arm(creature).weapon.melee:
        if referee.is_engaged(
            armed, creature, lambda foe: foe.status == "ok" and not is_out(referee.ruleset, foe)
        ):
            blow = best_ruling(referee, armed, creature.id, fit=partial(_is_blow, referee)) if due else None
            if blow or not due:
                return _aimed(referee, armed, ready, blow)
    elif due or mobile:
        shot = best_ruling(referee, armed, creature.id, fit=partial(_is_at_a_foe, referee))
        sidearm = _sidearm(referee, creature)
        if shot and (len(shot.shares) == 1 or sidearm is None):
            return _aimed(referee, armed, ready, shot)
        if mobile and sidearm is not None:
            ready = replace(ready, arm=sidearm)
        elif referee.pressing(armed, creature.id):
            return ready
    if mobile:
        return _closing(referee, encounter, ready, foes) or _from_afar(referee, encounter, ready) or ready
    # In a phase for missiles, a creature that has not moved may have been unable to.
    stayed = not (creature.this_round.path or is_set(referee, creature))
    stuck = _slot(encounter).allows == ("missile",) and stayed
    if creature.conditions and is_pinned_down(referee.ruleset, creature):
        return _from_afar(referee, encounter, ready) or ready
    if stuck and _missiles(referee, creature) and not _closing(referee, encounter, ready, foes):
        return _from_afar(referee, encounter, ready) or ready
    return ready


def _is_at_a_foe(referee: Referee, ruling: Ruling) -> bool:
    target = ruling.target
    return target.status == "ok" and not (target.conditions and is_out(referee.ruleset, target))


def _is_blow(referee: Referee, ruling: Ruling) -> bool:
    return ruling.kind == "melee" and _is_at_a_foe(referee, ruling)


def _aimed(referee: Referee, placed: Encounter, plan: Plan, ruling: Ruling | None) -> Plan:
    """Adds the attack to the plan, if it can be made now."""
    admitted = ruling and _slot(placed).admits(ruling.kind)
    due = ruling and admitted and next_wave(referee, placed, ruling.attacker, ruling.target)
    return replace(plan, target=ruling.target.id if ruling and due else None)


def _closing(referee: Referee, encounter: Encounter, ready: Plan, foes: list[Creature]) -> Plan | None:
    """Plans a move towards a foe. Gives None if the creature can come no nearer to any."""
    armed = ready.tried(referee, encounter)
    creature = armed[ready.creature]
    foes = sorted(foes, key=lambda one: math.dist(one.at, creature.at))
    approach, best, most = Approach(referee, armed, creature), None, -1.0
    for tried, foe in _ways_to_strike(referee, armed, approach, ready, foes):
        placed = tried.tried(referee, encounter)
        ruling = referee.ruling(placed, creature.id, foe.id)
        if ruling.possible and ruling.kind == "melee" and (ruling.charge or tried.action != movement.CHARGE):
            worth = ruling.hit_chance * mean(ruling.damage.odds()) * ruling.wounds
            if worth > most + _AS_GOOD:
                best, most = (placed, tried, ruling), worth
    if best:
        return _arriving(referee, *best)
    way, door = approach.towards(foes)
    if not way and door is None:
        return None
    walking = replace(ready, way=way, door=door)
    placed = walking.tried(referee, encounter)
    met = door is None and referee.is_engaged(placed, placed[creature.id])
    blow = best_ruling(referee, placed, creature.id, fit=partial(_is_blow, referee)) if met else None
    return _arriving(referee, placed, walking, blow) if blow else walking


def _arriving(referee: Referee, placed: Encounter, plan: Plan, blow: Ruling) -> Plan:
    """The creature arrives facing its foe, since the blow may have to wait for a later phase."""
    return _aimed(referee, placed, replace(plan, facing=bearing(blow.attacker.at, blow.target.at)), blow)


def _ways_to_strike(
    referee: Referee, encounter: Encounter, approach: Approach, ready: Plan, foes: list[Creature]
) -> Iterator[tuple[Plan, Creature]]:
    """For the nearest foe with room, yields a charge and a walk to the nearest spot in each arc."""
    creature, ruleset = encounter[ready.creature], referee.ruleset
    if not ruleset.arm(creature).weapon.melee:
        return
    carrier, walk = encounter.carrier(creature), approach.so_far.attack_ft - approach.so_far.used_ft
    may_charge = movement.CHARGE in ruleset.offered_actions(encounter) and ruleset.has(carrier, "charges")
    bound = Declare((creature.id,), movement.CHARGE).refusal(referee, encounter, creature)
    fresh = may_charge and not (bound or carrier.this_round.path)
    run = movement.allowance(ruleset, carrier, movement.CHARGE) if fresh else 0.0
    for foe in foes[:_FOES_TRIED]:
        if spots := approach.beside(foe, max(walk, run)):
            level = replace(ready, climb=min(0.0, foe.altitude - carrier.altitude))
            yield from ((replace(level, way=(spot,)), foe) for spot, cost in spots if cost <= walk + HAIR)
            if run and ruleset.book.movement.shortest_charge_ft <= spots[0][1] <= run:
                yield replace(level, way=(spots[0][0],), action=movement.CHARGE), foe
            return


def _from_afar(referee: Referee, encounter: Encounter, ready: Plan) -> Plan | None:
    """Plans a shot that risks no friend, with the first missile weapon that has one."""
    creature = encounter[ready.creature]
    for number in _missiles(referee, creature):
        tried = replace(ready, arm=None if number == creature.in_hand else number)
        armed = tried.tried(referee, encounter)
        shot = best_ruling(referee, armed, creature.id, fit=partial(_is_at_a_foe, referee))
        if shot and len(shot.shares) == 1:
            return _aimed(referee, armed, tried, shot)
    return None
