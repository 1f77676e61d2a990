"""Surprise, distance, reaction and morale; and units."""

import pytest

from mapapp.model.errors import InputError
from mapapp.rules.creatures.harm import survivors
from mapapp.rules.round.surprise import surprised_on
from tests.dice import begin, hp, typed
from tests.play.bouts import news, play, who
from tests.play.rulesets.odnd.field import MAN, begun, duel, enemy, field, friend, turns


@pytest.mark.parametrize(
    ("a", "b", "a_surprises", "b_surprises"),
    [
        ({}, {}, 2, 2),
        ({"surprises": 5}, {}, 5, 2),
        ({"surprises": 5}, {"surprised_on": 1}, 4, 2),
        ({"surprises": 5}, {"surprises": 4}, 5, 4),
        ({"surprises": 5}, {"surprises": 4, "surprised_on": 1}, 4, 4),
    ],
)
def test_the_four_examples_of_surprise(a, b, a_surprises, b_surprises):
    session = duel(a, b)
    chances = [surprised_on(session.ruleset, session.encounter, side)[0] for side in ("monsters", "party")]
    assert chances == [a_surprises, b_surprises]


@pytest.mark.parametrize(("dice", "free"), [((3, 2), ["A"]), ((2, 3), ["B"]), ((2, 2), []), ((3, 3), [])])
def test_surprise_gives_a_free_round_unless_both_have_it(dice, free):
    typed(session := duel(), "surprise", *dice)
    assert [names for _, names in turns(session)] == free


@pytest.mark.parametrize(
    ("step", "outdoors", "dice", "shown", "feet"),
    [
        ("distance", False, "2d6", 7, 70),
        ("distance", True, "2d6", 7, 210),
        ("distance surprise=yes", False, "d3", 3, 30),
        ("distance surprise=yes", True, "d3", 1, 30),
    ],
)
def test_encounter_distance(step, outdoors, dice, shown, feet):
    (asked,) = typed(session := duel(outdoors=outdoors), step, shown)
    assert asked.die_name == dice and f"meet at {feet} ft" in news(session)


@pytest.mark.parametrize(("roll", "words"), [(2, "attack"), (7, "uncertain"), (12, "friendly")])
def test_reaction(roll, words):
    (asked,) = typed(session := duel(), "chart reaction", roll)
    assert asked.die_name == "2d6" and words in news(session)


def band():
    orcs = (enemy(f"Orc {n}", 10 * n, morale=8, **MAN) for n in range(6))
    return field(friend("A", -50), *orcs)


def test_morale_is_asked_for_at_the_first_death_and_at_half_and_twice_made_holds_for_good():
    session = band()
    for number, dice in enumerate([(8,), (), (8,), ()]):
        typed(play(begun(session), f'damage "Orc {number}" 9'), "next", *dice)
    assert who(session, "Orc 5").this_fight.action != "flee"
    with pytest.raises(InputError):
        begin(session, "morale monsters")


def test_a_wound_calls_for_no_check_and_a_failed_one_is_flight():
    session = play(begun(band()), 'damage "Orc 0" 1')
    typed(session, "next")
    typed(session, "morale monsters", 9)
    assert who(session, "Orc 5").this_fight.action == "flee"


@pytest.mark.parametrize(("left", "men"), [(40, 10), (8, 2), (5, 2), (4, 1), (1, 1), (0, 0)])
def test_the_unit_of_40_hit_points(left, men):
    session = play(duel({}, {"hd": "1", "unit": 10}), f"damage B {40 - left}")
    assert survivors(who(session, "B")) == men


@pytest.mark.parametrize(("dice", "left"), [((10, 3), 10), ((9,), 40), ((1,), 40), ((20, 4), 0)])
def test_a_unit_throws_once_to_hit_and_one_die_times_its_men(dice, left):
    session = duel({"hd": "1", "unit": 10}, {"hd": "1", "unit": 10})
    typed(session, "attack A B", *dice)
    assert (hp(session, "B"), who(session, "B").status) == (left, "ok" if left else "dead")


def test_a_unit_is_formed_with_the_sum_of_its_hit_points():
    session = play(band(), "unit monsters")
    assert (len(session.encounter.creatures), hp(session, "Orc unit")) == (2, 6 * 4)
    assert who(session, "Orc unit").sheet.unit == 6
