"""A chance that is added up from named parts."""

from collections.abc import Iterable

from mapapp.rules.schema.modifiers import signed
from mapapp.rules.schema.tables import Table

Parts = tuple[tuple[str, int], ...]


def worded(parts: Parts) -> list[str]:
    return [f"{signed(value)} {label}" for label, value in parts if value]


def rows_of(table: Table, rows: Iterable[str]) -> Parts:
    return tuple((row, table.whole(row, "modifier")) for row in rows)


def cross(table: Table, row: float, column: float) -> int:
    """In a table whose columns, too, each hold from their number up to the next."""
    numbered = sorted((name for name in table.columns if name.isdecimal()), key=int)
    reached = [name for name in numbered if int(name) <= column] or numbered[:1]
    return table.whole(row, reached[-1]) if reached else 0
