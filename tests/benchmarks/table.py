"""Sight, fog and the table's frames in a cave of 50,000 segments. Run it: python tests/benchmarks/table.py"""

import math
import random
import statistics
import time

import bench
import numpy as np
import shapely
from bench import private_folders, spread, windows

from mapapp.formats.games.games import Opened, new_game
from mapapp.model.creatures.creature import Creature
from mapapp.model.creatures.sheet import Sheet
from mapapp.model.encounter import Encounter, Place
from mapapp.model.glass import Glass
from mapapp.model.records import replace
from mapapp.model.scene import Light, Scene, Wall
from mapapp.play.engine.context import Context
from mapapp.play.movement.moving import Move
from mapapp.play.scenes.settings import SetDoor
from mapapp.play.table.views import player_view

SEGMENTS, TOKENS, LIGHTS, PARTY, WALKS = 50_000, 200, 30, 6, 6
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
    return Encounter(Place(scene, (*party, *orcs)))


def stop(number, hero, bend):
    """The party snakes through the chambers, 30 ft at a time."""

    def chamber(count):
        row, column = divmod(count, CHAMBERS)
        return centre(CHAMBERS - 1 - column if row % 2 else column, row, bend)

    (ax, ay), (bx, by) = chamber(number // 2), chamber((number + 1) // 2)
    return (ax + bx) / 2 + (hero % 3 - 1) * 2.5, (ay + by) / 2 + (hero // 3 * 2 - 1) * 1.5


def commands(session, bend, moves):
    """Each hero moves in turn. A door is opened, in sight, on each stop in a chamber."""
    for number in range(moves):
        leg, hero = divmod(number, PARTY)
        if not hero and not leg % 2:
            x, y = stop(leg, 1, bend)
            walls = session.encounter.scene.walls[: CHAMBERS * (CHAMBERS - 1)]
            door = min(range(len(walls)), key=lambda n: math.dist(walls[n].middle, (x, y + 10)))
            yield "door", SetDoor(door, True)
        yield "move", Move((hero + 1,), (stop(leg + 1, hero, bend),))


class Applied:
    """A command whose rules have been run already, so that sight and fog can be timed apart from them."""

    label = "step"

    def __init__(self, done):
        self.done = done

    def apply(self, context):
        context.encounter, context.entries, context.cues = (
            self.done.encounter,
            self.done.entries,
            self.done.cues,
        )


def sight_and_fog(name, dark, bend, moves):
    """From the ruled command to the finished PlayerView."""
    session, times = new_game(cave(dark, bend)), {"move": [], "door": [], "rules": []}
    player_view(session.referee, session.encounter)
    for kind, command in commands(session, bend, moves):
        context = Context(session.referee, session.encounter)
        started = time.perf_counter()
        command.apply(context)
        ruled = time.perf_counter()
        session.do(Applied(context))
        player_view(session.referee, session.encounter)
        times[kind].append((time.perf_counter() - ruled) * 1000)
        times["rules"].append((ruled - started) * 1000)
    kinds = times["move"], times["move"][:100], times["move"][-100:], times["door"], times["rules"]
    bench.row(f"{name}, {moves:,} moves", *map(spread, kinds), "16 ms")


def frames(name, size, glass, goal):
    """A torchbearer's walks in the real windows, with the clock running."""
    from PySide6.QtCore import QCoreApplication, QEventLoop

    from mapapp.ui.table.window import TableWindow

    paint, painted, gaps, waits = TableWindow.paintEvent, [], [], []
    TableWindow.paintEvent = lambda table, event: (paint(table, event), painted.append(time.perf_counter()))
    with windows(Opened(new_game(cave(True, BEND_FT))), size) as dm:
        feed = dm.window.table.feed
        feed.set(glass=glass)
        for leg in range(WALKS):
            feed.frame(at=stop(leg, 1, BEND_FT), fit=False)
            QCoreApplication.processEvents()
            painted.clear()
            started = time.perf_counter()
            dm.window.workspace.do(Move((1,), (stop(leg + 1, 0, BEND_FT),)))
            while feed.shot.stride:
                QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
            waits.append((painted[0] - started) * 1000)
            gaps += (np.diff(painted) * 1000).tolist()
    TableWindow.paintEvent = paint
    bench.row(
        name, spread(gaps), f"{statistics.median(waits):.0f} ms", f"{1000 / statistics.mean(gaps):.0f}", goal
    )


def main():
    columns = "A move", "The first 100", "The last 100", "A door", "The rules before it"
    bench.heading("Sight and fog, median / 95th percentile", *columns, "Goal")
    sight_and_fog("Winding, dark", True, BEND_FT, 1000)
    sight_and_fog("Winding, lit", False, BEND_FT, 200)
    sight_and_fog("Tunnels in line, dark", True, 0, 200)
    print()
    bench.heading("A walk on the table", "Between frames", "Until the first", "Frames a second", "Goal")
    slanted = Glass(corners=((0.04, 0.02), (0.97, 0.0), (1.0, 1.0), (0.0, 0.96)))
    frames("1080p", (1920, 1080), Glass(), 60)
    frames("1080p, keystoned", (1920, 1080), slanted, 60)
    frames("4K", (3840, 2160), Glass(), 30)


if __name__ == "__main__":
    with private_folders():
        main()
