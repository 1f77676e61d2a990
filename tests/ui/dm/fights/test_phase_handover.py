"""In a phase of blows, the selection passes from one character to the next."""

import pytest

from tests.gestures import CTRL, Key, asked, palette, selected
from tests.play.rulesets.swords_wizardry.skirmish import RULES, orc, rath


@pytest.fixture
def melee(start):
    ours = rath(weapons=["long sword", "long bow"]), rath("Wren", (52.5, 22.5))
    dm = start(RULES, "[map]\nwidth = 100\nheight = 55", *ours, orc())
    palette(dm, "every die")
    dm.type(" 6\n1\n  ")
    return dm


def test_in_the_melee_phase_each_character_hands_on_to_the_next_and_undo_hands_back(melee):
    melee.type("15\n")
    assert selected(melee) == ["Rath"]
    melee.type("3\n")
    assert selected(melee) == ["Wren"]
    while melee["Rath"].this_round.strikes or asked(melee):
        melee.key(Key.Key_Z, CTRL)
    assert selected(melee) == ["Rath"]
    melee.type("15\n3\n15\n4\n")
    assert (melee["Orc"].hp, selected(melee)) == (40 - 3 - 4, ["Wren"])


def test_a_change_of_weapon_hands_nothing_on(melee):
    melee.type("w")
    assert melee["Rath"].in_hand == 1 and selected(melee) == ["Rath"]
