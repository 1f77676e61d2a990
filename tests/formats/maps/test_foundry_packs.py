"""Packs of Foundry scenes, of which one is chosen."""

import json

import pytest

from mapapp.formats.games.games import open_game
from tests.pictures import encoded, ruled
from tests.shell import answer, refusal


def scene(key, name, squares):
    sides = {"width": 100 * squares, "height": 500}
    return {"_id": key, "name": name, "grid": 100, "img": f"modules/keep/maps/{key}/map.png", **sides}


SCENES = [scene("t", "Tower", 6), scene("c", "Crypt", 8), scene("d", "Crypt", 9)]


def lines(*documents):
    return "".join(json.dumps(one) + "\n" for one in documents)


@pytest.mark.parametrize(
    "source", [lines(*SCENES), json.dumps(SCENES, indent=1), lines({"name": "Adventure", "scenes": SCENES})]
)
def test_a_pack_offers_its_scenes_and_opens_the_chosen_one(write, source):
    path = write(source, name="pack.db")
    assert refusal("info", path).strip().endswith("1. Crypt; 2. Crypt (2); 3. Tower")
    widths = [answer("info", path, "--scene", typed)["width_ft"] for typed in ("crypt", "2", "tow")]
    assert widths == [40, 45, 30]
    assert answer("info", write('[map]\nfile = "pack.db"\nscene = 3'))["width_ft"] == 30
    assert 'unknown scene "Moat"' in refusal("info", path, "--scene", "Moat")


def test_a_later_line_replaces_or_deletes_an_earlier_one(write):
    source = lines(*SCENES[:2], scene("t", "Tower", 7), {"$$deleted": True, "_id": "c"})
    assert answer("info", write(source, name="pack.db"))["width_ft"] == 35


def test_the_picture_is_found_in_the_packs_own_module(write, tmp_path):
    picture, module = encoded(ruled(12, 10)), tmp_path / "keep-1.2"
    (module / "maps/t").mkdir(parents=True), (module / "packs").mkdir()
    (module / "maps/t/map.png").write_bytes(picture)
    (path := module / "packs/scenes.db").write_text(lines(*SCENES))
    assert open_game(path, scene="Tower").session.encounter.scene.picture is None
    (module / "module.json").write_text("{}")
    assert open_game(path, scene="Tower").session.encounter.scene.picture == picture


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (lines(*SCENES)[:-20], "line 3, column"),
        (lines({"name": "Rope"}, {"name": "Torch"}), "none of the 2 entries of this pack is a scene"),
    ],
)
def test_damage(write, source, said):
    assert said in refusal("info", write(source, name="pack.db"))


def test_no_scene_is_chosen_from_another_kind_of_file(write):
    assert "not a Foundry scene or pack" in refusal("info", write("[map]"), "--scene", "Crypt")
    assert "unknown scene" in refusal("info", write(lines(SCENES[0]), name="a.json"), "--scene", "Crypt")
