import pytest

from mapapp.play.engine.questions import Roll
from tests.dice import begin, rounds, said, steps, typed, warnings
from tests.fights import ruling
from tests.play.subsystems.ailments.ward import monster, rath, standing, state, ward
from tests.reopening import reopened


def checked(die):
    """Rath has Constitution 6, and has fought a skeleton for six rounds."""
    game = steps(ward("melee_exhaustion", rath(con=6), monster(undead="skeleton")), "attack Rath Orc roll=2")
    rounds(game, 5)
    steps(game, "initiative party=1 monsters=2", "next")
    begin(game, "next")
    game = reopened(game)
    game.answer(Roll(die))
    assert game.question is None
    return game


def penalties(game):
    blow, answer = ruling(game, "Rath", "Orc"), ruling(game, "Orc", "Rath")
    check = typed(game, "check Rath dex", 1)[0].prompt
    return blow.needs - 6, -blow.damage.bonus, 9 - answer.needs, 12 - int(check.split()[-3])


def test_a_failed_check_costs_one_more_each_round():
    game = checked(7)
    assert penalties(game) == (1, 1, 1, 1)
    rounds(game, 2)
    assert (penalties(game), standing(game)) == ((3, 3, 3, 3), ["exhausted −3"])
    assert penalties(steps(game, "option melee_exhaustion off")) == (0, 0, 0, 0)


def test_a_made_check_buys_its_margin_in_rounds():
    game = checked(4)
    rounds(game, 1)
    assert (penalties(game), standing(game)) == ((0, 0, 0, 0), ["tires in 1 round"])
    rounds(game, 1)
    assert penalties(game) == (1, 1, 1, 1)


@pytest.mark.parametrize(
    ("dice", "after"), [([50], ("ok",)), ([51, 2], ("ok", "collapsed")), ([100], ("dead",))]
)
def test_system_shock_follows_the_fight(dice, after):
    game = checked(7)
    typed(game, "end", *dice)
    assert (state(game), standing(game)) == (after, [])


def test_a_long_wait_ends_the_melee_at_its_start():
    game = checked(7)
    typed(game, "wait 1 of=hours", 51, 2)
    assert state(game) == ("ok",)


def test_a_break_starts_the_count_again():
    game = steps(ward("melee_exhaustion", rath(con=4), monster()), "attack Rath Orc roll=2")
    rounds(game, 3)
    rounds(steps(game, "move Orc 152.5,27.5"), 3)
    assert "of melee" not in said(game)


def caster():
    game = ward("spell_exhaustion", rath(spells_a_day=2), monster())
    typed(game, 'cast Rath "magic missile" Orc', 3)
    return game


def test_the_last_spell_leaves_four_penalties_until_a_nights_rest():
    game = caster()
    assert standing(game) == ["1 of 2 spells left"]
    typed(game, 'cast Rath "magic missile" Orc', 3, 88)
    assert penalties(game) == (4, 4, 4, 4)
    assert typed(game, "save Rath spell", 1)[0].prompt.endswith("needs 18")
    assert "no spell left" in warnings(steps(game, 'cast Rath "magic missile" Orc'))[-1]
    assert (state(steps(game, "wait 8 of=hours")), standing(game)) == (("ok",), ["2 of 2 spells left"])


def test_a_failed_roll_knocks_the_caster_out():
    game = caster()
    typed(game, 'cast Rath "magic missile" Orc', 3, 100, 1)
    assert state(game) == ("ok", "collapsed", "spell-weary")
    assert ruling(game, "Orc", "Rath").automatic


@pytest.mark.parametrize("action", ["innate", "scroll", "wand"])
def test_only_its_own_spells_count(action):
    game = steps(caster(), f"declare Rath {action}", 'cast Rath "magic missile" Orc')
    assert standing(game) == ["1 of 2 spells left"]
