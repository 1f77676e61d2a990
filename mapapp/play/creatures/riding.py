"""Getting into and out of the saddle, and what a round's movement hands on between rider and mount."""

import math
from typing import ClassVar

from mapapp.geometry.base import grid
from mapapp.model.creatures.creature import Creature, replace_in_round
from mapapp.model.creatures.run import Parting, Run
from mapapp.model.encounter import Encounter
from mapapp.model.records import Record, replace
from mapapp.model.space import HAIR, SPACE_FT, Point, ahead
from mapapp.play.creatures.placing import place_beside
from mapapp.play.creatures.wayfinding import legs_of, walker_of
from mapapp.play.engine.context import Context
from mapapp.play.engine.referee import Referee
from mapapp.rules.creatures import movement
from mapapp.rules.creatures.readiness import hindrance


class Dismount(Record):
    rider: int
    label: ClassVar[str] = "dismounting"

    def apply(self, context: Context) -> None:
        rider = context.encounter[self.rider]
        hindered = hindrance(context.ruleset, context.encounter, rider, "move")
        if rider.mount is not None and not context.refuses(rider.name, "dismount", hindered):
            dismount(context, rider)
            context.say(f"{rider.name} dismounts.")


def dismount(context: Context, rider: Creature) -> None:
    """Step down into the nearest free place that no wall cuts off, or onto the place of a mount that is down.

    The time spent in the saddle is gone.
    """
    mount = context.encounter.carrier(rider)
    place = place_beside(context.referee, context.encounter, mount, rider)
    if mount.down:
        legs = legs_of(context.referee, context.encounter, replace(rider, mount=None))
        fore = legs.snap(ahead(legs.start, mount.facing, 1.0), legs.start)
        others = (one for one in context.encounter.creatures if one.mount is None and not one.down)
        if (
            fore
            and not legs.blocker(legs.start, fore)
            and all(_is_clear_of(fore, rider, one) for one in others)
        ):
            place = fore
    afoot = replace_in_round(replace(rider, mount=None, at=place, altitude=0.0), path=(), spent_ft=0.0)
    context.change(_taking_over(context, mount, afoot))


def _is_clear_of(place: Point, rider: Creature, other: Creature) -> bool:
    return math.dist(place, other.at) >= (SPACE_FT[rider.sheet.size] + SPACE_FT[other.sheet.size]) / 2 - HAIR


def seat(context: Context, rider: Creature, mount: Creature) -> None:
    """A mount cannot make up the time that its rider took to reach it."""
    context.change(_taking_over(context, rider, mount), replace(rider, mount=mount.id))


def _taking_over(context: Context, old: Creature, new: Creature) -> Creature:
    """The new carrier, having used at least the old one's share of a move, and owing the same blows."""
    encounter = context.encounter
    if encounter.order is None:
        return new

    def used_ft(one: Creature) -> float:
        return grid.path_length(encounter.scene, (*one.this_round.path, one.at)) + one.this_round.spent_ft

    old_ft, new_ft = (movement.allowance(context.ruleset, one, None) for one in (old, new))
    lost = max(0.0, used_ft(old) / old_ft * new_ft - used_ft(new)) if old_ft else 0.0
    run = run_of(context.referee, encounter, old)
    owed = tuple(replace(one, leg=None) for one in run.partings)
    stretch = stretch_of(encounter, old, len(new.this_round.path))
    run = replace(run, partings=owed, stretch=stretch, height_ft=run.height_ft + lost)
    return replace_in_round(new, spent_ft=round(new.this_round.spent_ft + lost, 6), run=run)


def stretch_of(encounter: Encounter, carrier: Creature, points: int) -> tuple[int, ...]:
    """What must not have changed for a move to go on from the last one."""
    strikes = sum(len(one.this_round.strikes) for one in (carrier, *encounter.riders(carrier)))
    return encounter.order.now if encounter.order else -1, strikes, points


def is_under_way(encounter: Encounter, carrier: Creature) -> bool:
    """Whether a move now would go on from the last one."""
    return carrier.this_round.run.stretch == stretch_of(encounter, carrier, len(carrier.this_round.path))


def run_of(referee: Referee, encounter: Encounter, carrier: Creature) -> Run:
    """The run as a move begins. It has a parting for each foe in melee, unless the mover is only going by."""
    run = carrier.this_round.run
    owed = {one.foe: one for one in run.partings if encounter.find(one.foe)}
    pressing = [foe.id for foe in referee.pressing(encounter, carrier.id)]
    if not is_under_way(encounter, carrier):
        owed = {key: replace(one, leg=None) for key, one in owed.items() if key not in pressing}
        run = replace(run, met=(), stopped=False, slowed=False)
    for key in pressing:
        if key not in run.met:
            owed[key] = Parting(key, carrier.at, carrier.altitude, len(carrier.this_round.path))
    return replace(run, partings=tuple(owed.values()))


def way_to(
    referee: Referee, encounter: Encounter, rider: Creature, mount: Creature
) -> tuple[Point, ...] | None:
    """A rider's way to a mount, or None if the walls leave none."""
    legs, saddle = legs_of(referee, encounter, rider), legs_of(referee, encounter, mount).start
    survey = referee.survey(encounter)
    clear = not legs.blocker(legs.start, saddle)
    if clear and not survey.route(survey.figures[rider.id], (legs.start, saddle)).through:
        return (saddle,)
    way = walker_of(referee, encounter, rider.id).way(legs.start, saddle)
    return (saddle,) if way is None and clear else way


def can_walk_to(referee: Referee, encounter: Encounter, rider: Creature, mount: Creature) -> bool:
    return way_to(referee, encounter, rider, mount) is not None
