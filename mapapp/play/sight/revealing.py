"""What a move that has not yet been made would put on the table."""

import numpy as np

from mapapp.geometry.base.raster import BLANK
from mapapp.model.creatures.creature import Creature
from mapapp.model.encounter import Encounter
from mapapp.model.fog import UNKNOWN
from mapapp.model.records import Record
from mapapp.play.engine.referee import Referee
from mapapp.play.sight.exploring import cells_of, fog_of, party_sight
from mapapp.play.sight.spotting import spotted


class Revealed(Record):
    square_ft: float  # of ground that the party has never seen
    creatures: tuple[Creature, ...]  # that it does not see now


def revealed_by(referee: Referee, before: Encounter, after: Encounter) -> Revealed:
    """What the party would see in the second encounter that is news to it in the first."""
    fog, in_view = fog_of(before), spotted(referee, before)
    explored, seen_now = cells_of(fog), party_sight(referee, before).light
    news = (
        (light > 0) & (seen_now.get(key, BLANK) == 0) & (explored.get(key, BLANK) == UNKNOWN)
        for key, light in party_sight(referee, after).light.items()
    )
    cells = sum(map(np.count_nonzero, news))
    newly_seen = tuple(after[key] for key in spotted(referee, after) if key not in in_view)
    return Revealed(float(cells) * fog.cell**2, newly_seen)
