"""Rules on an attack roll, given the Situation that the map has measured."""

import math
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache, partial

from mapapp.model.creatures.creature import Creature
from mapapp.model.encounter import Encounter
from mapapp.model.names import agreeing, listed
from mapapp.model.order import Order
from mapapp.model.records import Record, by_identity, replace
from mapapp.model.situation import Route, Situation
from mapapp.model.space import CELL_FT, HAIR, Point, feet, size_rank
from mapapp.rules.combat import charges, crowding, lawful_arms
from mapapp.rules.creatures import banes, hands, harm, movement, readiness, routines, shooting, timers
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.ruleset.subsystem import Exchange
from mapapp.rules.ruling import Refusal, Ruling
from mapapp.rules.schema.equipment import Arm
from mapapp.rules.schema.gathering import gather
from mapapp.rules.schema.modifiers import Modifier, Overrides
from mapapp.rules.sheet import classes, facts, thrown

_NO_OVERRIDES = Overrides()
_FIST_BLOWS = ("punch-table", "pulled-punch", "beat", "fist")


class Manner(Record):
    """The details of an attack other than its attacker, its target and the weapon in hand."""

    mode: str = "strike"
    weapon: str | None = None  # a weapon that is not on the attacker's sheet
    helpers: tuple[int, ...] = ()  # in overbearing or grappling
    at_rear: bool = False  # a free attack on one who flees
    parting: Point | None = None  # a parting shot, and where its target is at that moment
    earlier: int | None = None  # the attacker's earlier attacks in this round, once this one is counted
    rolled: tuple[int, int] = (0, 0)  # the die and the number needed, once they are known
    free: bool = False  # it is none of the attacker's own attacks of the round


STRIKE = Manner()


class Attacker:
    """One creature with its weapon in hand, to be ruled against any number of targets."""

    def __init__(
        self, ruleset: Ruleset, encounter: Encounter, attacker: int, manner: Manner = STRIKE
    ) -> None:
        self._by_id = encounter.by_id
        self._ruleset, self._creature, self._manner = ruleset, self._by_id[attacker], manner
        self._encounter, creature = encounter, self._creature
        self._arm = self._choose_arm()
        boxing = manner.mode == "strike" and "fist" in self._arm.tags and "punch" in ruleset.modes
        self._mode = "punch" if boxing else manner.mode
        self._way = ruleset.mode(self._mode)
        self._order, self._turns = encounter.order, _first_turns(encounter.order)
        self._carrier = encounter.carrier(creature)
        self._run: tuple[Route | None, str | None] = None, None  # the same for every target
        self._charging = movement.charging(encounter)
        # A touch that delivers a spell is part of the casting, which has been judged already.
        casting = self._way.hit == "spell"
        self._hindrance = None if casting else readiness.hindrance(ruleset, encounter, creature, "attack")
        weakest, self._size = ruleset.of(creature), size_rank(creature.sheet.size)
        if manner.helpers and self._way.hit == "overbear":
            # A band rolls as its weakest member, with that one's Strength and the size of its largest.
            band = [creature, *encounter.each(manner.helpers)]
            weakest = max(map(ruleset.of, band), key=lambda one: (one.thac0, -one.facts["str"]))
            self._size = max(size_rank(member.sheet.size) for member in band)
        self._thac0 = weakest.thac0
        if group := self._arm.weapon.thac0_as:
            self._thac0 = classes.thac0(ruleset.book, classes.Rank("", group, max(1, weakest.level)))
        earlier = len(creature.this_round.strikes) if manner.earlier is None else manner.earlier
        self._earlier = earlier
        self._no_shot = shooting.refusal(ruleset, encounter, creature, self._arm.kind)
        self._facts = {
            **facts.option_facts(ruleset.settings(encounter.options)),
            **ruleset.attacker_facts(creature),
            **facts.arm_facts(self._arm),
            "attacker.str": weakest.facts["str"],
            "attacker.str_text": weakest.facts["str_text"],
            "attacker.action": movement.CHARGE if attacker in self._charging else creature.this_fight.action,
            "mode": self._mode,
            "daylight": encounter.scene.outdoors and not encounter.scene.dark,
            "helpers": len(manner.helpers),
            "first_attack": not earlier,
            "free_attack": manner.free,
            "opening_blow": not (earlier or manner.free),
            "parting_shot": manner.parting is not None,
            "die": manner.rolled[0],
            "needs": manner.rolled[1],
        }
        # Most rules are settled by the attacker alone, and need not be tried against each target.
        del self._facts["weapon.bonus"]  # which depends on the target
        self._rules = ruleset.sieve.left_by(self._facts)
        self._borne = ruleset.bearing.rules(creature, "attacker")

    def against(
        self,
        target: Creature,
        situation: Situation,
        overrides: Overrides = _NO_OVERRIDES,
        in_flight: bool = False,
    ) -> Ruling:
        """A missile `in_flight` has strayed to this target, so it is no blow however near the target is."""
        ruleset, creature, mode = self._ruleset, self._creature, self._mode
        arm = banes.with_bane(ruleset, self._arm, target)
        if situation.in_reach and situation.melee_ft > arm.reach + HAIR:
            situation = replace(situation, in_reach=False)
        if self._manner.at_rear and not target.sheet.all_round:
            situation = replace(situation, arc="rear")
        elif self._manner.parting:
            situation = replace(situation, arc="front")
        plain = mode == "strike" or self._way.part is not None
        may_throw = arm.weapon.use is not None and (plain or not arm.weapon.melee)
        melee = arm.weapon.melee and (not may_throw or (situation.in_reach and not in_flight))
        distance = situation.melee_ft if melee else situation.missile_ft
        band, range_why, too_far = (None, "", None) if melee else self._range(distance)
        if self._run[0] is not situation.run_up:
            self._run = situation.run_up, movement.charge_fault(ruleset, self._carrier, situation.run_up)
        fault = self._run[1] or charges.blow_fault(target, situation, melee, self._earlier, self._manner.free)
        charge = creature.id in self._charging and not fault
        body = self._encounter.carrier(target) if self._way.hit == "overbear" else target
        noticed = situation.seen_by_target or ruleset.detects(target.side, creature)
        known = {
            **self._facts,
            **ruleset.target_facts(target),
            **facts.situation_facts(situation, creature.id),
            **crowding.room_facts(ruleset, self._by_id, creature, target, situation),
            "target.action": movement.CHARGE
            if target.id in self._charging
            else readiness.action_in_force(ruleset, target),
            "foes_in_the_way": sum(self._by_id[key].is_foe_of(creature) for key in situation.in_the_way),
            "kind": "melee" if melee else "missile",
            "use": "melee" if melee else arm.weapon.use,
            "weapon.bonus": arm.bonus,
            "distance_ft": distance,
            "range_band": band,
            "range_why": range_why,
            "charge": charge,
            "charge_fault": fault or "",
            "target_charge": target.id in self._charging
            and situation.run_at_by_target
            and not movement.charge_fault(ruleset, self._encounter.carrier(target), situation.target_run_up),
            "size_difference": self._size - size_rank(body.sheet.size),
            "legs": body.sheet.legs,
            "unaware": creature.hidden or not (noticed and ruleset.is_aware(target)),
            "holding": creature.this_fight.hold is not None and creature.this_fight.hold.victim == target.id,
            "won_initiative": self._won_initiative(target),
        }
        if ruleset.blank_attack_facts:
            known |= ruleset.blank_attack_facts
            exchange = Exchange(self._encounter, creature, target, arm, situation, melee, mode)
            for subsystem in ruleset.subsystems:
                known |= subsystem.attack_facts(ruleset, exchange)
        cap = ruleset.book.attack.terrain_cap
        borne = self._borne + ruleset.bearing.rules(target, "target")
        if arm.banes:
            borne += banes.multipliers(ruleset, arm, target, not melee)
        modifiers = self._rules.gather(known, overrides, cap, borne)
        bar = bar_among(modifiers) if ruleset.has_bars or borne else None
        if bar and melee and may_throw and distance > ruleset.book.measures.melee_ft + HAIR:
            return self.against(target, situation, overrides, in_flight=True)  # no melee, so it is thrown
        harmless = (
            self._way.hit not in ("spell", "overbear", "grapple", "effect", "entangle")
            and not arm.weapon.direct
            and not harm.can_hurt(ruleset, arm, target)
        )
        strays = not melee and situation.melee and not arm.weapon.direct
        notes = self._notes(target, situation, melee, harmless)
        if strays and ruleset.has(creature, "safe_shot"):
            strays, notes = False, (*notes, *filter(None, [ruleset.book.knacks["safe_shot"].says]))
        ruling = Ruling(
            attacker=creature,
            target=target,
            arm=arm,
            situation=situation,
            rules=ruleset.book.attack,
            refusal=self._refusal(target, situation, melee)
            or too_far
            or self._mode_refusal(target)
            or lawful_arms.refusal(
                ruleset, self._encounter, creature, arm, self._way, target, None if melee else distance
            )
            or bar,
            kind="melee" if melee else "missile",
            distance_ft=distance,
            range_band=band,
            charge=charge,
            could_charge=not fault and movement.CHARGE in ruleset.book.actions,
            thac0=self._thac0,
            ac=ruleset.book.attack.unarmored_ac if mode == "tap" else ruleset.of(target).ac,
            modifiers=tuple([m for m in modifiers if m.on_sheet or m.by_dm] if mode == "tap" else modifiers),
            shares=self._shares(situation) if strays else ((target, 1),),
            notes=notes,
            mode=mode,
            way=self._way,
            harmless=harmless,
        )
        if 20 in ruleset.faces_that_matter and not self._manner.rolled[0] and ruling.needs > 20:
            # Only a 20 can hit, so what follows from that die is known already.
            known |= {"die": 20, "needs": ruling.needs}
            modifiers = gather([*ruleset.modifiers, *borne], known, overrides, cap)
            ruling = replace(ruling, modifiers=tuple(modifiers))
        sweeping = melee and ruling.possible and known["first_attack"] and not self._manner.parting
        if sweeping and (blows := routines.sweep(ruleset, creature, target)) > 1:
            mean = f"{blows * ruling.hit_chance:.3g}"
            hits = f"{mean} {agreeing(float(mean), 'hit', 'hits')} on average"
            return replace(ruling, notes=(*notes, f"{blows} attacks a round against normal men, {hits}"))
        return ruling

    def _won_initiative(self, target: Creature) -> bool:
        """In a round of phases the sides' dice decide. In any other, whoever strikes first has won."""
        dice = _phase_dice(self._order)
        own, theirs = (dice.get(f"side {one.side}") for one in (self._creature, target))
        if own and theirs:
            return own > theirs
        return self._turns.get(self._creature.id, math.inf) < self._turns.get(target.id, math.inf)

    def _choose_arm(self) -> Arm:
        held, manner = self._ruleset.arm(self._creature), self._manner
        way = self._ruleset.mode(manner.mode)
        if way.unarmed and (way.hit not in _FIST_BLOWS or "fist" not in held.tags):
            fists = self._ruleset.profiler.loose(self._ruleset.book.attack.unarmed)
            return replace(fists, reach=self._creature.sheet.reach or fists.reach)
        return self._ruleset.profiler.loose(manner.weapon) if manner.weapon else held

    def _range(self, distance: float) -> tuple[str, str, Refusal | None]:
        """Gives the range band, the reason for it, and a refusal if the target is out of range."""
        rules, weapon = self._ruleset.book.attack, self._arm.weapon
        limits, units = weapon.range or (0, 0, 0), distance if weapon.feet else distance / rules.range_unit_ft
        measured = f"{math.ceil(units - HAIR)} {'ft' if weapon.feet else rules.range_unit}"
        index = next((n for n, limit in enumerate(limits) if limit and units <= limit + HAIR), 2)
        nearer = max(limits[:index], default=0)
        why = f"{measured}, over {nearer:g}" if nearer else f"the {self._arm.kind} has no shorter range"
        why = why if index else f"{measured}, within {limits[0]:g}"
        if units <= limits[2] + HAIR:
            return facts.BANDS[index], why, None
        detail = f"{measured}, and the {self._arm.kind} carries {limits[2]:g}"
        return facts.BANDS[index], why, Refusal("distance", "out of range", detail)

    def _refusal(self, target: Creature, situation: Situation, melee: bool) -> Refusal | None:
        if self._hindrance:
            return Refusal("attacker", self._hindrance)
        bare = self._arm.natural or "fist" in self._arm.tags or self._manner.weapon
        if self._creature.conditions and not bare and (state := self._ruleset.unarmed_by(self._creature)):
            return Refusal("attacker", "no weapon", f"{self._creature.name} is {state}")
        if target.status == "dead" and target.down:
            return Refusal("target", f"{target.name} is dead")
        if self._creature.timers and (charm := timers.charm_towards(self._ruleset, self._creature, target)):
            return Refusal("attacker", f"{self._creature.name} is {charm}")
        if self._is_gone():
            return Refusal(
                "ammunition", "already thrown", f"{self._creature.name} has no {self._arm.kind} left"
            )
        if not melee:
            if not self._arm.throwable and dict(self._creature.ammo).get(self._arm.kind) == 0:
                spent = f"{self._creature.name} has none left for the {self._arm.kind}"
                return Refusal("ammunition", "no ammunition", spent)
            if situation.cover >= 1:
                deed = "wholly hides" if situation.unseen else "stops any shot at"
                return Refusal("wall", "no shot", f"a {situation.cover_by} {deed} {target.name}")
            return None if self._way.hit == "spell" else self._no_shot
        if situation.barred:
            return Refusal("wall", "a wall or shut door is in the way")
        if not situation.in_reach:
            level = math.sqrt(max(0.0, situation.missile_ft**2 - situation.height_ft**2))
            height = ", counting height" if level < situation.melee_ft - CELL_FT / 2 else ""
            away = f"{feet(situation.melee_ft)} away{height}"
            return Refusal("distance", "out of reach", f"{away}, and the reach is {feet(self._arm.reach)}")
        return None

    def _is_gone(self) -> bool:
        creature = self._creature
        if not (creature.thrown or creature.ammo) or self._manner.weapon:
            return False
        return thrown.is_gone(creature, self._ruleset.of(creature).arms, self._arm)

    def _mode_refusal(self, target: Creature) -> Refusal | None:
        if self._way.hit == "flat" and "blade" not in self._arm.tags:
            return Refusal("way", "no flat to strike with", f"the {self._arm.kind} is not a sword or an axe")
        if self._way.hit != "slay":
            return None
        if not (target.down or any(state.helpless for state in self._ruleset.states(target))):
            return Refusal("way", "not helpless", f"{target.name} is neither sleeping nor held")
        if self._ruleset.book.attack.slay_in_fight:
            holds = filter(None, (one.this_fight.hold for one in self._by_id.values()))
            if any(hold.victim == target.id and not hold.rounds for hold in holds):
                return Refusal("way", "too soon", f"{target.name} was pinned only in this round")
            return None
        foes = (one for one in self._by_id.values() if one.is_foe_of(self._creature))
        fighting = (foe for foe in foes if not self._ruleset.unable(foe))
        still = next((foe for foe in fighting if not foe.hidden and foe.this_fight.action != "flee"), None)
        return Refusal("way", "the fight goes on", f"{still.name} is still up") if still else None

    def _shares(self, situation: Situation) -> tuple[tuple[Creature, int], ...]:
        table = self._ruleset.book.tables["melee_share"]
        crowd = [self._by_id[member] for member in situation.melee]
        faces = _die_faces(tuple(table.cell(member.sheet.size, "share") or 0 for member in crowd))
        return tuple(zip(crowd, faces, strict=True))

    def _notes(self, target: Creature, situation: Situation, melee: bool, harmless: bool) -> tuple[str, ...]:
        notes, creature = [], self._creature
        if not target.is_foe_of(creature) and self._mode != "tap":
            notes.append(f"{target.name} is on the same side")
        if self._arm.note:
            notes.append(f"{self._arm.name}: {self._arm.note}")
        if situation.in_the_way and not melee:
            notes.append(f"the shot passes {listed(self._by_id[i].name for i in situation.in_the_way)}")
        if slung := hands.slung_shield(self._ruleset, target):
            notes.append(f"{target.name} has no shield up: {slung}")
        if target.timers:
            notes += timers.ward_notes(self._ruleset, target)
        sheet = self._ruleset.bearing.sheet(target)
        if harmless:
            needed = (sheet.hit_only_by or "").lower()
            weapon = "silver or magic" if needed == "silver" else f"+{int(needed)} or better"
            notes.append(f"only {weapon} hurts {target.name}")
        elif sheet.resists or sheet.immune:
            felt = harm.share_felt(self._ruleset, target, self._arm)
            if felt < 1:
                amount = "half" if felt else "no"
                notes.append(f"{target.name} takes {amount} damage from the {self._arm.kind}")
        return (*notes, *filter(None, [target.sheet.special and f"{target.name}: {target.sheet.special}"]))


def bar_among(modifiers: Iterable[Modifier]) -> Refusal | None:
    """Gives the refusal of the first modifier that forbids the attack, if any does."""
    bars = (m for m in modifiers if m.applies_to == "bar" and m.on)
    return next((Refusal("bar", m.label.lower(), m.why) for m in bars), None)


@partial(by_identity, most=16)
def _first_turns(order: Order | None) -> dict[int, int]:
    """Maps each creature to the number of the first slot in which it can strike in melee."""
    slots = list(enumerate(order.slots if order else ()))
    return {key: number for number, slot in reversed(slots) if slot.admits("melee") for key in slot.creatures}


@partial(by_identity, most=16)
def _phase_dice(order: Order | None) -> dict[str, int]:
    return dict(order.dice) if order and order.slot.rank else {}


@lru_cache(256)
def _die_faces(weights: tuple[float, ...]) -> tuple[int, ...]:
    """Turns weights into the smallest whole numbers in the same ratio, so that one die can choose."""
    exact = [max(Fraction(weight).limit_denominator(12), Fraction(1, 12)) for weight in weights]
    whole = [int(weight * math.lcm(*(each.denominator for each in exact))) for weight in exact]
    return tuple(faces // math.gcd(*whole) for faces in whole)
