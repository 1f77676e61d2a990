"""Dexterity turned from defense to attack."""

from collections.abc import Mapping
from typing import Any, ClassVar

from mapapp.model.creatures.creature import Creature
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.ruleset.subsystem import Subsystem
from mapapp.rules.schema.when import Kind
from mapapp.rules.subsystems.defense.guarding import POOL, reaction, skill

NAME = "dex_for_attack"


class DexTrade(Subsystem):
    tables: ClassVar[Mapping[str, tuple[str, ...]]] = {"dexterity": ("reaction", "defense")}
    creature_kinds: ClassVar[Mapping[str, Kind]] = {"dex_traded": float, "dex_exposed": float}

    def creature_facts(self, ruleset: Ruleset, creature: Creature) -> Mapping[str, Any]:
        """What the Defense Pool cannot pay for comes off Armor Class."""
        if not (points := traded(ruleset, creature)):
            return {}
        paid = skill(ruleset, creature) if POOL in ruleset.running else 0
        return {"dex_traded": points, "dex_exposed": max(0, points - paid)}


def traded(ruleset: Ruleset, creature: Creature) -> int:
    if not creature.this_fight.guard.dex_traded or NAME not in ruleset.running:
        return 0
    return max(0, min(creature.this_fight.guard.dex_traded, reaction(ruleset, creature)))
