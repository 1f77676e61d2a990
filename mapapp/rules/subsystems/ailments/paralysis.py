"""Paralysis that may take only a part of the body."""

from typing import ClassVar

from mapapp.model.creature import Creature
from mapapp.rules.ruleset import Ruleset
from mapapp.rules.subsystem import Subsystem
from mapapp.rules.subsystems.ailments.sapping import Columns


class PartialParalysis(Subsystem):
    tables: ClassVar[Columns] = {"paralysis_results": ("result", "condition")}
    wordy = tables
    conditions = ("numb-legged",)

    def move_ft(self, ruleset: Ruleset, carrier: Creature, usual: float) -> float:
        return 0.0 if "numb-legged" in carrier.conditions else usual
