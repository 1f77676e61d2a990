import re

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from mapapp.ui.dm.features.keyboard.key_list import key_groups
from mapapp.ui.dm.features.keyboard.sheet import KeySheet
from mapapp.ui.dm.widgets import mac
from tests.gestures import ALT, CTRL, SHIFT, Key, palette

ALT_GR = Qt.KeyboardModifier.GroupSwitchModifier


def sheet():
    top = QApplication.activeModalWidget()
    return top if isinstance(top, KeySheet) else None


def found():
    return {one.line.text: one.line.keys for one in sheet().shown}


def keys(dm):
    return {line.text: line.keys for group in key_groups(dm.window.menus.acts).values() for line in group}


@pytest.mark.parametrize(
    ("key", "held"),
    [(Key.Key_Question, SHIFT), (Key.Key_Question, ALT_GR), (Key.Key_W, CTRL | ALT), (Key.Key_7, SHIFT)],
)
def test_a_question_mark_opens_it_wherever_the_layout_puts_it(dm, key, held):
    QApplication.sendEvent(dm.window.map, QKeyEvent(QEvent.Type.KeyPress, key, held, "?"))
    assert found()["Next target"] == "G"
    dm.key(Key.Key_Escape)
    assert sheet() is None


def test_it_opens_from_a_button_the_log_the_start_page_and_the_menu(dm):
    dm.type("l")
    for key in ((Key.Key_F6, SHIFT), (Key.Key_F6, SHIFT), (Key.Key_Home, CTRL)):
        dm.key(*key)
        dm.type("?")
        sheet().close()
        dm.activate()
    palette(dm, "help keys")
    assert sheet().width() <= 1366 and sheet().height() <= 740
    sheet().close()


def test_a_question_mark_is_typed_in_a_field(dm):
    dm.type("a?")
    assert sheet() is None and dm.window.library.panel.search.text() == "?"


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ("waypoint", {"Set a waypoint": "Space"}),
        ("w", {"Next weapon": "W", "Pick up a weapon": "Shift+W"}),
        (f"{mac.cap('Ctrl').lower()}+o", {"Open a game, encounter or map": f"{mac.cap('Ctrl')}+O"}),
        ("drag charge", {"Declare a charge": "C"}),
        ("xyzzy", {}),
    ],
)
def test_it_is_searched_by_word_or_key(dm, typed, lines):
    dm.type(f"?{typed}")
    assert found() == lines and sheet().nothing.isVisible() == (not lines)
    dm.key(Key.Key_Escape)


def test_the_arrows_scroll_it_from_the_search(dm):
    dm.type("?")
    dm.key(Key.Key_PageDown)
    assert sheet().scroll_area.verticalScrollBar().value() > 0 and sheet().search.hasFocus()
    dm.key(Key.Key_Escape)


def test_every_action_s_key_and_every_key_in_a_tool_s_hint_is_listed(dm):
    groups = key_groups(dm.window.menus.acts)
    chords = {"+".join(chord) for group in groups.values() for line in group for chord in line.chords}
    spelling = {
        "Return": "Enter",
        "PgDown": "PgDn",
        "(Up|Down|Left|Right)$": "Arrows",
        "PgArrows": "PgUp",
        "-": "−",
    }
    for action in dm.window.menus.actions.values():
        key = action.shortcut().toString()
        for old, new in spelling.items():
            key = re.sub(old, new, key)
        assert not key or "+".join(map(mac.cap, key.split("+"))) in chords
    for tool in dm.window.tools:
        assert set(re.findall(r"· (\S+):", mac.key_names(tool.hint()))) <= chords


def test_a_mac_has_its_own_keys(dm, monkeypatch):
    wanted = (
        "Edit the sheet",
        "Fly up 5 ft",
        "Roll the attack",
        "One foot",
        "Next part of the window",
        "Remove",
    )
    monkeypatch.setattr(mac, "IS_MAC", False)
    assert [keys(dm)[text] for text in wanted] == [
        "F2",
        "PgUp",
        "Enter",
        "Alt+Arrows",
        "F6",
        "Del or Backspace",
    ]
    monkeypatch.setattr(mac, "IS_MAC", True)
    assert [keys(dm)[text] for text in wanted] == ["Cmd+I", "]", "Return", "Option+Arrows", "Cmd+J", "Delete"]
