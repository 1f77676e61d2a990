"""What a creature has in its hands to defend itself with."""

from mapapp.model.creatures.creature import Creature
from mapapp.rules.creatures.hands import raises_shield
from mapapp.rules.ruleset.ruleset import Ruleset


def has_weapon(ruleset: Ruleset, creature: Creature) -> bool:
    """Only a melee weapon that the creature is able to use counts."""
    arm = ruleset.arm(creature)
    return arm.weapon.melee and "fist" not in arm.tags and not ruleset.unarmed_by(creature)


def has_shield(ruleset: Ruleset, creature: Creature) -> bool:
    return raises_shield(ruleset, creature)
