"""Dungeon Alchemist's chat export, at 150 pixels to a square."""

import json

import pytest

from mapapp.formats.games.games import open_game
from mapapp.model.scene import Light, Wall
from tests.pictures import encoded, ruled
from tests.shell import refusal

FACE = {"p1": {"bottom": {"x": 150, "y": 150}}, "p2": {"bottom": {"x": 300, "y": 300}}}


@pytest.fixture
def export(write):
    def written(**keys):
        document = {"version": 3, "pixelsPerTile": 150, "grid": "4 3"} | keys
        return write(f"!dungeonalchemist {json.dumps(document)}", name="inn.txt")

    return written


@pytest.mark.parametrize("ends", [{"wall3D": FACE}, {"wallSection": "150 150 300 300"}])
@pytest.mark.parametrize(("number", "kind"), list(enumerate(["wall", "door", "window", "crag", "low"])))
def test_kinds_of_wall(export, ends, number, kind):
    scene = open_game(export(walls=[ends | {"type": number, "open": True}])).session.encounter.scene
    assert (scene.width, scene.height) == (20, 15)
    assert scene.walls == (Wall(((5, 5), (10, 10)), kind, open=kind == "door"),)


def test_the_doors_of_version_2_are_turned_back(export):
    scene = open_game(export(version=2, walls=[{"wall3D": FACE, "type": 1}])).session.encounter.scene
    assert scene.walls[0].points == ((5, 10), (10, 5))


def test_lights_and_the_picture_beside_it(export, write):
    picture = write(encoded(ruled(40, 30), "JPEG"), name="inn.jpg")
    path = export(
        grid={"x": 4, "y": 3}, lights=[{"position": {"x": 75, "y": 75}, "range": 600, "color": "#FF9800CC"}]
    )
    scene = open_game(path).session.encounter.scene
    assert (scene.lights, scene.picture) == ((Light((2.5, 2.5), 20, "#ff9800"),), picture.read_bytes())
    assert '"inn.txt" lies beside it' in open_game(picture).notices[-1]


def test_damage(export):
    assert "walls, item 1: it needs" in refusal("info", export(walls=[{"type": 0}]))
    assert "grid.y: is missing" in refusal("info", export(grid="4"))
