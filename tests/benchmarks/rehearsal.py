"""Rehearsals of six against twelve in a dungeon. Run it: python tests/benchmarks/rehearsal.py [RUNS]"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from mapapp.formats.games.games import open_game
from mapapp.formats.rules import rulesets
from mapapp.formats.script.rehearsal_pool import RehearsalPool
from mapapp.play.analysis.rehearsal import staged

RUNS, CORES, GOAL_RUNS, GOAL_S, GOAL_FIRST_S = 1000, 2, 1000, 10, 2

# A corridor 10 ft wide opens into a hall with two pillars. The party has just come in.
WALLS = [
    [[0, 25], [30, 25], [30, 5], [90, 5], [90, 55], [30, 55], [30, 35], [0, 35], [0, 25]],
    [[55, 15], [60, 15], [60, 20], [55, 20], [55, 15]],
    [[55, 40], [60, 40], [60, 45], [55, 45], [55, 40]],
]
MAILED = {"armor": "chain mail", "shield": True}
PARTY = [
    ("Hedda", [37.5, 27.5], {"class": "fighter", "hp": 18, "weapons": ["long sword"], **MAILED}),
    ("Rath", [37.5, 32.5], {"class": "fighter", "hp": 17, "weapons": ["battle axe"], **MAILED}),
    ("Osric", [32.5, 27.5], {"class": "cleric", "hp": 14, "weapons": ["mace"], **MAILED}),
    ("Wren", [32.5, 32.5], {"class": "fighter", "hp": 15, "weapons": ["long bow", "short sword"]}),
    ("Pim", [27.5, 32.5], {"class": "thief", "hp": 10, "weapons": ["short sword"], "armor": "leather"}),
    ("Mira", [27.5, 27.5], {"class": "mage", "hp": 8, "weapons": ["dagger"], "spell": "magic missile"}),
]
ORC = {"hd": "1", "ac": 6, "hp": 5, "move": 9}


def table(name, keys):
    return "\n".join([f"[[{name}]]", *(f"{key} = {json.dumps(value)}" for key, value in keys.items()), ""])


def fight(ruleset):
    """Nobody has morale, so it is fought to the last."""
    parts = [f'ruleset = "{ruleset}"\n[map]\nwidth = 95\nheight = 60\n']
    parts += [table("wall", {"points": points}) for points in WALLS]
    for name, at, keys in PARTY:
        parts.append(table("creature", {"name": name, "side": "party", "at": at, "level": 3, **keys}))
    for number in range(12):
        at = [72.5 + 5 * (number // 4), 17.5 + 10 * (number % 4) - 5 * (number // 4 % 2)]
        weapons = ["short bow", "short sword"] if number >= 10 else ["short sword"]
        keys = {"name": f"Orc {number + 1}", "side": "monsters", "at": at, "weapons": weapons, **ORC}
        parts.append(table("creature", keys))
    return "\n".join(parts)


def timed(path, runs):
    """The whole command, with the start of its processes."""
    flags = ["--runs", str(runs), "--cores", str(CORES), "--seed", "1", "--json"]
    started = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-m", "mapapp", "simulate", path, *flags], capture_output=True, check=True
    )
    return time.perf_counter() - started, json.loads(done.stdout)["rounds"]


def until_the_first(path):
    """From the start of the pool until it has an outcome, which the window shows at its next look."""
    session, started = open_game(path).session, time.perf_counter()
    pool = RehearsalPool(session.ruleset, staged(session.encounter), RUNS, 1, CORES)
    pool.collect(wait=True)
    pool.stop()
    return time.perf_counter() - started


def main(most):
    """The first ruleset plays them all. The others play a tenth, to keep the wait short."""
    print("| Measure | Result | Goal |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for number, ruleset in enumerate(rulesets.built_in()):
            path, runs = Path(folder, f"{ruleset}.toml"), max(1, most // 10) if number else most
            path.write_text(fight(ruleset))
            seconds, rounds = timed(path, runs)
            what = (
                f"{runs:,} rehearsals of 6 against 12 on {CORES} cores, `{ruleset}`, {rounds:.1f} rounds each"
            )
            print(f"| {what} | {seconds:.1f} s | {GOAL_S * runs / GOAL_RUNS:g} s |", flush=True)
            print(f"| The first of them | {until_the_first(path):.1f} s | {GOAL_FIRST_S} s |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else RUNS)
