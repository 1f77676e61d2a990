"""Finding room for a creature that does not walk there, always on its own side of the walls."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice

import shapely

from mapapp.geometry.queries.free_places import FreePlaces
from mapapp.model.creatures.creature import PARTY, Creature
from mapapp.model.encounter import Encounter, replace_here
from mapapp.model.magic.zones import Zone
from mapapp.model.records import replace
from mapapp.model.scene import Wall, doors_moved
from mapapp.model.space import HAIR, SPACE_FT, Point, Size
from mapapp.play.creatures.wayfinding import legs_of
from mapapp.play.engine.context import Context
from mapapp.play.engine.referee import Referee

_MOST_CELLS, _CHOICES = 3000, 12


def free_places(
    referee: Referee, encounter: Encounter, at: Point, coming: Sequence[Creature]
) -> list[Point | None]:
    """Places round a point, or None for each creature that there is no room for."""
    free = _free_places(referee, encounter, coming)
    start = free.start(at)
    return free.around(start, [one.sheet.size for one in coming]) if start else [None] * len(coming)


def place_beside(referee: Referee, encounter: Encounter, host: Creature, newcomer: Creature) -> Point:
    """The nearest free place that could be walked to from the host's. In a closet, that is the host's own."""
    start, size = legs_of(referee, encounter, host).start, encounter.carrier(host).sheet.size
    return _free_places(referee, encounter, [newcomer]).beside(start, size, newcomer.sheet.size) or start


def _free_places(referee: Referee, encounter: Encounter, coming: Sequence[Creature]) -> FreePlaces:
    """The party leaves no gap for a secret creature. Stairs are left clear, so that they can be clicked."""
    ours = any(one.side == PARTY for one in coming)
    standing: list[tuple[Point, Size]] = [
        (one.at, one.sheet.size)
        for one in encounter.creatures
        if not one.down and not (ours and one.side != PARTY and referee.ruleset.is_secret(one))
    ]
    standing += [(stairs.at, "M") for stairs in encounter.scene.stairs]
    return FreePlaces(referee.board_in(encounter), standing)


def keep_clear_of_walls(context: Context, before: Encounter) -> None:
    """Moves aside whoever a command has left in a wall: by a door that shuts, a new wall, grid or size."""
    encounter = context.encounter
    if encounter.name != before.name:
        return
    same_map = encounter.scene is before.scene
    doors = None if same_map else doors_moved(before.scene, encounter.scene)
    for one in encounter.creatures:
        was = before.find(one.id)
        if (one is was and same_map) or was is None or one.mount is not None:
            continue
        if one.sheet.size != was.sheet.size:
            _resettle(context, one)
        elif doors is not None and one is was and not any(_is_beside(one, door) for door in doors):
            continue
        elif (not same_map or one.altitude != was.altitude) and _is_caught(context, one, before):
            _step_aside(context, one)


def _is_beside(creature: Creature, door: Wall) -> bool:
    reach = max(math.dist(door.points[0], point) for point in door.points) + SPACE_FT[creature.sheet.size]
    return math.dist(creature.at, door.points[0]) <= reach


def _is_caught(context: Context, creature: Creature, before: Encounter) -> bool:
    """Whether a command has left a creature in a wall. One that a file put too near a wall stays."""

    def fits(encounter: Encounter) -> bool:
        one = encounter[creature.id]
        return context.referee.board(encounter.scene).footing.fits(one.at, one.sheet.size, one.altitude)

    on_the_line = context.referee.board(context.encounter.scene).footing.is_on_a_wall(creature.at)
    return not fits(context.encounter) and (on_the_line or fits(before))


def _resettle(context: Context, creature: Creature) -> None:
    """A creature of a new size stands on that size's places."""
    legs = legs_of(context.referee, context.encounter, creature)
    context.change(replace(creature, at=legs.snap(legs.start, legs.start) or legs.start))


def _step_aside(context: Context, creature: Creature) -> None:
    encounter, legs = context.encounter, legs_of(context.referee, context.encounter, creature)
    others = tuple(one for one in encounter.creatures if encounter.carrier(one) is not creature)
    (free,) = free_places(context.referee, replace_here(encounter, creatures=others), legs.start, [creature])
    place = free or legs.start
    context.change(replace(creature, at=place))
    if math.dist(place, legs.start) > HAIR:
        context.say(f"{creature.name} is moved clear of the {legs.board.footing.wall_beside(creature.at)}.")


def keep_out_of_zones(context: Context) -> Iterator[tuple[Zone, Creature]]:
    """Moves whoever is in a solid zone to its nearer side. Yields any zone that leaves someone no room."""
    if not any("feet" in zone.traits.stops for zone in context.encounter.here.zones):
        return
    for one in [one for one in context.encounter.creatures if one.mount is None]:
        while zone := _zone_upon(context, context.encounter[one.id]):
            if place := _way_out(context, one, zone):
                context.change(replace(context.encounter[one.id], at=place))
                context.say(f"{one.name} is moved clear of the {zone.name}.")
            else:
                yield zone, one


def _zone_upon(context: Context, creature: Creature) -> Zone | None:
    """The solid zone that a creature's body is in, if there is one."""
    legs, at = legs_of(context.referee, context.encounter, creature), creature.at
    if legs.fits(at):
        return None
    board, body = legs.board, SPACE_FT[creature.sheet.size] / 4
    solid = [one for one in board.zones if "feet" in one.traits.stops]
    near = (one for one in solid if board.patch(one).region.distance(shapely.Point(at)) < body)
    feet = board.ground.elevation(at) + creature.altitude
    found = next((one for one in near if feet < board.patch(one).top or not board.scene.outdoors), None)
    # The board's copy may be of an earlier moment, or of a like zone under another id.
    zones = context.encounter.here.zones
    return found and next(one for one in zones if board.patch(one) is board.patch(found))


def _way_out(context: Context, creature: Creature, zone: Zone) -> Point | None:
    """The zone is walked through, but no wall is."""
    encounter, size = context.encounter, creature.sheet.size
    legs = legs_of(context.referee, encounter, creature)
    others = (one for one in encounter.creatures if encounter.carrier(one).id != creature.id and not one.down)
    free = FreePlaces(legs.board.bare, [(one.at, one.sheet.size) for one in others])
    start, region = free.start(creature.at) or creature.at, legs.board.patch(zone).region

    def cost(place: Point) -> float:
        line = shapely.LineString([creature.at, place])
        return round(float(line.length + 2 * line.intersection(region).length), 3)

    return min(islice(free.where(start, size, legs.fits, _MOST_CELLS), _CHOICES), key=cost, default=None)
