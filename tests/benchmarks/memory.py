"""Memory over 10,000 commands in both windows. Run it: python tests/benchmarks/memory.py [MAP]

With no map named, it takes the sample with the most pixels from `shared/samples` beside the checkout, or else
makes a picture of that size.
"""

import gc
import random
import sys
from pathlib import Path

from bench import ROOT, heading, megabytes, private_folders, row, windows
from table import FIGHTER, ORC

from mapapp.formats.games.games import Opened, new_game, open_game
from mapapp.model.creatures.creature import Creature
from mapapp.model.encounter import replace_here
from mapapp.play.combat.attacking import Attack
from mapapp.play.movement.moving import Move
from mapapp.play.round.rounds import Next
from mapapp.play.scenes.settings import SetDoor

LARGEST = ROOT.parent / "shared" / "samples" / "maps" / "lich-tomb.dd2vtt"
PAINTED_EVERY = 20
LARGEST_PX = 6144, 3456
COMMANDS, REPORTS, GOAL_MB, HEROES, ORCS = 10_000, 10, 400, 6, 12


def stand_in(folder):
    from PIL import Image

    Image.effect_mandelbrot(LARGEST_PX, (-2, -1.5, 1, 1.5), 20).convert("RGB").save(folder / "picture.jpg")
    return folder / "picture.jpg"


def cell(chance, scene):
    return tuple(2.5 + 5 * chance.randrange(int(side / 5)) for side in (scene.width, scene.height))


def peopled(encounter, chance):
    """They have hit points enough to last."""
    kinds = [("Hero", "party", FIGHTER)] * HEROES + [("Orc", "monsters", ORC)] * ORCS
    creatures = (
        Creature(n, f"{name} {n}", side, cell(chance, encounter.scene), sheet, 9999, 9999)
        for n, (name, side, sheet) in enumerate(kinds, 1)
    )
    return replace_here(encounter, creatures=tuple(creatures))


def command(encounter, chance):
    """Moves, attacks, turns and doors, with who makes each."""
    one, kind = chance.choice(encounter.creatures), chance.random()
    doors = [number for number, wall in enumerate(encounter.scene.walls) if wall.kind == "door"]
    if kind < 0.45:
        near = (cell(chance, encounter.scene) for _ in range(20))
        to = min(near, key=lambda at: abs(at[0] - one.at[0]) + abs(at[1] - one.at[1]))
        return one, Move((one.id,), (to,))
    if kind < 0.85:
        foe = chance.choice([other for other in encounter.creatures if other.is_foe_of(one)])
        return one, Attack(one.id, foe.id, forced=True)
    if kind < 0.95 or not doors:
        return one, Next()
    door = chance.choice(doors)
    return one, SetDoor(door, not encounter.scene.walls[door].open)


def reached(*roots, apart=()):
    """The size of each object that can be reached from these, by its id."""
    sizes, waiting = {}, list(roots)
    while waiting:
        one = waiting.pop()
        if id(one) not in sizes and not isinstance(one, apart):
            sizes[id(one)] = sys.getsizeof(one)
            waiting += gc.get_referents(one)
    return sizes


def history_megabytes(session, depth):
    """What undo and the log keep, without the referee's caches."""
    return sum(reached(session.history()[: depth + 1], apart=(type, type(session.referee))).values()) / 2**20


def main(path):
    from PySide6.QtTest import QTest

    from mapapp.ui.board import picture

    chance = random.Random(1)
    session = new_game(peopled(open_game(path).session.encounter, chance))
    reports = []
    with windows(Opened(session), (1920, 1080)) as dm:
        workspace, data = dm.window.workspace, session.encounter.scene.picture
        while data and picture.decoded(data).loading:
            QTest.qWait(20)
        for number in range(COMMANDS + 1):
            if number % (COMMANDS // REPORTS) == 0:
                reports.append((number, megabytes("VmRSS"), session.depth))
                print(f"{number:,} commands: {reports[-1][1]:.0f} MB", file=sys.stderr, flush=True)
            who, act = command(workspace.encounter, chance)
            workspace.do(act, True)
            if number % PAINTED_EVERY == 0:
                workspace.select([who.id])
                QTest.qWait(0)
        peak = megabytes("VmHWM")
    heading(f"Memory with `{path.name}`", "In all", "The history", "The rest", "Goal")
    # The history is weighed last, since weighing it takes memory too.
    for number, whole, depth in reports:
        history = history_megabytes(session, depth)
        figures = (f"{figure:.0f} MB" for figure in (whole, history, whole - history))
        row(f"After {number:,} commands", *figures, "the rest is flat")
    row("The peak", f"{peak:.0f} MB", "", "", f"{GOAL_MB} MB")


if __name__ == "__main__":
    with private_folders() as folder:
        main(Path(sys.argv[1]) if sys.argv[1:] else LARGEST if LARGEST.exists() else stand_in(folder))
