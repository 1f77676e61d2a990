"""An energy drain whose result is rolled on a table."""

from typing import ClassVar

from mapapp.rules.subsystems.ailments.ability_loss import ABILITIES, AbilityLoss


class RandomDrain(AbilityLoss):
    cause = "drain"
    tables: ClassVar = {"drain_results": ("result", "levels", *ABILITIES, "days")}
    wordy: ClassVar = {"drain_results": ("result",)}
