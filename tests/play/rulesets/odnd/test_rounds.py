"""The four phases and paired combat, with those who come and go in the middle of them."""

import pytest

from mapapp.model.records import replace
from mapapp.model.space import bearing
from mapapp.play.analysis.proposals import proposal
from mapapp.play.roster.roster import Add
from tests.dice import hp, typed
from tests.play.bouts import now, play, rest_of_round, ruled, warnings, who
from tests.play.rulesets.odnd.field import (
    armed,
    at,
    begun,
    blows_in_order,
    duel,
    enemy,
    field,
    friend,
    to,
    turns,
    until,
)

BOW, MAGE = armed("short bow"), {"class_": "magic-user", "spell": "sleep"}
HASTED = {"conditions": ["hasted"]}


def armies():
    ours = friend("A", -5), friend("Bow", -60, **BOW), friend("Mage", -60, 20, **MAGE)
    theirs = enemy("Orc 1", 0), enemy("Orc 2", 60, **BOW), enemy("Orc 3", 60, 20, **MAGE)
    return field(*ours, *theirs)


def test_each_phase_goes_side_by_side_and_the_dice_are_rolled_anew_each_round():
    ours, theirs = ["A Bow Mage", "Bow", "Mage", "A"], ["Orc 1 Orc 2 Orc 3", "Orc 2", "Orc 3", "Orc 1"]
    titles, session = ["movement", "missiles", "spells", "melee"], armies()
    for dice, first, second in (((5, 2), ours, theirs), ((2, 5), theirs, ours)):
        play(session, "declare 'Mage,Orc 3' cast sleep")
        phases = zip(titles, first, second, strict=True)
        assert turns(begun(session, *dice)) == [(title, names) for title, *both in phases for names in both]


def test_each_kind_of_monster_has_a_die():
    kinds = enemy("Hobgoblin 1", 20), enemy("Hobgoblin 2", 30), enemy("Bugbear", 40), enemy("Wizard", 50)
    typed(session := field(friend("A", -50), *kinds), "initiative", 3, 4, 1, 6)
    assert rest_of_round(session) == [["Wizard"], ["Hobgoblin 1", "Hobgoblin 2"], ["A"], ["Bugbear"]]


@pytest.mark.parametrize("sequence", ["phases", "paired"])
@pytest.mark.parametrize(("theirs", "left"), [(3, 36), (2, 40)])
def test_one_killed_in_a_tie_still_attacks(sequence, theirs, left):
    session = begun(duel({}, {"hp": 1}, initiative=sequence), 3, theirs)
    until(session, "melee" if sequence == "phases" else "fight 1")
    play(session, "attack A B roll=15 damage=3", "attack B A roll=15 damage=3")
    assert hp(session, "A") == left
    rest_of_round(session)
    assert who(session, "B").down


def test_one_shot_dead_in_a_tie_still_has_its_blow_in_the_melee_phase():
    session = until(begun(duel({}, {"hp": 1}, friend("Elf", -60, class_="elf", **BOW)), 3, 3), "missiles")
    assert turns(play(session, "attack Elf B roll=15 damage=3"))[-1] == ("melee", "A B")


@pytest.mark.parametrize(("action", "phase"), [("wand", "missiles"), ("draw-wand", "spells")])
def test_a_wand_in_hand_fires_with_the_missiles(action, phase):
    session = until(begun(duel({"action": action, "spell": "magic missile"}, feet=50)), phase)
    assert now(session) == ["A"] and not warnings(play(session, 'cast A "magic missile" B'))


def test_an_archer_may_shoot_before_moving():
    session = begun(duel({**BOW, "action": "shoot-first"}, feet=50), 1, 6)
    assert not warnings(play(session, "attack A B roll=2"))
    assert turns(session)[1:] == [("movement", "B"), ("moves after shooting", "A")]


def test_a_blow_in_the_movement_phase_is_warned_of():
    assert "wrong phase" in warnings(play(begun(duel()), "attack A B roll=2"))


def test_all_of_a_creatures_attacks_come_at_one_time():
    session = until(begun(duel({"attack_rate": 3})), "melee")
    typed(session, "attacks A", 2, 2, 2)
    assert turns(session)[1:] == [("melee", "B")]


def test_the_hasted_go_first_twice_as_far_and_strike_with_the_missiles_too():
    session = play(begun(duel(HASTED, feet=125), 1, 6), f"move A {to(-5)}")
    assert "120 of 240 ft" in session.news[0].text and not warnings(session)
    play(session, "next", "next")
    typed(session, "attacks A", 2)
    typed(play(session, "next"), "attacks A", 2)
    assert not warnings(session) and turns(session)[1:] == [("melee", "B")]


def test_when_both_are_hasted_the_dice_decide():
    assert now(begun(duel(HASTED, HASTED), 1, 6)) == ["B"]


def two_fights(*more):
    hobgoblins = enemy("Hobgoblin 1", 0), enemy("Hobgoblin 2", 0, 5)
    far = friend("P2", 95), enemy("Troll", 100)
    return field(friend("P1", -5), *hobgoblins, *far, *more, initiative="paired")


def test_paired_combat_finds_its_fights_on_the_map_and_each_rolls_for_itself():
    session = two_fights(friend("Idle", -80))
    typed(session, "initiative", 2, 5, 4, 4, 6)
    assert turns(session) == [
        ("fight 1", "Hobgoblin 1 Hobgoblin 2"),
        ("fight 1", "P1"),
        ("fight 2", "P2 Troll"),
        ("the unengaged", "Idle"),
    ]


def test_fights_that_touch_are_one():
    session = two_fights(friend("P3", 5, 5), enemy("Wolf", 10, 5))
    assert turns(begun(session))[:2] == [("fight 1", "P1 P3"), ("fight 1", "Hobgoblin 1 Hobgoblin 2 Wolf")]


def test_one_who_is_drawn_into_a_fight_acts_with_its_side_there_and_only_once():
    session = two_fights(friend("Idle", 80))
    typed(session, "initiative", 2, 5, 6, 4, 1)
    play(session, f"move Idle {to(100, 5)}")
    assert turns(session)[2:] == [("fight 2", "Idle P2"), ("fight 2", "Troll")]


def arrive(session, name, spot):
    session.do(Add(replace(who(session, "B"), name=name, at=tuple(at(*spot)))), roll_all=True)
    return session


@pytest.mark.parametrize("sequence", ["phases", "paired"])
@pytest.mark.parametrize("passed", range(2))
@pytest.mark.parametrize("spot", [(-5, 5), (60, 0)])
def test_a_newcomer_acts_in_the_round_and_nobody_loses_a_turn(sequence, passed, spot):
    session = play(begun(duel(initiative=sequence)), *["next"] * passed)
    called = rest_of_round(arrive(session, "Wolf", spot))
    assert any("Wolf" in names for names in called)
    assert sum("B" in names for names in called) == (2 if sequence == "phases" else 1)


def test_a_newcomer_of_a_kind_goes_by_its_die_and_after_the_last_phase_it_still_has_a_turn():
    session = arrive(until(begun(duel()), "melee"), "B 2", (-5, 5))
    assert blows_in_order(session) == ["A", "B B 2"]
    session = arrive(until(begun(duel()), "melee"), "B 2", (60, 0))
    assert turns(session)[-1] == ("arriving", "B 2")


@pytest.mark.parametrize("sequence", ["phases", "paired"])
@pytest.mark.parametrize("gone", ["P1", "Troll", "monsters"])
@pytest.mark.parametrize("passed", range(3))
def test_the_round_goes_on_without_those_who_are_removed(sequence, gone, passed):
    session = play(begun(play(two_fights(), f"option initiative {sequence}")), *["next"] * passed)
    called = rest_of_round(play(session, f"remove {gone}", "next"))
    assert all(names and gone not in names for names in called)
    assert now(play(session, "initiative"))


@pytest.mark.parametrize(("feet", "called"), [(60, ["A", "B"]), (65, ["B"])])
def test_one_who_has_run_more_than_half_a_move_is_not_called_to_strike(feet, called):
    session = play(begun(duel(feet=feet + 5)), f"move A {to(-5)}")
    assert blows_in_order(session) == called


def test_a_group_leaves_out_those_who_have_run_too_far_to_strike():
    session = begun(field(friend("A", -70), friend("C", 0, 5), enemy("B", 0)))
    play(until(play(session, f"move A {to(-5)}"), "melee"), "attacks party")
    assert (who(session, "A").this_round.strikes, who(session, "C").this_round.strikes) == ((), (0,))


def test_a_proposed_move_ends_facing_the_foe_whose_blow_comes_in_a_later_phase():
    session = begun(field(friend("A", -5, 25), friend("C", -5), enemy("B", 0)))
    session.do(proposal(session.referee, session.encounter, (who(session, "A").id,)))
    assert ruled(session, "A", "B").situation.arc != "front"
    assert who(session, "A").facing == pytest.approx(bearing(who(session, "A").at, at(0)))
