"""Reading the tables of these subsystems."""

from mapapp.model.dice import Dice, parse_dice
from mapapp.model.errors import InputError
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.schema.tables import Table


def table(ruleset: Ruleset, key: str) -> Table:
    """A saved game can hold a waiting roll that its ruleset knows nothing of."""
    if key not in ruleset.book.tables:
        raise InputError(f"tables.{key} is missing")
    return ruleset.book.tables[key]


def dice_in(ruleset: Ruleset, key: str, row: object, column: str = "dice") -> Dice:
    return parse_dice(str(table(ruleset, key).entry(row, column)))
