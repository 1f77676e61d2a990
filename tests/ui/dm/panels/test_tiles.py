"""Each tile of the side panel shows the figure in force."""

from tests.fights import foe, hero
from tests.gestures import Key, log


def test_the_tiles_follow_the_hands_the_load_and_the_conditions(start):
    keys = {"armor": "chain mail", "shield": True, "load": 70, "conditions": ["hasted"]}
    dm = start(hero("Rath", [22.5, 12.5], class_="fighter", weapons=["long bow", "mace"], **keys))
    dm.click("Rath")
    panel = dm.window.panel
    # A moderate load halves the move and is -1 to hit, and haste doubles the move again.
    assert [panel.tiles[key].text() for key in ("ac", "thac0", "move")] == ["5", "21", "12"]
    assert "takes both hands" in panel.tiles["ac"].toolTip()
    panel.arms[1].click()
    assert panel.tiles["ac"].text() == "4"


def test_the_shot_that_the_card_offers_is_the_one_that_is_made(start):
    dm = start(hero("Rath", [22.5, 12.5], weapons=["spear", "short bow"]), foe("Orc", [52.5, 12.5], hp=30))
    dm.click("Rath")
    dm.key(Key.Key_Return)
    assert "with the short bow" in str(log(dm))


def test_a_tile_shows_the_figure_that_the_card_starts_from(start):
    dm = start(hero("Rath", [22.5, 12.5], class_="fighter", level=4, armor="chain mail", load=70))
    dm.click("Rath")
    panel = dm.window.panel
    assert [panel.tiles[key].accessibleName() for key in ("ac", "thac0")] == ["AC 5", "THAC0 18, from 17"]
    panel.declarations["parry"].click()  # half of level 4, and 1 for a warrior
    assert panel.tiles["ac"].accessibleName() == "AC 2, from 5"
    assert "Parrying" in panel.tiles["ac"].toolTip()
