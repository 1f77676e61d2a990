"""Where a move ends when a free attack fells, seizes or lames its mover, or a trap springs."""

import math
from collections.abc import Mapping, Sequence

from mapapp.geometry.base import routes
from mapapp.model.creatures.creature import Creature
from mapapp.model.encounter import Encounter
from mapapp.model.records import Record
from mapapp.model.space import CELL_FT, HAIR, Point, ahead, bearing
from mapapp.play.creatures.allowances import progress
from mapapp.play.creatures.marching import is_on_the_march
from mapapp.play.creatures.settling import fallen
from mapapp.play.creatures.wayfinding import legs_of
from mapapp.play.engine.referee import Referee
from mapapp.play.movement.provoking import Opening, along
from mapapp.rules.creatures import movement, readiness
from mapapp.rules.ruleset.ruleset import Ruleset

_FINEST_FT = 0.01
_ROOM_FT, _MOST_FURTHER_FT = 2.4, 15  # for those whom a trap halts


class Gait(Record):
    """How a runner was going when its move began."""

    runner: int
    carrier: int
    allowed_ft: float
    troubles: tuple[str, ...]  # those that it set out in spite of

    def is_stopped(self, ruleset: Ruleset, encounter: Encounter) -> bool:
        now = gait_of(ruleset, encounter, encounter[self.runner])
        return now.carrier != self.carrier or not set(now.troubles) <= set(self.troubles)

    def is_slowed(self, ruleset: Ruleset, encounter: Encounter) -> bool:
        return gait_of(ruleset, encounter, encounter[self.runner]).allowed_ft < self.allowed_ft - HAIR


def gait_of(ruleset: Ruleset, encounter: Encounter, runner: Creature) -> Gait:
    carrier = encounter.carrier(runner)
    troubles = (
        None if carrier.status == "ok" else carrier.status,
        readiness.hindrance(ruleset, encounter, carrier, "move"),
        fallen(ruleset, carrier),
        "grappled" if "grappled" in (*carrier.conditions, *runner.conditions) else None,
    )
    allowed = movement.allowance(ruleset, carrier, movement.piece_action(encounter, carrier))
    return Gait(runner.id, carrier.id, allowed, tuple(filter(None, troubles)))


def path_to(
    referee: Referee, encounter: Encounter, carrier: Creature, way: Sequence[Point], blow: Opening
) -> tuple[Point, ...]:
    """The round's whole path, if it ends where a blow fell. That may be in an earlier part of the move."""
    path = carrier.this_round.path
    if blow.leg is None:
        return *path, carrier.at
    points = (*path, *way)[: blow.leg + 1]
    if math.dist(points[-1], blow.at) > HAIR:
        points = (*points, *legs_of(referee, encounter, carrier).settled((points[-1], blow.at)))
    others = (one for one in encounter.creatures if encounter.carrier(one).id != carrier.id and not one.down)
    taken = any(math.dist(one.at, points[-1]) < HAIR for one in others)
    return (*path, carrier.at) if taken else points


def within_rate(
    referee: Referee, encounter: Encounter, carrier: Creature, way: Sequence[Point]
) -> list[Point]:
    """As much of a way as the round has room for."""
    survey, so_far = referee.survey(encounter), progress(referee, encounter, carrier)

    def fits(points: Sequence[Point]) -> bool:
        route = survey.route(survey.figures[carrier.id], (*carrier.this_round.path, *points))
        return movement.cost(referee.ruleset, route) + carrier.this_round.spent_ft <= so_far.allowed_ft + HAIR

    kept = [way[0]]
    for near, far in routes.legs(way):
        if not fits((*kept, far)):
            while math.dist(near, far) > _FINEST_FT:
                middle = (near[0] + far[0]) / 2, (near[1] + far[1]) / 2
                near, far = (middle, far) if fits((*kept, middle)) else (near, middle)
            legs = legs_of(referee, encounter, carrier)
            # The nearest place on the grid may lie just beyond the limit.
            for end in (near, ahead(near, bearing(far, kept[-1]), CELL_FT / 2)):
                if fits(settled := [way[0], *legs.settled((*kept, end))]):
                    return settled
            return kept
        kept.append(far)
    return kept


def feet_into(encounter: Encounter, ways: Mapping[int, Sequence[Point]], opening: Opening) -> float:
    """The time at which its runner gets there, in feet: all who move together go at one pace."""
    carrier = encounter.carrier(encounter[opening.runner])
    points = (*carrier.this_round.path, *ways[carrier.id])
    come = along(points, opening.leg, opening.at) - along(points, len(carrier.this_round.path), carrier.at)
    return come + _wait_ft(encounter, ways, carrier.id)


def _wait_ft(encounter: Encounter, ways: Mapping[int, Sequence[Point]], mover: int) -> float:
    """How far the leader goes before this one sets out."""
    if not is_on_the_march(encounter, ways):
        return 0.0
    led, own = (
        sum(math.dist(*leg) for leg in routes.legs(way)) for way in (next(iter(ways.values())), ways[mover])
    )
    return max(0.0, led - own)


def halted_ways(
    referee: Referee, encounter: Encounter, ways: Mapping[int, Sequence[Point]], entry: Opening
) -> dict[int, Sequence[Point]]:
    """Each mover's way as far as it has come when one of them springs a trap."""
    victim = encounter.carrier(encounter[entry.runner])
    if victim.id not in ways or entry.leg is None:
        return {}
    time, leg = feet_into(encounter, ways, entry), entry.leg - len(victim.this_round.path)
    cut: dict[int, Sequence[Point]] = {victim.id: (*ways[victim.id][: leg + 1], entry.at)}
    taken = [
        entry.at,
        *(one.at for one in encounter.creatures if not (one.down or encounter.carrier(one).id in ways)),
    ]
    for key in (key for key in ways if key != victim.id):
        legs, way = legs_of(referee, encounter, encounter[key]), ways[key]
        feet = max(0.0, time - _wait_ft(encounter, ways, key))
        # One whose place is taken falls back, and goes on a little only if even its start is taken.
        shifts = (*range(0, -math.ceil(feet) - 1, -1), *range(1, _MOST_FURTHER_FT))
        tries = ((way[0], *legs.settled(_first_feet(way, max(0.0, feet + shift)))) for shift in shifts)
        free = (one for one in tries if all(math.dist(one[-1], at) >= _ROOM_FT for at in taken))
        cut[key] = next(free, way[:1])
        taken.append(cut[key][-1])
    return cut


def _first_feet(way: Sequence[Point], feet: float) -> list[Point]:
    kept = [way[0]]
    for start, end in routes.legs(way):
        if feet < math.dist(start, end):
            return [*kept, ahead(start, bearing(start, end), feet)] if feet > HAIR else kept
        kept.append(end)
        feet -= math.dist(start, end)
    return kept
