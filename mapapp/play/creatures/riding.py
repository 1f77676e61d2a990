"""Mounting, dismounting and flying."""

from typing import ClassVar

from mapapp.model.creatures.creature import Creature, replace_in_round
from mapapp.model.encounter import Encounter
from mapapp.model.errors import InputError
from mapapp.model.records import Record, replace
from mapapp.model.space import feet
from mapapp.play.creatures.placing import place_beside
from mapapp.play.creatures.wayfinding import legs_of, walker_of
from mapapp.play.engine.context import Context
from mapapp.play.engine.referee import Referee


class Fly(Record):
    creatures: tuple[int, ...]
    climb: float
    label: ClassVar[str] = "change of altitude"

    def apply(self, context: Context) -> None:
        carriers = map(context.encounter.carrier, context.encounter.each(self.creatures))
        for flier in dict.fromkeys(carriers):
            if (altitude := max(0.0, flier.altitude + self.climb)) != flier.altitude:
                gain = altitude - flier.altitude if context.encounter.order else 0.0
                risen = replace(flier, altitude=altitude)
                context.change(replace_in_round(risen, climbed=flier.this_round.climbed + gain))
                deed = f"flies at {feet(altitude)}" if altitude else "lands"
                context.say(f"{flier.name} {deed}.")


class Mount(Record):
    rider: int
    mount: int
    label: ClassVar[str] = "mounting"

    def apply(self, context: Context) -> None:
        rider, mount = context.encounter[self.rider], context.encounter[self.mount]
        if rider is mount or mount.mount is not None or context.encounter.riders(rider):
            raise InputError(f"{rider.name} cannot ride {mount.name}: a mount does not ride")
        if not can_walk_to(context.referee, context.encounter, rider, mount):
            raise InputError(f"{rider.name} cannot get to {mount.name}: a wall or a shut door is in the way")
        context.change(replace(rider, mount=mount.id))
        context.say(f"{rider.name} mounts {mount.name}.")


class Dismount(Record):
    rider: int
    label: ClassVar[str] = "dismounting"

    def apply(self, context: Context) -> None:
        rider = context.encounter[self.rider]
        if rider.mount is not None:
            dismount(context, rider)
            context.say(f"{rider.name} dismounts.")


def dismount(context: Context, rider: Creature) -> None:
    """Step down into the nearest free place that no wall cuts off."""
    place = place_beside(context.referee, context.encounter, context.encounter.carrier(rider), rider)
    context.change(replace_in_round(replace(rider, mount=None, at=place, altitude=0.0), path=()))


def can_walk_to(referee: Referee, encounter: Encounter, rider: Creature, mount: Creature) -> bool:
    """Whether the walls let a rider get to a mount."""
    legs, saddle = legs_of(referee, encounter, rider), legs_of(referee, encounter, mount).start
    if not legs.blocker(legs.start, saddle):
        return True
    return walker_of(referee, encounter, rider.id).way(legs.start, saddle) is not None
