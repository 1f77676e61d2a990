"""Trading Dexterity's bonus to defense for a bonus to attack."""

from collections.abc import Mapping
from typing import Any, ClassVar

from mapapp.model.creatures.creature import Creature
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.ruleset.subsystem import Subsystem
from mapapp.rules.subsystems.defense.guarding import POOL, reaction, skill

NAME = "dex_for_attack"


class DexTrade(Subsystem):
    tables: ClassVar = {"dexterity": ("reaction", "defense")}
    creature_kinds: ClassVar = {"dex_traded": float, "dex_exposed": float}

    def creature_facts(self, ruleset: Ruleset, creature: Creature) -> Mapping[str, Any]:
        """What the Defense Pool cannot pay for comes off Armor Class."""
        if not (points := traded(ruleset, creature)):
            return {}
        paid = skill(ruleset, creature) if POOL in ruleset.running else 0
        return {"dex_traded": points, "dex_exposed": max(0, points - paid)}


def traded(ruleset: Ruleset, creature: Creature) -> int:
    wanted = creature.this_fight.guard.dex_traded
    return max(0, min(wanted, reaction(ruleset, creature))) if wanted and NAME in ruleset.running else 0
