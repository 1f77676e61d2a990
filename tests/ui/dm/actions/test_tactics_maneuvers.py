from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QPushButton

from mapapp.ui.dm.panels.state_in_words import standing
from tests.dice import steps
from tests.fights import foe
from tests.geometry.boards import cell
from tests.gestures import asked, color_at, log, palette, wheel
from tests.play.subsystems.maneuvers.yard import SWORD, TROLL, VETERAN, parts


def close_up(dm):
    while dm.window.map.camera.scale < 10:
        wheel(dm, "Rath", (0, 120))
    return dm


def redness(dm, spot):
    found = QColor(color_at(dm, spot))
    return found.red() - found.blue()


def test_the_mark_of_reach_changes_sides_with_a_hit(start):
    dm = close_up(start(*parts("weapon_reach", {"weapons": ["dagger"]})))
    x, y = dm["Rath"].at
    mark = (x + 2.5, y + 25 / dm.window.map.camera.scale)
    assert redness(dm, mark) > 60
    dm.click("Rath")
    dm.click("Orc")
    dm.type("15\n2\n")
    dm.key(Qt.Key.Key_Escape)
    dm.key(Qt.Key.Key_Escape)
    assert redness(dm, mark) < -60


def test_a_drag_out_of_melee_offers_an_attack_of_opportunity(start):
    dm = close_up(start(*parts("opportunity")))
    dm.key(Qt.Key.Key_Space)
    dm.drag("Rath", tuple(cell(27, 5)))
    assert asked(dm) == "Rath moves out of reach: an attack of opportunity for Orc"
    dm.type("\n")
    assert dm["Rath"].at == tuple(cell(27, 5))


def test_a_player_shares_out_a_special_critical(start):
    dm = close_up(start(*parts("margin_criticals", {**SWORD, "class_": "fighter", "thac0": 15})))
    dm.click("Rath")
    dm.click("Orc")
    dm.type("20\n4\n")
    buttons = dm.window.panel.question.findChildren(QPushButton)
    dm.click(next(one for one in buttons if one.text().endswith("Severity +2")))
    assert "Rath presses it home: severity +2." in log(dm)


def test_a_power_takes_one_of_two_sequences(start):
    dm = close_up(start(*parts("magic_as_attack weapon_reach", VETERAN, {"weapons": ["halberd"]})))
    dm.key(Qt.Key.Key_Space)
    dm.click("Rath")
    assert "Orc would strike first" in standing(dm.window.workspace, dm["Rath"])
    palette(dm, "power or item")
    assert "Rath has 1 attack sequence left." in log(dm)


def test_a_troll_that_struck_first_is_not_said_to_be_out_of_attacks(start):
    dm = start(*parts("weapon_reach", SWORD, TROLL, foe("Wolf", cell(29, 5), attacks=["bite 1d4"])))
    steps(dm.window.workspace.session, "initiative party=1 monsters=9", "attack Rath Orc roll=2")
    while dm["Orc"].id not in dm.window.workspace.acting:
        dm.key(Qt.Key.Key_Space)
    dm.window.workspace.select([dm["Orc"].id, dm["Wolf"].id])
    assert (dm["Orc"].this_round.strikes, dm["Orc"].in_hand) == ((0,), 1)
    assert dm.window.panel.group.list.item(0).text() == "Orc → Rath"
    assert "Orc" not in dm.window.panel.group.notes.text()


def test_a_first_strike_and_the_reply_to_a_fumble_are_each_offered(start):
    dm = close_up(start(*parts("weapon_reach gap_fumbles", SWORD, {"weapons": ["two-handed sword"]})))
    dm.key(Qt.Key.Key_Space)
    dm.click("Rath")
    dm.click("Orc")
    dm.type("1\n")
    assert asked(dm) == "Rath closes: Orc may use an attack to strike first"
    dm.click(next(one for one in dm.window.findChildren(QPushButton) if "Keeps it" in one.text()))
    assert asked(dm) == "Rath fumbles: an attack of opportunity for Orc"
    dm.type("\n")
    assert "Rath fumbles: an attack of opportunity for Orc." in log(dm)
