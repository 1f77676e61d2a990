"""Encumbrance: what a load, weighed against Strength, does to a creature's move and its fighting."""

import math
from collections.abc import Mapping
from typing import Any, ClassVar

from mapapp.model.creatures.creature import Creature
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.ruleset.subsystem import Subsystem

NAME = "encumbrance"
BURDENS = ("none", "light", "moderate", "heavy", "severe")
_FATIGUE = "fatigue"  # while it runs, it adds its steps to the load's and applies the two together


class Encumbrance(Subsystem):
    tables: ClassVar = {"carrying": BURDENS, "encumbrance": ("move", "most_move", "hit", "ac")}
    rows: ClassVar = {"encumbrance": BURDENS}
    sheet_keys = ("load",)
    creature_kinds: ClassVar = {"encumbrance": BURDENS}

    def creature_facts(self, ruleset: Ruleset, creature: Creature) -> Mapping[str, Any]:
        return {} if _FATIGUE in ruleset.running else {"encumbrance": category(load_steps(ruleset, creature))}

    def move_ft(self, ruleset: Ruleset, carrier: Creature, usual: float) -> float:
        return laden(ruleset, carrier, usual)


def laden(ruleset: Ruleset, carrier: Creature, usual: float) -> float:
    """Gives the feet of a round's move under the creature's load."""
    if not carrier.sheet.load or _FATIGUE in ruleset.running:
        return usual
    steps = load_steps(ruleset, carrier)
    return slowed(ruleset, category(steps), usual) if steps < len(BURDENS) else 0.0


def load_steps(ruleset: Ruleset, creature: Creature) -> int:
    """Counts the limits that the load is over. One step past BURDENS is more than can be carried."""
    load = creature.sheet.load
    if not load or NAME not in ruleset.running:
        return 0
    table, strength = ruleset.book.tables["carrying"], ruleset.of(creature).facts["str"]
    return sum(load > table.whole(strength, column) for column in BURDENS)


def category(steps: int) -> str:
    return BURDENS[min(steps, len(BURDENS) - 1)]


def slowed(ruleset: Ruleset, burden: str, usual: float) -> float:
    """Gives the feet of a round's move in a category of encumbrance."""
    if burden == BURDENS[0]:
        return usual
    table, point = ruleset.book.tables["encumbrance"], ruleset.book.movement.feet_per_point
    rate = max(1, math.floor(round(usual / point * (table.cell(burden, "move") or 0), 1)))
    return min(usual, min(rate, table.cell(burden, "most_move") or rate) * point)


def in_words(ruleset: Ruleset, creature: Creature) -> str | None:
    steps = 0 if _FATIGUE in ruleset.running else load_steps(ruleset, creature)
    if steps >= len(BURDENS):
        return "too laden to move"
    return f"{category(steps)} encumbrance" if steps else None
