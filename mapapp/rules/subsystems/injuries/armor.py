"""Armour and shields that a critical hit can ruin, and the Armor Class of what is left."""

from collections.abc import Mapping
from typing import Any, ClassVar

from mapapp.model.creatures.creature import Creature
from mapapp.model.creatures.injury import ARMS, LOCATIONS, Location, Ruin
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.ruleset.subsystem import Subsystem
from mapapp.rules.schema.equipment import split_bonus
from mapapp.rules.subsystems.lookups import table


class ArmorDamage(Subsystem):
    tables: ClassVar = {"crushing_saves": ("save",), "partial_armor": ("share", "ac")}
    rows: ClassVar = {"crushing_saves": ("metal", "shield"), "partial_armor": LOCATIONS}
    creature_kinds: ClassVar = {"armor_lost": float, "shield_ruined": bool}

    def creature_facts(self, ruleset: Ruleset, creature: Creature) -> Mapping[str, Any]:
        if not creature.injuries.ruined:
            return {}
        shield_ruined = self.loses_shield(ruleset, creature)
        return {"armor_lost": armor_lost(ruleset, creature), "shield_ruined": shield_ruined}

    def loses_shield(self, ruleset: Ruleset, creature: Creature) -> bool:
        return shield(creature) in creature.injuries.ruined


def shield(creature: Creature) -> Ruin | None:
    """Gives the record that would mark the creature's shield as ruined."""
    return Ruin("shield", creature.sheet.shield) if creature.sheet.shield else None


def holds_shield(ruleset: Ruleset, creature: Creature) -> bool:
    carried = ruleset.of(creature).facts["shield_bonus"] and "shieldless" not in creature.conditions
    return bool(carried) and shield(creature) not in creature.injuries.ruined


def piece(ruleset: Ruleset, creature: Creature, location: Location) -> Ruin | None:
    """Finds the piece of armour that is still whole at a location."""
    worn = ruleset.of(creature).facts["armor"]
    if worn is None or not _covers(ruleset, ruleset.book.armor[worn].ac, location):
        return None
    ruin = Ruin("armor", creature.sheet.armor or "", location)
    return None if ruin in creature.injuries.ruined else ruin


def protection(ruleset: Ruleset, creature: Creature, location: Location, left: bool) -> Ruin | None:
    """Finds the shield or the piece of armour that takes a blow at a location."""
    shielded = left and location in ARMS and holds_shield(ruleset, creature)
    return shield(creature) if shielded else piece(ruleset, creature, location)


def has_hide(ruleset: Ruleset, creature: Creature, location: Location) -> bool:
    """A monster's own Armor Class guards it as a suit would, and cannot be ruined."""
    sheet = creature.sheet
    return sheet.armor is None and sheet.ac is not None and _covers(ruleset, sheet.ac, location)


def save_needed(ruleset: Ruleset, item: Ruin) -> int:
    name, magic = split_bonus(item.name)
    row = "shield" if item.kind == "shield" else ruleset.profiler.armor.key(name)
    saves = table(ruleset, "crushing_saves")
    return saves.whole(row if row in saves.rows else "metal", "save") - magic


def armor_lost(ruleset: Ruleset, creature: Creature) -> int:
    """Armor Class worsens by the ruined pieces' share of the suit and its magic, to the nearest point."""
    worn, name = ruleset.of(creature).facts["armor"], creature.sheet.armor
    if worn is None or name is None:
        return 0
    worth: int = ruleset.book.attack.unarmored_ac - ruleset.book.armor[worn].ac + split_bonus(name)[1]
    shares = table(ruleset, "partial_armor")
    percent = sum(shares.whole(one.location, "share") for one in creature.injuries.ruined if one.name == name)
    return max(0, (worth * min(100, percent) + 50) // 100)


def _covers(ruleset: Ruleset, ac: int, location: Location) -> bool:
    return ac <= table(ruleset, "partial_armor").whole(location, "ac")
