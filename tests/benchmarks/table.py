"""Sight, fog and the table's frames in a cave of 50,000 segments. Run it: python tests/benchmarks/table.py"""

import math
import os
import random
import statistics
import tempfile
import time
from dataclasses import replace

import numpy as np
import shapely

from mapapp.formats.games import Opened, new_game
from mapapp.model.creature import Creature, Sheet
from mapapp.model.encounter import Encounter
from mapapp.model.glass import Glass
from mapapp.model.scene import Light, Scene, Wall
from mapapp.play.moving import Move
from mapapp.play.staging import SetDoor
from mapapp.play.turn import Turn
from mapapp.play.views import player_view

SEGMENTS, TOKENS, LIGHTS, PARTY, MOVES = 50_000, 200, 30, 6, 1000
CHAMBERS, PITCH_FT, BEND_FT = 14, 60, 20
FIGHTER = Sheet(char_class="fighter", level=5, weapons=("long bow",))
ORC = Sheet(hd="1", ac=6, weapons=("spear",))


def centre(column, row, bend):
    return PITCH_FT * column + 32.5, PITCH_FT * row + 32.5 + bend * (column % 2)


def cave(dark, bend):
    """Rough chambers 40 to 50 ft across, joined by tunnels. Each tunnel that runs south has a door.

    With no bend the tunnels are in line, and the party sees the whole width of the map from every place.
    """
    chance = random.Random(1)
    places = [(column, row) for row in range(CHAMBERS) for column in range(CHAMBERS)]
    parts, doors = (
        [shapely.Point(centre(*place, bend)).buffer(chance.uniform(20, 25)) for place in places],
        [],
    )
    for column, row in places:
        x, y = centre(column, row, bend)
        if column + 1 < CHAMBERS:
            parts.append(shapely.LineString([(x, y), centre(column + 1, row, bend)]).buffer(5))
        if row + 1 < CHAMBERS:
            parts.append(shapely.box(x - 5, y, x + 5, y + PITCH_FT))
            doors.append(Wall(((x - 6, y + 27.5), (x + 6, y + 27.5)), "door"))
    rings, walls = shapely.get_rings(shapely.union_all(parts)), []
    for ring in rings:
        count = round(SEGMENTS * ring.length / shapely.length(rings).sum())
        points = shapely.get_coordinates(
            shapely.line_interpolate_point(ring, np.arange(count) / count, normalized=True)
        )
        rough = [(x + chance.uniform(-0.2, 0.2), y + chance.uniform(-0.2, 0.2)) for x, y in points.tolist()]
        walls.append(Wall((*rough, rough[0])))
    # The lights and the monsters crowd the rows that the party walks.
    near = places[: 5 * CHAMBERS]
    lights = [Light(centre(*place, bend), 25) for place in chance.sample(near, LIGHTS - 2)]
    side = CHAMBERS * PITCH_FT + 25
    scene = Scene(side, side, dark=dark, walls=(*doors, *walls), lights=tuple(lights))
    party = [
        Creature(
            n + 1,
            f"Hero {n + 1}",
            "party",
            stop(0, n, bend),
            replace(FIGHTER, infravision=60 * (n % 2)),
            30,
            30,
        )
        for n in range(PARTY)
    ]
    party[:2] = [replace(hero, light=30) for hero in party[:2]]
    spots = [
        (x + dx, y + dy) for x, y in (centre(*p, bend) for p in near) for dx in (-10, 10) for dy in (-10, 10)
    ]
    orcs = [
        Creature(n, f"Orc {n}", "monsters", at, ORC, 5, 5, 90)
        for n, at in enumerate(chance.sample(spots, TOKENS - PARTY), PARTY + 1)
    ]
    return Encounter(scene, (*party, *orcs))


def stop(number, hero, bend):
    """The party snakes through the chambers, 30 ft at a time."""

    def chamber(count):
        row, column = divmod(count, CHAMBERS)
        return centre(CHAMBERS - 1 - column if row % 2 else column, row, bend)

    (ax, ay), (bx, by) = chamber(number // 2), chamber((number + 1) // 2)
    return (ax + bx) / 2 + (hero % 3 - 1) * 2.5, (ay + by) / 2 + (hero // 3 * 2 - 1) * 1.5


def commands(session, bend):
    """Each hero moves in turn. A door is opened, in sight, on each stop in a chamber."""
    for number in range(MOVES):
        leg, hero = divmod(number, PARTY)
        if not hero and not leg % 2:
            x, y = stop(leg, 1, bend)
            walls = session.encounter.scene.walls[: CHAMBERS * (CHAMBERS - 1)]
            door = min(range(len(walls)), key=lambda n: math.dist(walls[n].middle, (x, y + 10)))
            yield "door", SetDoor(door, True)
        yield "move", Move((hero + 1,), (stop(leg + 1, hero, bend),))


def spread(times):
    return f"{statistics.median(times):5.1f} / {statistics.quantiles(times, n=20)[-1]:5.1f} ms"


class Applied:
    """A command whose rules have been run already, so that sight and fog can be timed apart from them."""

    label = "step"

    def __init__(self, done):
        self.done = done

    def apply(self, turn):
        turn.encounter, turn.entries, turn.cues = self.done.encounter, self.done.entries, self.done.cues


def sight_and_fog(dark, bend):
    """From the ruled command to the finished PlayerView."""
    session, times = new_game(cave(dark, bend)), {"move": [], "door": [], "rules": []}
    player_view(session.referee, session.encounter)
    for kind, command in commands(session, bend):
        turn = Turn(session.referee, session.encounter)
        started = time.perf_counter()
        command.apply(turn)
        ruled = time.perf_counter()
        session.do(Applied(turn))
        player_view(session.referee, session.encounter)
        times[kind].append((time.perf_counter() - ruled) * 1000)
        times["rules"].append((ruled - started) * 1000)
    moves = times["move"]
    print(f"{'dark' if dark else 'lit':5}{'winding' if bend else 'straight':9}", end="")
    print(f"move {spread(moves)}   door {spread(times['door'])}", end="   ")
    print(f"first 100 moves {spread(moves[:100])}   last 100 {spread(moves[-100:])}", end="   ")
    print(f"rules before it {spread(times['rules'])}")


def frames(name, width, height, glass):
    """A torchbearer's walks in the real windows, with the clock running."""
    from PySide6.QtCore import QEventLoop, Qt

    from mapapp.ui.application import application
    from mapapp.ui.dm.window import DmWindow
    from mapapp.ui.table.window import TableWindow

    app, painted = application(windowless=True), []
    paint = TableWindow.paintEvent
    TableWindow.paintEvent = lambda table, event: (paint(table, event), painted.append(time.perf_counter()))
    window = DmWindow(Opened(new_game(cave(True, BEND_FT))), None)
    window.setWindowState(Qt.WindowState.WindowNoState)
    window.resize(1366, 768)
    window.show()
    window.table.open(None)
    feed, gaps, waits = window.table.feed, [], []
    window.table.window.resize(width, height)
    feed.set(glass=glass)
    for leg in range(20):
        feed.frame(at=stop(leg, 1, BEND_FT), fit=False)
        app.processEvents()
        painted.clear()
        started = time.perf_counter()
        window.desk.do(Move((1,), (stop(leg + 1, 0, BEND_FT),)))
        while feed.shot.stride:
            app.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        waits.append((painted[0] - started) * 1000)
        gaps += (np.diff(painted) * 1000).tolist()
    print(
        f"{name:18} {1000 / statistics.mean(gaps):3.0f} frames a second   between frames {spread(gaps)}",
        end="",
    )
    print(f"   until the first {spread(waits)}")
    TableWindow.paintEvent = paint
    window.table.close()
    window.hide()


def main():
    print("Median / 95th percentile")
    for dark, bend in ((True, BEND_FT), (False, BEND_FT), (True, 0)):
        sight_and_fog(dark, bend)
    slanted = Glass(corners=((0.04, 0.02), (0.97, 0.0), (1.0, 1.0), (0.0, 0.96)))
    frames("1080p", 1920, 1080, Glass())
    frames("1080p, keystoned", 1920, 1080, slanted)
    frames("4K", 3840, 2160, Glass())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_DATA_HOME"] = folder
        main()
