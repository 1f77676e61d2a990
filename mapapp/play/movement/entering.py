"""Where a move comes into zones and on to traps. Each entry breaks into the move as a free attack does."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from mapapp.geometry.base import treading
from mapapp.geometry.base.zoning import Patch
from mapapp.model.creatures.creature import Creature
from mapapp.model.dungeon.traps import Trap
from mapapp.model.encounter import Encounter
from mapapp.model.magic.zones import Zone
from mapapp.model.space import HAIR, SPACE_FT, Point, ahead, bearing
from mapapp.play.creatures.wayfinding import legs_of
from mapapp.play.effects import zone_records, zone_triggers
from mapapp.play.engine.referee import Referee
from mapapp.play.movement.interruptions import feet_into
from mapapp.play.movement.provoking import Opening, along
from mapapp.play.movement.springing import can_spring

_FIRST_FT, _STEP_FT, _DEEPEST_FT = 0.1, 1.0, 20.0
_JOINED_FT = 1e-4


def zones_entered(
    referee: Referee, encounter: Encounter, carrier: Creature, way: Sequence[Point]
) -> list[Zone]:
    """The zones that a way comes into, of those that would do anything to the mover or its riders."""
    if not encounter.here.zones:
        return []
    ruleset, piece = referee.ruleset, (carrier, *encounter.riders(carrier))

    def matters(zone: Zone, one: Creature) -> bool:
        names = (None if one.id in zone.touched else zone.traits.on_enter, zone.traits.on_stay)
        harms = any(zone_triggers.touches(ruleset, encounter, zone, name, one) for name in names)
        return harms or zone_records.gives_condition(ruleset, encounter, zone, one)

    acting = (z for z in encounter.here.zones if z.traits.on_enter or z.traits.on_stay or z.traits.condition)
    board, half = referee.board(encounter.scene), SPACE_FT[carrier.sheet.size] / 2
    xs, ys = zip(*way, strict=True)
    box = min(xs) - half, min(ys) - half, max(xs) + half, max(ys) + half
    near = (zone for zone in acting if board.patch(zone).may_meet(box))
    met = (zone for zone in near if next(_steps_into(referee, encounter, zone, carrier, way), None))
    return [zone for zone in met if any(matters(zone, one) for one in piece)]


def with_entries(
    referee: Referee, encounter: Encounter, ways: Mapping[int, Sequence[Point]], provoked: Sequence[Opening]
) -> list[Opening]:
    """A move's free attacks and its entries into zones, mover by mover in the order in which they come.

    A trap halts everyone, so a move that crosses one has them all in the order of time.
    """
    found: list[Opening] = []
    taken = {one.at for one in encounter.creatures if not one.down}
    for key, way in ways.items():
        carrier = encounter[key]
        own = [one for one in provoked if encounter.carrier(encounter[one.runner]).id == key]
        stops = list(_entries(referee, encounter, carrier, way, taken))
        taken.update(place for _, place in stops)
        points = (*carrier.this_round.path, *way)
        own += (entry for entry, _ in stops)
        found += sorted(own, key=lambda one: along(points, one.leg, one.at))
    if not (treads := [one for key in ways for one in _treads(referee, encounter, key, ways)]):
        return found
    return sorted([*found, *treads], key=lambda one: round(feet_into(encounter, ways, one), 3))


def traps_crossed(encounter: Encounter, carrier: Creature, way: Sequence[Point]) -> list[Trap]:
    """The armed traps that a way comes on to, if the mover could spring them."""
    traps = encounter.here.traps if can_spring(encounter, carrier) else ()
    return [one for one in traps if one.armed and any(treading.entries(one.polygon, carrier.sheet.size, way))]


def _treads(
    referee: Referee, encounter: Encounter, key: int, ways: Mapping[int, Sequence[Point]]
) -> Iterator[Opening]:
    """Each is at the first free place on the trap, which is where the mover may be halted."""
    carrier, way = encounter[key], ways[key]
    if not (crossed := traps_crossed(encounter, carrier, way)):
        return
    runner, size = next(iter(encounter.riders(carrier)), carrier), carrier.sheet.size
    legs = legs_of(referee, encounter, carrier)
    taken = {one.at for one in encounter.creatures if not (one.down or encounter.carrier(one).id in ways)}
    for number, trap in enumerate(encounter.here.traps):
        for leg, near, far in treading.entries(trap.polygon, size, way) if trap in crossed else ():
            start, heading = way[leg], bearing(way[leg], way[leg + 1])
            count = math.ceil(min(far - near, _DEEPEST_FT) / _STEP_FT) + 1
            spots = (ahead(start, heading, min(far, near + _FIRST_FT + n * _STEP_FT)) for n in range(count))
            places = [legs.snap(at, start) or at for at in spots]
            at = min(places, key=lambda at: (at in taken, not treading.treads(trap.polygon, size, at)))
            yield Opening(runner.id, runner.id, at, None, len(carrier.this_round.path) + leg, trap=number)


def _entries(
    referee: Referee, encounter: Encounter, carrier: Creature, way: Sequence[Point], taken: set[Point]
) -> Iterator[tuple[Opening, Point]]:
    """Each entry is at the first free place in the zone, which is where the mover may be stopped."""
    ruleset, legs = referee.ruleset, legs_of(referee, encounter, carrier)
    runner = next(iter(encounter.riders(carrier)), carrier)
    for zone in encounter.here.zones:
        resisted = zone.traits.condition and zone_triggers.resistance(ruleset, zone, carrier)
        if not (zone.traits.on_enter or resisted or zone_triggers.stops_movers(ruleset, zone)):
            continue
        if steps := list(_steps_into(referee, encounter, zone, carrier, way)):
            patch = zone_records.patch_of(referee, encounter, zone)
            places = ((leg, at, legs.snap(at, way[leg]) or at) for leg, at in steps)
            free = (one for one in places if one[2] not in taken and patch.holds(one[2], carrier.sheet.size))
            leg, at, place = next(free, (*steps[0], steps[0][1]))
            yield Opening(runner.id, runner.id, at, None, len(carrier.this_round.path) + leg, zone.id), place


def _steps_into(
    referee: Referee, encounter: Encounter, zone: Zone, carrier: Creature, way: Sequence[Point]
) -> Iterator[tuple[int, Point]]:
    """Points of a way from where it first comes into a zone, each with its leg. None if it never does."""
    bearer = encounter.find(zone.follows)
    if bearer and encounter.carrier(bearer).id == carrier.id:
        return
    patch, ground = zone_records.patch_of(referee, encounter, zone), referee.board(encounter.scene).ground
    for leg, near, far in _crossings(patch, carrier, way):
        start, heading = way[leg], bearing(way[leg], way[leg + 1])
        count = math.ceil(min(far - near, _DEEPEST_FT) / _STEP_FT)
        for depth in (*(min(far, near + _FIRST_FT + n * _STEP_FT) for n in range(count)), far):
            if ground.elevation(at := ahead(start, heading, depth)) + carrier.altitude < patch.top:
                yield leg, at


def _crossings(patch: Patch, carrier: Creature, way: Sequence[Point]) -> Iterator[tuple[int, float, float]]:
    """The stretches of a way that lie in a zone, but not the one that it starts in."""
    within = patch.holds(way[0], carrier.sheet.size)
    for leg, (start, end) in enumerate(pairwise(way)):
        if (length := math.dist(start, end)) <= HAIR:
            continue
        reached = 0.0
        for near, far in patch.stretches(start, end, carrier.sheet.size):
            within, reached = within and near <= reached + _JOINED_FT, far
            if not within:
                yield leg, near, far
        within = within and reached >= length - _JOINED_FT
