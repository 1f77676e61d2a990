"""The chance of killing a helpless victim at a stroke."""

from typing import ClassVar

from mapapp.model.creatures.creature import Creature
from mapapp.model.space import SIZES
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.ruleset.subsystem import Subsystem
from mapapp.rules.subsystems.lookups import Parts, cell_at, rows_of


class InstantKills(Subsystem):
    tables: ClassVar = {
        "instant_kill": (),
        "instant_kill_modifiers": ("modifier",),
        "instant_kill_victims": ("modifier",),
    }


def helplessness(ruleset: Ruleset, victim: Creature) -> tuple[str, int] | None:
    """Finds the state that makes the victim easiest to kill, with its modifier."""
    table = ruleset.book.tables["instant_kill_victims"]
    states = [name for name in (victim.status, *victim.conditions) if name in table.rows]
    if victim.status == "dead" or victim.sheet.unit > 1:
        return None
    return max(rows_of(table, states), key=lambda part: part[1], default=None)


def kill_chance(ruleset: Ruleset, killer: Creature, victim: Creature, earlier: int) -> Parts:
    """`earlier` counts the round's earlier victims. There are no parts where the table gives no chance."""
    tables, own, other = ruleset.book.tables, ruleset.of(killer), ruleset.of(victim)
    base = cell_at(tables["instant_kill"], own.level, other.level)
    if base <= 0:
        return ()
    modifiers = tables["instant_kill_modifiers"]
    bare_ac = other.ac + other.facts["dex_bonus"] + other.facts["shield_bonus"]
    return (
        (f"level {own.level} against {other.level}", base),
        ("Intelligence", own.facts["int"]),
        max(rows_of(modifiers, own.facts["group"]), key=lambda part: part[1]),
        ("Armor Class, without Dexterity or shield", bare_ac),
        *rows_of(modifiers, [SIZES[victim.sheet.size].lower()]),
        *filter(None, [helplessness(ruleset, victim)]),
        ("earlier victims", earlier * modifiers.whole("each earlier victim", "modifier")),
    )
