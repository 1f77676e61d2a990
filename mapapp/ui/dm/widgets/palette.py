"""The command palette: a searchable list of every action."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QListWidgetItem, QWidget

from mapapp.ui.dm.widgets.controls import column, named
from mapapp.ui.dm.widgets.key_sets import SCROLLING
from mapapp.ui.dm.widgets.mac import shown_key
from mapapp.ui.dm.widgets.two_tone import TwoTone, two_tone_list

_WIDTH, _MOST_ROWS = 540, 13


def _has(words: list[str], text: str) -> bool:
    return all(f" {word}" in f" {text.casefold()}" for word in words)


def _rank(words: list[str], name: str, action: QAction) -> tuple[bool, ...]:
    """An action that is named in full sorts first, and one that matches only by an outer menu sorts last."""
    own = name.partition(": ")[2].casefold()
    # A DM who types "rest" a second time does not want "Undo rest".
    undoes = own.startswith(("undo ", "redo ")) and bool(words) and not own.startswith(words[0])
    return not action.isEnabled(), undoes, not _has(words, name), own.split() != words


class Palette(QFrame):
    def __init__(self, window: QWidget, actions: Sequence[tuple[str, QAction]]) -> None:
        super().__init__(window, Qt.WindowType.Popup)
        self.setObjectName("banner")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._actions = actions
        self._found: list[QAction] = []
        self.search = named(QLineEdit(placeholderText="Type to find an action"), "Find an action")
        self.list = two_tone_list("Actions")
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._run)
        self.list.itemClicked.connect(self._run)
        self.setLayout(column(self.search, self.list, margins=(10, 10)))
        self.setFixedWidth(_WIDTH)
        self.move(window.mapToGlobal(QPoint((window.width() - self.width()) // 2, 90)))
        self._filter("")
        self.search.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in SCROLLING:
            # Sent as an event, a key that the list has no use for would come back here without end.
            self.list.keyPressEvent(event)
            event.accept()
        else:
            super().keyPressEvent(event)

    def _filter(self, typed: str) -> None:
        words = typed.casefold().split()
        self.list.clear()
        self._found = []
        for name, action in sorted(self._actions, key=lambda one: _rank(words, *one)):
            if _has(words, f"{action.data()} {name}".replace("/", " ")) or _has(words, name):
                item = QListWidgetItem(f"{name}  ✓" if action.isChecked() else name, self.list)
                item.setData(TwoTone.ASIDE, shown_key(action))
                if not action.isEnabled():
                    item.setFlags(Qt.ItemFlag.NoItemFlags)
                self._found.append(action)
        if not self._found:
            QListWidgetItem("No action has those words.", self.list).setFlags(Qt.ItemFlag.NoItemFlags)
        elif self._found[0].isEnabled():
            self.list.setCurrentRow(0)
        else:
            why = QListWidgetItem("Not just now. Most actions need a selected creature.", self.list)
            why.setFlags(Qt.ItemFlag.NoItemFlags)
        self.list.setFixedHeight(min(self.list.count(), _MOST_ROWS) * TwoTone.ROW_PX + 4)
        self.setFixedSize(_WIDTH, self.sizeHint().height())

    def _run(self) -> None:
        if self.list.currentRow() >= 0:
            action = self._found[self.list.currentRow()]
            self.close()
            action.trigger()
