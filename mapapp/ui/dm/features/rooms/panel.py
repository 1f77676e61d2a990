"""The panel beside the map that holds the room key."""

from collections.abc import Callable
from functools import cached_property
from itertools import count

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame, QStackedWidget, QWidget

from mapapp.model.dungeon.room_key import KeyedRoom, find_room
from mapapp.ui.dm.core.workspace import Workspace
from mapapp.ui.dm.features.rooms.pages import EditPage, ListPage, PastePage, RoomPage
from mapapp.ui.dm.widgets.controls import button, column, label, named, row


class KeyPanel(QFrame):
    """Its pages are made on first use, since most games have no key."""

    left = Signal()  # the keyboard should go back to the map
    turned = Signal()  # another room is open, or none
    chosen = Signal(str)  # the DM has picked this room from the list
    read_aloud = Signal(str)  # the DM wants these words on the table

    def __init__(self, workspace: Workspace, locate: Callable[[list[str]], None]) -> None:
        super().__init__()
        self.setAccessibleName("Room key")
        self._workspace, self._locate = workspace, locate
        self._pages = QStackedWidget()
        self.back = button("‹ All rooms", self.show_list, "link")
        self._heading = label("Room key", "strong")
        self.shut = named(button("×", self.put_away, "link", "Close the key"), "Close the key")
        self.setLayout(column(row(self.back, self._heading, None, self.shut), self._pages, margins=(10, 6)))
        self.setObjectName("card")
        for keys in ("Ctrl+Return", "Ctrl+Enter"):
            QShortcut(
                QKeySequence(keys), self, self._keep, context=Qt.ShortcutContext.WidgetWithChildrenShortcut
            )
        self.hide()

    @cached_property
    def rooms(self) -> ListPage:
        page = ListPage(self._workspace, self.new_room, self.paste, self.locate_the_rest)
        page.chosen.connect(self._choose)
        return page

    @cached_property
    def room(self) -> RoomPage:
        page = RoomPage(self._workspace, self.edit_room, lambda: self._locate([self.room.number]))
        page.read_aloud.connect(self.read_aloud)
        return page

    @cached_property
    def editor(self) -> EditPage:
        page = EditPage(self._workspace)
        page.finished.connect(self._after_editing)
        return page

    @cached_property
    def pasting(self) -> PastePage:
        page = PastePage(self._workspace)
        page.finished.connect(self._after_pasting)
        return page

    @property
    def open_room(self) -> KeyedRoom | None:
        page = self._pages.currentWidget()
        return page.room if isinstance(page, RoomPage) and not self.isHidden() else None

    @property
    def typing(self) -> bool:
        """Whether a page is up whose words would be lost if it were turned."""
        return isinstance(self._pages.currentWidget(), EditPage | PastePage)

    def _turn_to(self, page: QWidget) -> None:
        focus = self.window().focusWidget()
        if self._pages.currentWidget() is not page and focus and self._pages.isAncestorOf(focus):
            self.left.emit()
        if self._pages.indexOf(page) < 0:
            self._pages.addWidget(page)
        self._pages.setCurrentWidget(page)
        self.back.setVisible(isinstance(page, RoomPage))
        self._heading.setVisible(not isinstance(page, RoomPage))
        self._call_up()

    def _call_up(self) -> None:
        self.show()
        self.refresh()
        self.turned.emit()

    def refresh(self) -> None:
        page = self._pages.currentWidget()
        if self.isHidden() or not isinstance(page, ListPage | RoomPage):
            return
        if isinstance(page, RoomPage) and page.room is None:
            self.show_list()
        else:
            page.refresh()

    def show_list(self) -> None:
        self._turn_to(self.rooms)

    def search(self) -> None:
        if self.typing:
            self._call_up()
            return
        self.show_list()
        self.rooms.search.setFocus()
        self.rooms.search.selectAll()

    def show_room(self, number: str) -> None:
        self.room.turn_to(number)
        self._turn_to(self.room)

    def offer_room(self, number: str) -> None:
        """Shows a room, unless the DM is writing in the panel."""
        if self.typing:
            self._call_up()
        else:
            self.show_room(number)

    def new_room(self) -> None:
        key = self._workspace.encounter.here.key
        first = max((int(room.number) for room in key if room.number.isdecimal()), default=0) + 1
        self._edit(KeyedRoom(next(str(n) for n in count(first) if not find_room(key, str(n)))), True)
        self.editor.title.setFocus()

    def edit_room(self) -> None:
        if room := self.open_room:
            self._edit(room, False)
            self.editor.text.setFocus()

    def _edit(self, room: KeyedRoom, new: bool) -> None:
        if not isinstance(self._pages.currentWidget(), EditPage):
            self.editor.begin(room, new)
        self._turn_to(self.editor)

    def paste(self, text: str = "") -> None:
        if isinstance(self._pages.currentWidget(), EditPage):
            self._call_up()
            self._workspace.told.emit("Save the room that is being edited first, or cancel it.", False)
            return
        self._turn_to(self.pasting)
        if text:
            self.pasting.text.appendPlainText(text)
        self.pasting.text.setFocus()

    def locate_the_rest(self) -> None:
        self._locate([room.number for room in self._workspace.encounter.here.key if room.wants_a_place])

    def put_away(self) -> None:
        self.left.emit()
        self.hide()
        self.turned.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.left.emit()
        else:
            super().keyPressEvent(event)

    def _keep(self) -> None:
        if isinstance(page := self._pages.currentWidget(), EditPage | PastePage):
            page.keep()

    def _choose(self, number: str) -> None:
        self.show_room(number)
        self.chosen.emit(number)

    def _after_editing(self, number: str) -> None:
        self.show_room(number)
        self.left.emit()

    def _after_pasting(self, added: bool) -> None:
        self.show_list()
        self.left.emit()
        if added:
            self.locate_the_rest()
