import math

import pytest

from mapapp.geometry.base import grid
from mapapp.model.scene import Grid, Scene
from tests.geometry.boards import hexagon


@pytest.mark.parametrize(
    ("size", "centre", "cells"),
    [
        ("T", (22.5, 32.5), 1),
        ("S", (22.5, 32.5), 1),
        ("M", (22.5, 32.5), 1),
        ("L", (20, 35), 4),
        ("H", (22.5, 32.5), 9),
        ("G", (20, 35), 16),
    ],
)
def test_each_size_fills_whole_squares(size, centre, cells):
    assert grid.snap(Grid(), (21, 34), size) == centre
    filled = {(centre[0] + dx, centre[1] + dy) for dx, dy in grid.cell_offsets(Grid(), centre, size)}
    assert len(filled) == cells
    assert all(x % 5 == y % 5 == 2.5 for x, y in filled)


@pytest.mark.parametrize("kind", ["hex", "hex-flat"])
@pytest.mark.parametrize("near", [(41, 34), (43, 37), (44.5, 40)])
@pytest.mark.parametrize(("size", "cells"), [("T", 1), ("S", 1), ("M", 1), ("L", 3), ("H", 7), ("G", 12)])
def test_each_size_fills_whole_hexes_around_its_centre(kind, near, size, cells):
    x, y = grid.snap(Grid(kind), near, size)
    offsets = grid.cell_offsets(Grid(kind), (x, y), size)
    lattice = [hexagon(q, r, kind) for q in range(-5, 15) for r in range(15)]
    assert math.dist((x, y), near) <= 5 / math.sqrt(3)
    assert len(set(offsets)) == cells
    assert all(min(math.dist((x + dx, y + dy), centre) for centre in lattice) < 1e-6 for dx, dy in offsets)
    assert [sum(axis) for axis in zip(*offsets, strict=True)] == pytest.approx([0, 0], abs=1e-6)


def test_snapping_follows_the_origin_and_needs_a_grid():
    assert grid.snap(Grid("square", (1, 2)), (3, 5)) == (3.5, 4.5)
    assert grid.snap(Grid("none"), (3.3, 5.1)) == (3.3, 5.1)


@pytest.mark.parametrize(
    ("diagonals", "lengths"),
    [
        ("true", [n * math.sqrt(50) for n in (1, 2, 3, 4)]),
        ("5-10-5", [5, 15, 20, 30]),
        ("5", [5, 10, 15, 20]),
    ],
)
def test_diagonals_cost_the_same_in_steps_as_in_one_leg(diagonals, lengths):
    scene = Scene(100, 100, diagonals=diagonals)
    for count, length in enumerate(lengths, 1):
        steps = [(5 * n, 5 * n) for n in range(count + 1)]
        assert grid.path_length(scene, steps) == pytest.approx(length)
        assert grid.path_length(scene, [steps[0], steps[-1]]) == pytest.approx(length)


@pytest.mark.parametrize("kind", ["hex", "none"])
def test_only_squares_have_diagonals(kind):
    assert grid.path_length(Scene(100, 100, Grid(kind), diagonals="5"), [(0, 0), (30, 40)]) == 50
