from collections import Counter

from PySide6.QtWidgets import QApplication

from mapapp.ui.dm.features.rules.tables_page import TablesPage
from tests.fights import hero
from tests.gestures import CTRL, Key, click_row, palette


def test_no_key_has_two_actions(dm):
    keys = Counter(
        key.toString() for action in dm.window.menus.actions.values() for key in action.shortcuts()
    )
    assert keys["Ctrl+Z"] == 1 and max(keys.values()) == 1


def test_the_palette_lists_every_action(dm):
    dm.key(Key.Key_K, CTRL)
    assert QApplication.activePopupWidget().list.count() == len(dm.window.menus.actions)
    dm.key(Key.Key_Escape)
    assert QApplication.activePopupWidget() is None


def test_the_log_unfolds_with_each_attack_s_reasons_and_follows_undo(dm):
    dm.type("l")
    dm.drag("Hedda", (57.5, 32.5))
    dm.type("2\n")
    tree = dm.window.log.tree
    attack = tree.topLevelItem(tree.topLevelItemCount() - 1)
    assert tree.isVisible() and attack.text(0).startswith("Hedda misses Orc chief")
    assert "+2 Rear attack (attacked from behind)" in [
        attack.child(n).text(0) for n in range(attack.childCount())
    ]
    dm.key(Key.Key_Z, CTRL)
    assert tree.topLevelItem(tree.topLevelItemCount() - 1).text(0).startswith("Hedda moves")


def test_a_pill_in_the_top_bar_selects_its_creature(dm):
    roster = dm.window.top.strip
    box = next(box for pill, box in roster.pills() if pill.text == "Ogre")
    dm.click(dm.window.map.camera.to_map(dm.window.map.mapFromGlobal(roster.mapToGlobal(box.center()))))
    assert dm.window.panel.name.text() == "Ogre"


def test_each_table_shows_where_its_figures_come_from(dm):
    palette(dm, "rules tables")
    tables = dm.window.findChild(TablesPage)
    click_row(dm, tables.list, "Cover and concealment")
    assert [tables.grid.item(2, column).text() for column in range(3)] == ["50", "-4", "-2"]
    assert tables.origin.text().startswith("Printed in the rule text.")
    click_row(dm, tables.list, "Weapons")
    assert "published" in tables.origin.text()


def test_the_palettes_arrows_stop_at_the_ends_of_its_list(dm):
    dm.key(Key.Key_K, CTRL)
    found = QApplication.activePopupWidget().list
    dm.key(Key.Key_Up)
    dm.key(Key.Key_Down)
    assert found.currentRow() == 1
    dm.type("no such words")
    dm.key(Key.Key_Down)
    assert found.currentRow() == -1
    dm.key(Key.Key_Escape)


def test_a_pill_has_room_for_the_shortest_name(start):
    [(pill, box)] = start(hero("Di", [2.5, 2.5])).window.top.strip.pills()
    assert pill.text == "Di" and box.width() > box.height()
