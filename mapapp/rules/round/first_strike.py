"""Who strikes first whatever the dice say: a charge, a set spear, or the longer weapon at a meeting."""

from collections.abc import Collection

from mapapp.model.creatures.creature import Creature
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.sequences.actors import Precedence

_BY_THE_DICE = Precedence.BY_INITIATIVE, ""
_SET = "set"
_SETTABLE = ("spear", "polearm")
_AS_LONG = ("lance", "long")  # these weapons are as long as a set spear


def precedence(
    ruleset: Ruleset, creature: Creature, foes: Collection[Creature], charging: Collection[int]
) -> tuple[Precedence, str]:
    """Gives the creature's best precedence against any foe in melee with it, and the reason."""
    # It is the rider's weapon that counts, and not the mount's lack of one.
    ridden = {foe.mount for foe in foes}
    met = (foe for foe in foes if foe.id not in ridden and ruleset.is_aware(creature))
    found = (_against(ruleset, creature, foe, charging) for foe in met)
    return min(found, default=_BY_THE_DICE)


def _against(
    ruleset: Ruleset, creature: Creature, foe: Creature, charging: Collection[int]
) -> tuple[Precedence, str]:
    for charger, other in ((creature, foe), (foe, creature)):
        if charger.id not in charging:
            continue
        lancer = other.mount is not None and _carries(ruleset, other, ("lance",))
        is_set = other.this_fight.action == _SET and ruleset.is_aware(other)
        braced = is_set and _carries(ruleset, other, _SETTABLE)
        if lancer or other.id in charging or (braced and _carries(ruleset, charger, _AS_LONG)):
            return Precedence.TOGETHER, f"clashes with {foe.name}"
        if braced or other.mount is None:
            winner, why = (other, "is set against") if braced else (charger, "charges")
            return (Precedence.FIRST, f"{why} {foe.name}") if winner is creature else _BY_THE_DICE
    longer = _length(ruleset, creature) - _length(ruleset, foe)
    if foe.id not in creature.this_fight.fought and longer >= ruleset.book.round.reach_advantage_ft:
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
