"""What the rules forbid is refused in the window, and one gesture allows it."""

import pytest

from tests.fights import foe, hero
from tests.gestures import CTRL, Key, log, palette

MAGE = hero("Mage", [12.5, 32.5], class_="mage", level=1, conditions=["held"])
ORC = foe("Orc", [42.5, 32.5], hp=90)
REFUSAL = "Mage is held, so cannot cast magic missile."


@pytest.fixture
def refused(start):
    dm = start("[map]\nwidth = 140\nheight = 70", MAGE, ORC)
    dm.click("Mage")
    palette(dm, "cast magic missile")
    dm.click("Orc")
    assert dm["Orc"].hp == 90 and dm.window.banner.message.text() == REFUSAL
    return dm


@pytest.mark.parametrize("by_key", [False, True])
def test_one_gesture_allows_it_in_place_of_the_refusal(refused, by_key):
    if by_key:
        refused.key(Key.Key_Return, CTRL)
    else:
        refused.click(refused.window.banner.allow)
    assert 2 <= 90 - refused["Orc"].hp <= 5
    assert REFUSAL not in log(refused) and not refused.window.banner.allow.isVisible()


def test_the_offer_ends_with_the_next_command(refused):
    refused.key(Key.Key_Z, CTRL)
    refused.key(Key.Key_Return, CTRL)
    assert refused["Orc"].hp == 90 and not refused.window.banner.allow.isVisible()


def test_a_declaration_that_would_be_refused_says_why_before_the_click(start):
    dm = start(hero("Rath", [12.5, 12.5], action="parry"), ORC)
    charge = dm.window.panel.declarations["charge"]
    dm.click("Rath")
    assert not charge.property("barred")
    dm.key(Key.Key_Space)
    dm.key(Key.Key_Escape)
    dm.click("Rath")
    assert charge.property("barred") and "Rath is parrying" in charge.toolTip()


def test_enter_on_a_forbidden_attack_says_why_and_changes_nothing(start):
    dm = start(hero("Rath", [37.5, 32.5], action="parry"), ORC)
    dm.click("Rath")
    dm.click("Orc")
    dm.key(Key.Key_Return)
    assert dm.window.banner.message.text() == "Rath has declared “parry”, so cannot attack Orc."
    assert dm.window.workspace.session.depth == 0
    dm.key(Key.Key_Return, CTRL)
    assert dm["Rath"].this_round.strikes


def test_the_offer_ends_with_the_selection(refused):
    refused.click((100, 60))
    assert not refused.window.banner.allow.isVisible()


def test_allowing_a_leaders_move_leaves_its_helpless_followers_behind(start):
    dm = start(MAGE, hero("Pim", [12.5, 37.5], conditions=["held"]), ORC)
    dm.click("Mage")
    dm.key(Key.Key_A, CTRL)
    dm.drag("Mage", (27.5, 32.5))
    dm.key(Key.Key_Return, CTRL)
    assert (dm["Mage"].at, dm["Pim"].at) == ((27.5, 32.5), (12.5, 37.5))
