import re

import pytest

from mapapp.model.errors import InputError
from mapapp.play.effects.recovery import experience_line
from mapapp.play.engine.questions import Roll
from mapapp.play.round.rounds import Next
from tests.fights import fight, foe, hero
from tests.geometry.boards import cell, section
from tests.play.bouts import news, now, pair, play, who


@pytest.fixture
def band():
    orcs = (foe(f"O{n}", cell(5, n), hp=1, morale=11) for n in range(7))
    session = fight(hero("Rath", cell(0, 0)), *orcs, foe("Chief", cell(6, 0), morale=15))
    return play(session, "initiative party=1 monsters=2")


def asked_after(session, step):
    play(session, step).do(Next())
    return session.question


def test_a_check_comes_at_a_quarter_at_half_and_at_each_loss_after(band):
    prompts = []
    for number in range(6):
        question = asked_after(band, f"damage O{number} 1")
        prompts.append(question and re.findall(r"(\d+) or less", question.prompt))
        band.answer(Roll(2))
        play(band, "initiative party=1 monsters=2")
    assert prompts == [None, ["9", "13"], None, *[["7", "11"]] * 3]


@pytest.mark.parametrize(("roll", "fleeing"), [(9, 0), (10, 5), (13, 5), (14, 6)])
def test_one_roll_is_read_against_each_rating(band, roll, fleeing):
    assert asked_after(band, "damage O0,O1 1").prompts_dm
    band.answer(Roll(roll))
    assert sum(one.this_fight.action == "flee" for one in band.encounter.creatures) == fleeing
    assert "Chief" in now(band)


def test_going_on_again_while_the_check_waits_skips_nobody(band):
    asked_after(band, "damage O0,O1 1")
    band.do(Next())
    band.answer(Roll(2))
    assert "Chief" in now(band)


def test_a_lone_creature_checks_once_when_half_its_hit_points_are_gone():
    session, needed = pair({}, {"morale": 12}), []
    for points in (10, 9, 1, 10):  # of 40
        question = asked_after(play(session, "initiative party=1 monsters=2"), f"damage Orc {points}")
        needed.append(question and re.findall(r"(\d+) or less", question.prompt))
        session.answer(Roll(2))
    assert needed == [None, None, ["8"], None]


@pytest.mark.parametrize("tidying", [(), ("remove O0,O1",)])
@pytest.mark.parametrize("afterwards", [(), ("remove O2",)])
def test_the_dead_of_an_earlier_fight_are_no_part_of_the_next(band, tidying, afterwards):
    play(band, "damage O0,O1,O2,O3 1", *tidying, "end", *afterwards, "initiative party=1 monsters=2")
    assert asked_after(band, "damage Rath 0") is None
    play(band, "initiative party=1 monsters=2")
    assert "25% lost" in asked_after(band, "damage O4 1").prompt  # one of the four who were left


def test_each_fight_earns_its_own_experience_and_the_log_adds_them_up():
    session = pair({}, {"xp": 15}, foe("Ogre", cell(3, 3), xp=270), foe("Rat", cell(5, 3), xp=7))
    assert "22 for 2" in news(play(session, "damage Orc,Rat 45", "remove Rat", "end"))
    assert "270 for 1" in news(play(session, "remove Orc", "damage Ogre 45", "end"))
    assert "292 for 3" in experience_line(session.referee, session.encounter)


def test_the_dms_modifier_stands_until_the_fight_ends(band):
    play(band, "morale monsters roll=14 bonus=3")
    assert "they hold" in news(band)
    assert "12 or less" in asked_after(band, "damage O0,O1 1").prompt  # 11, −2 and +3
    band.answer(Roll(2))
    assert "will flee" in news(play(band, "end", "morale monsters roll=12"))


@pytest.mark.parametrize(
    ("fallen", "lines"),
    [
        ("O0", ["+2 outnumbering 3 to 1", "−2 no foe slain", "−2 foes have a spellcaster"]),
        ("Chief,Rath", ["+2 outnumbering 3 to 1", "−4 strongest ally killed", "−2 foes have a spellcaster"]),
        ("O0,O1,O2,O3,O4,O5,Dela", ["−4 for losses"]),
    ],
)
def test_with_the_option_the_map_reads_the_modifiers_that_it_shows(fallen, lines):
    orcs = (foe(f"O{n}", cell(5, n), hd="1", morale=11) for n in range(7))
    party = hero("Rath", cell(0, 0)), hero("Dela", cell(0, 1), class_="mage")
    session = fight(*party, *orcs, foe("Chief", cell(6, 0), hd="3"))
    play(session, "option circumstances on", f"damage {fallen} 40", "morale monsters roll=2")
    assert list(session.news[0].details[1:]) == lines


@pytest.mark.parametrize(
    ("steps", "most"), [((), 7), (("light Rath torch",), 3), (("condition Orc invisible",), 9)]
)
def test_darkness_and_invisible_foes_make_surprise_likelier(steps, most):
    dark = section("map", light="dark")
    session = fight(dark, hero("Rath", cell(0, 0)), foe("Orc", cell(3, 0), infravision=60))
    play(session, "option circumstances on", *steps, "surprise party=10 monsters=10")
    party, monsters = session.news[0].details
    assert f"surprised on {most} or less" in party and monsters.endswith("surprised on 3 or less")


def test_the_dm_can_call_for_a_check_at_any_time(band):
    play(band, "morale monsters roll=12")
    assert (who(band, "O0").this_fight.action, who(band, "Chief").this_fight.action) == ("flee", None)
    with pytest.raises(InputError, match="morale that can break"):
        play(band, "morale party")
