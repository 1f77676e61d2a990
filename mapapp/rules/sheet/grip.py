"""How many hands a weapon takes, and which two weapons make a pair."""

from collections.abc import Sequence

from mapapp.model.space import Size, size_rank
from mapapp.rules.schema.book import AttackRules
from mapapp.rules.schema.equipment import Arm
from mapapp.rules.sheet.classes import Rank


def takes_both_hands(arm: Arm, wielder: Size) -> bool:
    """A creature larger than a man swings a man's two-handed weapon in one hand, but cannot so draw a bow."""
    weapon = arm.weapon
    large = size_rank(weapon.size) > size_rank("M")
    usual = 2 if large or "two-handed" in weapon.tags or weapon.use in ("bow", "crossbow") else 1
    outgrown = weapon.melee and size_rank(wielder) > size_rank("M") and "scaled" not in arm.tags
    return (weapon.hands or usual) > 1 and not outgrown


def pair_fault(
    rules: AttackRules, ranks: Sequence[Rank], wielder: Size, main: Arm, second: Arm
) -> str | None:
    """Says why these two cannot be fought with together. Only a second weapon that attacks must be small."""
    if both := next((arm for arm in (main, second) if takes_both_hands(arm, wielder)), None):
        return f"the {both.kind} takes both hands"
    if not rules.off_hand_attacks:
        return None
    if ranks and rules.two_weapon_groups and not any(one.group in rules.two_weapon_groups for one in ranks):
        return f"a {'/'.join(rank.name for rank in ranks)} cannot fight with two weapons"
    if size_rank(main.weapon.size) > size_rank(wielder) and "scaled" not in main.tags:
        return f"the {main.kind} takes both hands"
    if second.kind == "dagger":
        return None
    if size_rank(second.weapon.size) >= size_rank(main.weapon.size):
        return f"the {second.kind} is not smaller than the {main.kind}"
    if 0 < main.weapon.weight <= second.weapon.weight:
        return f"the {second.kind} is not lighter than the {main.kind}"
    return None
