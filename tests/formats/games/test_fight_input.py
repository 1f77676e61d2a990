"""The steps and keys of spells, saves, harm and traits, as the command line reads them."""

from contextlib import suppress

import pytest

from mapapp.formats.games.games import open_game
from mapapp.formats.script.steps import STEPS, run_step
from mapapp.model.errors import InputError
from tests.fights import foe, hero, table
from tests.shell import answer, refusal, run

PARTY = (
    hero("Rath", [2.5, 2.5], class_="cleric", level=3, hp=20, weapons=["club"]),
    hero("Pim", [2.5, 7.5], hp=9),
)
FOES = foe("Orc", [7.5, 2.5], hp=20, hd="1", morale=11), foe("Bones", [22.5, 2.5], undead="skeleton")


@pytest.fixture
def path(write):
    return write(*PARTY, *FOES)


@pytest.mark.parametrize(
    ("step", "said"),
    [
        ("cast Rath firebal Orc", 'did you mean "fireball"?'),
        ("cast Rath fireball", "must be aimed"),
        ("cast Rath fireball 1,2,3", "not a point"),
        ("cast Rath fireball Orc roll=99", "3d6 shows 3 to 18"),
        ("cast Rath 'magic missile' 9,9", "needs a creature"),
        ("declare Rath cast firebal", 'did you mean "fireball"?'),
        ("throw Rath club Orc", "flask or boulder"),
        ("throw Rath acid Rath", "both the thrower and the target"),
        ("throw Rath acid Orc roll=21", "1 to 20"),
        ("turn Pim", "not of a class"),
        ("turn Rath roll=20 count=13", "2d6 shows 2 to 12"),
        ("save Rath luck", "saving throw"),
        ("save Rath spell bonus=-+3", "whole number"),
        ("save Rath spell tags=mentl", 'did you mean "mental"?'),
        ("check Rath luck", "ability"),
        ("damage Orc -3", "whole number"),
        ("damage Orc 2d", "not a dice roll"),
        ("damage Orc 3 type=frie", 'did you mean "fire"?'),
        ("damage Orc,Nobody 3", "Nobody"),
        ("heal Rath 1.5", "whole number"),
        ("effect Rath fireball level=0", "from 1"),
        ("fall Rath high", "whole number"),
        ("fall Rath 20 roll=13", "2d6 shows 2 to 12"),
        ("condition Rath prone rounds=0", "from 1"),
        ("lift Rath sad", "condition"),
        ("rest Rath 0", "from 1"),
        ("rest Rath 1 bed=maybe", "maybe"),
        ("raise Rath", "not dead"),
        ("light Rath candle", "candle"),
        ("surprise party=11", "1 to 10"),
        ("initiative party", "NAME=N"),
        ("initiative elves=3", "elves"),
        ("morale elves", "elves"),
        ("option deaths_door perhaps", "true or false"),
        ("end now", "write it as"),
    ],
)
def test_a_bad_step(path, step, said):
    assert said in refusal("play", path, "--do", step)


@pytest.mark.parametrize("usage", STEPS)
def test_no_word_in_any_place_of_a_step_brings_a_traceback(path, usage):
    fitting = {
        "A": "Rath",
        "B": "Orc",
        "NAME": "Rath",
        "SPELL": "fireball",
        "EFFECT": "fireball",
        "FLASK": "acid",
    }
    fitting |= {
        "TARGET|X,Y": "Orc",
        "KIND": "spell",
        "ABILITY": "dex",
        "CONDITION": "prone",
        "SIDE": "monsters",
    }
    verb, *parts = usage.split()
    plain = [fitting.get(part, "9") for part in parts if "[" not in part and "]" not in part]
    keys = [part[1:].partition("=")[0] for part in parts if "=" in part]
    session = open_game(path, None, 1).session
    for odd in ("''", ",", "-+3", "0", "9999", "²", "2.5,2.5", "-99999,99999", "nan", "Rath", "party"):
        tries = [[*plain[:n], odd, *plain[n + 1 :]] for n in range(len(plain))]
        for words in [*tries, *([*plain, f"{key}={odd}"] for key in keys)]:
            with suppress(InputError):
                run_step(session, " ".join([verb, *words]))
                session.undo()


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"magic_resistance": 101}, "magic_resistance: "),
        ({"regeneration": -1}, "regeneration: "),
        ({"hit_only_by": "gold"}, "hit_only_by: "),
        ({"resists": ["frie"]}, 'did you mean "fire"?'),
        ({"immune": [3.5]}, "immune"),
        ({"on_hit": ["paralisis"]}, 'did you mean "paralysis"?'),
        ({"on_hit": ["tail: paralysis"], "attacks": ["bite 1d6"]}, 'unknown attack "tail"'),
        ({"on_touch": ["burn it"]}, "on_touch: "),
        ({"off_hand": "spoon"}, "off_hand: "),
        ({"ammo": ["long bow"]}, "ammo: "),
        ({"spell": "firebal"}, 'did you mean "fireball"?'),
        ({"evil": "very"}, "evil: "),
        ({"legs": -1}, "legs: "),
        ({"xp": "lots"}, "xp: "),
        ({"save_bonus": 1.5}, "save_bonus: "),
    ],
)
def test_a_bad_trait(write, keys, said):
    assert said in refusal("info", write(foe("Orc", [2.5, 2.5], **keys)))


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"damage": "lots"}, "damage: "),
        ({"damage": "1d6", "heal": "1d6"}, "only one of"),
        ({"damge": "1d6"}, 'did you mean "damage"?'),
        ({"save": "luck"}, "save: "),
        ({"tags": ["mentl"]}, 'did you mean "mental"?'),
        ({"conditions": ["sad"]}, "conditions: "),
        ({"cures": ["sad"]}, "cures: "),
        ({"then": "more"}, "then: "),
        ({"delivery": "post"}, "delivery: "),
        ({"shape": "star", "size": 5}, "shape: "),
        ({"shape": "cone"}, "size: "),
        ({"drain": 11}, "drain: "),
        ({"most": 0}, "most: "),
        ({"unit": 0}, "unit: "),
        ({"time": -1}, "time: "),
    ],
)
def test_a_bad_spell(write, keys, said):
    assert said in refusal("info", write(table("spell", name="zap", **keys)))


def test_two_spells_of_one_name(write):
    assert "already a spell" in refusal("info", write(table("spell", name="zap"), table("spell", name="Zap")))


def test_a_spell_of_the_dms_takes_the_place_of_the_rulesets_in_any_case(write):
    own = table("spell", name="Fireball", damage="7", only="Living", tags="Magic", cures="Asleep")
    result = answer(
        "play", write(own, *PARTY, *FOES), "--do", "cast Rath fireball Orc", "cast Rath FIREBALL Orc"
    )
    assert result["creatures"]["Orc"]["hp"] == 6


def test_a_side_or_a_list_stands_for_several(path):
    creatures = answer("play", path, "--do", "damage party 4", "heal Pim,Orc 1")["creatures"]
    assert [creatures[name]["hp"] for name in ("Rath", "Pim", "Orc")] == [16, 6, 20]


def test_the_order_and_who_acts(path):
    result = answer("play", path, "--do", "initiative party=7 monsters=2")
    assert (result["round"], result["acting"]) == (1, ["Orc", "Bones"])
    assert result["order"][0] == {"name": "Orc", "at": 2, "attack": 1}


def test_the_log_is_written_with_the_experience(path, tmp_path):
    assert run("play", path, "--do", "damage Orc 20", "--log", tmp_path / "log.txt")[0] == 0
    assert (
        tmp_path / "log.txt"
    ).read_text() == "Orc takes 20 damage and dies.\n\nExperience: 15 for 1 defeated.\n"


def test_a_log_that_cannot_be_written_leaves_the_other_files_alone(path, tmp_path):
    assert "should end in .txt" in refusal("play", path, "--log", path)
    refusal("play", path, "--log", tmp_path, "-o", tmp_path / "game.mapapp")
    assert not (tmp_path / "game.mapapp").exists()
