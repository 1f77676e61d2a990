import pytest

from mapapp.model.creatures.sheet import parse_hit_dice, parse_strength
from mapapp.model.errors import InputError


def test_exceptional_strength_sorts_between_18_and_19():
    scores = [parse_strength(text) for text in ("3", "18", "18/01", "18(50)", "18/99", "18/00", "19")]
    assert scores == sorted(set(scores))
    assert parse_strength("18/100") == parse_strength("18/00")


@pytest.mark.parametrize("text", ["0", "26", "17/50", "18/5", "strong", ""])
def test_impossible_strength_is_refused(text):
    with pytest.raises(InputError, match="not a Strength score"):
        parse_strength(text)


@pytest.mark.parametrize(
    ("text", "read"),
    [("3", (3, 0)), ("4 + 1", (4, 1)), ("1–1", (1, -1)), ("½", (0.5, 0)), ("6**", (6, 0))],
)
def test_hit_dice(text, read):
    assert parse_hit_dice(text) == read


@pytest.mark.parametrize("text", ["0", "1/0", "many", "-1"])
def test_impossible_hit_dice_are_refused(text):
    with pytest.raises(InputError, match="not a number of Hit Dice"):
        parse_hit_dice(text)
