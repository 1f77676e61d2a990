"""Wounds, falls, poison, drain, healing, death and the way back."""

import pytest

from mapapp.formats.script.reports import log_text
from mapapp.model.dice import Dice
from mapapp.model.errors import InputError
from tests.dice import finish_round, hp, one, rounds, said, steps, typed, warnings
from tests.fights import fight, foe, hero

DOOR = "[options]\ndeaths_door = true"


def rath(*others, **keys):
    return fight(*others, hero("Rath", [2.5, 2.5], **{"class_": "fighter", "level": 5, "hp": 40} | keys))


def state(session):
    return hp(session, "Rath"), one(session, "Rath").status


def test_cwells_wounds_add_up():
    session = steps(fight(hero("Cwell", [2.5, 2.5], hp=16)), "damage Cwell 3")
    rounds(session, 15)
    assert hp(steps(session, "damage Cwell 7"), "Cwell") == 6


def test_healing_stops_at_the_full_30():
    session = steps(rath(hp=30), "damage Rath 2", "damage Rath 1", "heal Rath 8")
    assert hp(session, "Rath") == 30 and "gets back 3 " in said(session)


@pytest.mark.parametrize(
    ("rest", "con", "gain"),
    [
        ("7", 17, 7),
        ("6 bed=yes", 17, 18),
        ("7 bed=yes", 10, 21),
        ("7 bed=yes", 17, 24),
        ("15 bed=yes", 16, 49),
        ("7 bed=yes", 4, 21),
    ],
)
def test_rest(rest, con, gain):
    assert hp(steps(rath(hp=1, max_hp=90, con=con), f"rest Rath {rest}"), "Rath") == 1 + gain


def test_death_comes_at_0_and_healing_does_not_undo_it():
    assert state(steps(rath(), "damage Rath 39")) == (1, "ok")
    assert state(steps(rath(), "damage Rath 40", "heal Rath 8", "rest Rath 9")) == (0, "dead")


def test_with_the_option_a_character_bleeds_to_minus_10():
    session = steps(
        rath(DOOR, foe("Orc", [52.5, 2.5], hp=5), foe("Ogre", [62.5, 2.5])), "damage Rath 47", "damage Orc 5"
    )
    assert one(session, "Orc").status == "dead"
    rounds(session, 2)
    assert state(session) == (-9, "dying")
    rounds(session, 1)
    assert state(session) == (-10, "dead")


def test_binding_stops_the_bleeding():
    session = steps(rath(DOOR, foe("Orc", [52.5, 2.5])), "damage Rath 43", "bind Rath")
    rounds(session, 2)
    assert state(session) == (-3, "unconscious")
    assert state(steps(session, "heal Rath 4")) == (1, "ok")


@pytest.mark.parametrize(
    ("step", "after"),
    [
        ("72 save=10", (0, "dead")),
        ("72 save=11", (28, "ok")),
        ("50 save=1", (0, "dead")),
        ("49 save=1", (51, "ok")),
    ],
)
def test_a_breath_of_72_points_calls_for_a_save_against_death(step, after):
    assert state(steps(rath(hp=100), f"damage Rath {step}")) == after


def test_eight_orcs_doing_53_call_for_none():
    session = steps(
        rath(*(foe(f"Orc {n}", [7.5, 2.5], attacks=["1d8"]) for n in range(8)), hp=100), "initiative"
    )
    for n, points in enumerate([7, 7, 7, 7, 7, 6, 6, 6]):
        typed(session, f"attack 'Orc {n}' Rath", 20, points)
    assert state(session) == (47, "ok")


@pytest.mark.parametrize(("feet", "dice"), [(10, 1), (19, 1), (30, 3), (200, 20), (900, 20)])
def test_a_fall_is_a_d6_for_ten_feet_up_to_20(feet, dice):
    session = rath()
    (question,) = typed(session, f"fall Rath {feet}", dice)
    assert (question.dice, hp(session, "Rath")) == (Dice(dice, 6), 40 - dice)


def test_a_drop_of_nine_feet_is_harmless():
    assert typed(rath(), "fall Rath 9") == []


def test_a_paralysed_flier_is_offered_a_fall():
    session = rath(altitude=30)
    typed(session, "effect Rath paralysis", 1, 3, 1, 11)
    assert (hp(session, "Rath"), one(session, "Rath").altitude) == (29, 0)
    assert session.ruleset.unable(one(session, "Rath")) == "paralyzed"


def test_a_drain_takes_a_level_with_its_die_and_bonus_for_good():
    session = rath(con=17)
    (question,) = typed(session, "effect Rath 'energy drain'", 6)
    drained = one(steps(session, "heal Rath 20"), "Rath")
    assert question.dice == Dice(1, 10, 3)
    assert (drained.sheet.level, drained.hp, drained.max_hp, session.ruleset.of(drained).thac0) == (
        4,
        31,
        31,
        17,
    )


def test_a_level_with_fixed_hit_points_is_not_rolled():
    session = rath(level=10)
    typed(session, "effect Rath 'double energy drain'", 5)
    assert (one(session, "Rath").sheet.level, one(session, "Rath").max_hp) == (8, 40 - 3 - 5)


def test_a_drain_below_level_0_slays_whatever_the_hit_points():
    session = rath(level=1)
    typed(session, "effect Rath 'energy drain'", 1)
    assert state(session) == (39, "ok")
    (question,) = typed(session, "effect Rath 'energy drain'", 5)
    assert (question.dice, state(session)) == (Dice(2, 4), (0, "dead"))
    assert "undead in 5 days" in said(session)


def test_paralytic_poison_lasts_2d6_hours():
    session = rath()
    _, question = typed(session, "effect Rath 'paralytic poison'", 10, 3)
    assert question.dice == Dice(2, 6)
    assert {(t.name, t.rounds) for t in one(session, "Rath").timers} == {
        ("paralyzed", 180),
        ("poisoned", 180),
    }


def test_a_weak_poison_is_easier_to_resist():
    session = rath()
    typed(session, "effect Rath 'weak poison'", 11 - 4)
    assert one(session, "Rath").conditions == ()


def test_debilitating_poison_halves_abilities_and_movement_and_stops_healing():
    session = rath(hp=10, max_hp=40, str="18/50", dex=16, armor="chain mail")
    typed(session, "effect Rath 'debilitating poison'", 1, 2)
    sheet = session.ruleset.sheet(one(session, "Rath"))
    assert (sheet.strength, sheet.dexterity, sheet.move, session.ruleset.of(one(session, "Rath")).ac) == (
        "9",
        8,
        6,
        5,
    )
    rounds(session, 3)
    assert hp(steps(session, "heal Rath 5"), "Rath") == 10
    steps(session, "rest Rath 5")
    assert (hp(session, "Rath"), one(session, "Rath").conditions) == (13, ())


def test_neutralizing_a_poison_gives_back_no_hit_points():
    session = steps(
        rath(hp=10, max_hp=40), "effect Rath 'debilitating poison' save=1", "effect Rath 'neutralize poison'"
    )
    assert (hp(session, "Rath"), one(session, "Rath").conditions) == (10, ())


def test_raising_costs_a_point_of_constitution_and_the_hit_points_that_it_gave():
    session = steps(rath(con=16), "damage Rath 45", "raise Rath roll=97")
    assert state(session)[1] == "dead"
    raised = one(steps(session, "undo", "raise Rath roll=96"), "Rath")
    assert (raised.status, raised.hp, raised.max_hp, raised.sheet.constitution) == ("ok", 1, 35, 15)


def test_only_the_dead_with_constitution_to_lose_are_raised():
    with pytest.raises(InputError, match="not dead"):
        steps(rath(), "raise Rath")
    assert state(steps(rath(con=1), "damage Rath 45", "raise Rath roll=1"))[1] == "dead"


@pytest.mark.parametrize(
    ("first", "dice", "status"),
    [
        ("check Rath con roll=1", (1, 10), "dead"),
        ("check Rath con roll=1", (1, 11), "ok"),
        ("effect Rath 'neutralize poison'", (1,), "ok"),
        ("rest Rath 1", (1,), "ok"),
    ],
)
def test_poison_stays_in_the_body_for_hours(first, dice, status):
    session = steps(rath(), "effect Rath 'deadly poison' save=10", first)
    assert state(session) == (0, "dead")
    typed(session, "raise Rath", *dice)
    assert state(session)[1] == status


def test_a_poison_that_only_paralyses_does_not_kill_the_raised():
    session = steps(rath(), "effect Rath 'paralytic poison' save=1", "damage Rath 45")
    typed(session, "raise Rath", 1)
    assert state(session) == (1, "ok") and "paralyzed" in one(session, "Rath").conditions


def test_a_torch_burns_out_after_30_rounds():
    session = steps(rath(), "light Rath torch")
    rounds(session, 29)
    assert one(session, "Rath").light == 15
    rounds(session, 1)
    told = ["Rath's torch burns low: 5 minutes left.", "Rath's torch burns out."]
    assert (one(session, "Rath").light, warnings(session)) == (0, told)


def test_a_duration_counts_whole_rounds_after_the_present_one():
    session = steps(rath(), "initiative", "condition Rath blessed rounds=2")
    finish_round(session)
    rounds(session, 1)
    assert one(session, "Rath").conditions == ("blessed",)
    rounds(session, 1)
    assert one(session, "Rath").conditions == ()


def test_the_exported_log_counts_the_slain_and_the_fled_even_after_the_fight():
    foes = [
        foe("Orc", [52.5, 2.5], hd="1"),
        foe("Ogre", [62.5, 2.5], hd="4+1"),
        foe("Chief", [72.5, 2.5], xp=500),
        foe("Wolf", [82.5, 2.5], hd="3"),
    ]
    session = rath(*foes, hero("Pim", [2.5, 7.5], class_="thief"))
    steps(session, "damage Orc,Ogre 40", "declare Chief flee", "end")
    # 15, 175 and 500.
    assert log_text(session).count("Experience: 690 for 3 defeated, 345 each for 2.") == 1


def test_the_dead_have_no_share_of_the_experience():
    friends = (hero(name, [2.5, y], class_="thief") for name, y in (("Pim", 7.5), ("Wren", 12.5)))
    session = rath(foe("Chief", [72.5, 2.5], xp=500), *friends)
    steps(session, "damage Chief,Wren 40", "end")
    assert "Experience: 500 for 1 defeated, 250 each for 2." in log_text(session)
