"""Looking things up in the tables of the subsystems, and wording the modifiers that are found."""

from collections.abc import Iterable

from mapapp.model.dice import Dice, parse_dice
from mapapp.model.errors import InputError
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.schema.modifiers import signed
from mapapp.rules.schema.tables import Table

Parts = tuple[tuple[str, int], ...]


def table(ruleset: Ruleset, key: str) -> Table:
    """A missing table is an input error, since a saved game can wait on a roll that its ruleset lacks."""
    if key not in ruleset.book.tables:
        raise InputError(f"tables.{key} is missing")
    return ruleset.book.tables[key]


def dice_in(ruleset: Ruleset, key: str, row: object, column: str = "dice") -> Dice:
    return parse_dice(str(table(ruleset, key).entry(row, column)))


def worded(parts: Parts) -> list[str]:
    return [f"{signed(value)} {label}" for label, value in parts if value]


def rows_of(table: Table, rows: Iterable[str]) -> Parts:
    return tuple((row, table.whole(row, "modifier")) for row in rows)


def cell_at(table: Table, row: float, column: float) -> int:
    """Reads a table whose columns, like its rows, each hold from their number up to the next."""
    numbered = sorted((name for name in table.columns if name.isdecimal()), key=int)
    reached = [name for name in numbered if int(name) <= column] or numbered[:1]
    return table.whole(row, reached[-1]) if reached else 0
