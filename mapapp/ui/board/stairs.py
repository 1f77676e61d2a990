"""Stairs, as old maps draw them: treads that narrow."""

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainter

from mapapp.model.space import Point
from mapapp.ui.board.pens import pen
from mapapp.ui.theme import color

_HALF_FT, _TREADS = 2.2, 6


def paint_stairs(painter: QPainter, at: Point) -> None:
    """The painter is in feet."""
    painter.setPen(pen("ink", 0.2))
    painter.setBrush(color("paper", 0.85))
    painter.drawRect(QRectF(-_HALF_FT, -_HALF_FT, 2 * _HALF_FT, 2 * _HALF_FT).translated(*at))
    painter.setPen(pen("ink", 0.26))
    for tread in range(_TREADS):
        y, half = (
            2 * _HALF_FT * ((tread + 0.5) / _TREADS - 0.5),
            (_HALF_FT - 0.4) * (1 - tread / (_TREADS + 1)),
        )
        painter.drawLine(QLineF(-half, y, half, y).translated(*at))
