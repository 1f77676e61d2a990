"""The chance to survive System Shock, which goes by Constitution."""

from mapapp.model.creatures.creature import Creature
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.ruleset.subsystem import Subsystem

SHOCK = {"constitution": ("system_shock",)}


class Shock(Subsystem):
    tables = SHOCK


def shock_chance(ruleset: Ruleset, creature: Creature) -> int:
    return ruleset.book.tables["constitution"].whole(ruleset.sheet(creature).constitution, "system_shock")
