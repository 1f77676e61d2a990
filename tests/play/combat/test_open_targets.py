"""Targets who cannot defend themselves as usual."""

import pytest

from tests.play.bouts import news, pair, play, ruled, who


def test_a_troll_that_is_down_is_hit_with_no_roll():
    session = play(pair({}, {"regeneration": 3}), "damage Orc 45", "throw Rath acid Orc")
    assert "automatic (helpless)" in news(session) and who(session, "Orc").status == "dead"


@pytest.mark.parametrize(("option", "needs"), [("off", 12), ("on", 10)])
def test_an_option_takes_a_casters_dexterity_bonus(option, needs):
    session = play(pair({"class": "mage", "dex": 16}, casters_exposed=option), "declare Rath cast sleep")
    assert ruled(session, "Orc", "Rath").needs == needs
