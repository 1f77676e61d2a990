"""Who strikes first whatever the dice say: a charge, a set spear, or the longer weapon at a meeting."""

from collections.abc import Collection, Container, Mapping

from mapapp.model.creatures.creature import Creature
from mapapp.model.creatures.index import BRACED
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.sequences.actors import Precedence

_BY_THE_DICE = Precedence.BY_INITIATIVE, ""
_SETTABLE = ("spear", "polearm")
_AS_LONG = ("lance", "long")  # these weapons are as long as a set spear
Charges = Container[tuple[int, int]]  # each charger, with a foe that it has run at


def precedence(
    ruleset: Ruleset, creature: Creature, foes: Collection[Creature], charges: Charges
) -> tuple[Precedence, str]:
    """Gives the creature's place against the foes in melee with it, and the reason. A clash comes first."""
    found = against_each(ruleset, creature, foes, charges).values()
    return min(found, key=lambda one: (one[0] != Precedence.TOGETHER, one), default=_BY_THE_DICE)


def against_each(
    ruleset: Ruleset, creature: Creature, foes: Collection[Creature], charges: Charges
) -> dict[int, tuple[Precedence, str]]:
    """Gives the creature's precedence, and the reason, against each foe with whom the dice do not decide."""
    # It is the rider's weapon that counts, and not the mount's lack of one.
    ridden = {foe.mount for foe in foes}
    met = (foe for foe in foes if foe.id not in ridden and ruleset.is_aware(creature))
    found = {foe.id: _against(ruleset, creature, foe, charges) for foe in met}
    return {key: place for key, place in found.items() if place != _BY_THE_DICE}


def depths(won: Mapping[int, Mapping[int, tuple[Precedence, str]]]) -> dict[int, int]:
    """Numbers the first strikers so that each comes after those who beat it, and with those it clashes with.

    `won` holds what `against_each` gives for each of them. A ring of first strikes is cut short.
    """
    depth = dict.fromkeys(won, 0)
    for _ in won:
        earlier = dict(depth)
        for key, foes in won.items():
            for foe in depth.keys() & foes.keys():
                depth[foe] = max(depth[foe], earlier[key] + (foes[foe][0] == Precedence.FIRST))
        if depth == earlier:
            break
    return depth


def is_braced(ruleset: Ruleset, creature: Creature) -> bool:
    """Whether a creature has a spear or a polearm set against a charge."""
    is_set = creature.this_fight.action == BRACED and ruleset.is_aware(creature)
    return is_set and _carries(ruleset, creature, _SETTABLE)


def outreaches(ruleset: Ruleset, creature: Creature, foe: Creature) -> bool:
    return _length(ruleset, creature) - _length(ruleset, foe) >= ruleset.book.round.reach_advantage_ft


def _against(ruleset: Ruleset, creature: Creature, foe: Creature, charges: Charges) -> tuple[Precedence, str]:
    for charger, other in ((creature, foe), (foe, creature)):
        if (charger.id, other.id) not in charges:
            continue
        lancer = other.mount is not None and _carries(ruleset, other, ("lance",))
        braced = is_braced(ruleset, other)
        if lancer or (other.id, charger.id) in charges or (braced and _carries(ruleset, charger, _AS_LONG)):
            return Precedence.TOGETHER, f"clashes with {foe.name}"
        if braced or (other.mount is None and not charger.this_round.strikes):
            winner, why = (other, "is set against") if braced else (charger, "charges")
            return (Precedence.FIRST, f"{why} {foe.name}") if winner is creature else _BY_THE_DICE
    if foe.id not in creature.this_fight.fought and outreaches(ruleset, creature, foe):
        return Precedence.FIRST, f"outreaches {foe.name}"
    return _BY_THE_DICE


def _carries(ruleset: Ruleset, creature: Creature, tags: Collection[str]) -> bool:
    held = ruleset.arm(creature)
    arms = [arm for arm in ruleset.of(creature).arms if arm.natural] if held.natural else [held]
    usable = held.natural or not ruleset.unarmed_by(creature)
    return usable and any(tag in tags for arm in arms for tag in arm.tags)


def _length(ruleset: Ruleset, creature: Creature) -> float:
    arm = ruleset.arm(creature)
    if arm.natural:
        return creature.sheet.reach or ruleset.book.round.claw_ft
    return 0.0 if ruleset.unarmed_by(creature) or not arm.weapon.melee else arm.weapon.length
