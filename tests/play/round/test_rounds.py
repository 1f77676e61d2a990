import pytest

from mapapp.model.effect import Effect
from mapapp.model.errors import InputError
from mapapp.model.own_magic import OwnMagic
from mapapp.model.records import replace
from mapapp.play.engine.questions import Roll
from mapapp.play.magic.inventing import Invent
from mapapp.play.roster.roster import Add
from mapapp.play.round.fight_start import opening
from mapapp.play.round.rounds import Next
from mapapp.play.round.surprise import Surprise
from tests.fights import foe, table
from tests.geometry.boards import cell
from tests.play.bouts import SWORD, news, now, order, pair, play, rest_of_round, ruled, to, warnings, who

FRAIL = {"hp": 1, **SWORD}
LURKER = foe("Lurker", cell(40, 5), hidden=True, **SWORD)


@pytest.mark.parametrize("sequence", ["standard", "group", "individual"])
def test_the_low_roll_goes_first_in_every_one_of_a_hundred_rounds(sequence):
    session = pair(initiative=sequence)
    for number in range(100):
        ours, theirs = number // 10 + 1, number % 10 + 1
        play(session, f"initiative party={ours} monsters={theirs}")
        assert session.encounter.round == number + 1
        turns = [["Rath"], ["Orc"]] if ours < theirs else [["Orc"], ["Rath"]]
        assert rest_of_round(session) == ([["Orc", "Rath"]] if ours == theirs else turns)


def test_three_sides_go_in_ascending_order():
    session = pair(SWORD, SWORD, table("creature", name="Wolf", side="wolves", at=cell(0, 0)))
    play(session, "initiative party=9 monsters=2 wolves=5")
    assert rest_of_round(session) == [["Orc"], ["Wolf"], ["Rath"]]


def test_next_alone_plays_round_after_round():
    session = pair()
    for number in range(1, 6):
        play(session, "next")
        assert sorted(name for names in rest_of_round(session) for name in names) == ["Orc", "Rath"]
        assert news(session) == f"Round {number} ends."


@pytest.mark.parametrize("step", ["initiative party=11", "initiative party=0", "surprise party=11"])
def test_a_die_that_cannot_be_is_refused(step):
    session = pair()
    with pytest.raises(InputError, match="1 to 10"):
        play(session, step)
    assert session.undo_label is None


def test_in_a_tie_two_can_kill_each_other():
    session = play(pair(FRAIL, FRAIL), "initiative party=4 monsters=4", "attack Rath Orc roll=20")
    play(session, "attack Orc Rath roll=20")
    assert warnings(session) == ""
    play(session, "next")
    assert [(one.status, one.down) for one in session.encounter.creatures] == [("dead", True)] * 2


def test_without_a_tie_the_slain_do_not_strike_back():
    session = play(pair(FRAIL, FRAIL), "initiative party=4 monsters=5", "attack Rath Orc roll=20")
    play(session, "attack Orc Rath roll=20")
    assert (who(session, "Rath").hp, rest_of_round(session)) == (1, [["Rath"]])


def test_a_mage_is_slain_by_a_goblin_who_collapses_from_his_sleep_spell():
    session = pair({"class_": "mage", "hp": 1}, {"hd": "1-1", **SWORD})
    play(session, "declare Rath cast sleep", "initiative party=3 monsters=3", "attack Orc Rath roll=20")
    play(session, f"cast Rath sleep {to(34)} roll=4")
    assert warnings(session) == ""
    play(session, "next")
    assert (who(session, "Rath").status, who(session, "Orc").conditions) == ("dead", ("sleeping",))


def test_one_slain_in_a_tie_has_no_second_attack():
    session = pair({"class_": "fighter", "level": 13, **FRAIL})
    play(session, "initiative party=4 monsters=4", "attack Orc Rath roll=20")
    assert rest_of_round(session) == [["Orc", "Rath"]]


@pytest.mark.parametrize("step", ["attack Orc Rath roll=20 damage=3", f"move Orc {to(32)}"])
def test_an_act_out_of_turn_is_carried_out_and_noted(step):
    session = play(pair(), "initiative party=1 monsters=2")
    before = session.encounter
    assert "out of turn" in warnings(play(session, step))
    assert session.encounter != before


def test_a_group_declares_at_once_and_it_ends_with_the_round():
    session = play(pair(SWORD, SWORD, LURKER), "declare monsters parry", "next")
    assert [one.this_fight.action for one in session.encounter.creatures] == [None, "parry", "parry"]
    rest_of_round(session)
    assert [one.this_fight.action for one in session.encounter.creatures] == [None, "attack", "attack"]


def test_a_spell_declared_after_the_die_is_warned_of():
    assert "before initiative" in warnings(play(pair(), "next", "declare Rath cast sleep"))


def test_a_spell_of_ten_minutes_takes_effect_at_the_end_of_the_tenth_round():
    session = pair()
    session.do(Invent(OwnMagic((Effect("ritual", spell=True, time_rounds=10, heal="1"),))))
    play(session, "declare Rath cast ritual")
    rounds = [rest_of_round(play(session, "initiative party=1 monsters=9")) for _ in range(10)]
    assert rounds == [[["Orc"]]] * 9 + [[["Orc"], ["Rath"]]]


def test_undo_goes_back_through_rolls_and_rounds():
    session, states = pair(), []
    for step in ["surprise party=9 monsters=1", "attacks Rath", *["next", "attacks Rath", "attacks Orc"] * 6]:
        before = session.state, session.log
        play(session, step)
        states.append(before)
    last = session.state
    assert last.encounter.round >= 2
    for state in reversed(states):
        session.undo()
        assert (session.state, session.log) == state
    assert play(session, *["redo"] * len(states)).state == last


@pytest.mark.parametrize(("ours", "theirs"), [(4, 4), (3, 3), (1, 2), (10, 4)])
def test_there_is_no_surprise_round_when_both_or_neither_are_caught(ours, theirs):
    session = play(pair(), f"surprise party={ours} monsters={theirs}")
    assert (session.encounter.order, [one.conditions for one in session.encounter.creatures]) == (
        None,
        [(), ()],
    )


def test_the_surprised_lose_a_round_and_are_easier_to_hit():
    session = play(pair(), "surprise party=4 monsters=3")
    assert ruled(session, "Rath", "Orc").needs == 10 - 1
    assert rest_of_round(session) == [["Rath"]]
    assert (ruled(session, "Rath", "Orc").needs, session.encounter.round) == (10, 0)


def test_ambushers_act_with_surprise_as_they_are_revealed():
    session = play(pair(SWORD, {"hidden": True, **SWORD}), "surprise party=2")
    assert (who(session, "Rath").conditions, now(session)) == (("surprised",), [])
    play(session, "reveal Orc", "attack Orc Rath roll=9 damage=2")
    assert (who(session, "Rath").hp, warnings(session), rest_of_round(session)) == (38, "", [["Orc"]])


def test_one_revealed_on_the_surprised_side_has_no_surprise_round():
    session = play(pair(SWORD, SWORD, LURKER), "surprise party=9 monsters=1", "reveal Lurker")
    assert rest_of_round(session) == [["Rath"]]


def test_surprise_is_not_rolled_in_a_round():
    with pytest.raises(InputError, match="before a round"):
        play(pair(), "next", "surprise")


def test_the_hidden_join_their_side_when_revealed():
    session = play(pair(SWORD, SWORD, LURKER), "initiative party=2 monsters=6")
    assert order(session) == [(2, ["Rath"]), (6, ["Orc"])]
    play(session, "reveal Lurker", "hide Lurker", "reveal Lurker")
    assert order(session) == [(2, ["Rath"]), (6, ["Lurker", "Orc"])]


def test_one_who_arrives_too_late_acts_before_the_second_attacks():
    session = pair({"class_": "fighter", "level": 13, **SWORD}, SWORD, LURKER)
    play(session, "initiative party=6 monsters=2", "next", "reveal Lurker")
    assert rest_of_round(session) == [["Rath"], ["Lurker"], ["Rath"]]


def test_a_late_arrival_with_two_attacks_is_listed_once():
    hasted = foe("Lurker", cell(40, 5), hidden=True, conditions=["hasted"], **SWORD)
    session = pair({"class_": "fighter", "level": 13, **SWORD}, SWORD, hasted)
    play(session, "initiative party=6 monsters=2", "next", "next", "reveal Lurker")
    assert order(session)[-1] == (None, ["Lurker"])


def test_a_newcomer_rolls_its_own_die_under_individual_initiative():
    session = play(pair(initiative="individual"), "initiative Rath=1 Orc=9")
    session.do(Add(replace(who(session, "Orc"), name="Late", at=tuple(cell(0, 0)))))
    assert session.question.prompt == "Initiative for Late"
    session.answer(Roll(4))
    assert order(session) == [(6, ["Rath"]), (9, ["Late"]), (14, ["Orc"])]


def test_going_on_twice_while_the_die_waits_starts_one_round():
    session = pair()
    session.do(Surprise())
    session.do(Next())
    session.do(Next())
    session.answer(Roll(1))
    session.answer(Roll(2))
    assert (session.encounter.round, session.state.agenda, now(session)) == (1, (), ["Rath"])


def test_under_standard_initiative_a_hasted_newcomer_acts_with_its_side():
    hasted = foe("Lurker", cell(40, 5), hidden=True, conditions=["hasted"], **SWORD)
    session = play(pair(SWORD, SWORD, hasted), "initiative party=1 monsters=6", "reveal Lurker")
    assert order(session) == [(1, ["Rath"]), (6, ["Lurker", "Orc"]), (6, ["Lurker"])]


@pytest.mark.parametrize(("column", "kept"), [(33, False), (39, True)])
def test_feet_walked_before_the_fight_count_only_as_the_run_up_of_a_charge_that_has_arrived(column, kept):
    session = play(pair(gap=10), f"move Rath {to(column)}", "declare Rath charge")
    session.do(opening(Next(), session.encounter), roll_all=True)
    assert bool(who(session, "Rath").this_round.path) == kept
