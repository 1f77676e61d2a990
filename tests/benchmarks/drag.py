"""One drag step among 50,000 wall segments and 200 tokens. Run it: python tests/benchmarks/drag.py"""

import contextlib
import math
import random
import statistics
import time
from functools import partial

from bench import heading, private_folders, processor_milliseconds, row, spread, windows
from table import BEND_FT, ORC, SEGMENTS, TOKENS, cave, centre

from mapapp.formats.games.games import Opened, new_game
from mapapp.model.creatures.creature import Creature
from mapapp.model.creatures.sheet import Sheet
from mapapp.model.encounter import Encounter, Place
from mapapp.model.records import replace
from mapapp.model.scene import Scene, Wall
from mapapp.play.session import Session, State

GOAL_MS, OTHERS_GOAL_MS, TABLE_PX, PIXELS_TO_A_FOOT = 8, 100, (1920, 1080), 4
ROOMS_FT = 500
ARCHER = Sheet(char_class="fighter", level=5, dexterity=17, weapons=("long bow",))


def rooms(chance):
    """Rooms of 50 ft with rough walls and a doorway in each. Tokens are all over the map."""
    walls = []
    for line in range(0, ROOMS_FT + 1, 50):
        for start in range(0, ROOMS_FT, 50):
            for low, high in ((0, 20), (30, 50)):
                run = [
                    (start + low + (high - low) * n / 12, line + chance.uniform(-0.6, 0.6)) for n in range(13)
                ]
                walls += [Wall(tuple(run)), Wall(tuple((y, x) for x, y in run))]
    return walls, (0, ROOMS_FT)


def forest(chance, segments=5000):
    """Trunks and low boulders, one to 400 square feet. The tokens crowd the middle, so most are in sight."""
    walls, side = [], 10 * round(math.sqrt(segments / 8 * 400) / 10)
    for _ in range(segments // 8):
        x, y, radius = chance.uniform(0, side), chance.uniform(0, side), chance.uniform(0.5, 1.5)
        ring = [
            (x + radius * math.cos(n * math.tau / 8), y + radius * math.sin(n * math.tau / 8))
            for n in range(8)
        ]
        walls.append(Wall((*ring, ring[0]), chance.choice(["wall", "wall", "low"])))
    return walls, (side // 2 - 80, side // 2 + 80)


def peopled(build, tokens=TOKENS):
    """An archer in the middle, and orcs where the map says that tokens go."""
    chance = random.Random(1)
    walls, (low, high) = build(chance)
    middle = ((low + high) / 2 - 22.5,) * 2
    cells = [(x + 2.5, y + 2.5) for x in range(low, high, 5) for y in range(low, high, 5)]
    cells.remove(middle)
    creatures = [Creature(1, "Archer", "party", middle, ARCHER, 30, 30)]
    for number, at in enumerate(chance.sample(cells, tokens - 1), 2):
        facing = chance.randrange(8) * 45.0
        creatures.append(Creature(number, f"Orc {number}", "monsters", at, ORC, 5, 5, facing))
    return Encounter(Place(Scene(low + high, low + high, walls=tuple(walls)), tuple(creatures)))


def in_the_cave():
    """The first hero, an archer with a torch, stands in a chamber among the monsters."""
    fight = cave(True, BEND_FT)
    return fight.having(replace(fight[1], at=centre(4, 2, BEND_FT)))


MAPS = {
    "Dark cave, 50,000 segments": in_the_cave,
    "Open forest, 50,000 segments": partial(peopled, partial(forest, segments=SEGMENTS)),
    "Rooms, 5,000 segments": partial(peopled, rooms),
}


def cells_round(start):
    """200 cells, each next to the last, and all within a move of the start."""
    rows = [[(start[0] + 5 * x, start[1] + 5 * y) for x in range(-10, 10)] for y in range(-5, 5)]
    return [cell for n, line in enumerate(rows) for cell in (reversed(line) if n % 2 else line)]


def take_the_turn(workspace, mover):
    """In its turn the squares that it can reach are marked too."""
    from mapapp.ui.dm.core.advance import go_on

    go_on(workspace)
    while mover.id not in workspace.acting:
        go_on(workspace)
    workspace.select([mover.id])


@contextlib.contextmanager
def at_the_table(fight):
    """Both windows, centred on the first creature in its turn. Yields the Driver and that creature."""
    from PySide6.QtTest import QTest

    with windows(Opened(Session(new_game(fight).ruleset, State(fight, seed=1))), TABLE_PX) as dm:
        window, mover = dm.window, fight.creatures[0]
        take_the_turn(window.workspace, mover)
        window.table.feed.frame(at=mover.at, fit=False)
        window.map.zoom(60)  # so close that the mover is out of view, and `reveal` centres on it
        window.map.reveal(mover.at)
        window.map.zoom(math.log(PIXELS_TO_A_FOOT / window.map.camera.scale, 1.2))
        QTest.qWait(150)
        while window.map.stretched or not window.map.reach.near:
            turns_of_the_loop(dm, processor_milliseconds)
        yield dm, mover


def send(dm, kind, spot):
    """An event of the left mouse button. Unlike the Driver's, it lets no timer run."""
    from PySide6.QtCore import QCoreApplication, QEvent, Qt
    from PySide6.QtGui import QMouseEvent

    left, none, view = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton, dm.window.map
    button = none if kind == QEvent.Type.MouseMove else left
    held = none if kind == QEvent.Type.MouseButtonRelease else left
    at = view.mapFrom(dm.window, dm.pixel(spot))
    QCoreApplication.sendEvent(
        view, QMouseEvent(kind, at, view.mapToGlobal(at), button, held, Qt.KeyboardModifier.NoModifier)
    )


def answer(event):
    """Handles an event, and then lays out and paints all that it has changed."""
    from PySide6.QtCore import QCoreApplication

    event()
    for _ in range(3):  # a layout asks for the one round it, and that for a paint
        QCoreApplication.sendPostedEvents()


def turns_of_the_loop(dm, timed, seconds=0.15):
    """Times each turn of the event loop, until a walk is over and the window has been idle for a while."""
    from PySide6.QtCore import QCoreApplication

    times, until = [], time.monotonic() + seconds
    while time.monotonic() < until or dm.window.table.feed.shot.stride:
        times.append(timed(QCoreApplication.processEvents))
        if times[-1] > 3:
            until = time.monotonic() + seconds
        time.sleep(0.002)
    return times


def catch_up(workspace):
    from PySide6.QtCore import QCoreApplication

    answer(QCoreApplication.processEvents)
    while not workspace.ruled_on_all:
        answer(QCoreApplication.processEvents)


def drag(fight, timed=processor_milliseconds):
    """Each step's milliseconds until it is painted and until every foe's number is, and the foes in sight."""
    from PySide6.QtCore import QEvent, Qt

    with at_the_table(fight) as (dm, mover):
        workspace = dm.window.workspace
        dm.press(mover.name)
        steps, wholes, foes = [], [], []
        for cell in cells_round(mover.at):
            steps.append(timed(answer, partial(send, dm, QEvent.Type.MouseMove, cell)))
            wholes.append(steps[-1] + timed(catch_up, workspace))
            assert workspace.trial.stopped_by or math.dist(workspace.trial.points[-1], cell) < 10
            foes.append(len(workspace.outlook.rulings))
        dm.key(Qt.Key.Key_Escape)
        dm.release(mover.name)
    return steps, wholes, foes


def main():
    heading(
        "A drag step, median / 95th percentile",
        "Foes in sight",
        "The token, its path and its target's ruling",
        "With the card and every foe's number",
    )
    for name, build in MAPS.items():
        steps, wholes, foes = drag(build())
        row(name, round(statistics.mean(foes)), spread(steps), spread(wholes))
    row("Goal", "", f"{GOAL_MS} ms at the 95th", f"{OTHERS_GOAL_MS} ms")


if __name__ == "__main__":
    with private_folders():
        main()
