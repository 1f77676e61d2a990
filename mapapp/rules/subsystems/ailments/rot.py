"""A rotting disease that takes ability points day by day."""

from typing import ClassVar

from mapapp.model.creatures.ailments import Points
from mapapp.model.creatures.creature import Creature
from mapapp.rules.subsystems.ailments.ability_loss import ABILITIES, AbilityLoss


class Rotting(AbilityLoss):
    cause = "rot"
    tables: ClassVar = {
        "rot_course": ("days",),
        "rot_symptoms": ("symptom",),
        "rot_carriers": ("carries",),
    }
    rows: ClassVar = {"rot_course": (*ABILITIES, "a point comes back")}
    wordy: ClassVar = {"rot_symptoms": ("symptom",)}
    conditions = ("rotting",)
    effects = ("rotting disease",)

    def withheld(self, creature: Creature) -> list[Points]:
        return [creature.ailments.rot.lost] if creature.ailments.rot else []
