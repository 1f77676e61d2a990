import math
import random

import numpy as np
import pytest
import shapely

from mapapp.formats.games.games import open_game
from mapapp.geometry.base.raster import SPOT, Raster
from mapapp.geometry.board import Board
from mapapp.geometry.sight.lookout import Eye, Lamp
from mapapp.model.fog import TILE
from mapapp.model.records import replace
from mapapp.model.scene import Scene, Wall

KINDS = ["wall", "wall", "wall", "door", "secret-door", "window", "low", "curtain"]


def scattered(chance, side, count):
    """Walls on the grid's corners, so that they share ends, cross and lie in line."""
    walls = []
    for _ in range(count):
        x, y = (5 * chance.randrange(side // 5) for _ in range(2))
        dx, dy = chance.choice([(a, b) for a in range(-20, 25, 5) for b in range(-20, 25, 5) if a or b])
        walls.append(Wall(((x, y), (x + dx, y + dy)), chance.choice(KINDS), chance.random() < 0.5))
    return Scene(side, side, walls=tuple(walls))


def by_rays(scene, eye, points):
    """Whether a ray meets no wall, or None where it only grazes one."""
    opaque = [w for w in scene.walls if w.kind not in ("window", "low") and not w.stands_open]
    corners = shapely.multipoints([point for wall in opaque for point in wall.points])
    walls = shapely.MultiLineString([wall.points for wall in opaque])
    rays = shapely.linestrings([[eye, point] for point in points])
    unsure = shapely.dwithin(corners, rays, 0.02) | shapely.dwithin(walls, shapely.points(points), 0.02)
    return np.where(unsure, None, ~shapely.intersects(walls, rays))


def sight(scene, *eyes, lamps=(), board=None):
    return (board or Board(scene)).lookout.sight(Raster(0.5, scene.width, scene.height), eyes, lamps)


def middles_of_cells(chance, scene, count):
    cells = [
        (chance.randrange(int(scene.width * 2)), chance.randrange(int(scene.height * 2)))
        for _ in range(count)
    ]
    return (np.array(cells) + SPOT) * 0.5


def check(scene, eye, points):
    expected, seen = by_rays(scene, eye, points), sight(scene, Eye(eye, 0))
    sure = np.array([one is not None for one in expected])
    assert seen.sees(points)[sure].tolist() == expected[sure].tolist()
    assert (seen.raster.sample(seen.light, points) > 0)[sure].tolist() == expected[sure].tolist()
    return int(expected[sure].sum())


@pytest.mark.parametrize("seed", range(30))
def test_sight_agrees_with_rays(seed):
    chance = random.Random(seed)
    scene = scattered(chance, *chance.choice([(60, 15), (300, 60), (600, 150), (600, 900)]))
    eye = (
        5 * chance.randrange(int(scene.width) // 5) + 2.3,
        5 * chance.randrange(int(scene.width) // 5) + 2.6,
    )
    check(scene, eye, middles_of_cells(chance, scene, 500))


def test_sight_agrees_with_rays_on_the_sample_maps(sample_maps):
    chance, seen = random.Random(1), 0
    for path in sorted(sample_maps.glob("*.dd2vtt")):
        scene = open_game(path).session.encounter.scene
        for eye in middles_of_cells(chance, scene, 4).tolist() if scene.walls else ():
            seen += check(scene, tuple(eye), middles_of_cells(chance, scene, 300))
    assert seen > 500


@pytest.mark.parametrize("seed", range(20))
def test_nothing_leaks_through_the_joints_of_a_room_of_loose_walls(seed):
    chance = random.Random(seed)
    angles = sorted(math.tau * (n + chance.random() * 0.8) / 9 for n in range(9))
    corners = [(round(50 + 30 * math.cos(t)), round(50 + 30 * math.sin(t))) for t in angles]
    kinds = ["wall", "door", "secret-door", "curtain"]
    walls = [
        Wall((a, b), chance.choice(kinds)) for a, b in zip(corners, corners[1:] + corners[:1], strict=True)
    ]
    # From the middle, and from a point exactly in line with a joint.
    for at in ((50, 50), ((50 + corners[0][0]) / 2, (50 + corners[0][1]) / 2)):
        inside = sight(Scene(100, 100, walls=tuple(walls)), Eye(at, 0))
        dark = sight(Scene(100, 100, dark=True, walls=tuple(walls)), Eye((1, 1), 0.1), lamps=[Lamp(at, 90)])
        cells = [
            (np.argwhere(light)[:, ::-1] + SPOT + np.multiply(key, TILE)) * 0.5
            for key, light in inside.light.items()
        ]
        assert shapely.contains_xy(shapely.Polygon(corners).buffer(1e-3), np.concatenate(cells)).all()
        assert len(np.concatenate(cells)) * 0.25 == pytest.approx(shapely.Polygon(corners).area, rel=0.02)
        assert not any(light.any() for light in dark.light.values())


@pytest.mark.parametrize("seed", range(10))
def test_a_board_that_follows_its_doors_sees_what_a_new_one_does(seed):
    chance = random.Random(seed)
    scene, eyes = scattered(chance, 100, 70), [Eye((27.5, 32.5), 0), Eye((72.5, 62.5), 0)]
    board, points = Board(scene), middles_of_cells(chance, scene, 2000)
    for number in chance.sample(board.obstacles.doors, 6):
        sight(scene, *eyes, board=board)
        walls = list(scene.walls)
        walls[number] = replace(walls[number], open=not walls[number].open)
        scene = replace(scene, walls=tuple(walls))
        board, before = Board(scene, board), board
        assert board.obstacles.ends is before.obstacles.ends
        assert (sight(scene, *eyes, board=board).sees(points) == sight(scene, *eyes).sees(points)).all()


def test_a_shape_with_a_hole_fills_its_own_area_and_stops_at_the_edge_of_the_map():
    outer, hole = (
        np.array([(-10, 10), (190, 10), (190, 90), (-10, 90)]),
        np.array([(40, 20), (100, 20), (40, 80)]),
    )
    cells = sum(int(tile.sum()) for tile in Raster(0.5, 150, 100).filled([outer, hole]).values())
    assert cells * 0.25 == pytest.approx(150 * 80 - 60 * 60 / 2, abs=20)
