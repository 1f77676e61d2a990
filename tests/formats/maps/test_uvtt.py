"""The cellar is 8 by 6 cells, cropped at (2, 1)."""

import base64
import json
import math

import pytest

from mapapp.formats.games.games import open_game
from mapapp.model.scene import Light, Wall
from tests.pictures import encoded, ruled
from tests.shell import FIXTURES, refusal

SOURCE = (FIXTURES / "cellar.dd2vtt").read_text()
CELLAR = json.loads(SOURCE)
PNG = base64.b64decode(CELLAR["image"])


def line(*points):
    return [{"x": x, "y": y} for x, y in points]


@pytest.fixture
def cellar(write):
    """The cellar with some keys changed. None takes one out."""

    def changed(name="cellar.dd2vtt", **keys):
        document = {key: value for key, value in (CELLAR | keys).items() if value is not None}
        return write(json.dumps(document), name=name)

    return changed


def scene_of(path):
    return open_game(path).session.encounter.scene


@pytest.mark.parametrize("suffix", ["dd2vtt", "uvtt", "df2vtt", "DD2VTT", "json", "txt"])
def test_it_is_shifted_welded_and_clipped(cellar, suffix):
    scene = scene_of(cellar(f"cellar.{suffix}"))
    assert (scene.width, scene.height, scene.dark, scene.picture) == (40, 30, False, PNG)
    north, south, pillar, door, window = scene.walls
    assert (north, south) == (Wall(((20, 0), (20, 10))), Wall(((20, 15), (20, 30))))
    assert pillar.points[0] == pillar.points[-1] and pillar.points[1:4] == ((10, 20), (10, 25), (5, 25))
    assert door == Wall(((20, 10), (20, 15)), "door")
    assert window == Wall(((30, 0), (35, 0)), "window")
    assert scene.lights == (Light((10, 5), 15, "#eccd8b"),)


def test_a_fractional_origin_moves_the_grid_too(cellar):
    scene = scene_of(cellar(resolution={"map_origin": {"x": 1.5, "y": 0.75}, "map_size": {"x": 8, "y": 6}}))
    assert scene.walls[0].points == ((22.5, 1.25), (22.5, 11.25))
    assert (scene.grid.origin, scene.lights[0].at) == ((2.5, 1.25), (12.5, 6.25))


@pytest.mark.parametrize("closed", [True, False])
@pytest.mark.parametrize(("miss", "start"), [(0.04, 10), (0.06, 10.3)])
def test_a_portal_moves_to_a_wall_that_it_nearly_meets(cellar, closed, miss, start):
    scene = scene_of(cellar(portals=[{"bounds": line((6, 3 + miss), (6, 4)), "closed": closed}]))
    assert (scene.walls[0].points[-1], scene.walls[-1].points[0]) == ((20, 10), (20, start))


def test_an_end_meets_the_middle_of_a_wall(cellar):
    scene = scene_of(cellar(line_of_sight=[line((6, 1), (6, 3)), line((4, 2), (5.97, 2))]))
    assert scene.walls[1].points == ((10, 5), (20, 5))


def test_a_wall_that_leaves_the_map_and_comes_back_is_two(cellar):
    scene = scene_of(cellar(line_of_sight=[line((3, 2), (3, -5), (4, -5), (4, 2))]))
    assert [wall.points for wall in scene.walls[:2]] == [((5, 5), (5, 0)), ((10, 0), (10, 5))]


def test_segments_of_no_length_and_whatever_is_off_the_map_are_dropped(cellar):
    scene = scene_of(
        cellar(
            line_of_sight=[[], line((3, 3)), line((3, 3), (3, 3)), line((3, 2), (3, 2), (4, 2))],
            objects_line_of_sight=None,
            portals=[{"bounds": line((30, 3), (31, 3))}],
            lights=[{"position": {"x": 30, "y": 3}, "range": 2}],
        )
    )
    assert (scene.walls, scene.lights) == ((Wall(((5, 5), (10, 5))),), ())


@pytest.mark.parametrize("version", [0.2, 1.0, "1.0", None])
def test_it_is_judged_by_structure_and_not_by_version(cellar, version):
    scene = scene_of(cellar(format=version, objects_line_of_sight=None, lights=None, environment=None))
    assert (len(scene.walls), scene.lights, scene.dark) == (4, (), False)


@pytest.mark.parametrize(
    "data", [PNG, encoded(ruled(16, 12), "JPEG"), encoded(ruled(16, 12), "WEBP")], ids=range(3)
)
@pytest.mark.parametrize("prefix", ["", "data:image/png;base64,"])
def test_pictures(cellar, data, prefix):
    assert scene_of(cellar(image=prefix + base64.b64encode(data).decode().rstrip("="))).picture == data


@pytest.mark.parametrize("name", ["cellar.png", "C:\\exports\\cellar.png", "../cellar.png"])
def test_a_picture_that_is_named_is_looked_for_beside_the_map(cellar, write, name):
    write(PNG, name="cellar.png")
    assert scene_of(cellar(image=name)).picture == PNG


@pytest.mark.parametrize("image", ["gone.png", "bm90IGEgcGljdHVyZQ==", "é" * 300], ids=range(3))
def test_a_map_opens_without_a_picture_that_cannot_be_had(cellar, image):
    opened = open_game(cellar(image=image))
    assert opened.session.encounter.scene.picture is None and "left out" in opened.notices[0]


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"resolution": None}, "not a Universal VTT map"),
        ({"resolution": {}}, "resolution.map_size: is missing"),
        ({"resolution": {"map_size": {"x": 0, "y": 6}}}, "map_size.x: must be at least 1"),
        ({"resolution": {"map_size": {"x": 8, "y": 1e9}}}, "map_size.y: must be at most"),
        ({"line_of_sight": [line((0, 0), (math.nan, 0))]}, "item 1, item 2, x: must be a finite number"),
        ({"line_of_sight": [line((0, 0), (1e300, 0))]}, "item 1, item 2, x: must be at most"),
        ({"line_of_sight": [line((0, 0), ("\ud800", 0))]}, "a character that cannot be read"),
        ({"line_of_sight": "walls"}, "line_of_sight: must be a list"),
        ({"portals": [{"bounds": None}]}, "portals, item 1, bounds: must be a list, not null"),
        ({"lights": [{}]}, "lights, item 1, position: is missing"),
    ],
)
def test_damage(cellar, keys, said):
    message = refusal("info", cellar(**keys))
    assert "cellar.dd2vtt: " in message and said in message


def test_a_download_that_stopped(write):
    assert "the file is cut short" in refusal("info", write(SOURCE[:-20], name="cellar.dd2vtt"))


@pytest.mark.parametrize("twin", [line((6, 3), (6, 4)), line((6.02, 3.95), (6.02, 3.05))])
@pytest.mark.parametrize("closed", [True, False])
def test_two_portals_on_one_spot_are_one_door(cellar, twin, closed):
    portals = [{"bounds": twin, "closed": closed}, {"bounds": line((6, 3), (6, 4))}]
    assert [wall for wall in scene_of(cellar(portals=portals)).walls if wall.kind != "wall"] == [
        Wall(((20, 10), (20, 15)), "door")
    ]


def test_the_leaves_of_a_double_door_stay_two(cellar):
    portals = [{"bounds": line((6, 3), (6, 3.5))}, {"bounds": line((6, 3.5), (6, 4))}]
    assert sum(wall.is_door for wall in scene_of(cellar(portals=portals)).walls) == 2


@pytest.mark.parametrize(
    ("version", "kind", "said"), [(0.3, "window", "a window"), (1.0, "door", "an open door")]
)
def test_a_portal_that_is_not_closed_is_announced(cellar, version, kind, said):
    opened = open_game(cellar(format=version))
    assert opened.session.encounter.scene.walls[-1] == Wall(((30, 0), (35, 0)), kind, open=kind == "door")
    assert f"1 portal is not closed, and is taken as {said}" in opened.notices[0]


def test_a_picture_that_is_cut_short_is_named_and_the_walls_open(cellar):
    data = encoded(ruled(400, 300), "JPEG")
    opened = open_game(cellar(image=base64.b64encode(data[:-500]).decode()))
    scene = opened.session.encounter.scene
    assert (scene.picture, len(scene.walls)) == (None, 5) and "damaged or cut short" in opened.notices[0]
