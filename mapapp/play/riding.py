"""Mounting, dismounting and flying."""

import math
from dataclasses import dataclass, replace
from typing import ClassVar

from mapapp.geometry import grid
from mapapp.model.creature import Creature
from mapapp.model.errors import InputError
from mapapp.model.space import CELL_FT, SPACE_FT, feet
from mapapp.play.turn import Turn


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
    """Step down into the nearest free cell that no wall cuts off."""
    encounter, scene = turn.encounter, turn.encounter.scene
    survey = turn.referee.survey(encounter)
    stride = (SPACE_FT[encounter.carrier(rider).sheet.size] + SPACE_FT[rider.sheet.size]) / 2 / CELL_FT
    around = [(rider.at[0] + dx * stride, rider.at[1] + dy * stride) for dx, dy in grid.steps(scene.grid)]
    spots = sorted(
        (grid.snap(scene.grid, spot, rider.sheet.size) for spot in around),
        key=lambda s: math.dist(s, rider.at),
    )
    free = (
        spot
        for spot in spots
        if scene.holds(spot)
        and not survey.board.walk(rider.at, spot, 0.0, CELL_FT)[0]
        and all(math.dist(spot, other.at) >= SPACE_FT[other.space] / 2 for other in survey.figures.values())
    )
    turn.change(replace(rider, mount=None, at=next(free, rider.at), path=(), altitude=0.0))
