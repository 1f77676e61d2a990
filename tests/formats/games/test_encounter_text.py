"""The map's half of encounter text."""

import re
from pathlib import Path

import pytest

from mapapp.formats.games.games import open_game
from mapapp.formats.io import folders
from mapapp.model.scene import Light, Scene, Terrain, Wall
from tests.fights import fight, foe, hero, table, wall
from tests.shell import FIXTURES, answer


def test_every_key_of_the_map():
    encounter = fight(
        '[options]\ninitiative = "Group"\nweapon_vs_armour = true',
        '[map]\nwidth = 200\nheight = 80\ngrid = "Hex"\nlight = "dark"\noutdoors = true\ndiagonals = 5',
        wall([40, 0], [40, 25], kind="door", open=True),
        wall([1, 1], [2, 2], [3, 1], kind="low", height=4),
        table("terrain", polygon=[[0, 0], [9, 0], [9, 9]], elevation=-10, difficult=True, concealment=0.5),
        table("light", at=[5, 6], radius=20),
    ).encounter
    scene = encounter.scene
    assert encounter.options == {"initiative": "group", "weapon_vs_armor": True}
    assert (scene.width, scene.height, scene.grid.kind, scene.diagonals) == (200, 80, "hex", "5")
    assert scene.dark and scene.outdoors
    assert scene.walls == (
        Wall(((40, 0), (40, 25)), "door", open=True),
        Wall(((1, 1), (2, 2), (3, 1)), "low", height=4),
    )
    assert scene.terrain == (Terrain(((0, 0), (9, 0), (9, 9)), -10, True, 0.5),)
    assert scene.lights == (Light((5, 6), 20),)


def test_the_map_may_be_left_out():
    assert fight(hero("Rath", [2.5, 2.5])).encounter.scene == Scene(100, 100)


@pytest.mark.parametrize(("x", "width"), [(242.5, 255), (100_000, 100_000)])
def test_a_map_without_a_size_holds_everything_up_to_the_limit(x, width):
    assert fight(hero("Rath", [x, 2.5])).encounter.scene.width == width


@pytest.mark.parametrize(
    ("typed", "kind"),
    [("secret-door", "secret-door"), ("Secret Door", "secret-door"), ("low wall", "low")]
    + [(kind, kind) for kind in ("wall", "door", "window", "curtain")],
)
def test_kinds_of_wall(typed, kind):
    assert fight(wall([0, 0], [5, 0], kind=typed)).encounter.scene.walls[0].kind == kind


@pytest.mark.parametrize("name", ['"maps/cellar.dd2vtt"', r"'maps\cellar.dd2vtt'"])
def test_a_map_file_is_found_beside_the_text_and_walls_are_added_to_it(write, name):
    write((FIXTURES / "cellar.dd2vtt").read_bytes(), name="maps/cellar.dd2vtt")
    counts = answer("info", write(f"[map]\nfile = {name}", wall([0, 5], [5, 5], kind="door")))
    assert (counts["width_ft"], counts["doors"], counts["has_image"]) == (40, 2, True)


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        (table("terrain", polygon=[[0, 0], [10, 10], [10, 0], [0, 10]]), "terrain 1 crosses itself"),
        (foe("Orc", [-5, 5]), "Orc is off the map"),
        (wall([0, 0], [5, 0], height=4), "height of wall 1 is not used"),
        (wall([0, 0], [5, 0], open=True), "wall 1 stays shut"),
        (foe("Orc", [5, 5], stats="AC 6; Dmg by weapon"), '"Dmg by weapon" in stats'),
    ],
)
def test_what_is_repaired_or_passed_over_is_noted(write, text, notice):
    (only,) = open_game(write(text)).notices
    assert only.startswith("fight.toml: ") and notice in only


def test_a_wall_may_spell_out_its_defaults(write):
    assert not open_game(write(wall([0, 0], [5, 0], kind="wall", open=False, height=3))).notices


def test_the_demo_loads_with_nothing_to_note():
    opened = open_game(folders.DEMO)
    assert opened.session.encounter.creatures and not opened.notices


def test_the_example_in_the_manual(write):
    manual = (Path(__file__).parents[3] / "docs" / "reference" / "encounter-text.md").read_text("utf-8")
    path = write(re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1])
    assert not open_game(path).notices
    # THAC0 16 at 5th level against AC 6, less 2 for the rear, 1 for Strength 17 and 1 for the magic.
    assert answer("explain", path, "Brenna", "Orc")["needs"] == 6
