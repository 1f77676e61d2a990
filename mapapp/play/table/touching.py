"""A player's finger on a touch table, as a move. It uses nothing that the party does not know."""

import math
from collections.abc import Sequence
from itertools import groupby
from typing import ClassVar

import numpy as np

from mapapp.geometry.base.raster import is_known
from mapapp.model.creatures.creature import PARTY
from mapapp.model.encounter import Encounter
from mapapp.model.records import Record, replace
from mapapp.model.space import CELL_FT, HAIR, Point
from mapapp.play.creatures.allowances import progress
from mapapp.play.creatures.wayfinding import legs_of
from mapapp.play.engine.context import Context
from mapapp.play.engine.referee import Referee
from mapapp.play.movement.moving import Move, strike_and_go_on
from mapapp.play.sight.exploring import cells_of, explored, fog_of, raster_of
from mapapp.play.sight.spotting import spotted
from mapapp.play.table.spotlight import spotlight

_MOST_STOPS = 80


def players_move(referee: Referee, encounter: Encounter, key: int, trail: Sequence[Point]) -> Move | None:
    """The move that a finger's trail asks for. None if it is out of turn, too far, or through the unknown."""
    encounter = explored(referee, encounter)
    known = spotted(referee, encounter)
    mover, acting = known.get(key), spotlight(referee, encounter, known).acting
    if mover is None or mover.side != PARTY or mover.down or referee.ruleset.rooted(mover):
        return None
    carrier = encounter.carrier(mover)
    if (acting and key not in acting) or carrier.side != PARTY:
        return None
    legs = legs_of(referee, encounter, mover)
    cells, raster = cells_of(fog_of(encounter)), raster_of(encounter)

    def is_clear(start: Point, end: Point) -> bool:
        ground = raster.sample(cells, np.linspace(start, end, 2 + int(math.dist(start, end))))
        mapped = bool(is_known(ground).all())
        return mapped and not legs.blocker(start, end)

    stops = [at for at, _ in groupby(legs.snap(at, legs.start) or at for at in trail)]
    stops = stops[:: -math.ceil(len(stops) / _MOST_STOPS)][::-1]
    if math.dist(stops[-1], carrier.at) < CELL_FT / 4 or not legs.fits(stops[-1]):
        return None
    way = [legs.start]
    while stops:
        # The finger wobbles, so the way is pulled taut along it.
        ahead = next((n for n in reversed(range(len(stops))) if is_clear(way[-1], stops[n])), None)
        if ahead is None:
            return None
        way, stops = [*way, stops[ahead]], stops[ahead + 1 :]
    move, tried = Move((key,), tuple(way[1:])), Context(referee, encounter, previewing=True)
    if move.refusal(referee, encounter):
        return None
    move.apply(tried)
    so_far = progress(referee, tried.encounter, tried.encounter[key])
    return None if acting and so_far.used_ft > so_far.allowed_ft + HAIR else move


class ByTouch(Record):
    """A player's move. It ends before an unseen foe's free attack, since a stop would give that foe away.

    One whom that attack stops is then taken back to where it fell.
    """

    move: Move
    label: ClassVar[str] = "player's move"

    def apply(self, context: Context) -> None:
        provoked = self.move.free_attacks(context.referee, context.encounter)
        attackers = {one.foe for one in provoked}
        if attackers and attackers.isdisjoint(spotted(context.referee, context.encounter)):
            if move := self.move.allowed(context):
                provoked = move.interruptions(context.referee, context.encounter)
                move.go(context)
                strike_and_go_on(context, replace(move, points=()), provoked)
        else:
            self.move.apply(context)
