import pytest

from mapapp.model.errors import InputError
from mapapp.play.engine.questions import Roll
from tests.dice import begin, hp, one, said, steps, typed
from tests.play.subsystems.ailments.ward import abilities, rath, standing, state, ward
from tests.reopening import reopened

LONG, EXTREME = 80, 99


@pytest.mark.parametrize(
    ("con", "limit"),
    [(10, 10), (11, 11), (12, 11), (14, 12), (16, 13), (18, 14), (19, 15), (22, 16), (24, 17), (25, 18)],
)
def test_deaths_door_goes_by_constitution(con, limit):
    game = steps(ward("constitution_door", rath(con=con)), f"damage Rath {29 + limit}")
    assert (state(game), standing(game)) == (("dying",), [f"dies at −{limit}"])
    assert state(steps(game, "wait 1")) == ("dead",)


@pytest.mark.parametrize(("con", "limit"), [(16, 16), (8, 10)])
def test_the_spell_holds_the_door_to_minus_constitution(con, limit):
    game = steps(
        ward("constitution_door", rath(con=con)), "damage Rath 31", 'effect Rath "death\'s door"', "wait 30"
    )
    assert hp(game, "Rath") == -limit


def test_with_the_options_off_zero_is_death():
    assert state(steps(ward(""), "damage Rath 30")) == ("dead",)
    with pytest.raises(InputError, match="option system_shock on"):
        steps(ward(""), "shock Rath")


def test_the_dm_calls_for_system_shock():
    game = steps(ward("system_shock"), "shock Rath roll=88", "shock Rath roll=79 bonus=-10")
    assert "passes System Shock: rolled 88, needed 88 or less" in said(game)
    assert "fails System Shock: rolled 79, needed 78 or less" in said(game)


def fallen(**keys):
    return steps(ward("constitution_door coma", rath(**keys)), "damage Rath 35", "bind Rath")


def comatose(depth, length, **keys):
    """The first roll is missed by 2."""
    game = fallen(**keys)
    typed(game, "heal Rath 6", 90, depth, length)
    return game


def test_the_roll_comes_on_reaching_zero_and_only_from_below_it():
    game = fallen()
    typed(game, "heal Rath 4")
    typed(game, "heal Rath 1", 88)
    typed(game, "heal Rath 5")
    typed(game, "damage Rath 5")
    typed(game, "heal Rath 5")
    assert state(game) == ("ok",)


@pytest.mark.parametrize(
    ("age", "depth", "length", "causes", "modifier"),
    [
        ("adult", 1, 3, [], 5),
        ("middle-aged", LONG, 12, ["head injury"], 10 + 12 - 10),
        ("old", LONG, 2, ["poison"], 25 + 2 - 20),
        ("venerable", 50, 9, [], 25),
        ("adolescent", LONG, 12, [], -15),
    ],
)
def test_the_second_roll_has_its_modifiers(age, depth, length, causes, modifier):
    game = steps(comatose(depth, length, age=age), *(f'coma Rath "{cause}"' for cause in causes))
    assert state(game) == ("ok", "comatose")
    (asked,) = typed(game, "wait 20 of=days", 1)
    assert asked.prompt.endswith(f": {88 - 2 - modifier} or less")
    assert state(game) == ("ok",)


@pytest.mark.parametrize(("age", "modifier"), [("adult", 5 + 6), ("adolescent", -15 + 3)])
def test_months_in_a_coma_waste_and_weeks_restore(age, modifier):
    game = steps(comatose(EXTREME, 3, age=age), "wait 65 of=days")
    assert abilities(game) == ("10", 10, 12)
    (asked,) = typed(game, "wait 32 of=days", 1)
    assert asked.prompt.endswith(f": {75 - 2 - modifier} or less")  # with Constitution 11
    assert abilities(game) == ("10", 10, 12)
    assert abilities(steps(game, "wait 14 of=days")) == ("12", 12, 14)


def test_a_failed_second_roll_leaves_a_disability():
    game = comatose(1, 1)
    typed(game, "wait 1 of=turns", 82, 41)
    assert one(game, "Rath").sheet.dexterity == 11


def test_spells_shorten_a_coma():
    game = comatose(EXTREME, 6)
    typed(game, 'effect Rath "cure serious wounds"', 2, 10)
    assert standing(game) == ["wakes in 10 days"]
    typed(game, 'effect Rath "cure critical wounds"', 3, 2)
    assert standing(game) == ["wakes in 20 rounds"]
    (_, asked) = typed(game, 'effect Rath "cure serious wounds"', 2, 1)
    assert asked.prompt.endswith(f": {88 - 2 - 5 + 20} or less")


def test_heal_ends_a_coma_or_prevents_it_with_no_roll():
    for game in (steps(comatose(EXTREME, 6), "wait 70 of=days"), fallen()):
        typed(game, "effect Rath heal")
        assert (state(game), abilities(game), hp(game, "Rath")) == (("ok",), ("12", 12, 14), 30)


def test_a_rest_makes_the_roll_on_the_day_that_it_reaches_zero():
    game = fallen()
    typed(game, "rest Rath 12", 90, LONG, 10)
    assert (hp(game, "Rath"), standing(game)) == (7, ["wakes in 3 days"])


def test_each_waiting_roll_survives_a_save():
    game = fallen()
    for step, dice in (("heal Rath 6", (90, LONG, 2)), ("rest Rath 9999", (100, 1))):
        begin(game, step)
        for die in dice:
            game = reopened(game)
            game.answer(Roll(die))
    assert (state(game), hp(game, "Rath"), game.question) == (("ok",), 30, None)


def test_the_dm_can_lift_a_coma():
    game = steps(comatose(LONG, 5), "lift Rath comatose")
    typed(game, "wait 9 of=days")
    assert one(game, "Rath").ailments.coma is None
