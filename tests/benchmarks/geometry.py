"""Sight, cover, reach and their growth with the walls. Run it: python tests/benchmarks/geometry.py [PART ...]

The parts are sight, cover, reach and growth. Every figure is wall-clock time with a new question each time,
so no remembered answer is timed. The maps are seeded: the winding cave of table.py (50,000 segments), the
rooms and the forest of drag.py (5,000), that forest laid ten times side by side (50,000), and a hall 100 ft
square with four pillars.

Sight is the whole polygon, with no limit of range, from 300 places, on a board that has been built. npm's
visibility-polygon is installed in a temporary folder, and gets the same opaque walls and every tenth of the
places, after five calls to warm it up. Its walls are split where they cross, as it requires, and that is not
timed. "Times faster" compares medians over the shared places, and the two polygons' areas are compared too.
Its range-limited mode is a box 60 ft to each side, against our range of 60 ft.

Cover is from a new place each time to 200 targets: the creatures of the cave, nearly all behind rock, and a
crowd in the forest, nearly all in sight. The eye tries five leans at each, and every wall on the line is
ranked for the blame. A drag first drops the targets that the walls within 70 ft wholly hide, so the cave is
timed in that way too.

Reach is `Pathfinder.within` with a new Pathfinder from a new square among 100 creatures, half of them foes.
The mover goes up to 30 ft between questions, so the board keeps the mesh as it does in play, and the figures
include growing it. The first use, on a board with no mesh, is given apart; opening a door causes one.

Growth compares each kind of work on ten times the walls, both spread over ten times the ground and drawn
ten times as finely. Memory is the peak that tracemalloc sees, which leaves out GEOS's own.
"""

import json
import math
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np
import shapely
from drag import forest, rooms
from table import BEND_FT, cave, stop

from mapapp.geometry.base import grid
from mapapp.geometry.base.ground import segments_of
from mapapp.geometry.board import Board
from mapapp.geometry.paths.pathfinder import Pathfinder
from mapapp.geometry.queries.survey import Survey
from mapapp.geometry.sight import cover
from mapapp.model.records import replace
from mapapp.model.scene import Scene, Wall
from mapapp.model.situation import Figure, Measures

RIVAL = "visibility-polygon@1.1.0"
RIVAL_SCRIPT = """
const { compute, computeViewport } = require("visibility-polygon");
const { walls, eyes, range } = JSON.parse(require("fs").readFileSync(0, "utf8"));
const look = ([x, y]) => range
  ? computeViewport([x, y], walls, [x - range, y - range], [x + range, y + range])
  : compute([x, y], walls);
eyes.slice(0, 5).forEach(look);
console.log(JSON.stringify(eyes.map((eye) => {
  const started = performance.now(), ring = look(eye);
  return [performance.now() - started, ring];
})));
"""
RANGE_FT, MOVE_FT, SIDE_FT, NEAR_WALLS_FT = 60, 120, 500, 70
MEASURES = Measures()


@cache
def scene_of(name):
    if name == "cave":
        return cave(False, BEND_FT).scene
    if name == "coarse cave":
        walls = scene_of("cave").walls
        coarse = (w if w.is_door else Wall((*w.points[:-1:10], w.points[0])) for w in walls)
        return replace(scene_of("cave"), walls=tuple(coarse))
    if name == "wide forest":
        shifts = [(SIDE_FT * column, SIDE_FT * row) for column in range(5) for row in range(2)]
        walls = (
            replace(wall, points=tuple((x + dx, y + dy) for x, y in wall.points))
            for dx, dy in shifts
            for wall in scene_of("forest").walls
        )
        return Scene(5 * SIDE_FT, 2 * SIDE_FT, walls=tuple(walls))
    if name == "hall":
        squares = [(0, 0, 100), *((x, y, 5) for x in (30, 65) for y in (30, 65))]
        rings = (((x, y), (x + s, y), (x + s, y + s), (x, y + s), (x, y)) for x, y, s in squares)
        return Scene(100, 100, walls=tuple(map(Wall, rings)))
    walls = [] if name == "open field" else {"forest": forest, "rooms": rooms}[name](random.Random(1))[0]
    return Scene(SIDE_FT, SIDE_FT, walls=tuple(walls))


def places(name, count, seed=1):
    """The party's way through the cave. Elsewhere it is a wander about the middle, 30 ft at a time."""
    scene, chance = scene_of(name), random.Random(seed)
    if "cave" in name:
        return [stop(number, chance.randrange(6), BEND_FT) for number in range(count)]
    low, high = (5, 95) if name == "hall" else (130, 370)
    found = [((low + high) / 2 + 2.5,) * 2]
    while len(found) < count:
        at = grid.snap(scene.grid, tuple(along + chance.uniform(-21, 21) for along in found[-1]))
        if low < min(at) and max(at) < high and at not in found:
            found.append(at)
    return found


def crowd(name, count):
    if "cave" in name:
        spots = [creature.at for creature in cave_creatures()][-count:]
    else:
        lines = range(5, 95, 5) if name == "hall" else range(130, 370, 5)
        spots = random.Random(2).sample([(x + 2.5, y + 2.5) for x in lines for y in lines], count)
    return [Figure(number, "ab"[number % 2], at) for number, at in enumerate(spots, 1)]


@cache
def cave_creatures():
    return cave(False, BEND_FT).creatures


def timed(work, questions):
    times = []
    for question in questions:
        started = time.perf_counter()
        work(question)
        times.append((time.perf_counter() - started) * 1000)
    return times


def row(work, goal, figure):
    print(f"| {work} | {goal} | {figure} |", flush=True)


def spread(times):
    return f"{statistics.median(times):.3g} ms, 95th percentile {np.percentile(times, 95):.3g}"


def sight_times(board, eyes, feet=math.inf):
    return timed(lambda eye: board.lookout.viewpoint(eye, feet).horizon.ring(), eyes)


def cover_times(board, name, count=100, in_sight_only=False):
    targets = [board.body(figure) for figure in crowd(name, 200)]

    def look(at):
        eye = board.body(Figure(0, "a", at))
        pairs = [(eye, target) for target in targets]
        if in_sight_only:
            hidden = cover.walled_off(board.obstacles, pairs, MEASURES.lean_ft, NEAR_WALLS_FT)
            pairs = [pair for pair, gone in zip(pairs, hidden, strict=True) if not gone]
        cover.views(board.obstacles, board.ground, pairs, MEASURES.lean_ft)

    return timed(look, places(name, count))


def finders(board, name, count):
    others = crowd(name, 18 if name == "hall" else 99)
    for at in places(name, count):
        mover = Figure(0, "a", grid.snap(board.scene.grid, at))
        yield Survey(board, [mover, *others], MEASURES), mover


def reach_times(board, name, count=60):
    return timed(lambda q: Pathfinder(*q, 2).within(q[1].at, MOVE_FT), finders(board, name, count))


def install_rival(folder):
    """Why it cannot be had, if it cannot."""
    npm = shutil.which("npm")
    if not npm or not shutil.which("node"):
        return "node and npm are not installed"
    flags = ["--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund"]
    try:
        subprocess.run([npm, "install", "--prefix", folder, *flags, RIVAL], capture_output=True, timeout=120)
    except subprocess.TimeoutExpired:
        return "npm did not answer"
    return None if (Path(folder) / "node_modules" / "visibility-polygon").is_dir() else "npm could not get it"


def against_rival(folder, board, eyes, feet, ours):
    obstacles, scene = board.obstacles, board.scene
    lines = shapely.multilinestrings(obstacles.lines[obstacles.opaque & obstacles.present])
    horizons = [board.lookout.viewpoint(eye, feet).horizon for eye in eyes]
    asked = {
        "walls": segments_of(shapely.node(lines)).tolist(),
        "eyes": [horizon.origin for horizon in horizons],
        "range": feet if feet < math.inf else None,
    }
    ran = subprocess.run(
        ["node", "-e", RIVAL_SCRIPT], input=json.dumps(asked), cwd=folder, capture_output=True, text=True
    )
    if ran.returncode:
        return "not compared: it failed on this map"
    times, rings = zip(*json.loads(ran.stdout), strict=True)
    alike = 0
    for horizon, ring in zip(horizons, rings, strict=True):
        near = shapely.Point(horizon.origin).buffer(min(feet, scene.width + scene.height))
        near &= shapely.box(*lines.bounds)
        one, other = (
            (shapely.make_valid(shapely.Polygon(points)) & near).area for points in (horizon.ring(), ring)
        )
        alike += math.isclose(one, other, rel_tol=0.001)
    theirs = statistics.median(times)
    return (
        f"{theirs / statistics.median(ours):.1f} times faster than its {theirs:.3g} ms; "
        f"{alike} of {len(eyes)} areas agree to 0.1%"
    )


def sight():
    with tempfile.TemporaryDirectory() as folder:
        missing = install_rival(folder)
        for name in ("cave", "forest", "wide forest"):
            for feet in (math.inf, RANGE_FT):
                board, eyes = Board(scene_of(name)), places(name, 300)
                times, judged = sight_times(board, eyes, feet), name == "cave" and feet == math.inf
                where = f"{name} of {len(board.obstacles.ends):,} segments"
                where += f", within {feet} ft" if feet < math.inf else ""
                row(f"One sight polygon, {where}", "0.5 ms at the 95th" if judged else "", spread(times))
                row(
                    "The same against `visibility-polygon`",
                    "20 times faster" if judged else "",
                    f"not compared: {missing}"
                    if missing
                    else against_rival(folder, board, eyes[::10], feet, times[::10]),
                )


def covers():
    for name in ("cave", "rooms", "forest"):
        row(f"Cover of 200 targets, {name}", "6 ms", spread(cover_times(Board(scene_of(name)), name)))
    times = cover_times(Board(scene_of("cave")), "cave", in_sight_only=True)
    row("Cover of 200 targets, cave, naming no wall for those wholly hidden", "6 ms", spread(times))
    for name in ("hall", "forest"):
        board, spots = Board(scene_of(name)), places(name, 150)
        legs = [*pairwise(spots), *zip(spots, spots[2:], strict=False)]
        pairs = [[tuple(board.body(Figure(0, "a", at)) for at in leg)] for leg in legs]
        times = timed(lambda pair, b=board: cover.views(b.obstacles, b.ground, pair, MEASURES.lean_ft), pairs)
        row(f"Cover of one pair, {name}", "", spread(times))
        row(f"One leg of a walk, {name}", "", spread(timed(lambda leg, b=board: b.walk(*leg, 0, 5), legs)))


def reach():
    for name in ("open field", "hall", "cave", "rooms", "forest"):
        board = Board(scene_of(name))
        first, *later = reach_times(board, name)
        row(f"Squares in reach of {MOVE_FT} ft, {name}", "4 ms", f"{spread(later)}; first use {first:.0f}")
        ends = [grid.snap(board.scene.grid, at) for at in places(name, 62)[2:]]
        asked = zip(finders(Board(scene_of(name)), name, 60), ends, strict=True)
        first, *later = timed(lambda q: Pathfinder(*q[0], 2).way(q[0][1].at, q[1]), asked)
        row(f"A way two moves long, {name}", "", f"{spread(later)}; first use {first:.2g}")


def costs_of(name):
    scene = scene_of(name)
    found = {"building": min(timed(Board, [scene] * 3))}
    board = Board(scene)
    first_sight, *sights = sight_times(board, places(name, 100))
    first_reach, *reaches = reach_times(board, name, 20)
    found |= {"first sight": first_sight, "sight": statistics.median(sights)}
    found |= {"cover": statistics.median(cover_times(board, name, 30))}
    found |= {"first reach": first_reach, "reach": statistics.median(reaches)}
    tracemalloc.start()
    board = Board(scene)
    sight_times(board, places(name, 3))
    cover_times(board, name, 3)
    reach_times(board, name, 3)
    found["memory"] = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return found


def growth():
    for how, few, many in (("ground", "forest", "wide forest"), ("detail", "coarse cave", "cave")):
        before, after = costs_of(few), costs_of(many)
        ratios = ", ".join(f"{work} {after[work] / before[work]:.1f}" for work in before)
        row(f"Geometry with ten times the walls, as more {how}", "at most 10 times", ratios)


if __name__ == "__main__":
    parts = {"sight": sight, "cover": covers, "reach": reach, "growth": growth}
    print("| Work | Goal | Measured (times are medians) |\n|---|---|---|")
    for part in sys.argv[1:] or parts:
        parts[part]()
