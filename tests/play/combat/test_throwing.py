"""A throw has the natural 1 and 20 of any attack, and is limited by weight and by what it is thrown at."""

import pytest

from mapapp.play.engine.questions import Roll
from tests.dice import begin, hp, one, said, steps, typed
from tests.fights import fight, foe, hero
from tests.reopening import reopened


def yard(ruleset="adnd2e", own=None, feet=10, **keys):
    rath = hero("Rath", [12.5, 52.5], **{"class_": "fighter", "level": 5, "hp": 40} | (own or {}))
    orc = foe("Orc", [12.5 + feet, 52.5], **{"hd": "3", "ac": 6, "hp": 60} | keys)
    return fight(f'ruleset = "{ruleset}"', rath, orc)


def test_a_20_does_the_most_damage():
    session = yard("adnd2e-segments")
    typed(session, "throw Rath acid Orc", 20)
    assert hp(session, "Orc") == 60 - 8


def test_a_boulder_threatens_a_critical_hit():
    session = yard("adnd2e-segments")
    begin(session, "throw Rath boulder Orc roll=20")
    assert hp(session, "Orc") == 60 - 30 and "confirms a critical" in session.question.prompt


@pytest.mark.parametrize("aim", ["Orc", "22.5,62.5"])
@pytest.mark.parametrize("ruleset", ["adnd2e-segments", "odnd"])
def test_a_1_is_a_fumble(ruleset, aim):
    session = yard(ruleset)
    begin(session, f"throw Rath acid {aim} roll=1")
    assert "fumble" in session.question.prompt


def test_a_fumbled_flask_strikes_its_thrower_and_does_not_scatter_too():
    session = yard("adnd2e-segments")
    typed(session, "throw Rath acid Orc", 1, 17, 5)
    assert hp(session, "Rath", "Orc") == [35, 60]


def test_a_20_rolls_on_the_chart_of_criticals():
    session = yard("odnd")
    typed(session, "throw Rath acid Orc", 20, 4, 4)
    assert "knocked down" in said(session)


def test_a_critical_hit_by_its_margin_doubles_the_damage():
    session = yard("adnd2e-tactics", {"level": 1}, ac=8)
    begin(session, "throw Rath acid Orc roll=20")
    session.answer()
    assert "scores a critical hit" in said(session)
    assert (60 - hp(session, "Orc")) in range(4, 17, 2)


def test_the_house_rule_for_a_20_doubles_the_dice_and_survives_a_save():
    session = steps(yard("swords-wizardry"), "option twenty 'double damage'")
    begin(session, "throw Rath 'flaming oil' Orc roll=20")
    assert session.question.times == 2
    assert reopened(session).question == session.question


@pytest.mark.parametrize(("strength", "feet", "why"), [(3, 10, "too heavy"), (10, 15, "heave it 11 ft")])
def test_a_boulder_is_refused_by_strength(strength, feet, why):
    session = yard(own={"str": strength}, feet=feet)
    typed(session, "throw Rath boulder Orc")
    assert why in said(session)


@pytest.mark.parametrize(("dice", "left"), [((2,), 60), ((1, 19, 12), 48)])
def test_over_half_of_the_most_lifted_takes_a_bend_bars_roll(dice, left):
    session = yard(own={"str": 8})
    typed(session, "throw Rath boulder Orc", *dice)
    assert hp(session, "Orc") == left


@pytest.mark.parametrize("keys", [{"undead": "ghost"}, {"undead": "vampire", "conditions": ["gaseous"]}])
def test_holy_water_passes_through_the_bodiless(keys):
    session = yard(**keys)
    typed(session, "throw Rath 'holy water' Orc", 19)
    assert hp(session, "Orc") == 60 and "not affected" in said(session)


@pytest.mark.parametrize(
    ("flask", "size", "saves"),
    [("poison", "M", True), ("swallowed poison", "M", False), ("swallowed poison", "H", True)],
)
def test_poison_works_on_a_direct_hit(flask, size, saves):
    session = yard(size=size, feet=15)
    begin(session, f"throw Rath '{flask}' Orc roll=19")
    assert bool(session.question) == saves


@pytest.mark.parametrize(
    ("step", "disarmed"), [("attack Rath Orc roll=1", True), ("throw Rath oil Orc roll=1", False)]
)
def test_a_fumbled_flask_costs_no_sword(step, disarmed):
    rath = hero("Rath", [12.5, 12.5], class_="fighter", weapons=["long sword"])
    session = fight('ruleset = "odnd"', rath, foe("Orc", [17.5, 12.5]))
    begin(session, step)
    session.answer(Roll(20))  # over its level, so a fumble
    session.answer(Roll(3))  # on the chart, a dropped weapon
    assert ("disarmed" in one(session, "Rath").conditions) == disarmed
