from itertools import combinations

import pytest

from mapapp.model.dice import Dice, parse_dice
from mapapp.model.errors import InputError


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("1d8", Dice(1, 8)),
        ("D6", Dice(1, 6)),
        ("1d4 +4", Dice(1, 4, 4)),
        ("1d3−1", Dice(1, 3, -1)),
        ("1", Dice(0, 1, 1)),
        ("1-2", Dice(1, 2)),
        ("2-8", Dice(2, 4)),
        ("2–7", Dice(1, 6, 1)),
        ("3-18", Dice(3, 6)),
        ("5-8", Dice(1, 4, 4)),
    ],
)
def test_dice_are_read_as_books_print_them(text, dice):
    assert parse_dice(text) == dice
    assert parse_dice(str(dice)) == dice


@pytest.mark.parametrize("text", ["", "sword", "0d6", "1d0", "101d6", "1d1001", "8-2", "1d6+", "nan"])
def test_anything_else_is_refused_and_quoted(text):
    with pytest.raises(InputError) as error:
        parse_dice(text)
    assert f'"{text}"' in str(error.value)


def test_the_odds_of_two_dice():
    assert list(Dice(2, 6).faces) == list(range(2, 13))
    assert Dice(2, 6).odds() == pytest.approx([ways / 36 for ways in (1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1)])


def test_the_odds_of_very_many_faces():
    """Adding up each die's faces afresh took minutes."""
    odds = Dice(20, 1000).odds()
    assert len(odds) == 20 * 999 + 1 and sum(odds) == pytest.approx(1)
    assert odds[:3] == [ways / 1000**20 for ways in (1, 20, 210)]


def test_a_printed_range_is_read_as_dice_with_just_that_range():
    for low, high in combinations(range(1, 12), 2):
        dice = parse_dice(f"{low}-{high}")
        assert (dice.faces[0] + dice.plus, dice.faces[-1] + dice.plus) == (low, high)
