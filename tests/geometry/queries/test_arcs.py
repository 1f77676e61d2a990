import pytest

from tests.fights import foe, hero, wall
from tests.geometry.boards import cell, facts, hexagon, off, section

RING = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]


@pytest.mark.parametrize("eighths", range(8))
def test_squares_have_three_in_front_two_flanks_and_three_behind(eighths):
    ring = RING[eighths:] + RING[:eighths]
    target = foe("B", cell(5, 5), facing=45 * eighths)
    arcs = [facts(hero("A", cell(5 + dx, 5 + dy)), target).arc for dx, dy in ring]
    assert arcs == ["front", "front", "flank", "rear", "rear", "rear", "flank", "front"]


@pytest.mark.parametrize(("grid", "facing"), [("hex", 30), ("hex", 270), ("hex-flat", 0), ("hex-flat", 120)])
def test_hexes_have_three_in_front_two_flanks_and_one_behind(grid, facing):
    at = hexagon(5, 5, grid)
    parts = section("map", grid=grid), foe("B", at, facing=facing)
    arcs = [facts(*parts, hero("A", off(at, facing + 60 * side, 5))).arc for side in range(6)]
    assert arcs == ["front", "front", "flank", "rear", "flank", "front"]


@pytest.mark.parametrize("side", [1, -1])
@pytest.mark.parametrize(
    ("grid", "edge", "better", "worse"),
    [
        ("none", 67.5, "front", "flank"),
        ("square", 112.5, "flank", "rear"),
        ("hex", 90, "front", "flank"),
        ("hex-flat", 150, "flank", "rear"),
    ],
)
def test_on_a_boundary_the_defender_gets_the_better_arc(side, grid, edge, better, worse):
    parts = section("map", grid=grid), foe("B", [50, 50], facing=20)
    assert facts(*parts, hero("A", off([50, 50], 20 + side * edge, 30))).arc == better
    assert facts(*parts, hero("A", off([50, 50], 20 + side * (edge + 0.01), 30))).arc == worse


def test_some_creatures_have_no_flank_or_rear():
    assert facts(hero("A", cell(5, 6)), foe("B", cell(5, 5), facing=0, all_round=True)).arc == "front"


@pytest.mark.parametrize(
    ("facing", "walls", "backed"),
    [
        (0, [wall([0, 30], [60, 30])], True),
        (180, [wall([0, 30], [60, 30])], False),
        (45, [wall([0, 30], [60, 30])], False),
        (45, [wall([60, 30], [25, 30], [25, 0])], True),
        (0, [wall([0, 35], [60, 35])], False),
        (0, [wall([26, 30], [29, 30])], False),
        (0, [wall([0, 30], [60, 30], kind="curtain")], False),
        (0, [wall([0, 30], [60, 30], kind="door", open=True)], False),
    ],
    ids=["behind", "ahead", "askew", "corner", "a step away", "post", "curtain", "open door"],
)
def test_back_to_a_wall_means_that_every_rear_square_is_shut_off(facing, walls, backed):
    assert facts(hero("A", cell(6, 4)), foe("B", cell(5, 5), facing=facing), *walls).back_to_wall == backed


@pytest.mark.parametrize(
    ("grid", "at", "size", "behind"),
    [
        ("square", [30, 30], "L", 5),
        ("square", [30, 30], "G", 10),
        ("none", [31, 33], "M", 2.5),
        ("hex-flat", hexagon(3, 5, "hex-flat"), "M", 2.5),
        ("hex", hexagon(3, 5), "M", 2.9),
    ],
)
def test_back_to_a_wall_on_every_grid_and_size(grid, at, size, behind):
    parts = section("map", grid=grid), hero("A", cell(0, 0)), foe("B", at, size=size, facing=0)
    assert facts(*parts, wall([0, at[1] + behind], [90, at[1] + behind])).back_to_wall
    assert not facts(*parts, wall([0, at[1] + behind + 6], [90, at[1] + behind + 6])).back_to_wall
