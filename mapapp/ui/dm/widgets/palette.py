"""The command palette: a searchable list of every action."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QListWidgetItem, QWidget

from mapapp.ui.dm.widgets.controls import column, named
from mapapp.ui.dm.widgets.key_sets import SCROLLING
from mapapp.ui.dm.widgets.mac import shown_key
from mapapp.ui.dm.widgets.two_tone import TwoTone, two_tone_list

_WIDTH, _MOST_ROWS = 540, 13
_MOST_FURTHER = 60
Named = Sequence[tuple[str, QAction]]


def _has(words: list[str], text: str) -> bool:
    return all(f" {word}" in f" {text.casefold()}" for word in words)


def _rank(words: list[str], name: str, action: QAction) -> tuple[bool, ...]:
    """An action that is named in full sorts first, and one that matches only by an outer menu sorts last."""
    own = name.partition(": ")[2].casefold().removesuffix("…")
    # A DM who types "rest" a second time does not want "Undo rest".
    undoes = own.startswith(("undo ", "redo ")) and bool(words) and not own.startswith(words[0])
    return not action.isEnabled(), undoes, not _has(words, name), own.split() != words


def _nearness(words: list[str], name: str) -> tuple[bool, bool]:
    """For "cast fireball", Fireball goes ahead of Delayed blast fireball."""
    own = name.partition(": ")[2].casefold()
    return not set(own.split()) <= set(words), not own.startswith(tuple(words))


def _fits(words: list[str], name: str, action: QAction) -> bool:
    return _has(words, f"{action.data()} {name}".replace("/", " ")) or _has(words, name)


class Palette(QFrame):
    def __init__(
        self,
        window: QWidget,
        actions: Named,
        further: Callable[[QWidget], Named],
        made_of: Callable[[str, QWidget], Named],
    ) -> None:
        """`further` makes the actions that are too many to show before anything is typed.

        `made_of` makes actions of the typed words themselves, as a roll is made of "2d6".
        """
        super().__init__(window, Qt.WindowType.Popup)
        self.setObjectName("banner")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._actions, self._make_further, self._made_of = actions, further, made_of
        self._further: Named | None = None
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
        fitting = [*(one for one in self._actions if _fits(words, *one)), *self._further_for(words)]
        made = self._made_of(typed, self)
        for name, action in (*made, *sorted(fitting, key=lambda one: _rank(words, *one))):
            item = QListWidgetItem(f"{name}  ✓" if action.isChecked() else name, self.list)
            item.setData(TwoTone.ASIDE, shown_key(action) or action.text().partition("\t")[2])
            if not action.isEnabled():
                item.setFlags(Qt.ItemFlag.NoItemFlags)
            self._found.append(action)
        if not self._found:
            QListWidgetItem("No action has those words.", self.list).setFlags(Qt.ItemFlag.NoItemFlags)
        elif self._found[0].isEnabled():
            self.list.setCurrentRow(0)
        elif not made:
            why = QListWidgetItem("Not just now. Most actions need a selected creature.", self.list)
            why.setFlags(Qt.ItemFlag.NoItemFlags)
        self.list.setFixedHeight(min(self.list.count(), _MOST_ROWS) * TwoTone.ROW_PX + 4)
        self.setFixedSize(_WIDTH, self.sizeHint().height())

    def _further_for(self, words: list[str]) -> Named:
        if not words:
            return ()
        if self._further is None:
            self._further = self._make_further(self)
        fitting = (one for one in self._further if _fits(words, *one))
        return sorted(fitting, key=lambda one: (_rank(words, *one), _nearness(words, one[0])))[:_MOST_FURTHER]

    def _run(self) -> None:
        if self.list.currentRow() >= 0:
            action = self._found[self.list.currentRow()]
            self.close()
            action.trigger()
