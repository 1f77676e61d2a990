import math
import random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from msgspec.structs import asdict

from mapapp.geometry.board import Board
from mapapp.geometry.queries.survey import Survey
from mapapp.model.records import replace
from tests.geometry.boards import hexagon
from tests.geometry.random_boards import every_situation, random_board, random_wall

GRIDS = ["square", "hex", "hex-flat", "none"]
seeds = st.integers(0, 2**32)
# A smaller seed is no simpler a board, so shrinking would only take minutes.
few = settings(max_examples=15, phases=[Phase.generate])


def carried(board, move, turn):
    """The whole board, with each point sent through `move` and each facing through `turn`."""
    scene, figures, measures = board
    scene = replace(
        scene,
        walls=tuple(replace(wall, points=tuple(map(move, wall.points))) for wall in scene.walls),
        terrain=tuple(replace(patch, polygon=tuple(map(move, patch.polygon))) for patch in scene.terrain),
        lights=tuple(replace(light, at=move(light.at)) for light in scene.lights),
    )
    figures = [
        replace(f, at=move(f.at), facing=turn(f.facing), path=tuple(map(move, f.path))) for f in figures
    ]
    return scene, figures, measures


def flat(situation):
    facts = asdict(situation)
    return {**asdict(facts.pop("run_up")), **facts}


def assert_same_facts(board, other):
    before, after = every_situation(*board), every_situation(*other)
    for pair, situation in before.items():
        moved = flat(after[pair])
        changed = {
            name: (value, moved[name])
            for name, value in flat(situation).items()
            if (abs(value - moved[name]) > 1e-4 if isinstance(value, float) else value != moved[name])
        }
        assert not changed, pair


def pivot(kind):
    return hexagon(2, 4, kind) if kind.startswith("hex") else (25, 25)


@pytest.mark.parametrize("kind", GRIDS)
@few
@given(seeds, st.integers(1, 359))
def test_turning_the_board_changes_no_fact(kind, seed, turns):
    degrees = turns * {"square": 90, "none": 1.01}.get(kind, 60) % 360
    (x, y), cos, sin = pivot(kind), math.cos(math.radians(degrees)), math.sin(math.radians(degrees))

    def move(point):
        dx, dy = point[0] - x, point[1] - y
        return x + dx * cos - dy * sin, y + dx * sin + dy * cos

    board = random_board(seed, kind)
    assert_same_facts(board, carried(board, move, lambda facing: facing + degrees))


@pytest.mark.parametrize("kind", GRIDS)
@few
@given(seeds)
def test_mirroring_the_board_changes_no_fact(kind, seed):
    board, (x, _) = random_board(seed, kind), pivot(kind)
    assert_same_facts(board, carried(board, lambda p: (2 * x - p[0], p[1]), lambda facing: -facing))


@pytest.mark.parametrize("kind", GRIDS)
@few
@given(seeds, st.integers(-300, 300), st.integers(-300, 300))
def test_shifting_the_board_changes_no_fact(kind, seed, across, down):
    if kind.startswith("hex"):
        dx, dy = (a - b for a, b in zip(hexagon(across, down, kind), hexagon(0, 0, kind), strict=True))
    else:
        dx, dy = (cells * (5 if kind == "square" else 1.37) for cells in (across, down))
    board = random_board(seed, kind)
    assert_same_facts(board, carried(board, lambda p: (p[0] + dx, p[1] + dy), lambda facing: facing))


@settings(few, max_examples=60)
@given(seeds, st.sampled_from(GRIDS))
def test_adding_a_wall_never_lowers_cover(seed, kind):
    scene, figures, measures = random_board(seed, kind)
    built = replace(scene, walls=(*scene.walls, random_wall(random.Random(seed + 1), scene.grid)))
    after = every_situation(built, figures, measures)
    for pair, before in every_situation(scene, figures, measures).items():
        assert after[pair].cover >= before.cover, pair


@few
@given(seeds, st.sampled_from(GRIDS))
def test_a_batch_equals_one_at_a_time(seed, kind):
    scene, figures, measures = random_board(seed, kind)
    survey = Survey(Board(scene), figures, measures)
    for (attacker, target), batched in every_situation(scene, figures, measures).items():
        assert survey.situation(figures[attacker], figures[target]) == batched
