"""How soon a command is on disk, and what that costs a drag. Run it: python tests/benchmarks/autosave.py"""

import random
import time

from bench import heading, private_folders, row, spread
from table import BEND_FT, cave, stop

from mapapp.formats.games.autosaver import Autosaver
from mapapp.formats.games.autosaves import About
from mapapp.formats.games.games import new_game
from mapapp.formats.games.save_writing import snapshot
from mapapp.model.encounter import replace_here
from mapapp.model.records import replace
from mapapp.play.combat.outlook import outlook
from mapapp.play.engine.context import Entry
from mapapp.play.movement.moving import Move
from mapapp.play.scenes.settings import SetDoor
from mapapp.play.session import Session

COMMANDS, LOG_LINES, PICTURE_MB = 30, 5000, 50


def drag_step(session, number):
    x, y = session.encounter[1].at
    started = time.perf_counter()
    outlook(session.referee, session.preview(Move((1,), ((x + number % 7, y + number % 5),))), 1, None, {})
    return (time.perf_counter() - started) * 1000


def main():
    fight = cave(True, BEND_FT)
    picture = random.Random(1).randbytes(PICTURE_MB << 20)
    first = new_game(replace_here(fight, scene=replace(fight.scene, picture=picture)))
    log = tuple(Entry(f"Line {n} of a long evening.", ("with its dice",)) for n in range(LOG_LINES))
    session, keeper = Session(first.ruleset, first.state, log), Autosaver()
    waits, handing, busy, idle = [], [], [], []
    for number in range(COMMANDS):
        session.do(SetDoor(number, True) if number % 2 else Move((1,), (stop(number // 2, 0, BEND_FT),)))
        started = time.perf_counter()
        keeper.keep(snapshot(session), About())
        handing.append((time.perf_counter() - started) * 1000)
        while keeper.behind:
            busy.append(drag_step(session, len(busy)))
        waits.append((time.perf_counter() - started) * 1000)
        idle += [drag_step(session, len(idle) + n) for n in range(10)]
    keeper.close()
    heading("Autosaving", "Median / 95th percentile")
    row("From a command until it is on disk", spread(waits[1:]))
    row("The first, with the picture", f"{waits[0]:.0f} ms")
    row("The window's own share", spread(handing))
    row("A drag step's rulings meanwhile", spread(busy))
    row("The same at other times", spread(idle))


if __name__ == "__main__":
    with private_folders():
        main()
