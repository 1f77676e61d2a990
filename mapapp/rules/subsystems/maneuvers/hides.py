"""The damage that a monster's own Armor Class absorbs."""

from collections.abc import Mapping
from typing import Any, ClassVar

from mapapp.model.creatures.creature import Creature
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.ruleset.subsystem import Subsystem


class Hides(Subsystem):
    tables: ClassVar = {"hide_absorption": ("absorbs",)}
    creature_kinds: ClassVar = {"hide_absorbs": float}

    def creature_facts(self, ruleset: Ruleset, creature: Creature) -> Mapping[str, Any]:
        """A character's Armor Class with no armour is magic, and a tiny creature's is its quickness."""
        sheet = creature.sheet
        if sheet.ac is None or sheet.armor or sheet.char_class or sheet.size == "T":
            return {}
        return {"hide_absorbs": ruleset.book.tables["hide_absorption"].whole(sheet.ac, "absorbs")}
