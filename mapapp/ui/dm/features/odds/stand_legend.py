"""The card in the corner of the map: what the shading means, and the reasons for the square pointed at."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetrics, QLinearGradient, QPainter

from mapapp.model.records import Record
from mapapp.play.analysis.where_to_stand.reason import Reason
from mapapp.ui.board.pens import NO_PEN
from mapapp.ui.board.shades import paint_star, points_text, shade
from mapapp.ui.dm.widgets.painting import write
from mapapp.ui.theme import color, font

_WIDTH, _PAD, _MARGIN, _LINE, _SMALL_LINE, _SCALE = 264, 10, 10, 17, 14, 30
_INNER = _WIDTH - 2 * _PAD
_GAP, _FIGURE, _USUAL_HEIGHT = 8, 28, 220
_MOST_REASONS = 7
_RIGHT = Qt.AlignmentFlag.AlignRight
Corner = tuple[bool, bool]  # whether it is at the right, and whether at the top
CORNERS = (False, False), (False, True), (True, True), (True, False)


class Legend(Record):
    title: str
    note: str = ""
    danger: bool = False
    most: float = 0.0  # the top of the scale; with 0 there is none
    best: float | None = None
    here: float | None = None
    reasons: Sequence[Reason] = ()

    def box(self, frame: QRectF, corners: Sequence[Corner], clear_of: QPointF | None) -> QRectF:
        """The legend's box, in the first of these corners where it does not hide the pointer."""
        rows = sum(_LINE + (0 if _fits(one) else _height(one.detail)) for one in self._rows())
        height = 2 * _PAD + _LINE + _height(self.note) + (_SCALE if self.most else 0) + (rows and rows + 8)
        boxes = [_in_corner(frame, corner, height) for corner in corners]
        clear = (
            box for box in boxes if clear_of is None or not box.adjusted(-20, -20, 20, 20).contains(clear_of)
        )
        return next(clear, boxes[0])

    def paint(self, painter: QPainter, box: QRectF) -> None:
        painter.setPen(NO_PEN)
        painter.setBrush(color("panel", 0.97))
        painter.drawRoundedRect(box, 8, 8)
        left, top = box.left() + _PAD, box.top() + _PAD
        write(painter, QRectF(left, top, _INNER, _LINE), self.title, font(12, bold=True), "text")
        top = _small(painter, left, top + _LINE, self.note)
        if self.most:
            self._paint_scale(painter, left, top + 5)
            top += _SCALE
        if rows := self._rows():
            painter.fillRect(QRectF(left, top + 3, _INNER, 1), color("hover"))
            top += 8
        for number, (text, points, detail) in enumerate(rows):
            face, ink = font(12, bold=not number), "text" if number else "amber"
            write(painter, QRectF(left, top, _INNER - _FIGURE, _LINE), text, face, ink)
            if points is not None:
                write(painter, QRectF(left, top, _INNER, _LINE), points_text(points), face, ink, _RIGHT)
            if _fits(rows[number]):
                after = QFontMetrics(face).horizontalAdvance(text) + _GAP
                write(painter, QRectF(left + after, top, _INNER - after, _LINE), detail, font(11), "muted")
                top += _LINE
            else:
                top = _small(painter, left, top + _LINE, detail)

    def _rows(self) -> list[Reason]:
        if not self.reasons:
            return []
        first, *rest = self.reasons
        if len(rest) > _MOST_REASONS:
            others = rest[_MOST_REASONS - 1 :]
            rest[_MOST_REASONS - 1 :] = [
                Reason(f"{len(others)} more", sum(one.points or 0 for one in others))
            ]
        return [first._replace(points=self.here), *rest]

    def _paint_scale(self, painter: QPainter, left: float, top: float) -> None:
        colors = QLinearGradient(left, 0, left + _INNER, 0)
        for step in range(9):
            colors.setColorAt(step / 8, shade(self.danger, step / 8))
        painter.setPen(NO_PEN)
        painter.setBrush(colors)
        painter.drawRoundedRect(QRectF(left, top, _INNER, 9), 3, 3)
        row = QRectF(left, top + 11, _INNER, _SMALL_LINE)
        write(painter, row, "0", font(11), "muted")
        write(painter, row, f"{points_text(self.most)} hp", font(11), "muted", _RIGHT)
        if self.best is not None:
            text = f"{'safest' if self.danger else 'best'} {points_text(self.best)}"
            write(painter, row.translated(7, 0), text, font(11), "muted", Qt.AlignmentFlag.AlignHCenter)
            half = QFontMetrics(font(11)).horizontalAdvance(text) / 2
            paint_star(painter, row.center() - QPointF(half + 2, 0), 6.5)


def emptiest(
    frame: QRectF, corners: Sequence[Corner], things: Sequence[tuple[QPointF, float]]
) -> list[Corner]:
    """Sort the corners by how little the legend would hide there. Each thing is a pixel and its weight."""

    def hidden(corner: Corner) -> float:
        box = _in_corner(frame, corner, _USUAL_HEIGHT).adjusted(-15, -15, 15, 15)
        return sum(weight for at, weight in things if box.contains(at))

    return sorted(corners, key=hidden)


def _in_corner(frame: QRectF, corner: Corner, height: float) -> QRectF:
    left = frame.width() - _MARGIN - _WIDTH if corner[0] else _MARGIN
    return QRectF(left, _MARGIN if corner[1] else frame.height() - _MARGIN - height, _WIDTH, height)


def _fits(reason: Reason) -> bool:
    """Whether a reason's detail has room on the same line."""
    text = QFontMetrics(font(12, bold=True)).horizontalAdvance(reason.text)
    return text + _GAP + QFontMetrics(font(11)).horizontalAdvance(reason.detail) <= _INNER - _FIGURE + _GAP


def _height(text: str) -> int:
    wrapped = QFontMetrics(font(11)).boundingRect(0, 0, _INNER, 0, Qt.TextFlag.TextWordWrap, text)
    return wrapped.height() if text else 0


def _small(painter: QPainter, left: float, top: float, text: str) -> float:
    """Write small text, and return where the next line begins."""
    painter.setFont(font(11))
    painter.setPen(color("muted"))
    painter.drawText(QRectF(left, top, _INNER, _height(text)), Qt.TextFlag.TextWordWrap, text)
    return top + _height(text)
