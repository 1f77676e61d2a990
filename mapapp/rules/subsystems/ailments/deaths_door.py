"""The hit points below 0 at which a creature dies, which go by its Constitution."""

from typing import ClassVar

from mapapp.model.creatures.creature import Creature
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.ruleset.subsystem import Subsystem


class DeathsDoor(Subsystem):
    tables: ClassVar = {"deaths_door": ("dead_at",)}
    conditions = ("death-warded",)

    def dead_at(self, ruleset: Ruleset, creature: Creature, usual: int) -> int:
        health = ruleset.sheet(creature).constitution
        limit = ruleset.book.tables["deaths_door"].whole(health, "dead_at")
        return min(limit, -health) if "death-warded" in creature.conditions else limit
