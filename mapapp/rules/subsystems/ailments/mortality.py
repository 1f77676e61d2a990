"""How near death a creature can come, and at what cost: death's door, System Shock and coma."""

from typing import ClassVar

from mapapp.model.creatures.ailments import Coma, Points
from mapapp.model.creatures.creature import Creature
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.ruleset.subsystem import Subsystem
from mapapp.rules.subsystems.ailments.reckoning import Parts, rows_of
from mapapp.rules.subsystems.ailments.sapping import ABILITIES, Columns, Sapping

SHOCK: Columns = {"constitution": ("system_shock",)}
COMATOSE = "comatose"
COMA_FACTORS = ("head injury", "poison")


class DeathsDoor(Subsystem):
    tables: ClassVar[Columns] = {"deaths_door": ("dead_at",)}
    conditions = ("death-warded",)

    def dead_at(self, ruleset: Ruleset, creature: Creature, usual: int) -> int:
        health = ruleset.sheet(creature).constitution
        limit = ruleset.book.tables["deaths_door"].whole(health, "dead_at")
        return min(limit, -health) if "death-warded" in creature.conditions else limit


class Shock(Subsystem):
    tables = SHOCK


class Comas(Sapping):
    cause = "coma"
    tables: ClassVar[Columns] = {
        **SHOCK,
        "coma_lengths": ("length", "dice", "rounds", "penalty", "adolescent"),
        "coma_factors": ("modifier",),
        "coma_cures": ("lengths", "modifier", "wakes"),
        "coma_wasting": ("days",),
        "coma_disabilities": ("result", *ABILITIES, "int", "wis", "cha"),
    }
    rows: ClassVar = {"coma_wasting": ("a point is lost", "a point comes back")}
    wordy: ClassVar[Columns] = {"coma_lengths": ("length",), "coma_disabilities": ("result",)}
    dice: ClassVar[Columns] = {"coma_lengths": ("dice",)}
    conditions = (COMATOSE,)
    sheet_keys = ("age",)

    def taking(self, creature: Creature) -> list[Points]:
        coma = creature.ailments.coma
        return [coma.lost] if coma else []


def shock_chance(ruleset: Ruleset, creature: Creature) -> int:
    return ruleset.book.tables["constitution"].whole(ruleset.sheet(creature).constitution, "system_shock")


def length_row(ruleset: Ruleset, depth: int) -> float:
    rows = ruleset.book.tables["coma_lengths"].steps or [0]
    return rows[max(0, min(depth, len(rows) - 1))]


def waking_modifiers(ruleset: Ruleset, sleeper: Creature, coma: Coma) -> Parts:
    """They are added to the die, so a positive one is a penalty."""
    tables, age = ruleset.book.tables, sleeper.sheet.age
    column = "adolescent" if age == "adolescent" else "penalty"
    each = tables["coma_lengths"].whole(length_row(ruleset, coma.depth), column)
    return (
        *rows_of(tables["coma_factors"], (age, *coma.factors)),
        ("the coma's length", each * coma.rolled),
        ("the miss of the first roll", coma.missed_by),
        ("healing magic", coma.cure),
    )
