"""The manual's window: contents and search at the side, the page, and the way back."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct
from PySide6.QtCore import QEvent, QObject, QSignalBlocker, QSize, Qt, QTimer, QUrl
from PySide6.QtGui import QDesktopServices, QKeyEvent, QKeySequence, QMouseEvent, QMoveEvent, QShortcut
from PySide6.QtWidgets import QApplication, QLineEdit, QListWidget, QToolButton, QWidget

from mapapp.formats import manual
from mapapp.formats.manual import Location
from mapapp.ui.dm.features.manual.contents import Contents
from mapapp.ui.dm.features.manual.page_view import PageView
from mapapp.ui.dm.screen.link import TableLink, displays
from mapapp.ui.dm.widgets.controls import column, frame, label, named, row, tooltip
from mapapp.ui.dm.widgets.icons import icon_button

Keys = QKeySequence.StandardKey
_SIZE = QSize(1200, 860)
_SIDE_WIDTH = 264
_SETTLE_MS = 600


class _Visit(Struct):
    place: Location
    scrolled: int = 0


class ManualWindow(QWidget):
    def __init__(self, dm_window: QWidget, table: TableLink) -> None:
        super().__init__(dm_window, Qt.WindowType.Window)
        self._dm_window, self._table = dm_window, table
        self._visits: list[_Visit] = []
        self._at = -1
        self._found: list[manual.Section] = []
        self._settle = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self.page, self.contents = PageView(), Contents()
        self.search = named(QLineEdit(placeholderText="Search"), "Search the manual")
        self.results, self.count = named(QListWidget(), "Search results"), label("", "small", wrap=True)
        self.back = self._arrow("Back", "mdi6.arrow-left", Keys.Back, partial(self._step, -1))
        self.forward = self._arrow("Forward", "mdi6.arrow-right", Keys.Forward, partial(self._step, 1))
        self._lay_out()
        self._wire()
        self._list_results("")
        self.go(Location(manual.CONTENTS))

    def _lay_out(self) -> None:
        self.setObjectName("panel")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.results.setObjectName("contents")
        self.results.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        top = row(self.back, self.forward, self.search, gap=2)
        side = frame("", column(top, self.count, self.results, self.contents, gap=8))
        side.setFixedWidth(_SIDE_WIDTH)
        self.setLayout(row(side, self.page, gap=10, margins=(10, 10)))
        self.setMinimumSize(760, 420)
        self.resize(_SIZE)
        self._come_home()

    def _wire(self) -> None:
        self.contents.chosen.connect(self.go)
        self.search.textChanged.connect(self._list_results)
        self.results.currentRowChanged.connect(self._show_result)
        for done in (self.contents.activated, self.results.activated, self.search.returnPressed):
            done.connect(lambda: self.page.setFocus())
        self.page.anchorClicked.connect(self._follow)
        self.search.installEventFilter(self)
        for part in (self.page, self.contents, self.results):
            part.viewport().installEventFilter(self)
        self._settle.timeout.connect(self._keep_off_the_table)
        self._table.changed.connect(self._keep_off_the_table)
        self._key(Keys.Find, self._begin_search)
        self._key(Keys.FindNext, self.page.next_mark)
        self._key(Keys.Close, self.close)
        QShortcut(QKeySequence("F1"), self, partial(self.go, Location(manual.CONTENTS)))

    @property
    def place(self) -> Location:
        return self._visits[self._at].place

    def call_up(self) -> None:
        """Show the manual at the page where it was left."""
        self._keep_off_the_table()
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        self.activateWindow()
        self._begin_search()

    def go(self, place: Location, replacing: bool = False) -> None:
        if self._visits:
            self._visits[self._at].scrolled = self.page.verticalScrollBar().value()
            replacing |= place == self.place
        self._at += not replacing
        self._visits[self._at :] = [_Visit(place)]
        self._show()

    def _step(self, by: int) -> None:
        if 0 <= self._at + by < len(self._visits):
            self._visits[self._at].scrolled = self.page.verticalScrollBar().value()
            self._at += by
            self._show()
            self.page.verticalScrollBar().setValue(self._visits[self._at].scrolled)

    def _show(self) -> None:
        self.page.show_page(self.place.page)
        self.page.turn_to(self.place.anchor, manual.word_starts(self.search.text()))
        self.contents.point_at(self.place)
        self.setWindowTitle(f"{manual.read_page(self.place.page).title} – mapapp")
        self.back.setEnabled(self._at > 0)
        self.forward.setEnabled(self._at < len(self._visits) - 1)

    def _follow(self, link: QUrl) -> None:
        if link.isRelative():
            self.go(self.place.follow(link.toString()))
        else:
            QDesktopServices.openUrl(link)

    def _begin_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _list_results(self, query: str) -> None:
        searching, before = bool(query.strip()), self._found
        # A search that is still being typed is one step to go back over.
        refining = any(section.place == self.place for section in before)
        self._found = manual.search(query)
        with QSignalBlocker(self.results):
            self.results.clear()
            names = {entry.page: entry.name for entry in manual.contents()}
            self.results.addItems([_result(one, names[one.place.page]) for one in self._found])
            self.results.setCurrentRow(0)
        self.count.setText(
            f"Sections found: {len(self._found)}" if self._found else "Nothing has those words."
        )
        self.contents.setVisible(not searching)
        self.count.setVisible(searching)
        self.results.setVisible(searching)
        if self._found:
            self.go(self._found[0].place, refining)
        else:
            self.page.setExtraSelections([])

    def _show_result(self, number: int) -> None:
        if number >= 0:
            self.go(self._found[number].place)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Esc ends the search, and then closes the window."""
        if event.key() != Qt.Key.Key_Escape:
            super().keyPressEvent(event)
        elif self.search.text():
            self.search.clear()
            self.search.setFocus()
        else:
            self.close()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """From the search box the arrows work the list, and Page Up and Page Down the page."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and watched is self.search:
            if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
                return QApplication.sendEvent(self.results if self._found else self.contents, event)
            if event.key() in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
                return QApplication.sendEvent(self.page, event)
        if isinstance(event, QMouseEvent):
            by = {Qt.MouseButton.BackButton: -1, Qt.MouseButton.ForwardButton: 1}.get(event.button(), 0)
            if by and event.type() == QEvent.Type.MouseButtonRelease:
                self._step(by)
            return bool(by)
        return False

    def moveEvent(self, event: QMoveEvent) -> None:
        self._settle.start()

    def _keep_off_the_table(self) -> None:
        theirs = displays().get(self._table.display or "")
        room = theirs.geometry() if theirs else None
        if (
            room
            and room.intersects(self.geometry())
            and not room.contains(self._dm_window.geometry().center())
        ):
            self._come_home()

    def _come_home(self) -> None:
        """Move the manual to the middle of the DM's window, and make it no larger than that window."""
        home = self._dm_window.geometry()
        self.setWindowState(Qt.WindowState.WindowNoState)
        self.resize(self.size().boundedTo(home.size() * 0.94))
        self.setGeometry(self.rect().translated(home.center() - self.rect().center()))

    def _arrow(self, name: str, picture: str, key: Keys, act: Callable[[], object]) -> QToolButton:
        made = named(icon_button(picture, 32), name)
        made.setToolTip(
            tooltip(f"{name} ({QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)})")
        )
        made.clicked.connect(lambda: act())
        self._key(key, act)
        return made

    def _key(self, key: Keys, act: Callable[[], object]) -> None:
        shortcut = QShortcut(self)
        shortcut.setKeys(key)
        shortcut.activated.connect(act)


def _result(section: manual.Section, page: str) -> str:
    return page if section.level == 1 else f"{page} › {section.heading}"
