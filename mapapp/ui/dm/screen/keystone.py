"""Four corners to drag, or to nudge with the arrow keys, until a projector's picture is square."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QWidget

from mapapp.model.glass import Glass
from mapapp.model.records import replace
from mapapp.ui.board.overlays import halo
from mapapp.ui.board.pens import pen
from mapapp.ui.dm.widgets.key_sets import ARROWS
from mapapp.ui.dm.widgets.painting import Align, rounded, write
from mapapp.ui.theme import color, font

_HANDLE_PX = 11
_NUDGE = 0.001


class Keystone(QWidget):
    moved = Signal(object)  # a Glass

    def __init__(self, glass: Glass) -> None:
        super().__init__()
        self.glass, self._corner = glass, 0
        self.setAccessibleName("Corners of the picture: 1 to 4 chooses one, and the arrow keys move it")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(340, 190)

    def handle(self, number: int) -> QPointF:
        box, (x, y) = self._box(), self.glass.corners[number]
        return QPointF(box.left() + x * box.width(), box.top() + y * box.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            rounded(painter, self._box(), "well", 3)
            painter.setPen(pen("amber", 1.5))
            painter.setBrush(color("glow"))
            painter.drawPolygon(QPolygonF([self.handle(number) for number in range(4)]))
            for number in range(4):
                chosen, at = number == self._corner and self.hasFocus(), self.handle(number)
                halo(painter, at, _HANDLE_PX, "amber" if chosen else "muted", 1.0)
                box = QRectF(-10, -10, 20, 20).translated(at)
                write(painter, box, str(number + 1), font(12, bold=True), "well", Align.AlignHCenter)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._corner = min(range(4), key=lambda n: (self.handle(n) - event.position()).manhattanLength())
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        box = self._box()
        at = event.position() - box.topLeft()
        self._put(at.x() / box.width(), at.y() / box.height())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() in ("1", "2", "3", "4"):
            self._corner = int(event.text()) - 1
            self.update()
        elif event.key() in ARROWS:
            step = _NUDGE * (10 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)
            (x, y), (dx, dy) = self.glass.corners[self._corner], ARROWS[event.key()]
            self._put(x + dx * step, y + dy * step)
        else:
            super().keyPressEvent(event)

    def _put(self, x: float, y: float) -> None:
        at = round(min(max(x, 0), 1), 4), round(min(max(y, 0), 1), 4)
        a, b, c, d = (at if n == self._corner else corner for n, corner in enumerate(self.glass.corners))
        if (glass := replace(self.glass, corners=(a, b, c, d))).is_sound:
            self.moved.emit(glass)

    def _box(self) -> QRectF:
        return QRectF(self.rect()).adjusted(_HANDLE_PX + 2, _HANDLE_PX + 2, -_HANDLE_PX - 2, -_HANDLE_PX - 2)
