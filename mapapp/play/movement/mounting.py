"""Mounting. In a round, the way to the saddle is a move like any other."""

import math
from typing import ClassVar

from mapapp.model.errors import InputError
from mapapp.model.records import Record
from mapapp.model.space import CELL_FT
from mapapp.play.creatures.riding import seat, way_to
from mapapp.play.creatures.settling import fallen
from mapapp.play.engine.context import Context, Step
from mapapp.play.engine.questions import Roll
from mapapp.play.movement import forbidding
from mapapp.play.movement.moving import Move


class Mount(Record):
    rider: int
    mount: int
    label: ClassVar[str] = "mounting"

    def apply(self, context: Context) -> None:
        encounter, ruleset = context.encounter, context.ruleset
        rider, mount = encounter[self.rider], encounter[self.mount]
        if rider is mount or mount.mount is not None or encounter.riders(rider):
            raise InputError(f"{rider.name} cannot ride {mount.name}: a mount does not ride")
        if (way := way_to(context.referee, encounter, rider, mount)) is None:
            raise InputError(f"{rider.name} cannot get to {mount.name}: a wall or a shut door is in the way")
        if state := fallen(ruleset, mount):
            context.warn(f"{rider.name} cannot ride {mount.name}, who is {state}.")
            return
        walks = (encounter.order or rider.this_fight.action == "flee") and rider.mount is None
        if walks and math.dist(rider.at, way[-1]) >= CELL_FT / 2:
            context.then(Saddle(rider.id, mount.id))
            Move((rider.id,), way).apply(context)
        elif not context.refuses(rider.name, "mount", forbidding.hindrance(ruleset, encounter, rider)):
            _mount(context, rider.id, mount.id)


class Saddle(Step, tag="saddle"):
    """A rider mounts if it has got as far as the mount, and is still on its feet."""

    rider: int
    mount: int
    involves = ("rider", "mount")

    def resolve(self, context: Context, roll: Roll) -> None:
        rider, mount = context.encounter.each(self.creatures)
        free = mount.mount is None and not context.encounter.riders(rider)
        if free and math.dist(rider.at, mount.at) < CELL_FT / 2 and not rider.this_round.run.stopped:
            _mount(context, rider.id, mount.id)


def _mount(context: Context, rider: int, mount: int) -> None:
    seat(context, context.encounter[rider], context.encounter[mount])
    context.say(f"{context.encounter[rider].name} mounts {context.encounter[mount].name}.")
