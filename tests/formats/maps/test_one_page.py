"""Two rooms of 3 by 3 cells and the doorway between them. Cell (-4, -1) lies at (5, 5) ft."""

import json
import math

import pytest
import shapely

from mapapp.formats.games.games import open_game
from mapapp.geometry.editing.rooms import floor
from mapapp.model.scene import Label
from tests.shell import refusal

WEST, DOORWAY, EAST = ({"x": x, "y": y, "w": n, "h": n} for x, y, n in ((-4, -1, 3), (-1, 0, 1), (0, -1, 3)))


@pytest.fixture
def dungeon(write):
    def opened(door=1, heading=1, **keys):
        doors = [{"x": -1, "y": 0, "dir": {"x": heading, "y": 0}, "type": door}]
        document = {"rects": [WEST, DOORWAY, EAST], "doors": doors} | keys
        return open_game(write(json.dumps(document), name="crypt.json")).session.encounter.scene

    return opened


def doors(scene):
    return [(wall.kind, wall.points) for wall in scene.walls if wall.is_door]


def test_the_floor_is_walled_and_the_door_crosses_its_cell(dungeon):
    scene = dungeon(notes=[{"text": "Gold.", "ref": "1", "pos": {"x": 1.5, "y": 0.5}}])
    assert (scene.width, scene.height, floor(scene.rooms).area) == (45, 25, 19 * 25)
    assert doors(scene) == [("door", ((22.5, 10), (22.5, 15)))]
    assert sum(shapely.LineString(wall.points).length for wall in scene.walls if wall.of_rooms) == 120
    assert scene.labels == (Label((32.5, 12.5), "1. Gold.", secret=True),)


@pytest.mark.parametrize(("heading", "x"), [(1, 20), (-1, 25)])
def test_a_secret_door_is_flush_with_the_room_that_it_hides_from(dungeon, heading, x):
    assert doors(dungeon(6, heading)) == [("secret-door", ((x, 10), (x, 15)))]


@pytest.mark.parametrize("door", [0, 2, 3, 8, 9])
def test_arches_and_steps_are_open(dungeon, door):
    assert doors(dungeon(door)) == []


def test_a_round_room_opens_on_its_doorway(dungeon):
    dug = floor(dungeon(rects=[WEST, DOORWAY, EAST | {"rotunda": True}]).rooms)
    assert dug.contains(shapely.box(20, 10, 30, 15)) and not dug.contains(shapely.Point(39, 6))
    assert dug.area == pytest.approx(10 * 25 + math.pi * 7.5**2, rel=0.01)


def test_columns_and_a_moat(dungeon):
    moat = [{"x": x, "y": y} for x in range(3) for y in range(-1, 2) if (x, y) != (1, 0)]
    scene = dungeon(columns=[{"x": -3, "y": 0}], water=moat)
    assert not floor(scene.rooms).contains(shapely.Point(10, 10))
    assert sum(shapely.Polygon(pool.polygon).area for pool in scene.terrain if pool.difficult) == 8 * 25


@pytest.mark.parametrize(
    ("rects", "said"),
    [
        ([], "rects: needs at least 1"),
        ([WEST | {"w": 0}], "rects, item 1, w: must be more than 0"),
        ([WEST, EAST | {"x": 90_000}], "a side can be"),
        ([0] * 10_001, "more than the 10,000"),
    ],
    ids=range(4),
)
def test_damage(write, rects, said):
    assert said in refusal("info", write(json.dumps({"rects": rects}), name="crypt.json"))
