"""Amounts that grow with the caster's level."""

import pytest

from mapapp.model.errors import InputError
from mapapp.model.magic.amounts import dice_at, number_at


@pytest.mark.parametrize(
    ("text", "level", "dice"),
    [
        ("2d6+1/level", 5, "2d6+5"),
        ("2D6 + 1 per level", 5, "2d6+5"),
        ("(1d4+1)/level", 3, "3d4+3"),
        ("1d6/level, max 10", 14, "10d6"),
        ("1d6/level (max 10)", 7, "7d6"),
        ("1d4+1/2 levels", 9, "1d4+4"),
        ("1d4+1/3 levels", 2, "1d4"),
        ("1d6/2 levels", 1, "1d6"),
        ("1d6+1d6/level", 2, "3d6"),
        ("1d8+2+1/level", 2, "1d8+4"),
        ("1d6/level above 8", 11, "3d6"),
        ("2d6+1/level above 8", 7, "2d6"),
        ("1d6+1+(2d6+2)/5 levels above 1", 6, "3d6+3"),
        ("4+1/lvl", 3, "7"),
        ("2-8", 9, "2d4"),
    ],
)
def test_dice_at_a_level(text, level, dice):
    assert str(dice_at(text, level)) == dice


@pytest.mark.parametrize(("text", "cause"), [("1d6+1d4/level", "two sizes"), ("level d6", "write it like")])
def test_a_bad_amount_says_why(text, cause):
    with pytest.raises(InputError, match=cause):
        dice_at(text, 1)


def test_a_number_may_be_negative_and_may_not_be_dice():
    assert (number_at("-1/3 levels", 7), number_at("1+1/4 levels", 8)) == (-2, 3)
    with pytest.raises(InputError, match="not dice"):
        number_at("1d4", 1)
