"""Zones for tests, laid without a casting."""

from mapapp.model.area import Area
from mapapp.model.encounter import replace_here
from mapapp.model.magic.source import Source
from mapapp.model.magic.zones import Zone, ZoneTraits
from mapapp.model.records import Record, replace


def zone(name, at, size, shape="circle", heading=0.0, *, side="monsters", rounds=5, bearer=None, **traits):
    traits = ZoneTraits(follows=bearer is not None, **traits)
    return Zone(0, Source(name, side=side), traits, Area(shape, at, size, heading), rounds, bearer)


class Lay(Record):
    """A command that puts these zones in the place of all others."""

    zones: tuple[Zone, ...]
    label = "zones"

    def apply(self, context):
        zones = tuple(replace(one, id=number) for number, one in enumerate(self.zones, 1))
        context.encounter = replace_here(context.encounter, zones=zones)
