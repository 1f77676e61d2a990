"""A round has room for one basic action."""

from itertools import permutations

import pytest

from mapapp.play.engine.questions import YES, Roll
from mapapp.play.magic.turning_undead import TurnUndead
from tests.fights import hero
from tests.geometry.boards import cell
from tests.play.bouts import news, pair, play, rest_of_round, warnings, who

PRIEST = {"class": "cleric/mage", "level": 5, "weapons": ["mace", "dart"]}
WIGHT = {"undead": "wight", "hd": "4+3"}
FIRST = "initiative party=1 monsters=9"
STRIKE, TURN, CAST = "attack Rath Orc roll=2", "turn Rath roll=1", "cast Rath 'magic missile' Orc"
THROW = "throw Rath acid Orc roll=20"


LIGHT = "light Rath torch"
DONE = {STRIKE: "attacked", TURN: "turned undead", CAST: "cast magic missile", LIGHT: "done something else"}


@pytest.mark.parametrize(("first", "second"), list(permutations(DONE, 2)))
def test_a_second_action_is_refused_unless_forced(first, second):
    session = play(pair(PRIEST, WIGHT), FIRST, first)
    before, why = session.encounter, f"Rath has {DONE[first]} in this round"
    assert why in warnings(play(session, second)) and session.encounter == before
    assert why in warnings(play(session, f"{second} force=yes")) and session.encounter != before


def test_a_second_blow_is_only_warned_of():
    assert "throws with no attack left" in warnings(play(pair(PRIEST, WIGHT), FIRST, THROW, THROW))


def test_a_torch_takes_no_action_between_rounds():
    assert not warnings(play(pair(), LIGHT, FIRST, STRIKE))


@pytest.mark.parametrize("first", [TURN, CAST, THROW])
def test_the_next_round_has_an_action_of_its_own(first):
    assert not warnings(play(pair(PRIEST, WIGHT), first, FIRST, first, FIRST, STRIKE))


def test_one_who_has_turned_is_not_called_on_to_throw_darts():
    session = play(pair(PRIEST, WIGHT, gap=4), "wield Rath dart", FIRST, TURN, "next")
    assert rest_of_round(session) == [["Orc"]]


@pytest.mark.parametrize(("answer", "turned"), [(YES, True), (Roll(2), False)])
def test_the_dm_is_asked_before_a_second_turning_is_rolled(answer, turned):
    session = play(pair(PRIEST, WIGHT), TURN, "declare Rath turn")
    assert "one attempt" in warnings(session)
    session.do(TurnUndead(who(session, "Rath").id, Roll(20), Roll(2)))
    assert session.question.prompts_dm and "rolling" not in news(session)
    session.answer(answer)
    assert ("turned" in who(session, "Orc").conditions) == turned


def test_a_potion_is_not_drunk_again_in_the_next_round():
    session = play(pair(), "declare Rath potion", FIRST, FIRST, STRIKE)
    assert not warnings(session)


@pytest.mark.parametrize(
    ("step", "gap", "busy"), [("bind Wren", 1, True), ("bind Wren", 3, False), ("bind Wren by=Rath", 3, True)]
)
def test_binding_a_wound_takes_the_round_of_a_friend_at_hand(step, gap, busy):
    wren = hero("Wren", cell(30 - gap, 5), class_="thief", hp=5)
    session = play(pair(PRIEST, WIGHT, wren, deaths_door=True), "damage Wren 6", FIRST, step)
    assert who(session, "Wren").status == "unconscious"
    assert ("has done something else" in warnings(play(session, STRIKE))) == busy
