"""Doors, windows, low walls, curtains and terrain. The painter is in feet."""

import math
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QPainter, QPainterPath, QTransform

from mapapp.model.scene import Terrain, Wall
from mapapp.model.space import Point
from mapapp.ui.board.ink import WALL_FT
from mapapp.ui.board.pens import NO_BRUSH, NO_PEN, pen, polygon
from mapapp.ui.board.thickets import paint_bushes, paint_smoke
from mapapp.ui.theme import color

_SWING_DEGREES = 72
_BAR_GAP_FT = 0.9
_STRAIGHT_SHARE, _WIDEST_LEAF_FT = 0.75, 7.5


def bounds(wall: Wall) -> QRectF:
    """Returns a wall's bounding box, with room for a door's swing."""
    box = polygon(wall.points).boundingRect()
    room = 1 + math.hypot(box.width(), box.height()) * wall.is_door
    return box.adjusted(-room, -room, room, room)


def paint_fixture(painter: QPainter, wall: Wall) -> None:
    if wall.kind == "treeline":
        painter.setPen(pen("#5f7f4a", 0.7, 0.9, (0.1, 1.4)))
        painter.drawPolyline(polygon(wall.points))
        return
    if wall.kind in ("low", "crag"):
        inlay = pen("#9a8d76", 0.8) if wall.kind == "low" else pen("#9a8d76", 0.5, 1, (0.6, 2.2))
        for stroke in (pen("ink", 1.1, 0.85), inlay):
            painter.setPen(stroke)
            painter.drawPolyline(polygon(wall.points))
        return
    for start, end in pairwise(_leaves(wall)):
        painter.save()
        painter.translate(*start)
        painter.rotate(math.degrees(math.atan2(end[1] - start[1], end[0] - start[0])))
        length = math.dist(start, end)
        if wall.kind == "bars":
            _bars(painter, length, wall.open)
        elif wall.is_door:
            _door(painter, length, wall)
        elif wall.kind == "window":
            _window(painter, length)
        else:
            _curtain(painter, length)
        painter.restore()


def paint_terrain(painter: QPainter, patch: Terrain, scale: float, seen: QRectF) -> None:
    """Ground that conceals is bushes if it is also difficult, and otherwise smoke."""
    outline = polygon(patch.polygon)
    if not outline.boundingRect().adjusted(-3, -3, 3, 3).intersects(seen):
        return
    if patch.elevation:
        raised = patch.elevation > 0
        painter.setPen(pen("ink", 1.2, 0.13))
        painter.setBrush(NO_BRUSH)
        painter.drawPolygon(outline)
        painter.setPen(pen("ink", 0.2, 0.75, () if raised else (4, 3)))
        painter.setBrush(color("#e9d9a8", 0.6) if raised else color("ink", 0.25))
        painter.drawPolygon(outline)
    if patch.concealment:
        (paint_bushes if patch.difficult else paint_smoke)(painter, patch)
    elif patch.difficult:
        painter.setPen(NO_PEN)
        painter.setBrush(color("#8a6a3c", 0.16))
        painter.drawPolygon(outline)
        crossed = QBrush(color("#6b5130", 0.4), Qt.BrushStyle.DiagCrossPattern)
        crossed.setTransform(QTransform.fromScale(1 / scale, 1 / scale))
        painter.setBrush(crossed)
        painter.setPen(pen("#6b5130", 0.14, 0.6, (1, 3)))
        painter.drawPolygon(outline)


def _leaves(wall: Wall) -> tuple[Point, ...]:
    """A door that follows a rough or curved wall is drawn as one straight leaf."""
    length = sum(math.dist(*leg) for leg in pairwise(wall.points))
    straight = math.dist(wall.points[0], wall.points[-1]) >= _STRAIGHT_SHARE * length
    one_leaf = wall.kind != "curtain" and straight and length <= _WIDEST_LEAF_FT
    return (wall.points[0], wall.points[-1]) if one_leaf else wall.points


def _door(painter: QPainter, length: float, door: Wall) -> None:
    painter.setPen(pen("ink", WALL_FT * 1.5))
    painter.drawPoints([QPointF(0, 0), QPointF(length, 0)])
    if door.open:
        painter.setPen(pen("wood", 0.14, 0.9, (2, 3)))
        painter.drawLine(QLineF(0, 0, length, 0))
        painter.drawArc(QRectF(-length, -length, 2 * length, 2 * length), 0, _SWING_DEGREES * 16)
        painter.rotate(-_SWING_DEGREES)
    thickness = 0.6 if door.open else 1.0
    painter.setPen(pen("secret", 0.34) if door.found else pen("ink", 0.16))
    painter.setBrush(color("secret" if door.is_unfound else "wood"))
    painter.drawRoundedRect(QRectF(0.3, -thickness / 2, max(0.1, length - 0.6), thickness), 0.12, 0.12)
    if door.is_unfound:
        painter.setPen(pen("paper", 0.22, dashes=(2, 2.5)))
        painter.drawLine(QLineF(0.8, 0, max(0.8, length - 0.8), 0))


def _bars(painter: QPainter, length: float, raised: bool) -> None:
    """A row of bars, or the holes that they have been drawn up from."""
    count = min(400, max(3, round(length / _BAR_GAP_FT)))
    painter.setPen(pen("ink", WALL_FT * 1.5))
    painter.drawPoints([QPointF(0, 0), QPointF(length, 0)])
    if not raised:
        painter.setPen(pen("ink", 0.18))
        painter.drawLine(QLineF(0, 0, length, 0))
    painter.setPen(pen("ink", 0.09, 0.55) if raised else pen("paper", 0.08))
    painter.setBrush(NO_BRUSH if raised else color("ink"))
    radius = 0.17 if raised else 0.32
    for number in range(1, count):
        painter.drawEllipse(QPointF(length * number / count, 0), radius, radius)


def _window(painter: QPainter, length: float) -> None:
    painter.setPen(pen("ink", 0.14))
    painter.setBrush(color("glass"))
    painter.drawRect(QRectF(0, -0.35, length, 0.7))
    painter.drawLine(QLineF(0, 0, length, 0))


def _curtain(painter: QPainter, length: float) -> None:
    folds = min(400, max(2, round(length / 0.9)))
    cloth = QPainterPath(QPointF(0, 0))
    for fold in range(folds):
        cloth.quadTo(length * (fold + 0.5) / folds, 0.8 if fold % 2 else -0.8, length * (fold + 1) / folds, 0)
    painter.strokePath(cloth, pen("#9c3d4e", 0.3))
