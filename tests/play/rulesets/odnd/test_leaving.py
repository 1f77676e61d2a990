"""Moving, leaving a melee, and the chase."""

import pytest

from mapapp.model.records import replace
from tests.dice import hp, said, typed
from tests.fights import wall
from tests.play.bouts import news, play, ruled, warnings, who
from tests.play.rulesets.odnd.field import armed, at, begun, duel, enemy, field, friend, to, until


@pytest.mark.parametrize(
    ("a", "feet", "allowed"),
    [
        (armed("long bow"), 60, True),
        (armed("long bow"), 65, False),
        (armed("long bow", class_="elf"), 120, True),
        (armed("javelin", class_="elf"), 120, True),
        (armed("sling", class_="elf"), 65, False),
    ],
)
def test_half_a_move_leaves_an_attack_and_elves_shoot_on_the_run(a, feet, allowed):
    session = play(begun(duel(a, feet=feet + 30)), f"move A {to(-30)}")
    assert ruled(session, "A", "B").needs == 10 - 1
    assert ("after moving more than 60 ft" not in warnings(play(session, "attack A B roll=2"))) == allowed


@pytest.mark.parametrize(
    ("declared", "most"),
    [
        ("run", 120),
        ("cast sleep", 10),
        ("cast cure light wounds", 120),
        ("cast power word stun", 120),
        ("set", 0),
    ],
)
def test_how_far_each_may_go(declared, most):
    for feet, fault in ((most, False), (most + 5, True)):
        session = play(begun(play(duel(feet=200), f"declare A {declared}")), f"move A {to(feet - 200)}")
        assert ("too far" in warnings(session)) == fault


def needed_beside_a(session):
    """What B would need if it stood in front of A."""
    a, b = who(session, "A"), who(session, "B")
    followed = session.encounter.having(replace(b, at=(a.at[0] + 5, a.at[1])))
    return session.referee.ruling(followed, b.id, a.id).needs


def test_a_fighting_withdrawal_is_at_half_speed_two_better_and_two_worse():
    session = begun(duel({"action": "withdraw"}))
    assert (ruled(session, "A", "B").needs, ruled(session, "B", "A").needs) == (12, 10)
    typed(session, f"move A {to(-65)}")
    assert needed_beside_a(session) == 12
    assert (who(session, "A").facing, warnings(session)) == (90, "")
    assert "5 ft too far" in warnings(play(session, f"move A {to(-70)}"))
    assert needed_beside_a(session) == 10


@pytest.mark.parametrize(("own", "theirs", "struck"), [(3, 3, False), (3, 4, False), (3, 5, True)])
def test_a_retreat_is_an_opposed_roll_with_dexterity(own, theirs, struck):
    session = begun(duel({"dex": 16, "shield": True}, {"dex": 13}))
    asked = typed(session, f"move A {to(-50)}", own, theirs, *(10, 3) * struck)
    assert (hp(session, "A"), list(who(session, "A").at)) == (40 - 4 * struck, at(-50))
    assert not struck or "needs 10" in asked[2].prompt  # AC 7 without the shield, and +2


def test_each_foe_who_rolls_higher_has_one_shot():
    session = begun(duel({}, {"attack_rate": 3}, enemy("C", 0, 5), enemy("D", 0, -5)))
    typed(session, f"move A {to(-50)}", 3, 4, 2, 1, 6, 2)
    assert said(session).count("has a parting shot") == 2


def test_one_who_is_cut_down_gets_no_further():
    typed(session := begun(duel({"hp": 2})), f"move A {to(-50)}", 1, 6, 15, 3)
    assert list(who(session, "A").at) == at(-5)


def test_to_move_through_a_line_is_to_risk_a_shot_from_each_foe_passed():
    line = enemy("B", 0, -5), enemy("C", 0, 5), enemy("Far", 0, 15)
    session = begun(field(friend("A", -20), *line))
    typed(session, f"move A {to(20)}", 3, 6, 15, 2, 1)
    assert (hp(session, "A"), list(who(session, "A").at)) == (37, at(20))


def test_a_foe_who_is_busy_with_another_is_left_freely():
    typed(begun(duel({}, {}, friend("C", 0, 5))), f"move A {to(-50)}")


def test_closing_with_a_foe_provokes_nothing():
    typed(begun(duel(feet=30)), f"move A {to(-5)}")


@pytest.mark.parametrize(("roll", "action"), [(2, "pursue"), (12, None)])
def test_a_low_roll_pursues(roll, action):
    typed(session := duel(), "declare A flee", roll)
    assert who(session, "B").this_fight.action == action


@pytest.mark.parametrize(("rate", "words"), [(15, "catch A in 3 rounds"), (12, "cannot gain")])
def test_rates_are_compared(rate, words):
    typed(session := duel({}, {"move": rate}, feet=95), "declare A flee", 2)
    assert words in news(session)


def test_a_faster_pursuer_attacks_at_two_better_until_its_quarry_turns():
    typed(session := duel({}, {"move": 24}, feet=20), "declare A flee", 2)
    until(play(begun(session), f"move A {to(-100)}", "next", f"move B {to(-95)}"), "melee")
    assert ruled(session, "B", "A").needs == 8 and not warnings(play(session, "attack B A roll=2"))
    assert ruled(play(session, "declare A attack", "face A 90"), "B", "A").needs == 10


@pytest.mark.parametrize(
    ("kind", "die", "goes_on"),
    [("door", 2, True), ("door", 3, False), ("secret-door", 1, True), ("secret-door", 2, False)],
)
def test_the_chase_may_end_when_the_quarry_is_out_of_sight(kind, die, goes_on):
    door = wall(at(-32.5, -2.5), at(-32.5, 2.5), kind=kind, open=True)
    sides = wall(at(-32.5, -50), at(-32.5, -2.5)), wall(at(-32.5, 2.5), at(-32.5, 60))
    session = begun(duel({"action": "flee"}, {"action": "pursue"}, door, *sides, feet=20))
    typed(session, f"move A {to(-40)} {to(-40, 30)}", die)
    assert (who(session, "B").this_fight.action == "pursue") == goes_on


@pytest.mark.parametrize(("die", "action"), [(5, "wait"), (6, "pursue")])
def test_food_or_treasure_stops_it_five_times_in_six(die, action):
    typed(session := duel({}, {"action": "pursue"}), "chart bait for=B", die)
    assert who(session, "B").this_fight.action == action
