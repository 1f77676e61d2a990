"""Where to stand, for a move of 120 ft. Run it: python tests/benchmarks/stand.py"""

import random
import statistics
import time
from itertools import pairwise

from bench import heading
from drag import ARCHER, ORC, ROOMS_FT, forest, rooms

from mapapp.formats.games.games import blank_game
from mapapp.model.creatures.creature import Creature
from mapapp.model.encounter import Encounter, Place
from mapapp.model.records import replace
from mapapp.model.scene import Scene
from mapapp.play.analysis.where_to_stand.damage_dealt import DamageDealt
from mapapp.play.analysis.where_to_stand.damage_taken import DamageTaken
from mapapp.play.engine.referee import Referee
from mapapp.play.sight.spotting import spotted

GOAL_MS, RUNS = 150, 5
SWORD = replace(ARCHER, weapons=("long sword",))
MAPS = {"Open field": lambda chance: ([], None), "Rooms": rooms, "Forest": forest}
WORK = {
    "deal, with a sword": (DamageDealt, SWORD),
    "deal, with a bow": (DamageDealt, ARCHER),
    "take": (DamageTaken, SWORD),
}


def battle(scene, sheet, seed):
    """Six against twelve, a third of whom have bows. The nearest of them are in the same room."""
    chance = random.Random(seed)

    def cells(left, right):
        return [(x + 2.5, y + 2.5) for x in range(left, right, 5) for y in range(205, 245, 5)]

    creatures = [
        Creature(number, f"Hero {number}", "party", at, sheet, 30, 30, 90.0)
        for number, at in enumerate(chance.sample(cells(205, 220), 6), 1)
    ]
    for number, at in enumerate(chance.sample(cells(235, 245), 4) + chance.sample(cells(255, 295), 8), 7):
        orc = replace(ORC, weapons=("short bow" if number % 3 == 0 else "battle axe",))
        creatures.append(Creature(number, f"Orc {number}", "monsters", at, orc, 5, 5, 270.0))
    return Encounter(Place(scene, tuple(creatures)))


def timed(kind, referee, encounter):
    """The places, the milliseconds in all, of the longest step between two pauses, and to a first shading."""
    spotted(referee, encounter)  # as the session has, after the last command
    damage_map, marks = kind(referee, encounter, 1, 7), [time.process_time()]
    first = None
    for _ in damage_map.work():
        marks.append(time.process_time())
        first = first or (damage_map.figures and marks[-1])
    damage_map.shades()
    marks.append(time.process_time())
    longest = max(later - earlier for earlier, later in pairwise(marks))
    seconds = marks[-1] - marks[0], longest, (first or marks[-1]) - marks[0]
    return len(damage_map.figures), *(one * 1000 for one in seconds)


def main():
    ruleset = blank_game().ruleset
    heading("Where to stand", "Places", "First use", "Median after", "First shading", "Longest step", "Goal")
    for name, build in MAPS.items():
        scene = Scene(ROOMS_FT, ROOMS_FT, walls=tuple(build(random.Random(1))[0]))
        for work, (kind, sheet) in WORK.items():
            # As in play, the map has been measured and the creatures are somewhere new each time.
            referee = Referee(ruleset)
            referee.board(scene)
            first, *later = (timed(kind, referee, battle(scene, sheet, seed)) for seed in range(RUNS + 1))
            places, whole, step, shaded = (statistics.median(column) for column in zip(*later, strict=True))
            print(
                f"| {name}: {work} | {places} |",
                *(f"{ms:.0f} ms |" for ms in (first[1], whole, shaded, step, GOAL_MS)),
            )


if __name__ == "__main__":
    main()
