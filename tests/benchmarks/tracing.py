"""Tracing drawn maps. Run it: python tests/benchmarks/tracing.py [PICTURE ...]

Each picture needs a NAME.truth.json beside it. With none named, maps are drawn in every style.
"""

import json
import random
import statistics
import sys
import time
from pathlib import Path

from bench import heading, megabytes, row
from PIL import Image

from mapapp.formats.tracing.trace import find_grid, trace
from tests.formats.tracing.drawn_maps import STYLES, drawn, random_plan
from tests.formats.tracing.scoring import grid_error, measures


def drawings(name):
    """An upright map, a turned one, and a skewed, blurred scan."""
    dice, style = random.Random(name), STYLES[name]
    for turn, blur, quality in ((0, 0, None), (44, 0, 85), (3, 0.7, 55)):
        plan = random_plan(dice.randrange(10**6), 3, 3, style.caves)
        yield drawn(plan, style, dice.uniform(20, 50), dice.uniform(-turn, turn), blur, quality)


def report(name, maps):
    results, grids, seconds = [], [], []
    for picture, truth in maps:
        started = time.process_time()
        grid = find_grid(picture)
        traced = grid and trace(picture, grid)
        seconds.append(time.process_time() - started)
        grids.append(bool(grid) and grid_error(truth, grid) <= 0.2)
        if traced and traced.walls:
            results.append(measures(truth, traced))
    if not results:
        return row(name, f"{sum(grids)} of {len(grids)}", "not traced")
    mean = {key: statistics.mean(one[key] for one in results) for key in results[0]}
    found, doors, false = (sum(one[key] for one in results) for key in ("found", "doors", "false"))
    walls = f"{mean['precision']:.3f}, {mean['recall']:.3f}"
    doors = f"{found} of {doors}, and {false} false"
    return row(
        name, f"{sum(grids)} of {len(grids)}", walls, doors, f"{mean['leaks']:.2f}", f"{max(seconds):.1f}"
    )


def main(paths):
    heading("Maps", "Grid right", "Walls: precision, recall", "Doors found", "Leaks a map", "Slowest, s")
    for path in map(Path, paths):
        report(path.stem, [(Image.open(path), json.loads(path.with_suffix(".truth.json").read_text()))])
    for name in () if paths else STYLES:
        report(name, drawings(name))
    print(f"\nAt most {megabytes('VmHWM'):.0f} MB were in use.")


if __name__ == "__main__":
    main(sys.argv[1:])
