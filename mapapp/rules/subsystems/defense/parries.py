"""Dodges, parries and blocks: which a creature has left, and the die that each needs."""

from typing import ClassVar, get_args

from mapapp.model.creatures.creature import Creature
from mapapp.model.creatures.guard import Defense
from mapapp.model.encounter import Encounter
from mapapp.model.records import Record, replace
from mapapp.model.situation import Situation
from mapapp.model.space import size_rank
from mapapp.rules.combat.attack import Attacker, Manner
from mapapp.rules.creatures.movement import CHARGE
from mapapp.rules.round import speeds
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.ruling import Ruling
from mapapp.rules.schema.equipment import split_bonus
from mapapp.rules.sheet.classes import WARRIOR
from mapapp.rules.subsystems.defense.guarding import Guarding, parry_bonus, reaction, split

Terms = list[tuple[int, str]]


class ActiveDefenses(Guarding):
    tables: ClassVar = {
        "active_defenses": ("ac", "bonus"),
        "parry_sizes": ("can", "armed", "unarmed"),
        "parrying_with": ("can", "bonus"),
        "attack_rate": ("warrior", "specialist", "other missile"),
        "dexterity": ("reaction", "defense"),
    }
    rows: ClassVar = {"active_defenses": get_args(Defense)}

    def move_ft(self, ruleset: Ruleset, carrier: Creature, usual: float) -> float:
        """Anyone but a warrior who dodges can make only half a move in that round."""
        guard = carrier.this_fight.guard
        dodging = guard.kept and guard.defense == "dodge"
        if dodging and ruleset.declared(carrier).attacks and ruleset.of(carrier).level_as(WARRIOR) is None:
            return usual * ruleset.book.movement.attack_share
        return usual


class Try(Record):
    """One try at stopping a hit."""

    kind: Defense
    means: str  # the weapon or shield, and nothing for a dodge
    thac0: int
    ac: int
    terms: tuple[tuple[int, str], ...]

    @property
    def needs(self) -> int:
        """A natural 1 fails."""
        return max(2, self.thac0 - self.ac - sum(value for value, _ in self.terms))


def defenses_left(ruleset: Ruleset, creature: Creature) -> list[tuple[Defense, int]]:
    left = list(split(ruleset, creature).defenses)
    for kind in creature.this_fight.guard.used:
        if spent := next((one for one in left if one[0] == kind), None):
            left.remove(spent)
    return left


def best_try(ruleset: Ruleset, encounter: Encounter, ruling: Ruling) -> Try | str | None:
    """Finds the target's best defense, or else why none can be used. Gives None if none is left."""
    firsts = dict(reversed(defenses_left(ruleset, ruling.target)))
    found = [_try(ruleset, encounter, ruling, kind, arm) for kind, arm in firsts.items()]
    possible = (one for one in found if isinstance(one, Try))
    return min(possible, key=lambda one: one.needs, default=None) or next(iter(found), None)


def _try(ruleset: Ruleset, encounter: Encounter, ruling: Ruling, kind: Defense, number: int) -> Try | str:
    defender, tables = replace(ruling.target, in_hand=number), ruleset.book.tables
    arm, sizes, means = ruleset.arm(defender), tables["parry_sizes"], ""
    larger = _size(ruling) - size_rank(defender.sheet.size)
    if kind == "dodge":
        terms = [(reaction(ruleset, defender), "Dexterity")]
    elif not sizes.whole(larger, "can"):
        return f"the {ruling.arm.name} is too large to {kind}"
    elif kind == "parry" and ruling.kind == "missile":
        return "a missile cannot be parried"
    elif kind == "block" and _charges_unshielded(ruleset, encounter, defender):
        return "a style gives no block in a charge"
    elif kind == "block":
        means, blow = defender.sheet.shield or "shield", Manner(weapon=ruleset.book.attack.unarmed)
        terms = _as_attacking(ruleset, encounter, defender, ruling.attacker, blow)
        terms += [(split_bonus(means)[1], "Magic shield"), (sizes.whole(larger, "armed"), "Larger attack")]
    elif not arm.natural and "fist" not in arm.tags and (state := ruleset.unarmed_by(defender)):
        return f"{defender.name} is {state}"
    else:
        bare, means = "fist" in arm.tags, arm.name
        terms = _as_attacking(ruleset, encounter, defender, ruling.attacker, Manner())
        terms += [
            (parry_bonus(ruleset, arm) or 0, "Made for parrying"),
            (sizes.whole(larger, "unarmed" if bare else "armed"), "Unarmed" if bare else "Larger attack"),
        ]
    terms.append((tables["active_defenses"].whole(kind, "bonus"), kind.capitalize()))
    ac = tables["active_defenses"].whole(kind, "ac")
    return Try(kind, means, ruleset.of(defender).thac0, ac, tuple(term for term in terms if term[0]))


def _charges_unshielded(ruleset: Ruleset, encounter: Encounter, defender: Creature) -> bool:
    """In the phase of its charge, a creature has only the blocks for which it kept attacks back."""
    passed = "weighted_charges" in ruleset.running and speeds.outside_own_phase(encounter, defender)
    if defender.this_fight.action != CHARGE or passed:
        return False
    guard = defender.this_fight.guard
    blocks = [kind for kind, _ in split(ruleset, defender).defenses].count("block")
    return guard.used.count("block") >= min(blocks, guard.kept if guard.defense == "block" else 0)


def _as_attacking(
    ruleset: Ruleset, encounter: Encounter, defender: Creature, foe: Creature, manner: Manner
) -> Terms:
    """Lists the defender's own modifiers to hit, without those that come from the foe or the ground."""
    ruling = Attacker(ruleset, encounter.having(defender), defender.id, manner).against(foe, Situation())
    return [(one.value, one.label) for one in ruling.counted("attack") if not one.cause]


def _size(ruling: Ruling) -> int:
    """A claw is its owner's size, and the weapon of a creature larger than a man is at least that size."""
    arm, own = ruling.arm, size_rank(ruling.attacker.sheet.size)
    if arm.natural or "fist" in arm.tags:
        return own
    shot = ruling.kind == "missile" and arm.weapon.use != "hurled"
    weapon = size_rank("S" if shot else arm.weapon.size)
    return max(weapon, own) if own > size_rank("M") and not shot else weapon
