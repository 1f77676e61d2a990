"""Maps that other people exported. The counts are read from each file's own JSON."""

import json
import math

import pytest
import shapely

from mapapp.formats.games.games import open_game
from mapapp.formats.games.saves import write_save
from mapapp.formats.maps.plain_pictures import read_picture
from mapapp.geometry.editing.rooms import floor
from tests.shell import answer

MAPS = ["academy-blue-tower", "azheim-meeting", "headmasters-quarters", "lich-tomb", "uvtt2fgu-sample"]


@pytest.mark.parametrize("name", MAPS)
def test_what_lies_within_the_crop_is_there(sample_maps, name):
    path = sample_maps / f"{name}.dd2vtt"
    raw = json.loads(path.read_bytes())
    origin, size = (raw["resolution"][key] for key in ("map_origin", "map_size"))
    crop = shapely.box(origin["x"], origin["y"], origin["x"] + size["x"], origin["y"] + size["y"])

    def inside(points):
        return shapely.LineString([(p["x"], p["y"]) for p in points]).intersection(crop).length

    counts = answer("info", path)
    portals = [portal["closed"] for portal in raw["portals"] if inside(portal["bounds"])]
    assert (counts["width_ft"], counts["height_ft"]) == (size["x"] * 5, size["y"] * 5)
    assert (counts["doors"], counts["windows"]) == (portals.count(True), portals.count(False))
    assert (counts["lights"], counts["has_image"]) == (len(raw["lights"]), True)
    scene = open_game(path).session.encounter.scene
    lines = raw["line_of_sight"] + raw.get("objects_line_of_sight", [])
    length = sum(shapely.LineString(wall.points).length for wall in scene.walls if wall.kind == "wall")
    assert length == pytest.approx(5 * sum(map(inside, lines)), rel=0.01)
    assert all(scene.holds(point) for wall in scene.walls for point in wall.points)
    assert not any(0 < math.dist(wall.points[0], wall.points[-1]) <= 0.25 for wall in scene.walls)


def test_a_save_keeps_the_whole_map(sample_maps, tmp_path):
    for path in sample_maps.iterdir():
        session = open_game(path).session
        write_save(session, tmp_path / "map.mapapp")
        assert open_game(tmp_path / "map.mapapp").session.encounter == session.encounter


@pytest.mark.parametrize(
    ("name", "feet", "segments", "doors", "lights"),
    [("foundry-v12-orb-tavern-4", (150, 150), 27, 8, 0), ("alchemist-inn-02", (265, 275), 34, 2, 12)],
)
def test_foundry_scenes(sample_maps, name, feet, segments, doors, lights):
    counts = answer("info", sample_maps / f"{name}.json")
    assert (counts["width_ft"], counts["height_ft"], counts["has_image"]) == (*feet, True)
    assert counts["wall_segments"] + counts["windows"] == segments
    assert (counts["doors"], counts["lights"]) == (doors, lights)


def test_one_page_dungeon(sample_maps):
    path = sample_maps / "watabou-chapel_of_the_void_god.json"
    raw, scene = json.loads(path.read_bytes()), open_game(path).session.encounter.scene
    types = [door["type"] for door in raw["doors"]]
    kinds = [wall.kind for wall in scene.walls]
    assert kinds.count("door") == sum(map(types.count, (1, 5, 7)))
    assert kinds.count("bars") == types.count(4)
    assert kinds.count("secret-door") == types.count(6)
    assert floor(scene.rooms).area == 25 * sum(rect["w"] * rect["h"] for rect in raw["rects"])
    assert all(label.secret for label in scene.labels)


@pytest.mark.parametrize("name", MAPS[:4])
def test_the_grid_is_found_on_the_picture_alone(sample_maps, name):
    whole = open_game(sample_maps / f"{name}.dd2vtt").session.encounter.scene
    bare = read_picture("map", whole.picture, [])
    assert (bare.width, bare.height, bare.grid) == (whole.width, whole.height, whole.grid)


@pytest.mark.parametrize("name", ["alchemist-inn-02.jpg", "bm_orb_tavern_4.jpg"])
def test_no_grid_is_claimed_where_none_is_ruled(sample_maps, name):
    assert "no grid was found" in open_game(sample_maps / name).notices[0]
