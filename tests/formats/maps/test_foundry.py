"""The scene is 1050 by 600 pixels at 100 to a square. A quarter's padding puts its corner at (300, 200)."""

import json

import pytest

from mapapp.formats.games.games import open_game
from mapapp.formats.io import progress
from mapapp.model.scene import Grid, Label, Light, Wall
from tests.pictures import encoded, ruled
from tests.shell import refusal

PNG = encoded(ruled(21, 12))
OLD = {"width": 1050, "height": 600, "padding": 0.25, "grid": 100, "gridDistance": 5, "img": None}
NEW = {
    "width": 1050,
    "height": 600,
    "padding": 0.25,
    "grid": {"type": 1, "size": 100, "distance": 5, "units": "ft"},
    "background": {"src": "worlds/ours/Old%20Mill.png"},
}
EAST = [400, 300, 600, 300]


@pytest.fixture
def scene(write):
    def opened(base, **keys):
        return open_game(write(json.dumps(base | keys), name="mill.json")).session.encounter.scene

    return opened


@pytest.mark.parametrize(
    ("base", "wall", "kind"),
    [
        (OLD, {"move": 1, "sense": 1}, "wall"),
        (OLD, {"move": 1, "sense": 0}, "window"),
        (OLD, {"move": 1, "sense": 2}, "low"),
        (OLD, {"move": 0, "sense": 1}, "curtain"),
        (OLD, {"move": 20, "sight": 0}, "window"),
        (OLD, {"door": 1}, "door"),
        (NEW, {"move": 20, "sight": 20}, "wall"),
        (NEW, {"move": 20, "sight": 10}, "low"),
        (NEW, {"move": 20, "sight": 30}, "window"),
        (NEW, {"move": 0, "sight": 20}, "curtain"),
        (NEW, {"door": 1, "ds": 2}, "door"),
        (NEW, {"door": 2}, "secret-door"),
    ],
)
def test_kinds_of_wall(scene, base, wall, kind):
    made = scene(base, walls=[{"c": EAST, **wall}])
    assert (made.width, made.height, made.grid, made.dark) == (52.5, 30, Grid(), False)
    assert made.walls == (Wall(((5, 5), (15, 5)), kind, locked=wall.get("ds") == 2),)


def test_open_doors_stay_open_and_what_stops_nothing_or_lies_in_the_padding_is_dropped(scene):
    walls = [{"c": EAST, "door": 1, "ds": 1}, {"c": EAST, "move": 0, "sight": 0}, {"c": [0, 0, 99, 0]}]
    assert scene(NEW, walls=walls).walls == (Wall(((5, 5), (15, 5)), "door", open=True),)


def test_lights_and_notes(scene):
    at = {"x": 500, "y": 400}
    old = scene(OLD, lights=[at | {"dim": 30, "bright": 15, "tintColor": "#FF9A00"}])
    glow = {"config": {"dim": 0, "bright": 30, "color": "#ff9a00"}}
    new = scene(NEW, lights=[at | glow, at | glow | {"hidden": True}], notes=[at | {"text": "A\ntrap"}])
    assert old.lights == new.lights == (Light((10, 10), 30, "#ff9a00"),)
    assert new.labels == (Label((10, 10), "A trap", secret=True),)


def test_a_shifted_picture_takes_the_walls_and_the_grid_with_it(scene):
    old = scene(OLD, shiftX=20, shiftY=-10, walls=[{"c": EAST}])
    new = scene(NEW, background={"offsetX": 20, "offsetY": -10}, walls=[{"c": EAST}])
    assert old == new and (old.walls[0].points[0], old.grid.origin) == ((6, 4.5), (1, 4.5))


@pytest.mark.parametrize(
    ("distance", "units", "feet"),
    [(10, "ft", 10), (1.5, "m", 5), (3, "Meters", 10), (1, "sq", 5), (6, "mi", 5)],
)
def test_units(scene, distance, units, feet):
    lights = [{"x": 500, "y": 400, "dim": 2 * distance}]
    made = scene(OLD, gridDistance=distance, gridUnits=units, lights=lights)
    assert (made.height, made.lights[0].radius) == (6 * feet, 2 * feet)


@pytest.mark.parametrize(("number", "kind"), [(0, "none"), (2, "hex"), (5, "hex-flat")])
def test_kinds_of_grid(scene, number, kind):
    assert scene(OLD, gridType=number).grid.kind == kind


@pytest.mark.parametrize(("base", "name"), [(OLD, "mill.JPG"), (NEW, "Old Mill.png"), (NEW, "old mill.webp")])
def test_the_picture_is_found_beside_it(scene, write, base, name):
    write(PNG, name=name)
    assert scene(base).picture == PNG


def test_no_other_folder_is_read(write):
    outside = write(PNG, name="private.png")
    path = write(json.dumps(OLD | {"img": "../private.png", "walls": [{"c": EAST}]}), name="maps/mill.json")
    (path.parent / "private.png").symlink_to(outside)
    opened = open_game(path)
    assert opened.session.encounter.scene.picture is None and "left out" in opened.notices[0]
    assert len(opened.session.encounter.scene.walls) == 1


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"width": None}, "width: is missing"),
        ({"grid": 0}, "grid.size: must be at least 1"),
        ({"walls": [{"c": [1, 2]}]}, "walls, item 1, c: needs at least 4 items"),
        ({"grid": 1, "width": 90_000}, "a side can be 1 to 100,000 ft"),
        ({"walls": [0] * 200_001}, "200,001 wall segments are more than the 200,000"),
    ],
)
def test_damage(write, keys, said):
    assert said in refusal("info", write(json.dumps(OLD | keys), name="mill.json"))


def test_it_can_be_cancelled_while_the_walls_are_joined(scene):
    shares = []

    def watch(doing, share):
        shares.append(share)
        if share > 0.6:
            raise progress.Cancelled

    with progress.watched(watch), pytest.raises(progress.Cancelled):
        scene(OLD, walls=[{"c": [400 + n, 300, 400 + n, 400]} for n in range(0, 900, 9)])
    assert shares == sorted(shares) and shares[-1] < 0.9
