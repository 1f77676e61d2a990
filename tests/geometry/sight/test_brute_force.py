"""Cover, checked against rays cast one by one at a lattice of points on the target's outline."""

import math
import random
from itertools import pairwise

import numpy as np
import pytest
import shapely
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from mapapp.formats.games.games import open_game
from mapapp.geometry.board import Board
from mapapp.geometry.queries.survey import Survey
from mapapp.model.scene import Grid, Scene
from mapapp.model.situation import Figure, Measures
from tests.fights import fight, foe, hero, wall
from tests.geometry.random_boards import random_wall

COLUMNS, ROWS = 61, 60


def hard_pieces(scene):
    """Each piece of wall as a row: its two ends, and the heights between which it is open."""
    opening = {"low": (3, math.inf), "window": (3, 7)}
    return np.array(
        [
            (*a, *b, *opening.get(wall.kind, (math.inf, math.inf)))
            for wall in scene.walls
            if wall.kind != "curtain" and not wall.open
            for a, b in pairwise(wall.points)
        ]
    ).reshape(-1, 6)


def stopped(pieces, start, start_z, end, end_z):
    """For each height in `end_z`, whether the ray to it meets a piece."""
    (rx, ry), (px, py), (sx, sy) = end - start, (pieces[:, :2] - start).T, (pieces[:, 2:4] - pieces[:, :2]).T
    with np.errstate(divide="ignore", invalid="ignore"):
        on_ray, on_piece = (
            (px * sy - py * sx) / (rx * sy - ry * sx),
            (px * ry - py * rx) / (rx * sy - ry * sx),
        )
    met = (on_ray >= 0) & (on_ray <= 1) & (on_piece >= 0) & (on_piece <= 1)
    z = start_z + on_ray[met, None] * (end_z - start_z)
    return ((z < pieces[met, 4, None]) | (z > pieces[met, 5, None])).any(axis=0)


def cast(pieces, attacker, target):
    here, there = np.array(attacker.at), np.array(target.at)
    across = (there - here)[::-1] * (1, -1) / math.dist(here, there)
    eye = attacker.altitude + 0.9 * attacker.height
    heights = target.altitude + (np.arange(ROWS) + 0.5) / ROWS * target.height
    columns = [there + across * ((n + 0.5) / COLUMNS - 0.5) * target.width for n in range(COLUMNS)]
    return min(
        np.mean([stopped(pieces, here + across * lean, eye, column, heights) for column in columns])
        for lean in (-2, -1, 0, 1, 2)
        if not stopped(pieces, here, eye, here + across * lean, np.array([eye]))[0]
    )


def compared(scene, chance, count, farthest):
    """Our cover and the rays', for pairs of figures whose bodies are clear of the walls."""
    board, pieces = Board(scene), hard_pieces(scene)
    walls = shapely.MultiLineString([wall.points for wall in scene.walls])
    while count:
        here = chance.uniform(0, scene.width), chance.uniform(0, scene.height)
        there = tuple(along + chance.uniform(-farthest, farthest) for along in here)
        width, height = chance.choice([(2.5, 4), (2.5, 6), (5, 10)])
        attacker = Figure(1, "a", here, altitude=chance.choice([0, 0, 5]))
        target = Figure(2, "b", there, width=width, height=height)
        if not any(walls.dwithin(shapely.Point(f.at), f.width / 2) for f in (attacker, target)):
            count -= 1
            ours = Survey(board, [attacker, target], Measures()).situation(attacker, target).cover
            yield ours, cast(pieces, attacker, target)


@settings(phases=[Phase.generate])
@given(st.integers(0, 2**32))
def test_cover_agrees_with_rays(seed):
    chance = random.Random(seed)
    scene = Scene(50, 50, walls=tuple(random_wall(chance, Grid("none")) for _ in range(8)))
    for ours, rays in compared(scene, chance, 3, 30):
        assert ours == pytest.approx(rays, abs=0.03)


@pytest.mark.parametrize("name", ["academy-blue-tower", "headmasters-quarters", "lich-tomb"])
def test_cover_agrees_with_rays_on_real_maps(sample_maps, name):
    scene = open_game(sample_maps / f"{name}.dd2vtt").session.encounter.scene
    ours, rays = zip(*compared(scene, random.Random(name), 60, 25), strict=True)
    assert ours == pytest.approx(rays, abs=0.03)
    assert min(rays) < max(rays), "the sample must meet some walls"


@pytest.mark.parametrize("seed", range(4))
def test_the_quick_first_look_drops_no_foe_that_is_in_sight(seed):
    chance = random.Random(seed)

    def spot():
        return [chance.uniform(0, 600), chance.uniform(0, 600)]

    walls = [
        wall([x, y], [x + chance.uniform(-40, 40), y + chance.uniform(-40, 40)])
        for x, y in (spot() for _ in range(150))
    ]
    session = fight(
        hero("Eye", [300, 300], weapons=["long bow"]), *(foe(f"F{n}", spot()) for n in range(60)), *walls
    )
    survey = session.referee.survey(session.encounter)
    eye, *foes = survey.figures.values()
    in_sight = {key for key, situation in survey.situations(eye, foes).items() if situation.cover < 1}
    assert 0 < len(in_sight) < len(foes)
    assert set(survey.situations(eye, foes, in_sight_only=True)) == in_sight
