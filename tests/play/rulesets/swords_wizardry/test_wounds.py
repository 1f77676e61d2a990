"""Damage, the house rules on natural rolls, fighting without killing, and what follows a fight."""

import pytest

from tests.dice import begin, hp, one, rounds, said, typed
from tests.play.bouts import play, ruled
from tests.play.rulesets.swords_wizardry.skirmish import answer, calls, orc, rath, skirmish

WON = "initiative party=6 monsters=1"


def test_the_house_rules_are_off_and_the_sequence_is_complete():
    settings = skirmish().ruleset.settings({})
    assert (settings["initiative"], settings["twenty"]) == ("complete", "as usual")
    assert not any(
        settings[name] for name in ("naturals", "fumbles", "slow_death", "late_shot", "quick_method")
    )


@pytest.mark.parametrize("option", [False, True])
def test_a_20_and_a_1_are_special_only_by_a_house_rule(option):
    session = skirmish(rath(level=20), orc(), rath("Iron", (62.5, 27.5), ac=-9), naturals=option)
    assert (ruled(session, "Orc", "Iron").hits(20), ruled(session, "Rath", "Orc").hits(1)) == (
        option,
        not option,
    )


@pytest.mark.parametrize(("rule", "points"), [("as usual", 3), ("+1 damage", 4), ("double damage", 6)])
def test_damage_on_a_natural_20(rule, points):
    session = play(skirmish(rath(), orc(), twenty=rule), "attack Rath Orc roll=20 damage=3")
    assert hp(play(session, "attack Rath Orc roll=19 damage=3"), "Orc") == 40 - points - 3


@pytest.mark.parametrize(
    ("die", "after"), [(3, (True, 10, 0)), (4, (False, 10, 0)), (5, (True, 10, -1)), (6, (True, 14, 0))]
)
def test_a_fumble_may_drop_a_weapon_strain_a_muscle_or_slip_a_helmet(die, after):
    session = skirmish(rath(), orc(), fumbles=True)
    typed(session, "attack Rath Orc", 1, die)
    ruling = ruled(session, "Rath", "Orc")
    assert (ruling.possible, ruling.needs, ruling.damage.bonus) == after


@pytest.mark.parametrize(
    ("weapon", "option", "bonus"),
    [("long sword", True, 1), ("two-handed sword", True, 0), ("long sword", False, 0)],
)
def test_both_hands_add_a_point_and_give_up_the_shield(weapon, option, bonus):
    session = skirmish(rath(weapons=[weapon], shield=True, conditions=["two-handed"]), orc(), off_hand=option)
    assert (ruled(session, "Rath", "Orc").damage.bonus, ruled(session, "Orc", "Rath").needs) == (bonus, 9)


@pytest.mark.parametrize(("points", "status"), [(4, "ok"), (5, "unconscious"), (6, "dead")])
def test_unconscious_at_0_and_dead_below(points, status):
    assert one(play(skirmish(rath(hp=5, level=5)), f"damage Rath {points}"), "Rath").status == status


def test_by_the_house_rule_a_fifth_level_character_bleeds_and_dies_at_minus_5():
    session = play(skirmish(rath(hp=5, level=5), orc(), slow_death=True), "damage Rath 6")
    rounds(session, 3)
    assert (hp(session, "Rath"), one(session, "Rath").status) == (-4, "dying")
    rounds(session, 1)
    assert (hp(session, "Rath"), one(session, "Rath").status) == (-5, "dead")


def test_help_stops_the_bleeding():
    session = play(skirmish(rath(hp=5, level=5), orc(), slow_death=True), "damage Rath 9", "bind Rath")
    rounds(session, 2)
    assert (hp(session, "Rath"), one(session, "Rath").status) == (-4, "unconscious")


@pytest.mark.parametrize(("days", "points"), [(1, 11), (27, 37), (28, 90)])
def test_rest_gives_a_point_a_day_and_all_in_four_weeks(days, points):
    assert hp(play(skirmish(rath(hp=10, max_hp=90)), f"rest Rath {days}"), "Rath") == points


@pytest.mark.parametrize(
    ("points", "status"), [(9, "ok"), (8, "unconscious"), (5, "unconscious"), (4, "dead")]
)
def test_subdual_knocks_out_unless_its_real_half_kills(points, status):
    session = play(skirmish(rath(), orc(hp=points)), "attack Rath Orc mode=subdue roll=15 damage=8")
    assert one(session, "Orc").status == status


def test_subdual_damage_comes_back_at_a_point_an_hour():
    session = play(skirmish(rath(), orc()), "attack Rath Orc mode=subdue roll=15 damage=8", "end")
    assert [hp(play(session, f"wait {minutes}"), "Orc") for minutes in (59, 1, 600)] == [32, 33, 36]


def test_the_undead_cannot_be_subdued():
    assert not ruled(skirmish(rath(), orc(undead="zombie")), "Rath", "Orc", "subdue").possible


@pytest.mark.parametrize(
    ("strength", "die", "points", "subdual"), [(10, 3, 1, 1), (10, 4, 1, 0), (18, 3, 4, 4), (18, 4, 4, 3)]
)
def test_a_fist_does_1_real_half_the_time_and_strength_is_always_subdual(strength, die, points, subdual):
    session = skirmish(rath(str=strength), orc())
    typed(session, "attack Rath Orc mode=punch", 15, die)
    assert (hp(session, "Orc"), one(session, "Orc").temporary_damage) == (40 - points, subdual)


def mobbed(orcs_roll, own_roll):
    """Five orcs on a fifth-level fighter, of whom the first and the third hit."""
    places = (57.5, 27.5), (52.5, 22.5), (52.5, 32.5), (47.5, 27.5), (57.5, 22.5)
    session = skirmish(
        rath(level=5), *(orc(f"Orc {n}", at) for n, at in enumerate(places, 1)), initiative="core"
    )
    play(session, "initiative party=1 monsters=6")
    asked = typed(
        session, "attack 'Orc 1' Rath mode=grapple with=monsters", 15, 2, 15, 2, 2, orcs_roll, own_roll
    )
    assert [str(question.dice) for question in asked[-2:]] == ["2d6", "5d6"]
    return session


def having(session, condition):
    return [creature.name for creature in session.encounter.creatures if condition in creature.conditions]


def test_the_grapple_of_10_against_15_stuns_two_orcs_for_5_rounds():
    session = mobbed(10, 15)
    assert not one(session, "Rath").conditions
    calls(session)
    rounds(session, 4)
    assert having(session, "stunned") == ["Orc 1", "Orc 3"]
    rounds(session, 1)
    assert not having(session, "stunned")


def test_in_an_even_grapple_none_of_them_can_use_a_weapon():
    session = mobbed(10, 10)
    pairs = ("Rath", "Orc 2"), ("Orc 1", "Rath"), ("Orc 2", "Rath")
    assert [ruled(session, *pair).possible for pair in pairs] == [False, False, True]


def test_the_pinned_can_be_killed_in_the_next_round():
    session = mobbed(10, 9)
    assert not ruled(session, "Orc 2", "Rath", "slay").possible
    play(session, "initiative party=1 monsters=6", "attack 'Orc 2' Rath mode=slay")
    assert one(session, "Rath").status == "dead"


@pytest.mark.parametrize("way_out", [["struggle Rath attackers=5 roll=6"], ["damage 'Orc 1,Orc 3' 50"]])
def test_the_pinned_can_break_loose_or_be_rescued(way_out):
    assert not one(play(mobbed(10, 9), *way_out), "Rath").conditions


def test_a_grapple_that_nobody_lands_rolls_no_hit_dice():
    typed(skirmish(rath(), orc()), "attack Orc Rath mode=grapple", 2)


def test_turning_is_done_with_the_spells_and_lasts_3d6_rounds():
    bones = (orc(f"Bones {n}", (80, 10 * n), undead="skeleton") for n in (1, 2, 3))
    session = play(skirmish(rath(class_="cleric", action="turn"), *bones), WON, "next", "next")
    assert [str(asked.dice) for asked in typed(session, "turn Rath", 10, 2, 3)] == ["2d10", "2d6", "3d6"]
    calls(session)
    rounds(session, 2)
    assert len(having(session, "turned")) == 2 and "allows" not in said(session)
    rounds(session, 1)
    assert not having(session, "turned")


def test_the_turned_are_called_on_to_move_and_not_to_strike():
    session = play(skirmish(rath(), orc(conditions=["turned"])), WON)
    assert [name for *_, name in calls(session)] == ["Rath", "Orc", "Rath"]


@pytest.mark.parametrize(("roll", "action"), [(7, None), (8, "flee")])
def test_morale_is_prompted_at_half_losses_and_the_fearless_never_check(roll, action):
    band = (orc(f"Orc {n}", (80, 10 * n), morale=7) for n in (1, 2, 3))
    session = play(skirmish(rath(), *band, orc("Bones", undead="skeleton")), WON, "damage 'Orc 1' 50")
    typed(session, "next")
    begin(play(session, "damage 'Orc 2' 50"), "next")
    answer(session, roll)
    assert (one(session, "Orc 3").this_fight.action, one(session, "Bones").this_fight.action) == (
        action,
        None,
    )


def test_the_undead_do_not_faint_at_0():
    session = play(skirmish(rath(), orc(hp=5, undead="skeleton")), "attack Rath Orc roll=15 damage=5")
    assert one(session, "Orc").status == "dead"
