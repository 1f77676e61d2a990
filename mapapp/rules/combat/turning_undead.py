"""Turning undead: which column a priest reads, and what it says of each creature."""

from mapapp.model.creatures.creature import Creature
from mapapp.model.errors import InputError
from mapapp.model.names import folded
from mapapp.model.records import Record
from mapapp.rules.ruleset.ruleset import Ruleset

_BOUND = "bound_undead"


class Chance(Record):
    row: str
    needs: int | None  # 0 where it is automatic, None where it cannot be done
    destroys: bool = False
    extra: bool = False  # more of this kind are turned as well

    def __str__(self) -> str:
        if self.needs is None:
            return "beyond this priest"
        return f"needs {self.needs}" if self.needs else "destroyed" if self.destroys else "turned outright"


def turning_level(ruleset: Ruleset, priest: Creature) -> int:
    own = ((rank.level, ruleset.book.classes[rank.name].turns) for rank in ruleset.of(priest).ranks)
    levels = [level + turns for level, turns in own if turns is not None]
    if not levels:
        raise InputError(f"{priest.name} is not of a class that turns undead")
    return max(levels)


def chance(ruleset: Ruleset, priest: Creature, target: Creature) -> Chance | None:
    """Reads the turning table for this target, or gives None if the priest's turning cannot touch it."""
    table, profile = ruleset.book.tables["turning"], ruleset.of(target)
    level = turning_level(ruleset, priest)
    living = target.sheet.undead is None
    if living:
        steps = [n for rank in profile.ranks if (n := ruleset.book.classes[rank.name].turnable) is not None]
        if not priest.sheet.evil or not steps:
            return None
        level += max(steps)
    kind = _kind(target)
    by_hd = [(hd, row) for row in table.rows if (hd := table.cell(row, "hd")) is not None]
    weakest = min(by_hd, default=(0, ""))
    _, row_by_hd = max((pair for pair in by_hd if pair[0] <= profile.hit_dice[0]), default=weakest)
    row = next((row for row in table.rows if folded(row) == kind), row_by_hd)
    column = max((int(name) for name in table.columns if name != "hd" and int(name) <= level), default=None)
    entry = table.entry(row, str(column))
    if not isinstance(entry, str):
        return Chance(row, None if entry is None else int(entry))
    if entry[:1] not in ("T", "D"):
        return Chance(row, None)
    return Chance(row, 0, entry[0] == "D" and not living, entry.endswith("*") and not living)


def tells_bound_apart(ruleset: Ruleset) -> bool:
    return _BOUND in ruleset.book.tables


def is_bound(ruleset: Ruleset, undead: Creature) -> bool:
    """Whether it follows another's orders, so that a turning only makes it give way."""
    if not tells_bound_apart(ruleset):
        return False
    table, kind = ruleset.book.tables[_BOUND], _kind(undead)
    by_kind = any(table.cell(row, "bound") for row in table.rows if folded(row) == kind)
    return by_kind or "commanded" in undead.conditions


def _kind(creature: Creature) -> str:
    return folded(creature.sheet.undead or "").removesuffix("s").replace("specter", "spectre")
