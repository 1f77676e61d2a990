"""Weapon mastery, which improves blows and parries and gives more of them."""

from collections.abc import Mapping
from typing import Any, ClassVar

from mapapp.model.creatures.creature import Creature
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.ruleset.subsystem import Exchange, Subsystem, Waves

NAME = "weapon_mastery"


class WeaponMastery(Subsystem):
    tables: ClassVar = {"weapon_mastery": ("hit", "damage", "attacks")}
    sheet_keys = ("mastery",)
    attack_kinds: ClassVar = {"mastered": bool}

    def attack_facts(self, ruleset: Ruleset, exchange: Exchange) -> Mapping[str, Any]:
        return {"mastered": exchange.arm.mastered}

    def routine(
        self, ruleset: Ruleset, creature: Creature, waves: Waves, missile: bool, moved_ft: float
    ) -> Waves:
        profile = ruleset.of(creature)
        if missile or profile.attack_rate or not any(waves[:1]) or not profile.arms[waves[0][0]].mastered:
            return waves
        more = ruleset.book.tables["weapon_mastery"].whole(profile.level, "attacks")
        return [*waves, *([waves[0][0]] for _ in range(more))]
