"""A roll of any dice."""

import pytest

from mapapp.model.dungeon.dice_sums import parse_sum
from mapapp.model.errors import InputError
from mapapp.play.table.news import news
from tests.dice import said, steps, typed
from tests.fights import fight, hero


@pytest.mark.parametrize(
    ("dice", "shown", "line"),
    [
        ("2d6+1d4-1", (7, 3), "2d6+1d4-1: 9"),
        ("D%", (42,), "1d100: 42"),
        ("3d6x10", (11,), "3d6x10: 110"),
        ("'1d20 − 1d4 × 2'", (5, 4), "1d20-1d4x2: -3"),
        ("(1d4+1)*1,000", (2,), "(1d4+1)x1000: 3000"),
    ],
)
def test_sums(dice, shown, line):
    session = fight()
    typed(session, f"roll {dice}", *shown)
    assert said(session) == f"The DM rolls {line}."


@pytest.mark.parametrize(
    "text", ["", "7", "2d", "2d6+", "2d6 3", "0d6", "101d6", "d6x0", "(d6", "d6+" * 21 + "1"]
)
def test_bad_dice(text):
    with pytest.raises(InputError):
        parse_sum(text)


def test_a_roll_is_seeded_and_undone_and_only_an_open_one_is_news():
    session = steps(fight(hero("Ann", [2.5, 2.5])), "roll 10d1+2")
    assert [(item.die, item.text) for item in news(session.cues, {}, False)] == [(12, "on 10d1+2")]
    first = steps(session, "roll 9d100 secret=yes").news
    assert session.cues == ()
    assert steps(session, "undo", "roll 9d100 secret=yes").news == first
    assert steps(session, "roll 9d100 secret=yes").news != first
