"""One drag step on 5,000 wall segments with 100 tokens. Run it: python tests/benchmarks/drag.py"""

import math
import os
import random
import statistics
import tempfile
import time

from mapapp.formats.games import Opened, new_game
from mapapp.geometry.paths import Pathfinder
from mapapp.model.creature import Creature, Sheet
from mapapp.model.encounter import Encounter
from mapapp.model.scene import Scene, Wall
from mapapp.play.moving import Move
from mapapp.play.outlook import outlook

SEGMENTS, TOKENS, STEPS, PASSES = 5000, 100, 400, 3
SIDE_FT = 500
ARCHER = Sheet(char_class="fighter", level=5, dexterity=17, weapons=("long bow",))
ORC = Sheet(hd="1", ac=6, shield="shield", weapons=("spear",))


def rooms(chance):
    """Rooms of 50 ft with rough walls and a doorway in each. Tokens are all over the map."""
    walls = []
    for line in range(0, SIDE_FT + 1, 50):
        for start in range(0, SIDE_FT, 50):
            for low, high in ((0, 20), (30, 50)):
                run = [
                    (start + low + (high - low) * n / 12, line + chance.uniform(-0.6, 0.6)) for n in range(13)
                ]
                walls += [Wall(tuple(run)), Wall(tuple((y, x) for x, y in run))]
    return walls, (0, SIDE_FT)


def forest(chance):
    """Trunks and low boulders. The tokens crowd the middle, so nearly every foe is in sight."""
    walls = []
    for _ in range(SEGMENTS // 8):
        x, y, radius = chance.uniform(0, SIDE_FT), chance.uniform(0, SIDE_FT), chance.uniform(0.5, 1.5)
        ring = [
            (x + radius * math.cos(n * math.tau / 8), y + radius * math.sin(n * math.tau / 8))
            for n in range(8)
        ]
        walls.append(Wall((*ring, ring[0]), chance.choice(["wall", "wall", "low"])))
    return walls, (170, 330)


def encounter(build, foes):
    chance = random.Random(1)
    walls, (low, high) = build(chance)
    counted = 0
    kept = [wall for wall in walls if (counted := counted + len(wall.points) - 1) <= SEGMENTS + 11]
    cells = [(x + 2.5, y + 2.5) for x in range(low, high, 5) for y in range(low, high, 5)]
    creatures = [Creature(1, "Archer", "party", (227.5, 227.5), ARCHER, 30, 30)]
    for number, at in enumerate(chance.sample(cells, TOKENS - 1), 2):
        side = "monsters" if number <= foes + 1 else "party"
        creatures.append(Creature(number, f"Orc {number}", side, at, ORC, 5, 5, chance.randrange(8) * 45.0))
    return Encounter(Scene(SIDE_FT, SIDE_FT, walls=tuple(kept)), tuple(creatures))


def cells_visited():
    """A new cell on every step, within a move of the start."""
    rows = [[(177.5 + 5 * x, 177.5 + 5 * y) for x in range(20)] for y in range(STEPS // 20)]
    return [cell for n, row in enumerate(rows) for cell in (reversed(row) if n % 2 else row)]


def timed(step):
    times = []
    for cell in cells_visited():
        started = time.perf_counter()
        step(cell)
        times.append((time.perf_counter() - started) * 1000)
    return statistics.median(times), statistics.quantiles(times, n=20)[-1]


def middle(passes):
    """Other work on the machine can spoil a whole pass."""
    median, slow = (statistics.median(figures) for figures in zip(*passes, strict=True))
    return f"{median:5.1f} / {slow:5.1f} ms"


def rulings_alone(fight):
    session, in_sight = new_game(fight), []
    survey = session.referee.survey(fight)
    finder = Pathfinder(survey, survey.figures[1], session.ruleset.book.movement.difficult_cost)

    def step(cell):
        moved = session.preview(Move((1,), finder.way(fight[1].at, cell)))
        rulings = outlook(session.referee, moved, 1, None, {}).rulings
        in_sight.append(len([ruling.needs for ruling in rulings.values()]))

    return timed(step), round(statistics.mean(in_sight))


def in_the_window(fight):
    """From the mouse event to the repainted map and card."""
    from PySide6.QtCore import Qt

    from mapapp.ui.application import application
    from mapapp.ui.dm.window import DmWindow
    from mapapp.ui.driver import Driver

    application(windowless=True)
    window = DmWindow(Opened(new_game(fight)), None)
    window.setWindowState(Qt.WindowState.WindowNoState)
    window.resize(1366, 768)
    dm = Driver(window)
    window.map.zoom(math.log(3, 1.2))
    dm.press("Archer")
    dm.point((207.5, 207.5))
    result = timed(dm.point)
    assert window.desk.shown[1].at == cells_visited()[-1]
    dm.key(Qt.Key.Key_Escape)
    dm.release("Archer")
    window.hide()
    return result


def main():
    print(f"{'map':8}{'foes':>5}{'in sight':>10}   rulings, median / p95   with the window repainted")
    for build, foes in ((rooms, 99), (forest, 50), (forest, 99)):
        fight = encounter(build, foes)
        alone, in_sight = zip(*(rulings_alone(fight) for _ in range(PASSES)), strict=True)
        painted = [in_the_window(fight) for _ in range(PASSES)]
        print(f"{build.__name__:8}{foes:5}{in_sight[0]:10}   {middle(alone):24}{middle(painted)}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_DATA_HOME"] = folder
        main()
