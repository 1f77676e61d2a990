"""Gathers the doubtful doors that run either way on the sheet."""

import numpy as np

from mapapp.formats.tracing.doors.crossings import crossings, loose_crossings
from mapapp.formats.tracing.doors.symbol import Symbol
from mapapp.formats.tracing.sheet import Darks
from mapapp.geometry.base.arrays import Bools
from mapapp.model.records import replace


def doubtful_doors(floor: Bools, ink: Bools, dark: Darks, ruled: bool) -> list[Symbol]:
    found = [*crossings(floor, ink), *loose_crossings(floor, ink, dark, ruled)]
    turned = np.ascontiguousarray(floor.T)
    for door in (*crossings(turned, ink.T), *loose_crossings(turned, ink.T, dark.T, ruled)):
        found.append(replace(door, middle=(door.middle[1], door.middle[0]), along=(0, 1)))
    return found
