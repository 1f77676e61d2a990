"""The size of an attack, and man-sized weapons in other hands."""

from collections.abc import Mapping
from typing import Any, ClassVar

from mapapp.model.creatures.creature import Creature
from mapapp.model.space import SIZES, size_rank
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.ruleset.subsystem import Subsystem
from mapapp.rules.schema.equipment import Arm

MEDIUM = size_rank("M")


def attack_size(creature: Creature, arm: Arm) -> int:
    """Gives a size rank. A claw is as large as its owner, and a scaled weapon is sized to its wielder."""
    own = size_rank(creature.sheet.size)
    if arm.natural:
        return own
    grown = own - MEDIUM if "scaled" in arm.tags else 0
    return min(len(SIZES) - 1, max(0, size_rank(arm.weapon.size) + grown))


class ScaledWeapons(Subsystem):
    """The speed factors of scaled weapons are changed in rules/round/speeds.py."""

    tables: ClassVar = {"speed_by_wielder": ("times",)}
    creature_kinds: ClassVar = {"oversized_weapon": bool}

    def creature_facts(self, ruleset: Ruleset, creature: Creature) -> Mapping[str, Any]:
        return {"oversized_weapon": self.loses_shield(ruleset, creature)}

    def loses_shield(self, ruleset: Ruleset, creature: Creature) -> bool:
        arm, own = ruleset.arm(creature), size_rank(creature.sheet.size)
        return arm.weapon.melee and own < MEDIUM and attack_size(creature, arm) > own
