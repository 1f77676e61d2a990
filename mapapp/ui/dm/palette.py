"""Every action, searchable."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QApplication, QFrame, QLineEdit, QListWidget, QListWidgetItem, QWidget

from mapapp.ui.dm.mac import shown_key
from mapapp.ui.dm.two_tone import TwoTone
from mapapp.ui.dm.widgets import column, named


class Palette(QFrame):
    def __init__(self, window: QWidget, actions: Sequence[tuple[str, QAction]]) -> None:
        super().__init__(window, Qt.WindowType.Popup)
        self.setObjectName("banner")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._actions = sorted(actions, key=lambda named: not named[1].isEnabled())
        self._found: list[QAction] = []
        self.search = named(QLineEdit(placeholderText="Type to find an action"), "Find an action")
        self.list = named(QListWidget(), "Actions")
        self.list.setItemDelegate(TwoTone(self.list))
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._run)
        self.list.itemClicked.connect(self._run)
        self.setLayout(column(self.search, self.list, margins=(10, 10)))
        self.resize(540, 420)
        self.move(window.mapToGlobal(QPoint((window.width() - self.width()) // 2, 90)))
        self._filter("")
        self.search.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            QApplication.sendEvent(self.list, event)
            event.accept()
        else:
            super().keyPressEvent(event)

    def _filter(self, typed: str) -> None:
        words = typed.casefold().split()
        self.list.clear()
        self._found = []
        for name, action in self._actions:
            if all(f" {word}" in f" {name.casefold()}" for word in words):
                item = QListWidgetItem(f"{name}  ✓" if action.isChecked() else name, self.list)
                item.setData(TwoTone.ASIDE, shown_key(action))
                if not action.isEnabled():
                    item.setFlags(Qt.ItemFlag.NoItemFlags)
                self._found.append(action)
        if self._found and self._found[0].isEnabled():
            self.list.setCurrentRow(0)

    def _run(self) -> None:
        if self.list.currentRow() >= 0:
            action = self._found[self.list.currentRow()]
            self.close()
            action.trigger()
