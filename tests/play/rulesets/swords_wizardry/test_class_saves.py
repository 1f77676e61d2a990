"""Each class's one saving throw, from its published table of advancement."""

import pytest

from tests.dice import steps
from tests.play.rulesets.swords_wizardry.skirmish import rath, skirmish


@pytest.mark.parametrize(
    ("char_class", "first", "best"),
    [
        ("assassin", 15, 5),
        ("cleric", 15, 4),
        ("druid", 15, 4),
        ("fighter", 14, 4),
        ("magic-user", 15, 5),
        ("monk", 15, 5),
        ("paladin", 12, 2),
        ("ranger", 14, 4),
        ("thief", 15, 5),
    ],
)
@pytest.mark.parametrize("level", [1, 6, 11, 12, 20])
def test_a_save_improves_by_one_a_level_to_its_best(char_class, first, best, level):
    session = steps(skirmish(rath(class_=char_class, level=level)), "save Rath petrification roll=10")
    assert f"needed {max(best, first + 1 - level)}." in session.log[-1].text
