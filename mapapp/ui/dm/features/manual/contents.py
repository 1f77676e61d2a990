"""The list at the manual's side: its pages, and the headings of the open page."""

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem

from mapapp.formats import manual
from mapapp.formats.manual import Location
from mapapp.ui import theme

_PLACE = Qt.ItemDataRole.UserRole
_LINE_PX = 24


class Contents(QTreeWidget):
    chosen = Signal(Location)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Contents")
        self.setObjectName("contents")
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self.setItemsExpandable(False)
        self.setIndentation(14)
        self._pages = {manual.CONTENTS: _line(self, "Contents", Location(manual.CONTENTS))}
        part = ""
        for entry in manual.contents():
            if entry.part != part:
                part = entry.part
                self._add_part(part)
            self._pages[entry.page] = _line(self, entry.name, Location(entry.page))
        self.currentItemChanged.connect(self._choose)

    def point_at(self, place: Location) -> None:
        page = self._pages[place.page]
        if not page.childCount() and place.page != manual.CONTENTS:
            for section in manual.read_page(place.page).sections:
                if section.level == 2:
                    _line(page, section.heading, section.place).setForeground(0, theme.color("muted"))
        lines = filter(None, map(page.child, range(page.childCount())))
        with QSignalBlocker(self):
            for one in self._pages.values():
                one.setExpanded(one is page)
            self.setCurrentItem(next((line for line in lines if line.data(0, _PLACE) == place), page))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A press folds the last page's headings. Qt would select the line that slides under the pointer."""
        if event.button() == Qt.MouseButton.LeftButton:
            self._choose(self.itemAt(event.position().toPoint()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not event.buttons():
            super().mouseMoveEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """A double click is one click."""

    def _add_part(self, name: str) -> None:
        line = QTreeWidgetItem(self, [name.upper()])
        line.setFlags(Qt.ItemFlag.NoItemFlags)
        line.setFont(0, theme.font(11, bold=True))
        line.setSizeHint(0, QSize(0, 34))
        line.setTextAlignment(0, Qt.AlignmentFlag.AlignBottom)

    def _choose(self, line: QTreeWidgetItem | None) -> None:
        if line and (place := line.data(0, _PLACE)):
            self.chosen.emit(place)


def _line(under: QTreeWidget | QTreeWidgetItem, name: str, place: Location) -> QTreeWidgetItem:
    line = QTreeWidgetItem(under, [name])
    line.setData(0, _PLACE, place)
    line.setSizeHint(0, QSize(0, _LINE_PX))
    return line
