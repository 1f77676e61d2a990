"""Mounting, dismounting and flying."""

from dataclasses import dataclass, replace
from typing import ClassVar

from mapapp.model.creature import Creature
from mapapp.model.encounter import Encounter
from mapapp.model.errors import InputError
from mapapp.model.space import feet
from mapapp.play.placing import place_beside
from mapapp.play.referee import Referee
from mapapp.play.turn import Turn
from mapapp.play.wayfinding import legs_of, walker_of


@dataclass(frozen=True)
class Fly:
    creatures: tuple[int, ...]
    climb: float
    label: ClassVar[str] = "change of altitude"

    def apply(self, turn: Turn) -> None:
        for key in dict.fromkeys(
            turn.encounter.carrier(turn.encounter[mover]).id for mover in self.creatures
        ):
            flier = turn.encounter[key]
            if (altitude := max(0.0, flier.altitude + self.climb)) != flier.altitude:
                climbed = flier.climbed + (altitude - flier.altitude) * (turn.encounter.order is not None)
                turn.change(replace(flier, altitude=altitude, climbed=climbed))
                turn.say(f"{flier.name} flies at {feet(altitude)}." if altitude else f"{flier.name} lands.")


@dataclass(frozen=True)
class Mount:
    rider: int
    mount: int
    label: ClassVar[str] = "mounting"

    def apply(self, turn: Turn) -> None:
        rider, mount = turn.encounter[self.rider], turn.encounter[self.mount]
        if rider is mount or mount.mount is not None or turn.encounter.riders(rider):
            raise InputError(f"{rider.name} cannot ride {mount.name}: a mount does not ride")
        if not can_walk_to(turn.referee, turn.encounter, rider, mount):
            raise InputError(f"{rider.name} cannot get to {mount.name}: a wall or a shut door is in the way")
        turn.change(replace(rider, mount=mount.id))
        turn.say(f"{rider.name} mounts {mount.name}.")


@dataclass(frozen=True)
class Dismount:
    rider: int
    label: ClassVar[str] = "dismounting"

    def apply(self, turn: Turn) -> None:
        rider = turn.encounter[self.rider]
        if rider.mount is not None:
            dismount(turn, rider)
            turn.say(f"{rider.name} dismounts.")


def dismount(turn: Turn, rider: Creature) -> None:
    """Step down into the nearest free place that no wall cuts off."""
    place = place_beside(turn.referee, turn.encounter, turn.encounter.carrier(rider), rider)
    turn.change(replace(rider, mount=None, at=place, path=(), altitude=0.0))


def can_walk_to(referee: Referee, encounter: Encounter, rider: Creature, mount: Creature) -> bool:
    """Whether the walls let a rider get to a mount."""
    legs, saddle = legs_of(referee, encounter, rider), legs_of(referee, encounter, mount).start
    if not legs.blocker(legs.start, saddle):
        return True
    return walker_of(referee, encounter, rider.id).way(legs.start, saddle) is not None
