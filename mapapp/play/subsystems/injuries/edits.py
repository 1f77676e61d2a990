"""The DM's own changes to a creature's injuries, bleeding and gear."""

from typing import ClassVar

from mapapp.model.creatures.creature import Creature, replace_injuries
from mapapp.model.creatures.injury import TRUNK, Bleed, Injury, Ruin
from mapapp.model.errors import InputError
from mapapp.model.records import Record, replace
from mapapp.play.engine.context import Context
from mapapp.play.subsystems.injuries import bleeding, injuries

Hurt = Injury | Bleed | Ruin


def hurts(creature: Creature) -> dict[str, Hurt]:
    """Maps names to the creature's injuries, bleeding and ruined gear. Of two alike, it keeps the older."""
    injuries = creature.injuries
    every: tuple[Hurt, ...] = (*injuries.sustained, *injuries.bleeding, *injuries.ruined)
    return {str(one): next(same for same in every if str(same) == str(one)) for one in every}


class Inflict(Record):
    victim: int
    injury: Injury | None = None
    bleed: Bleed | None = None
    label: ClassVar[str] = "injury"

    def __post_init__(self) -> None:
        if self.injury and self.injury.degree == "severed" and self.injury.location in TRUNK:
            raise InputError(f"degree: the {self.injury.location} can be crushed, but not severed")

    def apply(self, context: Context) -> None:
        if self.bleed:
            bleeding.open_wound(context, self.victim, self.bleed)
        if self.injury:
            injuries.injure(context, self.victim, self.injury)


class RemoveHurt(Record):
    patient: int
    hurt: Hurt
    label: ClassVar[str] = "removal of an injury"

    def apply(self, context: Context) -> None:
        patient = context.encounter[self.patient]
        if isinstance(self.hurt, Injury):
            injuries.mend(context, patient.id, self.hurt)
            return
        bleeds = list(patient.injuries.bleeding)
        if isinstance(self.hurt, Bleed):
            bleeds.remove(self.hurt)
        ruined = tuple(one for one in patient.injuries.ruined if one != self.hurt)
        context.change(replace_injuries(patient, bleeding=tuple(bleeds), ruined=ruined))
        context.say(f"The DM removes {patient.name}'s {self.hurt}.")


def unfitted(creature: Creature) -> Injury | None:
    stumps = (one for one in creature.injuries.sustained if one.degree == "severed")
    return next((one for one in stumps if not one.fitted), None)


class FitLimb(Record):
    """Fits a hook or a wooden leg in place of a severed limb."""

    patient: int
    label: ClassVar[str] = "false limb"

    def apply(self, context: Context) -> None:
        patient = context.encounter[self.patient]
        if (stump := unfitted(patient)) is None:
            raise InputError(f"{patient.name} has no severed limb without one")
        injuries.exchange(context, patient.id, stump, replace(stump, fitted=True))
        context.say(f"{patient.name} is fitted with a false {stump.location}.")
