"""Which of a creature's weapons it still has, once it has thrown some."""

from collections.abc import Sequence

from mapapp.model.creatures.creature import Creature
from mapapp.rules.schema.equipment import Arm


def is_counted(creature: Creature, arms: Sequence[Arm], arm: Arm) -> bool:
    """Whether `ammo` counts this weapon. A magic dagger among plain ones is not part of their count."""
    special = arm.bonus or arm.banes or "silver" in arm.tags
    apart = special and arm.throwable and any(one.kind == arm.kind and one.name == one.kind for one in arms)
    return not apart and any(kind == arm.kind for kind, _ in creature.ammo)


def left(creature: Creature, arms: Sequence[Arm], arm: Arm) -> int:
    """Counts how many the creature has of a weapon that leaves the hand. Each line of its sheet is one."""
    if is_counted(creature, arms, arm):
        return dict(creature.ammo)[arm.kind]
    return sum(one.label == arm.label for one in arms) - creature.thrown.count(arm.label)


def is_gone(creature: Creature, arms: Sequence[Arm], arm: Arm) -> bool:
    return bool(creature.thrown or creature.ammo) and arm.throwable and left(creature, arms, arm) <= 0


def at_hand(creature: Creature, arms: Sequence[Arm]) -> list[int]:
    """Lists the arms that the creature could fight with in melee, apart from one in its off hand."""
    usable = ((n, arm) for n, arm in enumerate(arms) if arm.weapon.melee and arm.hand != "off")
    return [number for number, arm in usable if not is_gone(creature, arms, arm)]


def is_last(creature: Creature, arms: Sequence[Arm], arm: Arm) -> bool:
    """Whether to throw this would leave the creature nothing but its fists."""
    if not arm.throwable or arm.returns or left(creature, arms, arm) > 1:
        return False
    return all(arms[number].label == arm.label for number in at_hand(creature, arms))
