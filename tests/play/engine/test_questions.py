import pytest

from mapapp.model.dice import Dice
from mapapp.model.errors import InputError
from mapapp.model.records import replace
from mapapp.play.combat.attacking import Attack
from mapapp.play.engine.questions import Question, Roll
from mapapp.play.movement.moving import Move
from mapapp.play.roster.roster import Add, Remove, SetCondition
from mapapp.play.scenes.settings import DropQuestion
from tests.fights import foe
from tests.rules.duels import X, Y, duel


@pytest.fixture
def waiting():
    session = duel(
        {"str": "18/80", "weapons": ["long sword +1"]},
        {},
        foe("C", [X - 10, Y], hp=50, weapons=["club"]),
        arc="front",
    )
    session.do(Attack(1, 2))
    return session


def test_an_attack_asks_for_the_die_and_then_for_damage(waiting):
    assert waiting.question.die_name == "d20"
    waiting.answer(waiting.question.from_die("7"))
    assert (waiting.question.die_name, waiting.encounter[2].hp) == ("d8", 50)
    waiting.answer(waiting.question.from_die(" 2 "))
    assert (waiting.question, waiting.encounter[2].hp) == (None, 50 - 2 - 4 - 1)


def test_a_called_total_holds_what_is_on_the_sheet_and_not_what_is_on_the_map():
    session = duel({"str": "18/80", "weapons": ["mace +1"]}, arc="rear")
    session.do(Attack(1, 2))
    assert session.question.from_total("8") == Roll(8 - 2 - 1)
    session.answer(Roll(5))
    session.answer(session.question.from_total("9"))
    assert session.encounter[2].hp == 41


def test_a_called_total_can_be_a_natural_one():
    session = duel({"thac0": 5, "weapons": ["sword +4"]})
    session.do(Attack(1, 2))
    session.answer(session.question.from_total("5"))
    assert (session.question, session.encounter[2].hp) == (None, 50)
    assert "natural 1" in session.news[0].text


@pytest.mark.parametrize("typed", ["0", "21", "", "ten", "7.5"])
def test_a_die_that_cannot_be_is_refused(typed):
    with pytest.raises(InputError, match=r"1 to 20|not a whole number"):
        Question("", Dice(1, 20)).from_die(typed)


@pytest.mark.parametrize("typed", ["3", "6", "17"])
def test_so_is_a_total(typed):
    doubled = Question("", Dice(1, 6), times=2, plus=3)
    assert doubled.from_total("15") == Roll(6)
    with pytest.raises(InputError, match="from 5 to 15 in steps of 2"):
        doubled.from_total(typed)


def test_an_impossible_answer_leaves_the_question_waiting(waiting):
    before = waiting.state
    with pytest.raises(InputError, match="1 to 20"):
        waiting.answer(Roll(21))
    assert waiting.state is before


def test_an_impossible_die_in_a_command_undoes_the_whole_command():
    session = duel()
    before = session.state
    with pytest.raises(InputError, match="1 to 8"):
        session.do(Attack(1, 2, roll=Roll(20), damage=Roll(9)), roll_all=True)
    assert (session.state, session.log) == (before, [])


def test_the_apps_dice_are_fair():
    shown = [Question("", Dice(1, 6)).rolled(7, number).shown for number in range(3000)]
    # 500 of each are expected, and 80 is four standard deviations.
    assert all(abs(shown.count(face) - 500) < 80 for face in range(1, 7))


def test_undo_brings_the_question_back_and_the_app_rolls_the_same(waiting):
    asked = waiting.question
    waiting.answer()
    rolled = waiting.state, waiting.news
    waiting.undo()
    assert waiting.question == asked
    waiting.answer()
    assert (waiting.state, waiting.news) == rolled
    waiting.undo()
    waiting.undo()
    assert waiting.question is None


def test_other_commands_go_on_and_the_question_follows_them(waiting):
    assert "needs 7" in waiting.question.prompt
    waiting.do(SetCondition((2,), "prone", True))
    assert "needs 3" in waiting.question.prompt


@pytest.mark.parametrize("roll_all", [False, True])
def test_a_second_attack_goes_first_and_leaves_the_first_waiting(waiting, roll_all):
    asked = waiting.question
    waiting.do(Attack(3, 1), roll_all)
    if not roll_all:
        assert waiting.question.prompt.startswith("C's club against A")
        waiting.answer(Roll(1))
    assert waiting.question == asked


def test_a_roll_made_after_the_target_has_left_reach_is_warned_of(waiting):
    waiting.do(Move((2,), ((X + 30, Y),)))
    waiting.answer(Roll(20))
    assert any(entry.warning and "out of reach" in entry.text for entry in waiting.news)


@pytest.mark.parametrize("command", [DropQuestion(), Remove((1,)), Remove((2,))])
def test_a_question_can_be_dropped_and_brought_back(waiting, command):
    waiting.do(command)
    assert waiting.question is None
    waiting.undo()
    assert waiting.question is not None


def test_a_newcomer_does_not_inherit_a_roll_aimed_at_one_who_left():
    session = duel({}, {}, foe("C", [X - 10, Y]))
    newcomer = replace(session.encounter[3], name="D")
    for command in (Attack(1, 3), Attack(1, 2), Remove((3,)), Add(newcomer)):
        session.do(command)
    session.answer(Roll(1))
    assert session.question is None
