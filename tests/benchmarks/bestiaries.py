"""Importing 3,000 monsters, and what they cost afterwards. Run it: python tests/benchmarks/bestiaries.py"""

import json
import statistics
import subprocess
import sys
import time

from bench import ROOT, heading, private_folders, row, windows

from mapapp.formats.bestiaries.importing import import_files
from mapapp.formats.games.games import Opened, blank_game
from mapapp.formats.library import library_file

sys.path.append(str(ROOT))
from tests import bestiaries as made

MONSTERS = 3000
LAUNCH = """
import time
from mapapp.ui.application import application
application(windowless=True)
from mapapp.ui.dm.window import DmWindow
from mapapp.formats.games.games import Opened, blank_game
DmWindow(Opened(blank_game()), None).show()
application().processEvents()
print(time.process_time(), flush=True)
import os; os._exit(0)
"""


def seconds(work, *arguments):
    started = time.process_time()
    work(*arguments)
    return time.process_time() - started


def files():
    names = [f"Lurker {''.join(chr(97 + int(digit)) for digit in str(n))}" for n in range(MONSTERS)]
    # A real module has about 10 kB of fields for each NPC that mapapp has no use for.
    ballast = {f"field{n}": "some words of no use here" for n in range(170)}
    return {
        "foundry.db": made.pack(*map(made.ose_monster, names)).encode(),
        "grounds.mod": made.module(made.database(*(made.npc(name, **ballast) for name in names))),
        "helper.xml": made.dm_helper(*({"name": name, "speed": "9"} for name in names)).encode(),
        "compendium.json": json.dumps(list(map(made.compendium_row, names))).encode(),
    }


def afterwards():
    runs = (subprocess.run([sys.executable, "-c", LAUNCH], capture_output=True, check=True) for _ in range(3))
    records = (
        library_file.new_record({"name": f"Mine {time.time_ns()}", "side": "?"}, None) for _ in range(5)
    )
    launch = statistics.median(float(run.stdout) for run in runs)
    save = statistics.median(seconds(library_file.put, "creatures", record) for record in records)
    return f"{launch:.2f} s", f"{save * 1000:.1f} ms"


def main(folder):
    before = afterwards()
    heading(f"{MONSTERS:,} monsters", "Processor time to import (goal: 10 s)")
    for name, data in files().items():
        (folder / name).write_bytes(data)
        row(name, f"{seconds(import_files, [folder / name]):.1f} s")
    print()
    heading("Processor time", "With none", "With all four")
    for what, *times in zip(("Launch", "A change to the library"), before, afterwards(), strict=True):
        row(what, *times)
    with windows(Opened(blank_game())) as dm:
        row("Opening the library", "", f"{seconds(dm.type, 'a') * 1000:.0f} ms")
        keys = [seconds(dm.type, letter) for letter in "lurker bc"]
        row(
            "A letter of a search: median, and worst",
            "",
            f"{statistics.median(keys) * 1000:.0f} and {max(keys) * 1000:.0f} ms",
        )


if __name__ == "__main__":
    with private_folders() as private:
        main(private)
