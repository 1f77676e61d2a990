"""Plain tactics: what a creature would do with its turn. Rehearsals and the DM's proposals share them."""

import math
from collections.abc import Iterator

from mapapp.model.creatures.creature import Creature
from mapapp.model.encounter import Encounter
from mapapp.model.order import Slot
from mapapp.model.records import replace
from mapapp.model.space import HAIR, bearing
from mapapp.play.analysis.approach import Approach, Way
from mapapp.play.analysis.lawful_moves import lawful
from mapapp.play.analysis.plans import CarryOut, Plan
from mapapp.play.combat.group_attacks import best_ruling, next_wave
from mapapp.play.creatures.allowances import magic_deed
from mapapp.play.creatures.dropped import can_take_back, is_gone
from mapapp.play.engine.referee import Referee
from mapapp.play.magic.turning_undead import chances
from mapapp.play.magic.using import declared_use
from mapapp.play.roster.declaring import Declare
from mapapp.rules.chances import mean
from mapapp.rules.combat.turning_undead import is_bound
from mapapp.rules.creatures import movement
from mapapp.rules.creatures.readiness import hindrance
from mapapp.rules.ruling import Ruling
from mapapp.rules.sheet import thrown

STATED = (
    "One whose morale has broken runs. The turned run out of the priest's sight, or fall back if bound.",
    "A declared turning is tried. A declared spell is cast where it catches the most foes and no friend, "
    "or else is given up.",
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


def proposal(referee: Referee, encounter: Encounter, creatures: tuple[int, ...]) -> CarryOut:
    """Creatures nearest a foe choose first, and each sees where the earlier ones will stand."""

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
    return creature.this_fight.action == "flee" or "turned" in creature.conditions


def plan(referee: Referee, encounter: Encounter, creature: Creature) -> Plan:
    """Plans for the part of the round that is under way, or between rounds for a whole turn."""
    ruleset, idle = referee.ruleset, Plan(creature.id)
    foes, ridden = _foes(encounter, creature), is_ridden(referee, encounter, creature)
    if creature.down or not foes or (ridden and not ruleset.arm(creature).natural):
        return idle
    carrier = encounter.carrier(creature)
    struck = encounter.order is not None and bool(creature.this_round.strikes)
    stuck = ridden or struck or hindrance(ruleset, encounter, creature, "move")
    mobile = _slot(encounter).admits("move") and not stuck
    if mobile and (carrier.down or ruleset.rooted(carrier) or ruleset.ended_by_rising(creature)):
        idle, mobile = Plan(creature.id, rises=True), False
    mobile = mobile and not (creature.this_fight.hold or "grappled" in creature.conditions)
    if is_running_away(creature):
        way = _flight(referee, encounter, creature, foes) if mobile else ()
        return lawful(referee, encounter, replace(idle, way=way))
    if ruleset.unable(creature) or _is_busy_with_magic(referee, creature):
        return idle
    if magic := _magic(referee, encounter, creature, foes):
        return magic if _slot(encounter).admits(magic_deed(referee, creature)) else idle
    ready = _readied(referee, encounter, creature, idle)
    fighting = _fighting(referee, encounter, ready, foes, mobile and not is_set(referee, creature))
    return lawful(referee, encounter, fighting)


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


def _foes(encounter: Encounter, creature: Creature) -> list[Creature]:
    side = creature.side
    return [one for one in encounter.creatures if one.side != side and one.status == "ok" and not one.absent]


def _is_busy_with_magic(referee: Referee, creature: Creature) -> bool:
    """A spell or a turning takes the whole round, even when it is over or spoiled."""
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
        if referee.is_engaged(armed, creature, lambda foe: foe.status == "ok"):
            blow = best_ruling(referee, armed, creature.id, fit=_is_blow) if due else None
            if blow or not due:
                return _aimed(referee, armed, ready, blow)
    elif due or mobile:
        shot = best_ruling(referee, armed, creature.id, fit=_is_at_the_living)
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
    if stuck and _missiles(referee, creature) and not _closing(referee, encounter, ready, foes):
        return _from_afar(referee, encounter, ready) or ready
    return ready


def _is_at_the_living(ruling: Ruling) -> bool:
    return ruling.target.status == "ok"


def _is_blow(ruling: Ruling) -> bool:
    return ruling.kind == "melee" and _is_at_the_living(ruling)


def _aimed(referee: Referee, placed: Encounter, plan: Plan, ruling: Ruling | None) -> Plan:
    """Adds the attack to the plan, if it can be made now."""
    admitted = ruling and _slot(placed).admits(ruling.kind)
    due = ruling and admitted and next_wave(referee, placed, ruling.attacker, ruling.target)
    return replace(plan, target=ruling.target.id if ruling and due else None)


def _magic(referee: Referee, encounter: Encounter, caster: Creature, foes: list[Creature]) -> Plan | None:
    if caster.this_fight.action == "turn" and not caster.this_fight.has_turned:
        turns = (char_class := referee.ruleset.char_class(caster)) and char_class.turns is not None
        able = turns and not hindrance(referee.ruleset, encounter, caster, "turning")
        return Plan(caster.id, turns=True) if able and chances(referee, encounter, caster) else None
    use = declared_use(referee.ruleset, encounter, caster)
    if use is None or caster.this_round.spell_spent or use.spell.heal or use.spell.affects == "friends":
        return None
    if use.using and not (use.spell.shape or use.spell.damage or use.spell.save):
        return None  # a potion or a rope is not for a foe
    best, most = None, 0
    for foe in sorted(foes, key=lambda one: math.dist(one.at, caster.at)):
        cast = replace(use, at=foe.at, target=None if use.spell.shape else foe.id)
        caught = [encounter[one.creature] for one in cast.caught(referee, encounter)]
        safe = all(one.is_foe_of(caster) for one in caught)
        if safe and len(caught) > most and not cast.refusal(referee, encounter):
            best, most = cast, len(caught)
    return Plan(caster.id, cast=best) if best else None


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
    blow = best_ruling(referee, placed, creature.id, fit=_is_blow) if met else None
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
        shot = best_ruling(referee, armed, creature.id, fit=_is_at_the_living)
        if shot and len(shot.shares) == 1:
            return _aimed(referee, armed, tried, shot)
    return None
