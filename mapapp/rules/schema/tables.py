"""A ruleset's tables of numbers."""

import bisect
import math
from collections.abc import Iterator
from functools import cached_property
from typing import Literal

from mapapp.model.creatures.sheet import parse_strength
from mapapp.model.errors import InputError
from mapapp.model.names import folded, pick, quoted
from mapapp.model.records import Record

Origin = Literal["text", "published", "ours", "house"]
Number = int | float


class Table(Record, dict=True):
    title: str
    origin: Origin
    columns: tuple[str, ...]
    rows: dict[str, tuple[Number | str, ...]]
    # "steps": a row holds from its number up to the next. "nearest": the closest number, the higher on a tie.
    lookup: Literal["names", "steps", "nearest"] = "names"
    by: str = ""  # the heading over the rows' names
    complete: bool = False  # its rows replace those that it extends, and are not laid over them
    dice: str | None = None  # a table with dice is a chart, which is rolled on
    offered: Literal["Round", "Attack", "Magic", "Harm"] | None = None  # the menu that offers a roll on it

    def check(self, *columns: str) -> None:
        for column in columns:
            if (written := pick("column", column, self.columns)) != column:
                raise InputError(f"write column {quoted(written)} as {quoted(column)}")
        if not self.rows:
            raise InputError("the table has no rows")
        firsts: dict[str | float, str] = {}
        for name, row in self.rows.items():
            if len(row) != len(self.columns):
                raise InputError(f"row {quoted(name)} has {len(row)} numbers for {len(self.columns)} columns")
            # A second spelling of a row would never be read.
            meant = _row_word(name) if self.lookup == "names" else _row_number(name)
            if (first := firsts.setdefault(meant, name)) != name:
                raise InputError(f"write row {quoted(name)} as {quoted(first)}, which the table has")

    def words(self) -> Iterator[tuple[str, int, str]]:
        """Yields the row, the column's index and the word of each cell that is not a number."""
        for name, row in self.rows.items():
            yield from ((name, index, entry) for index, entry in enumerate(row) if isinstance(entry, str))

    def cell(self, row: object, column: str) -> Number | None:
        """Gives None where the table has no number."""
        entry = self.entry(row, column)
        return None if isinstance(entry, str) else entry

    def entry(self, row: object, column: str) -> Number | str | None:
        """Gives None where the table has no such row or column."""
        if self.lookup == "names":
            found = self.rows.get(str(row))
        else:
            found = self._numbered(row) if isinstance(row, int | float) else None
        return found[self.columns.index(column)] if found and column in self.columns else None

    def whole(self, row: object, column: str) -> int:
        return int(self.cell(row, column) or 0)

    @property
    def steps(self) -> list[float]:
        return self._steps[0]

    def _numbered(self, number: float) -> tuple[Number | str, ...]:
        keys, rows = self._steps
        index = max(0, bisect.bisect_right(keys, number) - 1)
        if self.lookup == "nearest" and index + 1 < len(keys) and number * 2 >= keys[index] + keys[index + 1]:
            index += 1
        return rows[index]

    @cached_property
    def _steps(self) -> tuple[list[float], list[tuple[Number | str, ...]]]:
        ordered = sorted((_row_number(name), row) for name, row in self.rows.items())
        return [key for key, _ in ordered], [row for _, row in ordered]


def _row_word(name: str) -> str:
    word = folded(name)
    return word.replace("armour", "armor") if word.isalpha() else name


def _row_number(name: str) -> float:
    try:
        number = parse_strength(name) if "/" in name else float(name)
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise InputError(f"row {quoted(name)} must be named by a number")
    return number
