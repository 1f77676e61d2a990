"""The natural 20 and the natural 1, and attacks by level."""

import pytest

from mapapp.play.combat.group_attacks import next_wave
from tests.dice import hp, said, typed
from tests.play.bouts import blows, play, ruled, warnings, who
from tests.play.rulesets.odnd.field import (
    MAN,
    armed,
    begun,
    conditions,
    duel,
    enemy,
    field,
    friend,
    judged,
    until,
)


@pytest.mark.parametrize(("die", "damage"), [(6, 6 + 1 - 2), (1, 0)])
def test_22_is_needed_and_a_natural_20_hits_for_two_less(die, damage):
    session = duel({}, {"ac": -3})
    assert ruled(session, "A", "B").needs == 22
    typed(session, "attack A B", 20, die)
    assert hp(session, "B") == 40 - damage


@pytest.mark.parametrize(("needs", "chart"), [(18, (1, 4)), (19, ()), (20, ())])
def test_a_20_is_critical_unless_19_or_20_was_needed(needs, chart):
    session = duel({}, {"ac": 19 - needs})
    typed(session, "attack A B", 20, 3, *chart)
    assert hp(session, "B") == 40 - 4 - sum(chart[1:])


def test_a_20_does_nothing_without_the_silver_that_is_needed():
    session = duel({}, {"hit_only_by": "silver"})
    typed(session, "attack A B", 20)
    assert hp(session, "B") == 40


@pytest.mark.parametrize(("on", "die", "hug"), [(20, 20, (9,)), (20, 19, ()), (18, 18, (9,))])
def test_a_monsters_special_attack(on, die, hug):
    session = duel({}, armed(attacks=["claw 1d8"], special_hit=["hug"], special_on=on))
    typed(session, "attack B A", die, 2, *hug)
    assert hp(session, "A") == 40 - 2 - sum(hug)


@pytest.mark.parametrize(("check", "chart"), [(5 + 2, ()), (5 + 2 + 1, (3,))])
def test_a_1_misses_and_fumbles_above_level_and_dexterity(check, chart):
    session = duel({"class_": "fighter", "level": 5, "dex": 16, "thac0": 2})
    typed(session, "attack A B", 1, check, *chart)
    assert (hp(session, "B"), conditions(session, "A")) == (40, {"disarmed"} if chart else set())


def test_the_eighth_level_fighter_among_humanoids():
    hero = {"class_": "fighter", "level": 8, "thac0": None}
    session = until(begun(duel(hero, {**MAN, "ac": 7, "hp": 200})), "melee")
    ruling = ruled(session, "A", "B")
    assert (ruling.needs, ruling.hit_chance) == (7, 0.7)
    assert sum(points * chance for points, chance in ruling.damage.odds().items()) == pytest.approx(4.5)
    assert "8 attacks a round against normal men, 5.6 hits on average" in ruling.notes
    typed(session, "attacks A", *[2] * 8)
    assert not warnings(session)
    assert "no attack left" in warnings(play(session, "attack A B roll=2"))


def test_the_troll_attacks_normal_men_six_times():
    troll = armed(hd="6+3", attacks=["claw 1d6", "claw 1d6", "bite 1d10"])
    session = until(begun(duel({**MAN, "hp": 90}, troll), 1, 6), "melee")
    typed(session, "attacks B", *[2] * 6)
    assert "allows" not in said(session)


@pytest.mark.parametrize(
    ("a", "b", "count"),
    [
        ({"class_": "thief", "level": 3}, MAN, 3),
        ({"class_": "fighter", "level": 3}, {"hd": "1-1"}, 3),
        ({"class_": "fighter", "level": 3}, {"class_": "fighter", "level": 0}, 3),
        ({"class_": "fighter", "level": 3}, {"hd": "1+1"}, 1),
        ({"class_": "fighter", "level": 3}, {"class_": "fighter"}, 1),
        ({"class_": "fighter", "level": 3, "proficient": ["dagger"]}, MAN, 1),
        (armed("short bow", class_="fighter", level=3), MAN, 1),
    ],
)
def test_who_has_attacks_by_level_and_against_whom(a, b, count):
    session = duel(a, b)
    assert len(next_wave(session.referee, session.encounter, who(session, "A"), who(session, "B"))) == count


def test_the_blows_pass_from_man_to_man_and_never_to_the_ogre():
    men = (enemy(f"Man {n}", 0, south, **MAN) for n, south in enumerate((-5, 0)))
    session = field(friend("A", -5, class_="fighter", level=5), *men, enemy("Ogre", 0, 5, hd="4+1"))
    typed(until(begun(session), "melee"), 'attacks A target="Man 1"', 15, 6, 15, 6)
    assert hp(session, "Man 0", "Man 1", "Ogre") == [-3, -3, 40]


def test_a_blow_at_a_greater_foe_is_the_whole_round():
    session = duel({"class_": "fighter", "level": 5}, {}, enemy("Man", 0, 5, **MAN))
    play(until(begun(session), "melee"), "attack A B roll=2", "attacks A")
    assert not blows(session)


def test_an_untrained_weapon_attacks_as_a_normal_man_for_half_rounded_up():
    ruling = judged({"class_": "fighter", "level": 8, "thac0": None, "proficient": ["dagger"]})
    assert (ruling.needs, ruling.damage.total(4), ruling.damage.total(5)) == (20 - 9, 3, 3)
