"""Saves that were cut short, edited by hand or written by a later version."""

import json
import math
import zipfile

import pytest

from mapapp.formats.games.games import open_game
from mapapp.formats.games.migrations import FORMAT
from tests.shell import FIXTURES, refusal

SAVE = FIXTURES / "format-1.mapapp"
GONE = ...  # in place of a value, it takes the key out


@pytest.fixture
def edited(tmp_path):
    def with_value(place, value):
        with zipfile.ZipFile(SAVE) as archive:
            table = document = json.loads(archive.read("game.json"))
            pictures = {name: archive.read(name) for name in archive.namelist() if name != "game.json"}
        *trail, last = (int(key) if key.isdigit() else key for key in place.split("."))
        for key in trail:
            table = table[key]
        if value is GONE:
            del table[last]
        else:
            table[last] = value
        with zipfile.ZipFile(tmp_path / "game.mapapp", "w") as archive:
            archive.writestr("game.json", json.dumps(document))
            for name, picture in pictures.items():
                archive.writestr(name, picture)
        return tmp_path / "game.mapapp"

    return with_value


def test_a_newer_format_is_refused(edited):
    assert f"newer mapapp (format {FORMAT + 1})" in refusal("info", edited("format", FORMAT + 1))


@pytest.mark.parametrize(
    ("place", "value", "said"),
    [
        ("format", GONE, "no format number"),
        ("format", True, "no format number"),
        ("encounter.creatures", 7, "damaged: its parts are not those of a saved game of format 1"),
        ("seed", None, "seed: must be a whole number, not null"),
        ("ruleset.extends", "adnd9e", "ruleset: extends: unknown ruleset"),
        ("log.0.text", "\ud800", "log, item 1, text: has a character that cannot be read"),
        ("encounter.fog", {"cell": 0.0}, "fog: cell: must be from"),
        ("encounter.fog", {"cell": 0.25, "tiles": [[0, 0, "AAAA"]]}, "fog: tile 1 is damaged"),
        ("encounter.round", -1, "round: must be at least 0"),
        ("encounter.options.luck", True, 'unknown option "luck"'),
        ("encounter.scene.widht", 5, 'did you mean "width"?'),
        ("encounter.scene.width", 0, "scene: each side"),
        ("encounter.scene.walls.0.kind", "moat", 'walls, item 1, kind: must be "wall"'),
        ("encounter.scene.walls.1.points", [], "wall 2: "),
        ("encounter.scene.terrain.0.polygon.0.0", 1e308, "polygon, item 1, item 1: must be from"),
        ("encounter.scene.terrain.0.concealment", 7, "terrain 1: "),
        ("encounter.scene.lights.0.color", "reddish", "light 1: "),
        ("encounter.creatures.2.at.0", math.nan, "creatures, item 3, at, item 1: "),
        ("encounter.creatures.2.hp", GONE, "creatures, item 3, hp: is missing"),
        ("encounter.creatures.2.id", 1, "the same id"),
        ("encounter.creatures.2.name", "pim", "another creature is called"),
        ("encounter.creatures.2.mount", 99, '"Orc": mount: '),
        ("encounter.creatures.2.mount", 4, '"Orc": mount: '),
        ("encounter.creatures.2.in_hand", -1, '"Orc": in_hand: '),
        ("encounter.creatures.2.conditions", ["sad"], '"Orc": conditions: '),
        ("encounter.creatures.2.sheet.weapons", ["phaser"], '"Orc": weapons: unknown weapon'),
        ("agenda.0.step", GONE, 'agenda, item 1: its "step" is missing or unknown'),
        ("agenda.0.step", "dance", 'agenda, item 1: its "step" is missing or unknown'),
        ("agenda.0.target", 99, "agenda, item 1: a waiting roll names a creature that is not there"),
        ("agenda.0.damage.dice.sides", 0, "cannot be rolled"),
        ("agenda.0.damage.times", 0, "cannot be rolled"),
        ("agenda.2.attack.target", 1, "its own target"),
        ("agenda.2.attack.arm", -9, "attack.arm: "),
        ("agenda.2.attack.target", "Orc", "agenda, item 3, attack.target: must be a whole number"),
        ("agenda.3.attack.target", 99, "agenda, item 4: a waiting roll names"),
        ("agenda.3.shares", [], "agenda, item 4: shares: "),
    ],
    ids=ascii,
)
def test_an_edit_that_cannot_stand(edited, place, value, said):
    message = refusal("info", edited(place, value))
    assert "game.mapapp: " in message and said in message


def test_names_and_riders_are_put_right(edited):
    def encounter(place, value):
        return open_game(edited(f"encounter.{place}", value)).session.encounter

    assert encounter("creatures.2.action", "Parry")[4].this_fight.action == "parry"
    assert encounter("creatures.2.conditions", ["Asleep"])[4].conditions == ("sleeping",)
    assert encounter("options", {"Flank bonus": True}).options == {"flank_bonus": True}
    assert encounter("creatures.1.at", [30, 30])[1].at == (30, 30)


@pytest.mark.parametrize("share", [0.01, 0.5, 0.99])
def test_cut_short(write, share):
    data = SAVE.read_bytes()
    assert "cut short" in refusal("info", write(data[: int(len(data) * share)], name="game.mapapp"))


def test_a_flipped_byte(write):
    data = bytearray(SAVE.read_bytes())
    data[200] ^= 0xFF
    assert "damaged" in refusal("info", write(bytes(data), name="game.mapapp"))


def test_some_other_zip(tmp_path):
    with zipfile.ZipFile(tmp_path / "notes.docx", "w") as archive:
        archive.writestr("word/document.xml", "")
    assert "not a saved game" in refusal("info", tmp_path / "notes.docx")
