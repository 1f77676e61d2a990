"""Ten times the walls, tokens or log, in the real windows. Run it: python tests/benchmarks/scaling.py

Each game is measured in a process of its own, which has first played a tiny one. So what is paid only once,
such as imports, does not flatter the ratio.
"""

import json
import statistics
import subprocess
import sys
from functools import partial
from pathlib import Path

from bench import heading, megabytes, milliseconds, private_folders, row, windows
from drag import TABLE_PX, forest, peopled

from mapapp.formats.games.games import Opened, blank_game, new_game, open_game, save_game
from mapapp.play.engine.context import Entry
from mapapp.play.movement.moving import Move
from mapapp.play.session import Session, State

TINY = {"segments": 1000, "tokens": 10, "log lines": 10}
SMALL = {"segments": 5000, "tokens": 100, "log lines": 5000}
TIMES, MOVES = 10, 3
COLUMNS = {"Opening": "ms", "Unfolding the log": "ms", "A move": "ms", "A save": "ms", "Memory": "MB"}


def write_game(path, sizes):
    fight = peopled(partial(forest, segments=sizes["segments"]), sizes["tokens"])
    log = tuple(Entry(f"Line {n} of a long evening.", ("with its dice",)) for n in range(sizes["log lines"]))
    save_game(Session(new_game(fight).ruleset, State(fight, seed=1), log), path)
    return path


def played(dm, path):
    """A figure for each of the columns. Each time runs until the windows are painted."""
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    window, before = dm.window, megabytes("VmRSS")

    def painted(work, *arguments):
        taken = milliseconds(lambda: (work(*arguments), QApplication.processEvents()))
        # Neither the walk on the table nor the autosave may run on into the next figure.
        while window.table.feed.shot.stride or window.documents.autosaving.autosaver.behind:
            QTest.qWait(10)
        return taken

    opening = painted(lambda: window.documents.adopt(open_game(path), path, path.stem))
    unfolding = painted(window.log.toggle)
    x, y = window.workspace.encounter[1].at
    steps = [Move((1,), ((x + 5 * n, y),), through_walls=True) for n in range(1, MOVES + 1)]
    moves = [painted(window.workspace.do, step) for step in steps]
    saving = painted(window.documents.save)
    assert window.workspace.session.depth == MOVES and not window.workspace.session.modified
    window.log.toggle()
    return opening, unfolding, statistics.median(moves), saving, megabytes("VmRSS") - before


def measure(path):
    with windows(Opened(blank_game()), TABLE_PX) as dm:
        played(dm, write_game(path.with_stem("tiny"), TINY))
        print(json.dumps(played(dm, path)))


def measured(path):
    done = subprocess.run([sys.executable, __file__, path], stdout=subprocess.PIPE, check=True)
    return json.loads(done.stdout)


def main(folder):
    heading(f"{TIMES} times as many", *COLUMNS, "Goal")
    for kind, count in SMALL.items():
        games = (write_game(folder / "game.mapapp", TINY | {kind: n}) for n in (count, TIMES * count))
        cells = (
            f"{few:,.0f} to {many:,.0f} {unit}, ×{many / max(few, 1):.1f}"
            for few, many, unit in zip(*map(measured, games), COLUMNS.values(), strict=True)
        )
        row(f"{count:,} to {TIMES * count:,} {kind}", *cells, f"×{TIMES}")


if __name__ == "__main__":
    if sys.argv[1:]:
        measure(Path(sys.argv[1]))
    else:
        with private_folders() as folder:
            main(folder)
