"""Backstab, two weapons, parry, disarming, the whip, reloading, beatings and grapples."""

import pytest

from tests.dice import hp, rounds, typed
from tests.play.bouts import news, play, rest_of_round, ruled, warnings, who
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
    turns,
    until,
)

SURPRISED = {"conditions": ["surprised"]}
RIDER = {"mount": "Horse"}


@pytest.mark.parametrize(
    ("name", "level", "times"), [("fighter", 9, 2), ("thief", 4, 2), ("thief", 5, 3), ("thief", 9, 4)]
)
def test_backstab(name, level, times):
    ruling = judged({"class_": name, "level": level}, SURPRISED, arc="rear")
    assert (ruling.needs, ruling.damage.times) == (10 - 4, times)


def test_only_the_first_blow_is_a_backstab_and_the_victim_cannot_strike_back():
    session = until(begun(duel({"attack_rate": 2, "conditions": ["invisible"]}, arc="rear")), "melee")
    typed(session, "attack A B", 6, 3)
    second = ruled(session, "A", "B")
    assert (hp(session, "B"), second.needs, second.damage.times) == (40 - 3 * 2 - 1, 10 - 2, 1)
    assert ["B"] not in rest_of_round(session)
    assert not conditions(session, "B")


def test_florentine_takes_the_better_of_two_dice_and_guards_against_melee():
    session = duel({"off_hand": "dagger"}, {}, enemy("Archer", 70, weapons=["short bow"]))
    assert ruled(session, "A", "B").hit_chance == pytest.approx(1 - 0.45**2)
    assert (ruled(session, "B", "A").needs, ruled(session, "Archer", "A").needs) == (11, 10)


@pytest.mark.parametrize(
    ("off", "dice", "damage"), [("dagger", (3, 4), 5), ("dagger", (4, 4), 4), ("long sword", (4,), 5)]
)
def test_a_die_says_which_of_two_unlike_weapons_hit(off, dice, damage):
    session = duel({"off_hand": off})
    typed(session, "attack A B", 15, *dice)
    assert hp(session, "B") == 40 - damage


def test_a_parry_is_two_better_and_has_no_attack():
    session = duel({}, {"action": "parry"})
    assert ruled(session, "A", "B").needs == 12
    assert ("melee", "B") not in turns(begun(session))


@pytest.mark.parametrize(("own", "theirs", "needs"), [(2, 2, 15), (1, 3, 15 - 2), (6, 3, 15 + 3)])
@pytest.mark.parametrize("short", [0, 1])
def test_disarming_is_saved_against_by_the_difference_in_level(own, theirs, needs, short):
    session = duel({"class_": "fighter", "level": own}, {"class_": "fighter", "level": theirs})
    typed(session, "attack A B mode=disarm", 15, needs - short)
    assert (hp(session, "B"), ruled(session, "B", "A").possible) == (40, not short)


@pytest.mark.parametrize(
    ("mode", "a", "b"),
    [
        ("disarm", armed("two-handed sword"), {}),
        ("disarm", {}, armed("halberd")),
        ("disarm", {}, armed(attacks=["bite 1d6"])),
        ("dismount", armed("halberd"), {}),
        ("trip", {}, {}),
        ("trip", armed("whip"), {"size": "H"}),
    ],
)
def test_what_each_way_needs(mode, a, b):
    assert "cannot" in judged(a, b, mode=mode).reason


@pytest.mark.parametrize(
    ("mode", "save", "left"), [("trip", 16, {"prone"}), ("snatch", 16, {"disarmed"}), ("trip", 15, set())]
)
def test_the_whips_wielder_saves_less_the_targets_strength(mode, save, left):
    session = duel(armed("whip", class_="fighter"), {"str": 16}, feet=10)
    typed(session, f"attack A B mode={mode}", 15, save)  # 14 against paralysis, and 2 more
    assert (conditions(session, "B"), hp(session, "B")) == (left, 40)


def hooked():
    horse = enemy("Horse", 2.5, 2.5, size="L")
    return until(begun(duel(armed("halberd"), {**RIDER, "class_": "fighter"}, horse)), "first strikes")


def test_a_rider_who_saves_takes_half_rounded_down():
    typed(session := hooked(), "attack A B mode=dismount", 15, 15, 5)
    assert (hp(session, "B"), who(session, "B").mount is None) == (38, False)


@pytest.mark.parametrize(("die", "stunned"), [(1, 2), (2, 2), (3, 1), (4, 1), (5, 0), (6, 0)])
def test_one_who_fails_comes_down_unhurt_and_perhaps_stunned(die, stunned):
    typed(session := hooked(), "attack A B mode=dismount", 15, 14, die)
    assert (hp(session, "B"), who(session, "B").mount) == (40, None)
    rest_of_round(session)
    for _ in range(stunned):
        assert conditions(session, "B") == {"stunned"}
        rounds(session, 1)
    assert not conditions(session, "B")


@pytest.mark.parametrize(
    ("weapon", "shots"), [("crossbow", [1, 0, 1]), ("flintlock", [1, 0, 1]), ("long bow", [1, 1, 1])]
)
def test_reloading_takes_a_round(weapon, shots):
    session, made = duel(armed(weapon), feet=50), []
    for _ in shots:
        play(begun(session), "next", "next")
        made.append(int(session.encounter.order is not None))
        if made[-1]:
            assert not warnings(play(session, "attack A B roll=2"))
            rest_of_round(session)
    assert made == shots


@pytest.mark.parametrize(
    ("mode", "a", "b", "die", "lost", "real"),
    [
        ("punch", {}, {}, 4, 4, 2),
        ("punch", {}, {}, 3, 3, 1),
        ("punch", {"str": 16}, {}, 3, 3 + 1, 4),
        ("pull", {"str": 16}, {}, 3, 3 + 1, 0),
        ("subdue", {}, {}, 5, 5 + 1, 3),
        ("subdue", armed("shovel"), {}, 4, 4, 2),
        ("punch", {}, SURPRISED, 4, 8, 2),
    ],
)
def test_one_point_in_two_of_a_beating_is_real(mode, a, b, die, lost, real):
    typed(session := duel(a, b), f"attack A B mode={mode}", 15, die)
    assert (hp(session, "B"), who(session, "B").temporary_damage) == (40 - lost, lost - real)


def test_the_beaten_are_knocked_out_and_regain_a_point_a_level_each_turn():
    typed(session := duel({}, {"hd": "3", "hp": 4}), "attack A B mode=pull", 15, 4)
    assert who(play(session, "wait 9"), "B").status == "unconscious"
    assert (hp(play(session, "wait 1"), "B"), who(session, "B").status) == (3, "ok")
    assert hp(play(session, "wait 10"), "B") == 4


def mobbed(*dice):
    spots = [(-5, 0), (-5, -5), (-5, 5), (0, -5), (0, 5)]
    orcs = (enemy(f"Orc {n}", *spot, **MAN) for n, spot in enumerate(spots, 1))
    session = field(friend("Hero", 0, class_="fighter", level=3, facing=270), *orcs)
    until(begun(session, 1, 6), "melee")
    asked = typed(session, 'attack "Orc 1" Hero mode=grapple with=monsters', 15, 2, 15, 2, 2, *dice)
    assert [question.die_name for question in asked[-2:]] == ["2d6", "3d6"]
    return session


def test_two_of_five_orcs_take_hold_and_7_against_11_stuns_them_for_4_rounds():
    session = mobbed(2 + 5, 11)
    assert "stunned for 4 rounds" in news(session) and not conditions(session, "Hero")
    rest_of_round(session)
    rounds(session, 3)
    assert [n for n in range(1, 6) if conditions(session, f"Orc {n}")] == [1, 3]
    rounds(session, 1)
    assert not conditions(session, "Orc 1")


def test_an_equal_score_leaves_him_on_his_feet_without_his_weapon():
    session = mobbed(7, 7)
    assert conditions(session, "Hero") == {"grappled", "struggling"}
    assert not ruled(session, "Hero", "Orc 1").possible
    typed(session, "struggle Hero", 7, 8)
    assert ruled(session, "Hero", "Orc 1").possible


def test_a_lower_score_pins_him_until_his_holders_fall():
    session = mobbed(7, 6)
    assert ruled(session, "Orc 2", "Hero").automatic
    assert "pinned" in conditions(play(session, 'damage "Orc 1" 9'), "Hero")
    assert not conditions(play(session, 'damage "Orc 3" 9'), "Hero")


def test_the_pinned_can_be_slain_from_the_next_round():
    session = mobbed(7, 6)
    assert "too soon" in ruled(session, "Orc 2", "Hero", "slay").reason
    rest_of_round(session)
    assert who(play(session, 'attack "Orc 2" Hero mode=slay'), "Hero").status == "dead"


def test_the_disarmed_take_up_their_weapon_again():
    session = play(duel({"conditions": ["disarmed"]}), 'wield A "long sword"')
    assert ruled(session, "A", "B").possible
