"""Paralysis that may take only a part of the body."""

from typing import ClassVar

from mapapp.model.creatures.creature import Creature
from mapapp.model.errors import located
from mapapp.model.names import exactly
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.ruleset.subsystem import Subsystem
from mapapp.rules.ruleset.validation import NOTHING
from mapapp.rules.schema.book import Book


class PartialParalysis(Subsystem):
    tables: ClassVar = {"paralysis_results": ("result", "condition")}
    wordy = tables
    conditions = ("numb-legged",)

    def check(self, book: Book) -> None:
        table = book.tables["paralysis_results"]
        for name, row in table.rows.items():
            if (condition := str(row[table.columns.index("condition")])) != NOTHING:
                with located(f"tables.paralysis_results.rows.{name}"):
                    exactly("condition", condition, book.conditions)

    def move_ft(self, ruleset: Ruleset, carrier: Creature, usual: float) -> float:
        return 0.0 if "numb-legged" in carrier.conditions else usual
