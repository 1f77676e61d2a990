"""The menus and keys as they are built for a Mac."""

from collections import Counter

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QFontDatabase, QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication

from mapapp.formats.games.games import open_game
from mapapp.formats.io import folders
from mapapp.ui import theme
from mapapp.ui.dm.widgets import mac
from tests.gestures import CTRL, SHIFT, Key, palette

# These ordinary tests run here again, as on a Mac. `pytest tests/ui --mac` runs them all that way.
from tests.ui.dm.features.test_key_sheet import (  # noqa: F401
    test_every_action_s_key_and_every_key_in_a_tool_s_hint_is_listed,
)
from tests.ui.dm.fights.test_gesture_counts import test_from_launch_to_the_first_attack_is_three  # noqa: F401


@pytest.fixture(autouse=True)
def on_a_mac(monkeypatch):
    monkeypatch.setattr(mac, "IS_MAC", True)


def test_only_about_and_quit_leave_their_menus(dm):
    menus = dm.window.menus
    every = {**menus.actions, **{path: menu.menuAction() for path, menu in menus.menus.items()}}
    roles = {name: one.menuRole() for name, one in every.items() if one.menuRole() != QAction.MenuRole.NoRole}
    assert (roles.pop("about"), roles.pop("quit")) == (QAction.MenuRole.AboutRole, QAction.MenuRole.QuitRole)
    # qcocoamenuitem.mm gives the Save panel these keys for just this role and these texts.
    assert set(roles.values()) == {QAction.MenuRole.TextHeuristicRole}
    assert [every[name].text() for name in roles] == ["Cut", "Copy", "Paste"]


def test_cut_and_copy_reach_the_widget_that_has_the_keyboard(dm):
    dm.type("aorc")
    field, actions = dm.window.focusWidget(), dm.window.menus.actions
    field.setSelection(0, 2)
    actions["copy-text"].trigger()
    assert (QApplication.clipboard().text(), field.text()) == ("or", "orc")
    field.setSelection(1, 2)
    actions["cut-text"].trigger()
    assert (QApplication.clipboard().text(), field.text()) == ("rc", "o")


def test_a_sheet_says_what_it_does_and_to_whom(dm):
    dm.click("Hedda")
    palette(dm, "saving throw")
    form = QApplication.activeModalWidget()
    heading = form.layout().menuBar()
    assert heading.isVisible() and "Hedda" in heading.text() and heading.text() == form.windowTitle()
    form.reject()


def test_no_font_is_asked_for_that_the_system_lacks(dm):
    assert theme.installed("No Such Family", known := QFontDatabase.families()[0]) == [known]
    general = QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont).family()
    assert set(QApplication.font().families()) <= {*QFontDatabase.families(), general}


@pytest.mark.parametrize("ruleset", ["adnd2e", "adnd2e-tactics", "adnd2e-segments"])
def test_no_key_is_bound_twice_and_the_menu_bar_has_no_plain_one(dm, ruleset):
    dm.window.documents.adopt(open_game(folders.DEMO, ruleset), None, "The gatehouse")
    actions = dm.window.menus.actions.values()
    assert all("Ctrl" in one.shortcut().toString() for one in actions if one.shortcuts())
    keys = [key for one in actions for key in one.shortcuts()]
    keys += [key for one in dm.window.map.findChildren(QShortcut) for key in one.keys()]  # noqa: SIM118
    assert [key for key, count in Counter(key.toString() for key in keys).items() if count > 1] == []


def test_plain_keys_act_on_the_map_and_are_typed_in_a_field(dm):
    dm.window.fill_menus()
    dm.key(Key.Key_L)
    assert dm.window.log.tree.isVisible()
    dm.key(Key.Key_A)
    dm.type("l")
    assert dm.window.focusWidget().text() == "l" and dm.window.log.tree.isVisible()
    assert "(A)" in dm.window.tool_bar.buttons["tool-A"].toolTip()


def test_nothing_needs_a_key_that_a_laptop_lacks(dm):
    lacking = ("Home", "End", "PgUp", "PgDown", "Del", "Ins", "F2", "Ctrl+Home")
    names = {QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText) for key in lacking}
    assert not names & {mac.shown_key(one) for one in dm.window.menus.actions.values()}
    dm.click("Hedda")
    for key in (Key.Key_BracketRight, Key.Key_PageUp, Key.Key_BracketLeft):
        dm.key(key)
    assert dm["Hedda"].altitude == 5
    dm.key(Key.Key_I, CTRL)
    QApplication.activeModalWidget().reject()
    dm.activate()
    dm.key(Key.Key_H, CTRL | SHIFT)
    assert dm.window.start_page.isVisible()


def test_hints_name_the_keys_of_a_mac(dm):
    dm.press("Hedda")
    dm.point((57.5, 32.5))
    assert "Option: off the grid · Cmd: over walls" in dm.window.log.hint.text()
    dm.release((57.5, 32.5), Qt.MouseButton.LeftButton)


def test_cut_and_copy_do_nothing_on_the_map(dm):
    dm.click("Hedda")
    before = dm.window.workspace.encounter
    QApplication.clipboard().setText("kept")
    for key in (Key.Key_X, Key.Key_C):
        dm.key(key, CTRL)
    assert dm.window.workspace.encounter is before and QApplication.clipboard().text() == "kept"
    QApplication.clipboard().clear()
