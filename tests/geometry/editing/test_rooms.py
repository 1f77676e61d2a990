"""Drawn dungeons are checked by exact means: a hairline gap is too fine for rays to find."""

import math
import random
from itertools import pairwise

import numpy as np
import pytest
import shapely

from mapapp.formats.games.games import open_game
from mapapp.geometry.base.raster import Raster
from mapapp.geometry.board import Board
from mapapp.geometry.editing import outlines
from mapapp.geometry.editing.doorways import doorway
from mapapp.geometry.editing.floors import FloorPlan
from mapapp.geometry.editing.picking import Finder, grid_step, on_the_grid
from mapapp.geometry.editing.redrawing import redrawn
from mapapp.geometry.editing.rooms import floor, walled
from mapapp.geometry.sight.lookout import Eye
from mapapp.model.records import replace
from mapapp.model.scene import Grid, Room, Scene, Wall
from tests.geometry.boards import hexagon, room


def adding(scene, *things):
    return redrawn(scene, [(None, thing) for thing in things])


def length(scene, kind="wall"):
    return sum(math.dist(*leg) for w in scene.walls if w.kind == kind for leg in pairwise(w.points))


def dungeon(chance):
    def spot():
        return chance.uniform(30, 120), chance.uniform(30, 120)

    areas = [
        outlines.oval((40, 40), (chance.uniform(55, 90), chance.uniform(55, 90))),
        outlines.corridor([spot(), spot(), spot()], chance.choice([5, 10])),
        outlines.roughened(outlines.stroke([spot(), spot(), spot()], 12)),
        outlines.enclosed([spot(), spot(), spot()]),
    ]
    rooms = [Room(line) for area in areas for line in outlines.outlines(area)]
    return walled(Scene(150, 150, rooms=tuple(rooms)))


def with_doors(chance, scene):
    for _ in range(5):
        wall = chance.choice([wall for wall in scene.walls if wall.kind == "wall"])
        at = shapely.LineString(wall.points).interpolate(chance.random(), normalized=True).coords[0]
        if line := doorway(Finder(scene), at, 0.1, free=chance.random() < 0.5):
            scene = adding(scene, Wall(line, chance.choice(["door", "secret-door"])))
    return scene


def leaks(scene, ground):
    """Whether any floor and any rock are joined by a gap of over a millionth of a foot."""
    walls = shapely.union_all([shapely.LineString(w.points).buffer(5e-7, quad_segs=2) for w in scene.walls])
    spaces = shapely.get_parts(shapely.box(-50, -50, 250, 250).difference(walls))
    floors, rocks = ground.buffer(-0.05), shapely.box(-50, -50, 250, 250).difference(ground.buffer(0.05))
    return bool((shapely.intersects(spaces, floors) & shapely.intersects(spaces, rocks)).any())


def loose_ends(scene):
    lines = np.array([shapely.LineString(wall.points) for wall in scene.walls])
    return [
        end
        for number, wall in enumerate(scene.walls)
        for end in (wall.points[0], wall.points[-1])
        if wall.points.count(end) == 1
        and shapely.distance(np.delete(lines, number), shapely.Point(end)).min() > 1e-9
    ]


@pytest.mark.parametrize("imported", [False, True])
@pytest.mark.parametrize("seed", [*range(10), 136])
def test_doors_in_slanting_and_cave_walls_shut_tight_open_wide_and_leave_no_hole(seed, imported):
    chance = random.Random(seed)
    bare = dungeon(chance)
    ground = floor(bare.rooms)
    if imported:
        bare = Scene(150, 150, walls=tuple(Wall(leg) for w in bare.walls for leg in pairwise(w.points)))
    scene = with_doors(chance, bare)
    doors = [wall for wall in scene.walls if wall.is_door]
    assert not leaks(scene, ground)
    assert leaks(replace(scene, walls=tuple(wall for wall in scene.walls if not wall.is_door)), ground)
    assert length(scene) + length(scene, "door") + length(scene, "secret-door") == pytest.approx(
        ground.length, abs=0.1
    )
    plain = shapely.MultiLineString([wall.points for wall in scene.walls if wall.kind == "wall"])
    for door in doors:
        assert plain.distance(shapely.LineString(door.points).interpolate(0.5, normalized=True)) > 0.01
    eye = ground.buffer(-1).point_on_surface().coords[0]
    sight = Board(scene).lookout.sight(Raster(0.5, 150, 150), [Eye(eye, 0)], ())
    jambs = np.array([end for door in doors for end in (door.points[0], door.points[-1])])
    beyond = np.concatenate([eye + (jambs - eye) * far for far in (1.05, 1.3, 2)])
    assert not sight.sees(beyond[~shapely.dwithin(ground, shapely.points(beyond), 0.05)]).any()
    closed = redrawn(scene, [(door, None) for door in doors])
    assert not leaks(closed, ground)
    assert length(closed) == pytest.approx(ground.length, abs=0.1)


@pytest.mark.parametrize("seed", range(10))
def test_a_door_that_is_a_hair_off_a_slanting_wall_is_met_by_it(seed):
    chance = random.Random(seed)
    slope = chance.uniform(0.1, 2)
    ends = tuple((x, 10 + (x - 10) * slope + chance.uniform(-0.015, 0.015)) for x in (20, 24))
    triangle = Room(((10, 10), (40, 10 + 30 * slope), (10, 90)))
    scene = walled(Scene(100, 100, rooms=(triangle,), walls=(Wall(ends, "door"),)))
    _, rim = scene.walls
    assert {rim.points[0], rim.points[-1]} == set(ends)


@pytest.mark.parametrize("seed", range(10))
def test_rooms_that_share_part_of_a_slanting_side_have_no_wall_between(seed):
    slope = random.Random(seed).uniform(0.1, 0.9)
    a, b, c, d = ((x, 30 + x * slope) for x in (10, 21.3, 37.7, 50))
    ground = floor([Room((a, d, (30, 99))), room(70, 0, 80, 5, rock=True), Room((b, c, (30, 5)))])
    assert shapely.get_num_geometries(ground) == 1
    assert ground.boundary.distance(shapely.Point(30, 30 + 30 * slope)) > 1


@pytest.mark.parametrize(
    ("at", "door"),
    [
        ((41, 22), {(40, 20), (40, 25)}),
        ((29.4, 22.5), {(30, 20), (30, 25)}),  # in the room, at the corridor's mouth
        ((42.6, 23), {(42.5, 20), (42.5, 25)}),
        ((13, 10.3), {(10, 10), (15, 10)}),
        ((10.2, 29), {(10, 25), (10, 30)}),
        ((20, 20), None),
    ],
)
def test_where_a_click_puts_a_door(at, door):
    scene = adding(Scene(100, 100), room(10, 10, 30, 40), room(30, 20, 60, 25))
    line = doorway(Finder(scene), at, 1)
    assert (line and set(line)) == door


def test_a_door_across_a_slanting_corridor_reaches_both_walls_and_leaves_none_behind():
    (outline,) = outlines.outlines(outlines.corridor([(10, 10), (50, 37)], 10))
    bare = adding(Scene(100, 100), Room(outline))
    door = Wall(doorway(Finder(bare), (30, 23), 1), "door")
    scene = adding(bare, door)
    assert length(scene, "door") == pytest.approx(10, abs=0.01) and loose_ends(scene) == []
    assert length(redrawn(scene, [(door, None)])) == pytest.approx(length(bare))


def test_doors_cut_the_walls_of_the_sample_maps_and_leave_them_whole(sample_maps):
    chance, paths = random.Random(1), sorted(sample_maps.glob("*.dd2vtt"))
    assert paths
    for path in paths:
        bare = open_game(path).session.encounter.scene
        walls = [wall for wall in bare.walls if wall.kind == "wall"]
        if not walls:
            continue
        wall = max(walls, key=lambda wall: shapely.LineString(wall.points).length)
        at = shapely.LineString(wall.points).interpolate(chance.uniform(0.3, 0.7), normalized=True).coords[0]
        door = Wall(doorway(Finder(bare), at, 0.1), "secret-door")
        scene = adding(bare, door)
        assert length(scene) <= length(bare) - length(scene, "secret-door") + 0.01
        assert set(loose_ends(scene)) <= set(loose_ends(bare))


def test_a_gap_in_a_wall_takes_a_door():
    scene = Scene(50, 50, walls=(Wall(((0, 9), (21, 9))), Wall(((25, 9), (50, 9)))))
    assert set(doorway(Finder(scene), (23, 9.5), 1)) == {(21, 9), (25, 9)}


def test_a_corridor_that_runs_in_a_ring_keeps_the_rock_inside_it():
    area = outlines.corridor([(10, 10), (40, 10), (40, 40), (10, 40), (10, 10)], 10)
    ground = floor([Room(line) for line in outlines.outlines(area)])
    assert (ground.area, ground.length) == (40**2 - 20**2, 4 * 40 + 4 * 20)


def test_rock_is_carved_back_and_dug_again_and_stands_alone_in_a_field():
    rooms = room(0, 0, 20, 20), room(10, 0, 30, 20, rock=True), room(15, 5, 25, 10)
    assert floor(rooms).area == 200 + 50
    field = adding(Scene(50, 50), room(10, 10, 13, 13, rock=True))
    assert length(field) == 12 and FloorPlan(field).floor.area == 2500 - 9


def test_a_room_beside_a_walled_hall_leaves_the_hall_as_floor():
    hall = Wall(((0, 0), (30, 0), (30, 30), (0, 30), (0, 0)))
    plan = FloorPlan(adding(Scene(200, 200), hall, room(30, 10, 35, 15)))
    assert plan.dug and plan.floor.area == 900 + 25


def test_snapping():
    assert [on_the_grid(Grid(), at) for at in ((11.4, 13.6), (12.2, 14))] == [(10, 15), (12.5, 15)]
    x, y = hexagon(3, 2)
    assert on_the_grid(Grid("hex"), (x + 0.4, y)) == pytest.approx((x, y))
    assert on_the_grid(Grid("hex"), (x, y - 2.4)) == pytest.approx((x, y - 5 / math.sqrt(3)))
    assert grid_step(Grid("hex"), (2, 4)) == pytest.approx((2.5, 2.5 * math.sqrt(3)))
    finder = Finder(Scene(50, 50, walls=(Wall(((1, 1), (31, 31))), Wall(((41, 0), (41, 50))))))
    assert finder.snapped((31.4, 30.6), 1) == (31, 31)
    assert finder.snapped((16.1, 16.9), 1) == pytest.approx((16.5, 16.5))
    assert finder.snapped((15.3, 15.9), 1) == (15, 15)
    assert finder.snapped((40.6, 21), 1) == (41, 20)
