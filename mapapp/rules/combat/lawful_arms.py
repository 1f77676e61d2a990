"""Whether a creature may attack with this weapon and in this way, given who it is and what it holds."""

from mapapp.model.creatures.creature import Creature
from mapapp.model.space import size_rank
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.ruling import Refusal
from mapapp.rules.schema.book import Mode
from mapapp.rules.schema.equipment import Arm


def refusal(
    ruleset: Ruleset, creature: Creature, arm: Arm, way: Mode, target: Creature, shot_ft: float | None
) -> Refusal | None:
    """`shot_ft` is the distance of a shot or a throw, and None for a blow."""
    if way.hit == "wrestling-table" and creature.sheet.shield:
        return Refusal("way", "wrestling takes both hands")
    wrestling = creature.this_fight.hold is not None or "grappled" in creature.conditions
    wrestling = wrestling and ruleset.mode_that("wrestling-table") is not None
    if wrestling and not arm.natural and size_rank(arm.weapon.size) > size_rank("S"):
        return Refusal("way", "after a bout's first round only small weapons can be used")
    if arm.hand and shot_ft is None and ruleset.book.attack.off_hand_attacks:
        return next((Refusal("way", fault) for fault in _two_weapon_faults(ruleset, creature, arm)), None)
    return None


def _two_weapon_faults(ruleset: Ruleset, creature: Creature, arm: Arm) -> list[str]:
    profile = ruleset.of(creature)
    main = arm if arm.hand == "main" else profile.arms[0]
    second = next(one for one in profile.arms if one.hand == "off")
    faults = []
    able = ruleset.book.attack.two_weapon_groups
    if profile.ranks and not any(rank.group in able for rank in profile.ranks):
        faults.append(f"a {'/'.join(rank.name for rank in profile.ranks)} cannot fight with two weapons")
    if size_rank(main.weapon.size) > size_rank(creature.sheet.size):
        faults.append(f"the {main.kind} takes both hands")
    if second.kind != "dagger" and size_rank(second.weapon.size) >= size_rank(main.weapon.size):
        faults.append(f"the {second.kind} is not smaller than the {main.kind}")
    return faults
