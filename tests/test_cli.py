"""explain, info and play. The steps of play are in formats/test_steps.py."""

import subprocess
import sys
from pathlib import Path

import pytest

from mapapp import __version__
from mapapp.cli import main
from tests.fights import foe, hero, table, wall
from tests.shell import FIXTURES, answer, refusal, run


@pytest.fixture
def path(tmp_path):
    parts = (
        "[map]\nwidth = 300\nheight = 100",
        hero("Rath", [242.5, 52.5], class_="fighter", level=7, weapons=["long sword", "dagger"]),
        hero("Tanis", [7.5, 52.5], class_="fighter", level=3, weapons=["long bow"]),
        foe("Orc", [247.5, 52.5], ac=6, hp=30, facing=90),
        foe("Goblin", [222.5, 72.5], size="S"),
        wall([0, 0], [10, 0], [10, 10]),
        wall([10, 10], [15, 10], kind="door"),
        wall([15, 10], [20, 10], kind="secret-door"),
        wall([20, 10], [25, 10], kind="window"),
        wall([400, 0], [405, 0], kind="door"),
        table("light", at=[5, 5], radius=10),
    )
    (tmp_path / "fight.toml").write_text("\n".join(parts))
    return tmp_path / "fight.toml"


def test_explain_a_blow(path):
    ruling = answer("explain", path, "rath", "ORC")
    # THAC0 14 against AC 6, with +2.
    expected = {
        "possible": True,
        "reason": None,
        "kind": "melee",
        "distance_ft": 5,
        "arc": "rear",
        "range_band": None,
        "cover": 0,
        "concealment": 0,
        "charge": False,
        "needs": 6,
        "hit_chance": 0.75,
        "struck": {"Orc": 1},
    }
    assert {key: ruling[key] for key in expected} == expected
    (modifier,) = ruling["modifiers"]
    assert (modifier["id"], modifier["applies_to"], modifier["value"]) == ("rear", "attack", 2)
    assert modifier["why"]
    assert "needs 6, 75%" in run("explain", path, "Rath", "Orc")[1]


def test_explain_a_shot_into_a_melee(path):
    ruling = answer("explain", path, "Tanis", "Orc")
    # 80 yards is medium range for a long bow. THAC0 18 against AC 6, with +2 and -2.
    assert [ruling[key] for key in ("kind", "distance_ft", "range_band")] == ["missile", 240, "medium"]
    assert (ruling["needs"], ruling["struck"]) == (12, {"Orc": 0.5, "Rath": 0.5})


def test_a_weapon_is_thrown_at_what_is_out_of_reach(path):
    assert answer("explain", path, "Rath", "Goblin", "--weapon", "dagger")["kind"] == "missile"


def test_an_impossible_attack_is_an_answer(path):
    ruling = answer("explain", path, "Rath", "Goblin")
    assert ruling["possible"] is False and ruling["reason"] and ruling["hit_chance"] == 0
    assert "Not possible" in run("explain", path, "Rath", "Goblin")[1]


def test_info_counts_what_is_within_the_map(path):
    assert answer("info", path) == {
        "width_ft": 300,
        "height_ft": 100,
        "wall_segments": 2,
        "doors": 2,
        "windows": 1,
        "lights": 1,
        "creatures": 4,
        "has_image": False,
    }
    assert "300 by 100 ft" in run("info", path)[1]


def test_play_with_no_steps(path):
    result = answer("play", path)
    assert (result["round"], result["order"], result["log"]) == (0, [], [])
    orc = {"hp": 30, "status": "ok", "conditions": [], "at": [247.5, 52.5], "facing": 90}
    assert result["creatures"]["Orc"] == orc | {
        "max_hp": 30,
        "action": None,
        "spells": {},
        "items": {},
        "powers": {},
    }


def test_a_seed_repeats_the_dice_across_a_save(path, tmp_path):
    blows, save = ["attack Rath Orc"] * 3, tmp_path / "game.mapapp"
    whole = answer("play", path, "--seed", 5, "--do", *blows, *blows)
    answer("play", path, "--seed", 5, "--do", *blows, "-o", save)
    assert answer("play", save, "--do", *blows) == whole
    assert answer("play", path, "--seed", 6, "--do", *blows, *blows) != whole


def test_play_rolls_what_was_waiting_before_its_first_step():
    save = FIXTURES / "format-1.mapapp"
    assert answer("play", save)["creatures"]["Orc"]["hp"] == 20
    assert answer("play", save, "--do", "face Orc 10")["creatures"]["Orc"]["hp"] < 20


def test_notes_go_to_standard_error_and_only_on_success(path):
    path.write_text(foe("Orc", [-5, 5]))
    code, out, err = run("info", path, "--json")
    assert (code, out[0], err) == (0, "{", "mapapp: note: fight.toml: Orc is off the map\n")
    assert "off the map" not in refusal("explain", path, "Orc", "Nobody")


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("explain FILE Raht Orc", 'fight.toml: unknown creature "Raht"; did you mean "Rath"?'),
        ("explain FILE Rath Rath", "both the attacker and the target"),
        ("explain FILE Rath Orc --weapon mace", "Rath has no"),
        ("explain FILE Rath", "TARGET"),
        ("expalin FILE", 'did you mean "explain"?'),
        ("x" * 300, "unknown command"),
        ("info", "FILE"),
        ("info FILE --jsno", "--jsno"),
        ("play FILE --seed many", "--seed"),
        ("play FILE -o FILE", "should end in .mapapp"),
        ("play FILE -o nowhere/game.mapapp", "its folder does not exist"),
        ("play FILE -o .", "a folder"),
    ],
    ids=lambda text: text[:40],
)
def test_a_bad_command(path, monkeypatch, words, said):
    monkeypatch.chdir(path.parent)
    before = path.read_bytes()
    assert said in refusal(*words.replace("FILE", path.name).split())
    assert path.read_bytes() == before


@pytest.mark.parametrize(("word", "said"), [("--version", __version__), ("--help", "self-test")])
def test_help_and_version(capsys, word, said):
    with pytest.raises(SystemExit) as exit_:
        main([word])
    assert exit_.value.code == 0 and said in capsys.readouterr().out


def test_explain_info_and_play_load_no_qt(path):
    script = """
import sys
from mapapp.cli import main
file = sys.argv[1]
assert not main(["explain", file, "Rath", "Orc"])
assert not main(["info", file])
assert not main(["play", file, "--do", "attack Rath Orc", "-o", file + ".mapapp"])
loaded = [name for name in sys.modules if name.startswith(("PySide", "shiboken", "qt", "pyqt", "mapapp.ui"))]
assert not loaded, loaded
"""
    subprocess.run([sys.executable, "-c", script, path], cwd=Path(__file__).parents[1], check=True)
