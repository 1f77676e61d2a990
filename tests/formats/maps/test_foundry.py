"""The scene is 1050 by 600 pixels at 100 to a square. A quarter's padding puts its corner at (300, 200)."""

import json
import math
import unicodedata

import pytest

from mapapp.formats.games.games import open_game
from mapapp.formats.io import progress
from mapapp.geometry.base.grid import snap
from mapapp.model.area import Area
from mapapp.model.scene import Grid, Label, Light, Wall
from mapapp.play.table.views import player_view
from tests.fights import hero
from tests.pictures import encoded, ruled
from tests.shell import answer, refusal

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
        (OLD, {"move": 1, "sense": 2}, "crag"),
        (OLD, {"move": 0, "sense": 1}, "curtain"),
        (OLD, {"move": 20, "sight": 0}, "window"),
        (OLD, {"door": 1}, "door"),
        (NEW, {"move": 20, "sight": 20}, "wall"),
        (NEW, {"move": 20, "sight": 10}, "crag"),
        (NEW, {"move": 20, "sight": 30}, "window"),
        (NEW, {"move": 0, "sight": 20}, "curtain"),
        (NEW, {"door": 1, "ds": 2}, "door"),
        (NEW, {"door": 1, "ds": 2, "move": 20, "sight": 0}, "bars"),
        (NEW, {"door": 1, "move": 20, "sight": 30}, "bars"),
        (NEW, {"move": 0, "sight": 10}, "treeline"),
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


@pytest.mark.parametrize(("named", "stored"), [("NFC", "NFD"), ("NFD", "NFC")])
def test_an_accented_name_is_found_in_either_form(scene, write, named, stored):
    write(PNG, name=unicodedata.normalize(stored, "Forêt.png"))
    assert scene(NEW, background={"src": unicodedata.normalize(named, "maps/forêt.png")}).picture == PNG


def test_padding_is_rounded_as_foundry_rounds_it(scene):
    """1050 × (1 / 150) is a hair over 7 in floating point, so the padding is eight squares."""
    grid = NEW["grid"] | {"size": 150}
    made = scene(NEW, width=4200, height=3000, grid=grid, walls=[{"c": [1500, 1050, 1650, 1050]}])
    assert made.walls[0].points == ((10, 10), (15, 10))


def turned(pair, grid_type):
    return pair[::-1] if grid_type > 3 else pair


@pytest.mark.parametrize("grid_type", [2, 3, 4, 5])
@pytest.mark.parametrize(("side", "corner"), [(3000, (850, 779.42)), (3400, (900, 866.03)), (3000, (0, 0))])
def test_hexes_start_whole_on_an_even_grid_and_halved_on_an_odd(scene, grid_type, side, corner):
    """Rows are 86.6 pixels apart. Nine of them pad 3000 pixels, which adds half a hex; ten pad 3400."""
    x, y = turned(corner, grid_type)
    grid, wall = NEW["grid"] | {"type": grid_type}, {"c": [x + 200, y + 200, x + 400, y + 200]}
    made = scene(NEW, width=side, height=side, padding=0.25 * bool(x), grid=grid, walls=[wall])
    assert made.walls[0].points[0] == pytest.approx((10, 10), abs=0.001)
    centre = turned((7.5 if grid_type % 2 else 5, 5 / math.sqrt(3)), grid_type)
    assert snap(made.grid, centre) == pytest.approx(centre, abs=1e-5)


@pytest.mark.parametrize(
    "keys",
    [
        {"grid": 100, "gridType": 2},
        {"grid": {"type": 2, "size": 100}, "flags": {"core": {"legacyHex": True}}},
    ],
)
def test_old_hexes_are_measured_from_corner_to_corner(scene, keys):
    made = scene(OLD, width=3000, height=3000, walls=[{"c": [800, 800, 1666, 800]}], **keys)
    assert made.walls[0].points == ((0, 0), (pytest.approx(50, abs=0.01), 0))
    # The hex in row 12 and column 10 of the canvas has its centre at (866.03, 950).
    centre = (66.0254 / 17.3205, 150 / 17.3205)
    assert snap(made.grid, centre) == pytest.approx(centre, abs=0.001)


def test_encounter_text_keeps_the_files_hexes_unless_it_names_a_grid(write):
    write(json.dumps(OLD | {"gridType": 4}), name="mill.json")
    for line, kind in (("", "hex-flat"), ('grid = "none"', "none")):
        assert (
            open_game(write(f'[map]\nfile = "mill.json"\n{line}')).session.encounter.scene.grid.kind == kind
        )


@pytest.mark.parametrize(
    "glow",
    [{"dim": -15}, {"config": {"dim": 15, "luminosity": -0.5}}, {"config": {"dim": 15, "negative": True}}],
)
def test_darkness_is_no_light_and_hides_who_stands_in_it(write, glow):
    write(json.dumps(NEW | {"lights": [{"x": 1100, "y": 500} | glow]}), name="mill.json")
    orc = '[[creature]]\nname = "Orc"\nside = "monsters"\nat = [42.5, 12.5]\nhd = "1"'
    session = open_game(write(f'[map]\nfile = "mill.json"\n{hero("Ann", [2.5, 12.5])}\n{orc}')).session
    assert session.encounter.scene.lights == ()
    assert [zone.area for zone in session.encounter.here.zones] == [Area("circle", (40, 15), 15)]
    assert [token.side for token in player_view(session.referee, session.encounter).tokens] == ["party"]


def test_a_scene_that_foundry_has_dark_says_so(write):
    for keys, told in (({"darkness": 0.8}, True), ({"darkness": 0.8, "globalLight": True}, False)):
        opened = open_game(write(json.dumps(OLD | keys), name="mill.json"))
        assert ("dark in Foundry" in opened.notices[-1], opened.session.encounter.scene.dark) == (told, False)


LEVELS = {key: value for key, value in NEW.items() if key != "background"} | {
    "shiftX": 20,
    "initialLevel": "b",
    "levels": [
        {"_id": "a", "name": "Cellar", "background": {"src": "maps/cellar.png"}},
        {"_id": "b", "name": "Loft", "background": {"src": None}},
    ],
    "walls": [{"c": EAST, "levels": ["a"]}, {"c": [400, 400, 600, 400], "levels": [], "door": 1}],
    "lights": [{"x": 500, "y": 400, "config": {"dim": 10}, "levels": ["b"]}],
}


def test_each_level_is_a_scene_with_its_own_picture_walls_and_lights(write):
    write(PNG, name="cellar.png"), write(encoded(ruled(9, 9)), name="mill.png")
    loft, cellar = open_game(write(json.dumps(LEVELS), name="mill.json")).session.encounter.places
    door = Wall(((6, 10), (16, 10)), "door")
    assert (loft.name, loft.scene.picture, loft.scene.walls, len(loft.scene.lights)) == (
        "Loft",
        None,
        (door,),
        1,
    )
    assert (cellar.name, cellar.scene.picture, cellar.scene.lights) == ("Cellar", PNG, ())
    assert cellar.scene.walls == (Wall(((6, 5), (16, 5))), door)


def test_a_level_can_be_chosen(write):
    path = write(json.dumps(LEVELS), name="mill.json")
    assert answer("info", path, "--scene", "cellar")["scenes"] == ["Cellar", "Loft"]
    assert answer("info", write('[map]\nfile = "mill.json"\nscene = "Cellar"'))["wall_segments"] == 1
    assert 'unknown level "Roof"' in refusal("info", path, "--scene", "Roof")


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
        ({"levels": [{}] * 201}, "201 levels are more than the 200"),
        ({"levels": [{}] * 200, "walls": [0] * 1001}, "200,200 wall segments"),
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
