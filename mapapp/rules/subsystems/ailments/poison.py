"""Poison that takes ability points before it has its full effect."""

from collections.abc import Iterator
from typing import ClassVar, get_args

from mapapp.model.creatures.ailments import Points, PoisonKind
from mapapp.model.creatures.creature import Creature
from mapapp.rules.subsystems.ailments.ability_loss import ABILITIES, AbilityLoss


class GradualPoison(AbilityLoss):
    cause = "poison"
    tables: ClassVar = {
        "poison_course": (*ABILITIES, "hours"),
        "poison_onset": ("onset", "instant"),
    }
    rows: ClassVar = {"poison_course": get_args(PoisonKind)}
    dice: ClassVar = {"poison_course": ("hours",)}
    conditions = ("poisoned", "paralyzed", "disabled")

    def withheld(self, creature: Creature) -> Iterator[Points]:
        return (one.lost for one in creature.ailments.poisons)
