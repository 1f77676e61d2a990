"""Encounter text with several scenes, and stairs between them."""

import pytest

from mapapp.formats.games.games import open_game
from mapapp.model.errors import InputError
from mapapp.model.scene import Stairs
from tests.dice import steps
from tests.fights import foe, hero, table
from tests.reopening import reopened

DOWN = table("stairs", at=[12.5, 12.5], to="vault", arrives=[52.5, 7.5])
TOP = "\n".join([table("scene", file="levels/Vault.toml"), hero("Rath", [7.5, 7.5])])


def opened(folder, top, below=""):
    (folder / "levels").mkdir(exist_ok=True)
    (folder / "levels" / "Vault.toml").write_text(below)
    (folder / "top.toml").write_text(top)
    return open_game(folder / "top.toml")


def test_both_ends_are_built_once_and_the_party_can_take_them(tmp_path):
    up = table("stairs", at=[52.5, 7.5], to="Scene 1", arrives=[12.5, 12.5])
    riding = foe("Wolf", [72.5, 7.5]), foe("Orc", [0, 0], mount="Wolf", powers=["spit"])
    spit = table("power", name="spit", damage="1d4")
    game = opened(tmp_path, f"{TOP}\n{DOWN}\n{spit}", "\n".join([up, *riding]))
    session = reopened(game.session)
    top, vault = session.encounter.places
    assert top.scene.stairs == (Stairs((12.5, 12.5), "Vault", (52.5, 7.5)),)
    assert vault.scene.stairs == (Stairs((52.5, 7.5), "Scene 1", (12.5, 12.5)),)
    assert [(one.id, one.mount) for one in (*top.creatures, *vault.creatures)] == [
        (1, None),
        (2, None),
        (3, 2),
    ]
    assert (game.notices, tmp_path / "levels" / "Vault.toml" in game.inputs) == ((), True)
    steps(session, "stairs")
    assert (session.encounter.name, "Rath" in [one.name for one in session.encounter.creatures]) == (
        "Vault",
        True,
    )
    steps(session, "scene 'scene 1'")
    assert session.encounter.creatures == ()


@pytest.mark.parametrize(
    ("top", "below", "complaint"),
    [
        (TOP, "\n[[wall]]\npoints = 3", r"line 1, scene 1: levels/Vault.toml: line 3, wall 1: points"),
        (TOP, "[[scene]]\nfile = '../top.toml'", "Vault.toml: line 1, scene: this is for the whole game"),
        (TOP, "[[spell]]\nname = 'zap'", "spell: this is for the whole game"),
        (TOP, "[map]\nname = 'scene 1'", 'line 2, map: name: another scene is called "scene 1"'),
        (TOP, DOWN, r'Vault.toml: line 3, stairs 1: to: unknown scene "vault"'),
        (
            TOP + "\n" + DOWN.replace("52.5", "500"),
            "[map]",
            'stairs 1: arrives: it is off the map of "Vault"',
        ),
        (DOWN, "", "stairs 1: to: the game has no other scene"),
        (table("scene", file="lost.toml"), "", "scene 1: lost.toml: "),
        (table("scene", file="map.png"), "", "scene 1: map.png: not encounter text"),
    ],
)
def test_a_mistake_names_its_file_and_line(tmp_path, top, below, complaint):
    with pytest.raises(InputError, match=complaint):
        opened(tmp_path, top, below)


def test_a_notice_names_its_file(tmp_path):
    (notice,) = opened(tmp_path, TOP, 'ruleset = "odnd"').notices
    assert notice.startswith("top.toml: levels/Vault.toml: its ruleset is not used")


@pytest.mark.parametrize(("below", "look"), [("[map]", "blue"), ('[map]\nlook = "stone"', "stone")])
def test_a_scene_takes_the_look_of_the_first_unless_it_names_one(tmp_path, below, look):
    game = opened(tmp_path, f'[map]\nlook = "blue"\n{TOP}', below)
    assert [place.scene.look for place in game.session.encounter.places] == ["blue", look]
