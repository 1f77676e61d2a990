"""Allowances, withdrawal, flight and blocking."""

import pytest

from mapapp.play.engine.questions import YES, Roll
from mapapp.play.movement.moving import Move
from tests.fights import foe, hero, table
from tests.geometry.boards import box, cell
from tests.play.bouts import SWORD, blows, pair, play, ruled, to, warnings, who

START = "initiative party=1 monsters=9"
CLAWS = {"attacks": ["claw 1d2", "claw 1d2", "bite 1d2"]}


@pytest.mark.parametrize(
    ("keys", "allowed"),
    [
        ({"move": 9}, 90),
        ({"move": 6, "action": "charge"}, 90),
        ({"move": 12, "action": "withdraw"}, 40),
        ({"move": 12, "action": "flee"}, 120),
        ({"move": 6, "conditions": ["hasted"]}, 120),
        ({"move": 12, "conditions": ["slowed"]}, 60),
        ({"action": "set"}, 0),
    ],
)
def test_the_allowance(keys, allowed):
    session = play(pair(keys, gap=9), START, f"move Rath {to(30 - allowed // 5)}")
    assert warnings(session) == ""
    assert "5 ft too far" in warnings(play(session, f"move Rath {to(29 - allowed // 5)}"))


def test_difficult_ground_costs_double():
    mud = table("terrain", polygon=box(0, 0, 155, 100), difficult=True)
    session = play(pair(SWORD, SWORD, mud, gap=9), START, f"move Rath {to(18)}")
    assert warnings(session) == ""
    assert "10 ft too far" in warnings(play(session, f"move Rath {to(17)}"))


@pytest.mark.parametrize(("squares", "warned"), [(12, False), (13, True)])
def test_half_a_move_leaves_time_to_attack(squares, warned):
    session = play(pair(gap=squares + 1), START, f"move Rath {to(30 + squares)}", "attack Rath Orc roll=1")
    assert ("after moving more than 60 ft" in warnings(session)) == warned


@pytest.mark.parametrize(("squares", "warned"), [(12, False), (13, True)])
def test_attacking_first_buys_no_more_ground(squares, warned):
    session = play(pair(SWORD, {"hp": 1}), START, "attack Rath Orc roll=20", f"move Rath {to(30 - squares)}")
    assert ("more than 60 ft after attacking" in warnings(session)) == warned


def test_a_charge_attacks_at_the_end_of_half_as_far_again():
    session = play(pair(gap=37), "declare Rath charge", START, f"move Rath {to(66)}")
    play(session, "attack Rath Orc roll=8 damage=3")
    assert (who(session, "Orc").hp, warnings(session)) == (37, "")


@pytest.mark.parametrize("action", ["withdraw", "attack"])
def test_a_third_of_a_move_provokes_nothing(action):
    session = play(pair(), f"declare Rath {action}", START, f"move Rath {to(22)}")
    assert (blows(session), who(session, "Rath").facing) == ([], 90 if action == "withdraw" else 270)


@pytest.mark.parametrize(("action", "column"), [("flee", 29), ("withdraw", 21), ("attack", 21)])
def test_flight_draws_a_blow_at_the_rear(action, column):
    session = play(pair({"shield": True, "dex": 16}), f"declare Rath {action}", START)
    [blow] = blows(play(session, f"move Rath {to(column)}"))
    assert "needed 8" in blow
    assert who(session, "Rath").at == tuple(cell(column, 5))


def test_each_foe_has_its_whole_routine_and_keeps_its_own_attacks():
    lord = foe("Lord", cell(31, 6), class_="fighter", level=13, **SWORD)
    session = play(pair({"hp": 40}, CLAWS, lord), "declare Rath flee", START, f"move Rath {to(10)}")
    assert sorted(blow.split()[0] for blow in blows(session)) == ["Lord"] * 2 + ["Orc"] * 3
    assert [one.this_round.strikes for one in session.encounter.creatures] == [()] * 3


@pytest.mark.parametrize("keys", [{"conditions": ["held"], **SWORD}, {"weapons": ["long bow"]}])
def test_a_foe_who_cannot_strike_has_no_free_attack(keys):
    assert blows(play(pair(SWORD, keys), "declare Rath flee", START, f"move Rath {to(10)}")) == []


def fleeing(rath, orc):
    session = play(pair(rath, orc), "declare Rath flee", START)
    session.do(Move((1,), (tuple(cell(10, 5)),)))
    assert session.question.prompts_dm
    return session


def test_the_free_attack_can_be_declined():
    session = fleeing(SWORD, SWORD)
    session.answer(Roll(2))
    assert (session.question, who(session, "Rath").at) == (None, tuple(cell(10, 5)))


@pytest.mark.parametrize(
    ("rath", "orc"), [({"hp": 1}, SWORD), ({}, {"attacks": ["claw 1d3"], "on_hit": ["paralysis"]})]
)
def test_one_who_is_killed_or_paralysed_as_he_turns_goes_nowhere(rath, orc):
    session = fleeing(rath, orc)
    session.answer(YES)
    session.answer(Roll(20))
    while session.question:
        session.answer(Roll(session.question.dice.count))
    assert who(session, "Rath").at == tuple(cell(30, 5))


def test_one_who_flees_has_no_first_blow_against_a_fist():
    session = fleeing(SWORD, {})
    session.answer(YES)
    assert session.question.die_name == "d20"


@pytest.mark.parametrize(("friend", "blocked"), [(cell(30, 6), True), (cell(0, 0), False)])
def test_a_companion_blocks_the_pursuit(friend, blocked):
    session = play(pair(SWORD, SWORD, hero("Friend", friend, **SWORD)), "declare Rath withdraw", START)
    play(session, f"move Rath {to(26)}", "next", f"move Orc {to(27)}")
    assert ("Friend blocks the pursuit" in warnings(session)) == blocked


@pytest.mark.parametrize(("char_class", "bonus"), [("mage", 3), ("fighter", 4)])
def test_a_parry_at_the_sixth_level(char_class, bonus):
    session = play(pair({"class_": char_class, "level": 6, **SWORD}), "declare Rath parry", START)
    assert ruled(session, "Orc", "Rath").needs == 10 + bonus
    assert "Rath has declared “parry”" in warnings(play(session, "attack Rath Orc roll=1"))


def test_a_foe_who_rides_the_runner_has_no_free_attack():
    session = play(pair(SWORD, SWORD), "mount Orc Rath", "declare Rath flee", START, f"move Rath {to(10)}")
    assert (blows(session), who(session, "Orc").at) == ([], tuple(cell(10, 5)))
