"""What twenty zones cost a drag step, and what making one costs. Run it: python tests/benchmarks/zones.py"""

import random
import statistics

from bench import heading, milliseconds, private_folders, processor_milliseconds, row
from drag import MAPS, drag

from mapapp.geometry.board import Board
from mapapp.model.area import Area
from mapapp.model.encounter import replace_here
from mapapp.model.magic.source import Source
from mapapp.model.magic.zones import Zone, ZoneTraits
from mapapp.model.space import ahead

ZONES, TURNS = 20, 3
KINDS = (
    ("web", "square", 20, ZoneTraits("web", difficult=True, concealment=0.25, on_enter="burning oil")),
    ("wall of stone", "line", 20, ZoneTraits("stone", ("feet", "sight", "missiles"))),
    ("grease", "square", 10, ZoneTraits("grease", difficult=True, on_enter="burning oil")),
    ("fog", "circle", 10, ZoneTraits("fog", ("sight",))),
    ("light", "circle", 20, ZoneTraits("light", light=True)),
    ("wall of force", "line", 20, ZoneTraits("force", ("feet", "missiles"))),
    ("silence", "circle", 15, ZoneTraits("silence", condition="blessed")),
    ("darkness", "circle", 15, ZoneTraits("darkness", darkness=True)),
    ("wall of fire", "line", 30, ZoneTraits("fire", ("sight",), on_enter="burning oil")),
    ("cloud", "circle", 10, ZoneTraits("gas", concealment=0.5, on_stay="burning oil")),
)


def zoned(fight):
    """Two zones of each kind, from 35 to 90 ft round the mover."""
    chance, zones = random.Random(1), []
    for number in range(ZONES):
        name, shape, size, traits = KINDS[number % len(KINDS)]
        at = ahead(fight[1].at, number * 360 / ZONES, chance.uniform(35, 90))
        area = Area(shape, at, size, chance.uniform(0, 360))
        zones.append(Zone(number + 1, Source(name, side="party"), traits, area))
    return replace_here(fight, zones=tuple(zones))


def best_steps(fights):
    """Each fight's least time for each step. The drags take turns, so that a busy moment favours neither."""
    runs = [[drag(fight, processor_milliseconds)[0] for fight in fights] for _ in range(TURNS)]
    return [[min(times) for times in zip(*own, strict=True)] for own in zip(*runs, strict=True)]


def making(fight):
    """The milliseconds to make the board, and then to add one solid zone to the other nineteen."""
    boards, (first, wall, *rest) = [], fight.here.zones
    whole = milliseconds(lambda: boards.append(Board(fight.scene)))
    boards[0].with_zones((first, *rest))
    return whole, milliseconds(boards[0].with_zones, (first, wall, *rest))


def main():
    heading(
        "A drag step, median", "No zones", f"{ZONES} zones", "Change", "Goal", "The board", "One more zone"
    )
    for name, build in MAPS.items():
        fight = build()
        bare, with_zones = map(statistics.median, best_steps([fight, zoned(fight)]))
        costs = (f"{ms:.0f} ms" for ms in making(zoned(fight)))
        row(name, f"{bare:.1f} ms", f"{with_zones:.1f} ms", f"{with_zones / bare - 1:+.0%}", "+10%", *costs)


if __name__ == "__main__":
    with private_folders():
        main()
