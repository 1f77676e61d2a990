"""What lasts on the ground: a web, a cloud, a wall, a light."""

from typing import Literal

from mapapp.model.area import Area
from mapapp.model.magic.source import Source
from mapapp.model.records import Record

Look = Literal[
    "plain", "web", "plants", "grease", "fog", "gas", "fire", "ice", "stone", "force", "blades", "swarm",
    "light", "darkness", "silence", "ward",
]  # fmt: skip


class ZoneTraits(Record):
    """What an effect's area is for as long as it stays."""

    look: Look = "plain"
    stops: tuple[Literal["feet", "sight", "missiles"], ...] = ()
    difficult: bool = False
    concealment: float = 0.0  # from 0 to 1
    light: bool = False
    darkness: bool = False  # in which neither lights nor infravision serve
    condition: str | None = None  # a creature has it while it is inside
    on_enter: str | None = None  # an effect on one who enters or crosses, once in a round
    on_stay: str | None = None  # an effect on those inside as each round ends
    burns: str | None = None  # fire ends the zone, with this effect on those inside
    drift: float = 0.0  # feet a round, away from where its caster stood
    follows: bool = False  # it goes with the creature on whom it was cast
    hollow: bool = False  # only the rim of its circle or square counts, as with a ring of fire
    secret: bool = False  # there is nothing to see, so the table shows it only if the party made it


class Zone(Record):
    id: int  # unique in its place
    source: Source
    traits: ZoneTraits
    area: Area
    rounds: int | None = None  # more ends of a round; None if it has no end
    follows: int | None = None  # the creature that it goes with
    drift_heading: float = 0.0
    touched: tuple[int, ...] = ()  # those who have entered it in this round

    @property
    def name(self) -> str:
        return self.source.effect
