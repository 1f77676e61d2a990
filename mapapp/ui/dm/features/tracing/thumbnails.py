"""The pages of a PDF in small. Only those in view are drawn, so a long book opens at once."""

from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from PIL import Image
from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QSize, Qt, QTimer
from PySide6.QtGui import QIcon, QImage, QPainter, QPixmap
from PySide6.QtWidgets import QListView

from mapapp.formats.adventures.source import Source
from mapapp.model.errors import InputError
from mapapp.ui.theme import color

_SIDE = 112
_MOST_WAITING = 12
Index = QModelIndex | QPersistentModelIndex


def as_image(picture: Image.Image) -> QImage:
    pixels = picture.convert("RGB").tobytes()
    return QImage(pixels, *picture.size, 3 * picture.width, QImage.Format.Format_RGB888).copy()


class _Pages(QAbstractListModel):
    def __init__(self, view: QListView, source: Source) -> None:
        super().__init__(view)
        self._source, self._ratio = source, view.devicePixelRatio()
        self._blank = self._icon(None)
        self.drawn: dict[int, QIcon] = {}
        self._waiting: dict[int, Future[Image.Image]] = {}
        self._drawer = ThreadPoolExecutor(1, "thumbnails")
        self._poll = QTimer(self, interval=30)
        self._poll.timeout.connect(self._collect)

    def rowCount(self, parent: Index | None = None) -> int:
        return self._source.pages

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        row = index.row()
        if role != Qt.ItemDataRole.DecorationRole:
            return str(row + 1) if role == Qt.ItemDataRole.DisplayRole else None
        if row not in self.drawn and row not in self._waiting:
            self._waiting[row] = self._drawer.submit(self._small, row + 1)
            # Pages that have been scrolled past give up their turn.
            for passed in list(self._waiting)[:-_MOST_WAITING]:
                self._waiting.pop(passed).cancel()
            self._poll.start()
        return self.drawn.get(row, self._blank)

    def stop(self) -> None:
        self._poll.stop()
        for waiting in self._waiting.values():
            waiting.cancel()

    def _small(self, page: int) -> Image.Image:
        """No line is drawn thinner than a pixel, so a map that is drawn small at once comes out as a blot."""
        return self._source.preview(page, 4 * round(_SIDE * self._ratio)).reduce(4)

    def _collect(self) -> None:
        for row in [row for row, waiting in self._waiting.items() if waiting.done()]:
            try:
                self.drawn[row] = self._icon(self._waiting.pop(row).result())
            except InputError:
                self.drawn[row] = self._blank  # choosing the page says what is wrong with it
            self.dataChanged.emit(self.index(row), self.index(row))
        if not self._waiting:
            self._poll.stop()

    def _icon(self, picture: Image.Image | None) -> QIcon:
        side = round(_SIDE * self._ratio)
        square = QPixmap(side, side)
        square.fill(color("raised", 0 if picture else 1))
        if picture:
            with QPainter(square) as painter:
                painter.drawImage(
                    (side - picture.width) // 2, (side - picture.height) // 2, as_image(picture)
                )
        icon = QIcon(square)
        icon.addPixmap(square, QIcon.Mode.Selected)
        return icon


class Thumbnails(QListView):
    def __init__(self, source: Source) -> None:
        super().__init__()
        self.setAccessibleName("Pages")
        self.setViewMode(QListView.ViewMode.IconMode)
        self.setMovement(QListView.Movement.Static)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setUniformItemSizes(True)
        self.setIconSize(QSize(_SIDE, _SIDE))
        self.setFixedWidth(_SIDE + 36)
        self.pages = _Pages(self, source)
        self.setModel(self.pages)
