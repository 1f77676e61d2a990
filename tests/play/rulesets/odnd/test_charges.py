"""Charges, set spears, reach, and who strikes first."""

import pytest

from tests.play.bouts import play, rest_of_round, ruled, warnings, who
from tests.play.rulesets.odnd.field import (
    BEAST,
    armed,
    begun,
    blows_in_order,
    duel,
    enemy,
    field,
    friend,
    to,
    turns,
)

SET = armed("spear", action="set")
LONG_HORNS = armed(attacks=["long horn 1d8"])


def charged(a, b=None, *parts, feet=30, mounted=False, **options):
    """A loses the initiative, and runs so far at B."""
    horse = [friend("Horse", -7.5 - feet, 2.5, size="L", move=24, action="move")] if mounted else []
    a = {"action": "charge", **a, **({"mount": "Horse"} if mounted else {})}
    session = play(begun(duel(a, b, *horse, *parts, feet=feet + 5, **options), 1, 6), "next")
    return play(session, f"move A {to(-7.5, 2.5) if mounted else to(-5)}")


@pytest.mark.parametrize(
    ("a", "keys", "needs", "times"),
    [
        (BEAST, {}, 9, 2),
        (BEAST, {"feet": 25}, 10, 1),
        (BEAST, {"feet": 85, "outdoors": True}, 10, 1),
        (BEAST, {"feet": 90, "outdoors": True}, 9, 2),
        (armed(attacks=["bite 1d8"]), {}, 9, 1),
        (armed("lance", class_="fighter"), {}, 10, 1),
        (armed("lance", class_="fighter"), {"mounted": True}, 10 - 1 - 1, 2),
        ({"class_": "fighter"}, {"mounted": True}, 10 - 1 - 1, 1),
    ],
)
def test_who_charges_how_far_and_for_what(a, keys, needs, times):
    ruling = ruled(charged(a, **keys), "A", "B")
    assert (ruling.needs, ruling.damage.times) == (needs, times)


def test_a_lance_does_twice_a_d6():
    odds = ruled(charged(armed("lance"), mounted=True), "A", "B").damage.odds()
    assert (min(odds), max(odds)) == (2, 12)


def test_only_the_first_attack_has_the_charge():
    session = play(charged(armed(attacks=["horn 1d8", "horn 1d8"])), "next", "attack A B roll=2")
    assert (ruled(session, "A", "B").needs, ruled(session, "A", "B").damage.times) == (10, 1)


@pytest.mark.parametrize(
    ("a", "mounted", "b", "order", "needs", "times"),
    [
        (BEAST, False, {}, ["A", "B"], 9, (2, 1)),
        (BEAST, False, armed("spear"), ["A", "B"], 9, (2, 1)),
        (BEAST, False, SET, ["B", "A"], 10, (2, 2)),
        (LONG_HORNS, False, SET, ["A B"], 10, (2, 2)),
        ({}, True, SET, ["B", "A"], 10, (1, 2)),
        (armed("lance"), True, SET, ["A B"], 10, (2, 2)),
        (armed("lance"), True, armed("halberd", action="set"), ["A B"], 10, (2, 2)),
        (BEAST, False, {"action": "set"}, ["A", "B"], 9, (2, 1)),
    ],
)
def test_who_strikes_first_and_who_does_double(a, mounted, b, order, needs, times):
    session = charged(a, b, mounted=mounted)
    blow, answer = ruled(session, "A", "B"), ruled(session, "B", "A")
    assert (blow.needs, (blow.damage.times, answer.damage.times)) == (needs, times)
    assert blows_in_order(session) == order


@pytest.mark.parametrize(("a", "feet"), [(BEAST, 25), ({"class_": "fighter"}, 30)])
def test_a_set_spear_is_not_doubled_by_a_run_that_is_no_charge(a, feet):
    assert ruled(charged(a, SET, feet=feet), "B", "A").damage.times == 1


def test_a_charge_at_mounted_lancers_has_no_bonus_and_is_simultaneous():
    steed = enemy("Steed", 2.5, 2.5, size="L", action="move")
    session = charged(armed("lance"), armed("lance", mount="Steed"), steed, mounted=True)
    assert (ruled(session, "A", "B").needs, blows_in_order(session)) == (10, ["A B"])


def test_a_charger_can_be_shot_before_it_strikes():
    session = charged(BEAST, {}, enemy("Archer", 0, 40, weapons=["short bow"]))
    assert blows_in_order(session) == ["Archer", "A", "B"]


def test_rider_and_mount_move_as_one_at_the_mounts_rate():
    session = charged({"move": 3}, feet=200, mounted=True)
    assert who(session, "A").at == who(session, "Horse").at and not warnings(session)


@pytest.mark.parametrize("sequence", ["phases", "paired"])
def test_the_longer_weapon_strikes_first_in_the_first_round_only(sequence):
    session = begun(duel(armed("spear"), armed("short sword"), initiative=sequence), 1, 6)
    assert blows_in_order(session) == ["A", "B"]
    rest_of_round(play(begun(session, 1, 6), "attack A B roll=2"))
    assert blows_in_order(begun(session, 1, 6)) == ["B", "A"]


def test_a_foot_of_reach_is_not_enough():
    assert blows_in_order(begun(duel({}, armed("short sword")), 1, 6)) == ["B", "A"]


def test_the_surprised_have_no_first_strike():
    session = play(field(friend("A", -5, weapons=["spear"]), enemy("B", 0)), "surprise party=1 monsters=6")
    assert turns(session) == [("with surprise", "B")]


def test_in_paired_combat_a_set_spear_strikes_within_the_chargers_turn():
    session = begun(duel(BEAST, SET, feet=35, initiative="paired"))
    play(session, "declare A charge", f"move A {to(-5)}")
    assert not warnings(play(session, "attack B A roll=15 damage=3")) and who(session, "A").hp == 40 - 3 * 2


def test_one_who_has_set_a_spear_is_not_called_on_to_throw_it():
    assert blows_in_order(begun(duel({}, SET, feet=30))) == []
