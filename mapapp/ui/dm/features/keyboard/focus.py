"""The order in which the keyboard goes round the window, and the ring that shows where it is."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QCheckBox,
    QComboBox,
    QLineEdit,
    QToolButton,
    QToolTip,
    QWidget,
)
from shiboken6 import isValid

from mapapp.ui.board.pens import pen

_FLASH_MS = 900
_EDGED = (QLineEdit, QComboBox, QAbstractSpinBox, QCheckBox)  # the theme marks these in amber


def stops(part: QWidget) -> Iterator[QWidget]:
    """The widgets that take the focus, in reading order. Qt would go by the order of their making."""
    if not (part.isVisible() and part.isEnabled()):
        return
    if part.focusPolicy() & Qt.FocusPolicy.TabFocus and part.focusProxy() is None:
        yield part
    children = (one for one in part.children() if isinstance(one, QWidget))
    for child in _as_read([one for one in children if one.isVisible() and not one.isWindow()]):
        yield from stops(child)


def _as_read(widgets: list[QWidget]) -> list[QWidget]:
    """Sort widgets into rows wherever a gap runs right across them, and failing that into columns."""
    for start, end in ((QRect.top, QRect.bottom), (QRect.left, QRect.right)):
        bands: list[list[QWidget]] = []
        reach = 0
        for one in sorted(widgets, key=lambda one: start(one.geometry())):
            if not bands or start(one.geometry()) > reach:
                bands.append([])
            bands[-1].append(one)
            reach = max(reach, end(one.geometry()))
        if len(bands) > 1:
            return [one for band in bands for one in _as_read(band)]
    return widgets


def following(parts: Sequence[QWidget], now: QWidget | None, by: int, whole_part: bool) -> QWidget | None:
    """The next widget to focus, or the first of the next part. A vanished widget leads to the very first."""
    groups = [group for part in parts if (group := list(stops(part)))]
    if not whole_part:
        groups = [[stop] for group in groups for stop in group]
    place = next((number for number, group in enumerate(groups) if now in group), -by)
    return groups[(place + by) % len(groups)][0] if groups else None


def tab_through(dialog: QWidget, forward: bool) -> bool:
    """Serves as `focusNextPrevChild` for a widget that gains fields after it is made."""
    if stop := following([dialog], dialog.focusWidget(), 1 if forward else -1, whole_part=False):
        stop.setFocus(Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason)
    return stop is not None


class Ring(QWidget):
    def __init__(self, over: QWidget) -> None:
        super().__init__(over)
        self._over = over
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setGeometry(over.rect())
        over.installEventFilter(self)
        self.show()
        if isinstance(over, QToolButton) and not over.text():
            QTimer.singleShot(0, self, self._name_the_icon)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.setGeometry(self._over.rect())
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            # The dark inner line keeps the ring in sight on an amber button.
            for inset, stroke in ((2.5, pen("well", 1.5)), (1, pen("text", 2))):
                painter.setPen(stroke)
                box = QRectF(self.rect()).adjusted(inset, inset, -inset, -inset)
                painter.drawRoundedRect(box, 8 - inset, 8 - inset)

    def _name_the_icon(self) -> None:
        if self._over.hasFocus():
            QToolTip.showText(
                self._over.mapToGlobal(QPoint(self.width(), -10)), self._over.toolTip(), self._over
            )


class Rings(QObject):
    """Draws a ring round the widget that a key has focused, in dialogs too. A mouse click draws none."""

    def __init__(self, window: QWidget, home: QWidget) -> None:
        """The keyboard rests at `home`, where a ring shows only for a moment."""
        super().__init__(window)
        self._window, self._home = window, home
        self._ring: Ring | None = None
        self._flash = QTimer(self, singleShot=True, interval=_FLASH_MS)
        self._flash.timeout.connect(self._clear)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow)

    def flash_home(self) -> None:
        self._clear()
        self._ring = Ring(self._home)
        self._flash.start()

    def _clear(self) -> None:
        self._flash.stop()
        if self._ring is not None and isValid(self._ring):
            self._ring.hide()
            self._ring.deleteLater()
        self._ring = None

    def _follow(self, old: QWidget | None, new: QWidget | None) -> None:
        self._clear()
        if new is None or new is self._home or QApplication.mouseButtons():
            return
        if isinstance(new, _EDGED) or new.property("ringed") or new.property("role") == "fold":
            return  # this widget draws its own focus mark
        if new.window().testAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange) and self._is_ours(new):
            self._ring = Ring(new)

    def _is_ours(self, widget: QWidget | None) -> bool:
        while widget is not None and widget is not self._window:
            widget = widget.parentWidget()
        return widget is not None
