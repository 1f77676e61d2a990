"""The two places where a drop shows something to the players: the preview, and the table's button."""

from PySide6.QtCore import QEvent, QMargins, QMimeData, QObject, QPoint, QRect, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QDropEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from mapapp.ui.board.pens import pen
from mapapp.ui.dm.screen.feed import Feed
from mapapp.ui.dm.widgets.painting import Align, write
from mapapp.ui.theme import color, font

# A drag that only passes over a pad, or lets go as it lands, shows nothing.
_HOLD_MS = 450
_ROUND_THE_BUTTON = QMargins(6, 4, 180, 4)  # out to the window's corner, with room for the words


class Pad(QWidget):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.ready = False
        self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        box = QRectF(self.rect()).adjusted(1, 1, -1, -1)
        words = "Let go to show the players" if self.ready else "Hold here to show the players"
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(pen("amber", 2, dashes=() if self.ready else (3, 3)))
            painter.setBrush(color("amber" if self.ready else "well", 0.92))
            painter.drawRoundedRect(box, 8, 8)
            ink = "well" if self.ready else "amber"
            write(painter, box, words, font(12, bold=self.ready), ink, Align.AlignHCenter)


class DropPads(QObject):
    """The pads appear only while something is dragged over the window."""

    dropped = Signal(QMimeData, bool)  # and whether it was held there first

    def __init__(self, window: QWidget, preview: QWidget, button: QWidget, feed: Feed) -> None:
        super().__init__(window)
        self._window, self._preview, self._button = window, preview, button
        self.pads = Pad(window), Pad(window)
        self._feed = feed
        self._over: Pad | None = None
        self._holding = QTimer(self, singleShot=True, interval=_HOLD_MS)
        self._holding.timeout.connect(self._get_ready)
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.DragLeave:
            self._put_away()
        if not isinstance(event, QDropEvent):
            return False
        if event.type() == QEvent.Type.DragEnter and self._feed.watched:
            data = event.mimeData()
            if data.hasImage() or data.hasText() or data.hasUrls():
                self._lay_out()
        at = event.position().toPoint()
        self._hover(next((pad for pad in self.pads if pad.isVisible() and pad.geometry().contains(at)), None))
        if event.type() != QEvent.Type.Drop:
            return False
        pad, held = self._over, bool(self._over and self._over.ready)
        self._put_away()
        if pad:
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self.dropped.emit(event.mimeData(), held)
        return pad is not None

    def _lay_out(self) -> None:
        for pad, under in zip(self.pads, (self._preview, self._button), strict=True):
            box = QRect(under.mapTo(self._window, QPoint()), under.size())
            pad.setGeometry(box if under is self._preview else box + _ROUND_THE_BUTTON)
            pad.setVisible(under.isVisible())
            pad.raise_()

    def _hover(self, pad: Pad | None) -> None:
        if pad is self._over:
            return
        if self._over:
            self._over.ready = False
            self._over.update()
        self._over = pad
        self._holding.start()

    def _get_ready(self) -> None:
        if self._over:
            self._over.ready = True
            self._over.update()

    def _put_away(self) -> None:
        self._hover(None)
        for pad in self.pads:
            pad.hide()
