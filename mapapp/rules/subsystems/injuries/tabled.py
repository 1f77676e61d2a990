"""A subsystem whose tables need certain rows, and hold only certain words."""

from collections.abc import Collection, Mapping
from typing import ClassVar

from mapapp.model.dice import Dice, parse_dice
from mapapp.model.errors import InputError, located
from mapapp.rules.book import Book
from mapapp.rules.ruleset import Ruleset
from mapapp.rules.soundness import exactly
from mapapp.rules.subsystem import Subsystem
from mapapp.rules.tables import Table


class Tabled(Subsystem):
    rows: ClassVar[Mapping[str, Collection[str]]] = {}  # a table that is not here is read by number
    words: ClassVar[Mapping[str, Mapping[str, Collection[str]]]] = {}  # by table and column

    def check(self, book: Book) -> None:
        for key in self.tables:
            one = book.tables[key]
            with located(f"tables.{key}"):
                if (key in self.rows) != (one.lookup == "names"):
                    raise InputError(f'lookup must be "{"names" if key in self.rows else "steps"}"')
                for name in self.rows.get(key, ()):
                    if name not in one.rows:
                        raise InputError(f'row "{name}" is missing')
            for name, row in one.rows.items():
                with located(f"tables.{key}.rows.{name}"):
                    for column, known in self.words.get(key, {}).items():
                        exactly(column, str(row[one.columns.index(column)]), known)
                    for column in self.dice.get(key, ()):
                        parse_dice(str(row[one.columns.index(column)]))


def table(ruleset: Ruleset, key: str) -> Table:
    """A saved game can hold a waiting roll that its ruleset knows nothing of."""
    if key not in ruleset.book.tables:
        raise InputError(f"tables.{key} is missing")
    return ruleset.book.tables[key]


def dice_in(ruleset: Ruleset, key: str, row: object, column: str = "dice") -> Dice:
    return parse_dice(str(table(ruleset, key).entry(row, column)))
