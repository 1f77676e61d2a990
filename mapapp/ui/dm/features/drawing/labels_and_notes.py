"""Words on the map: the box that a label is typed in, and a folded note opened under the pointer."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QWidget

from mapapp.model.limits import LONGEST_LABEL
from mapapp.model.records import replace
from mapapp.model.scene import Label
from mapapp.ui.board import lettering
from mapapp.ui.dm.features.drawing.drawing_state import DrawingState
from mapapp.ui.dm.map.map_view import MapView
from mapapp.ui.dm.widgets.controls import LimitedLineEdit, label
from mapapp.ui.dm.widgets.key_sets import ENTER
from mapapp.ui.theme import COLORS

_NOTE_PX, _WIDEST_NOTE_PX = 300, 620


class LabelBox(LimitedLineEdit):
    """A click elsewhere keeps what was typed, as Enter does. Only Esc throws it away."""

    def __init__(self, view: MapView) -> None:
        super().__init__(LONGEST_LABEL, view)
        self._view = view
        self._open: tuple[Label, Callable[[Label], None]] | None = None
        self.setAccessibleName("Text of the label")
        self.hide()

    def ask(self, old: Label, typed: Callable[[Label], None]) -> None:
        self._open = old, typed
        self.setPlaceholderText("A note for you alone" if old.secret else "A label for the players")
        self.setText(old.text)
        self.selectAll()
        self.resize(320 if old.secret else 200, self.sizeHint().height())
        _place(self, self._view, self._view.camera.to_screen(old.at) - QPointF(self.rect().center()))
        self.show()
        self.setFocus()

    def drop(self) -> None:
        self._close(keep=False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*ENTER, Qt.Key.Key_Escape):
            self._close(keep=event.key() != Qt.Key.Key_Escape)
        else:
            super().keyPressEvent(event)
        event.accept()  # otherwise the map would take the key

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason):
            self._close(keep=True)

    def _close(self, keep: bool) -> None:
        if self._open and keep and not self.hasAcceptableInput():
            self.complain()
        elif self._open:
            (old, typed), self._open = self._open, None
            if self.hasFocus():
                self._view.setFocus()
            self.hide()
            if keep and self.text().strip():
                typed(replace(old, text=self.text().strip()))


class OpenNote(QObject):
    """A note opens under the pointer with every tool, since notes are read in play."""

    def __init__(self, view: MapView, drawing_state: DrawingState) -> None:
        super().__init__(view)
        self._view, self._workspace = view, drawing_state.workspace
        self.sheet = label(wrap=True)
        self.sheet.setParent(view)
        self.sheet.setAccessibleName("DM's note")
        self.sheet.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.sheet.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.sheet.setStyleSheet(
            f"background: {COLORS['well']}; border: 1px solid {COLORS['secret']};"
            "border-radius: 8px; padding: 8px"
        )
        self.sheet.hide()
        view.installEventFilter(self)
        drawing_state.workspace.played.connect(self.sheet.hide)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseMove and not event.buttons():
            self._point_at(event.position())
        elif event.type() in (QEvent.Type.Leave, QEvent.Type.MouseButtonPress, QEvent.Type.Wheel):
            self.sheet.hide()
        return False

    def _point_at(self, pixel: QPointF) -> None:
        camera, sheet = self._view.camera, self.sheet
        notes = (
            one for one in reversed(self._workspace.encounter.scene.labels) if lettering.folded(one, camera)
        )
        note = next((one for one in notes if lettering.label_box(camera, one).contains(pixel)), None)
        if note is not None:
            sheet.setText(note.text)
            sheet.ensurePolished()
            width = min(_NOTE_PX, sheet.fontMetrics().horizontalAdvance(note.text) + 30)
            if sheet.heightForWidth(width) > camera.height / 2:
                width = min(_WIDEST_NOTE_PX, camera.width)
            sheet.resize(width, min(sheet.heightForWidth(width), camera.height))
            _place(sheet, self._view, camera.to_screen(note.at) + QPointF(14, 12))
        sheet.setVisible(note is not None)


def _place(widget: QWidget, view: QWidget, corner: QPointF) -> None:
    x = max(0, min(round(corner.x()), view.width() - widget.width()))
    widget.move(QPoint(x, max(0, min(round(corner.y()), view.height() - widget.height()))))
