"""What differs on a Mac: its keyboard, its Spaces, and a menu bar that belongs to the system."""

import re
import sys
from typing import Literal

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QTextEdit, QWidget

IS_MAC = sys.platform == "darwin"
# These stand in for keys that a Mac laptop has only behind Fn. Qt reads Ctrl as Cmd.
_LAPTOP_KEYS = {
    "Ctrl+Home": "Ctrl+Shift+H",
    "Home": "Shift+H",
    "PgUp": "]",
    "PgDown": "[",
    "F1": "Ctrl+/",
    "F2": "Ctrl+I",
    "F6": "Ctrl+J",
    "Shift+F6": "Ctrl+Shift+J",
    "Del": "Backspace",
}
_CAPS = {"Ctrl": "Cmd", "Alt": "Option", "Meta": "Control", "Enter": "Return", "Backspace": "Delete"}


def laptop_key(key: str) -> str:
    return _LAPTOP_KEYS.get(key, key) if IS_MAC else key


def key_sequences(key: str) -> list[QKeySequence]:
    """Returns the shortcuts for a key on this system. The first is the one to show."""
    return [QKeySequence(one) for one in dict.fromkeys((laptop_key(key), key))]


def cap(key: str) -> str:
    """Returns what is written on a key on this system."""
    return _CAPS.get(key, key) if IS_MAC else key


def key_names(hint: str) -> str:
    return re.sub(r"\b(Ctrl|Alt|Enter)(?=[:+])", lambda found: cap(found[0]), hint)


def keep_keys_on(widget: QWidget, action: QAction) -> QShortcut:
    """The native menu bar can fire an item's key wherever the keyboard is, so the item gives its keys up."""
    shortcut = QShortcut(widget)
    shortcut.setKeys(action.shortcuts())
    shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
    shortcut.setAutoRepeat(action.autoRepeat())
    shortcut.activated.connect(action.trigger)
    action.enabledChanged.connect(shortcut.setEnabled)
    action.setProperty("key", shown_key(action))
    action.setShortcuts([])
    return shortcut


def hand_on(slot: Literal["cut", "copy"]) -> None:
    """Cuts or copies in the field that has the keyboard. Sending it the keys would fire the item again."""
    if isinstance(field := QApplication.focusWidget(), QLineEdit | QTextEdit | QPlainTextEdit):
        getattr(field, slot)()


def displays_share_a_space() -> bool:
    """Whether "Displays have separate Spaces" is off, so that full screen blacks out the other displays."""
    return IS_MAC and bool(QSettings("apple.com", "spaces").value("spans-displays", False, bool))


def shown_key(action: QAction) -> str:
    return str(action.property("key") or action.shortcut().toString(QKeySequence.SequenceFormat.NativeText))
