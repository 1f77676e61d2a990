"""Games with zones in them."""

from mapapp.model.area import Area
from mapapp.model.effect import Effect
from mapapp.model.encounter import replace_here
from mapapp.model.magic.source import Source
from mapapp.model.magic.zones import Zone, ZoneTraits
from mapapp.model.records import replace
from mapapp.play.session import Session, State

STONE = ("feet", "sight", "missiles")
# Nobody saves at -30.
EFFECTS = (
    Effect("flames", damage="4", type="fire"),
    Effect("fumes", damage="1", plus_per_level=1, tags=("magic",)),
    Effect("strands", save=("spell",), save_bonus=-30, conditions=("stuck",), rounds="3"),
    Effect("slip", conditions=("prone",)),
    Effect("mire", conditions=("slowed",), rounds="2"),
    Effect("doom", kills=True),
    Effect("bane", damage="3", affects="foes"),
)


def band(x=50, width=5, top=0, length=100):
    """A wall from north to south, whose west face is at x."""
    return Area("line", (x + width / 2, top), length, 180, width)


def disc(x, y, radius):
    return Area("circle", (x, y), radius)


def zone(area, name="cloud", rounds=None, follows=None, heading=90, source=None, **traits):
    source = source or Source(name, 3, None, "monsters", True)
    return Zone(0, source, ZoneTraits(follows=follows is not None, **traits), area, rounds, follows, heading)


def with_zones(session, *zones, spells=()):
    numbered = tuple(replace(one, id=key) for key, one in enumerate(zones, 1))
    encounter = replace(replace_here(session.encounter, zones=numbered), spells=(*EFFECTS, *spells))
    return Session(session.ruleset, State(encounter, 1))


def names(session):
    return [one.name for one in session.encounter.here.zones]
