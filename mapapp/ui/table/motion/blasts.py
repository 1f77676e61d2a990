"""A blast as it spreads, and the trace that it leaves. Nothing is painted outside its outline."""

import math
from functools import lru_cache
from random import Random

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath

from mapapp.model.space import Point
from mapapp.model.view import Blast, Lines
from mapapp.ui.board.camera import Camera
from mapapp.ui.board.pens import pen
from mapapp.ui.board.zones.outlines import path_of, scattered
from mapapp.ui.table.motion.elements import MANNERS, Manner, paint_billow, paint_glyph
from mapapp.ui.theme import color

SPREAD_SECONDS, BLAST_SECONDS = 0.35, 1.5
_GAP_FT, _GLYPH_GAP_FT, _GLYPH_FT = 4.5, 6.5, 2.0
_MOST_BILLOWS = 90
_LEAST_SCALE = 6.0  # from farther off, the shapes are drawn larger than life


def blast_box(camera: Camera, blast: Blast) -> QRectF:
    return camera.transform().mapRect(path_of(blast.rings).boundingRect()).adjusted(-2, -2, 2, 2)


def paint_trace(painter: QPainter, camera: Camera, blast: Blast) -> None:
    """Paints what stays until the next turn, so that the players can see who was inside."""
    manner, ground = MANNERS[blast.element], camera.transform().map(path_of(blast.rings))
    painter.save()
    painter.fillPath(ground, color(manner.bright, 0.2))
    painter.setClipPath(ground, Qt.ClipOperation.IntersectClip)
    for share in (2.4, 1.6, 0.9):
        painter.strokePath(ground, pen(manner.bright, share * max(camera.scale, _LEAST_SCALE), 0.16))
    times = _enlargement(camera, blast.rings)
    painter.setOpacity(painter.opacity() * 0.7)
    for x, y, number in scattered(blast.rings, _GLYPH_GAP_FT * times, _GLYPH_FT * times):
        paint_glyph(painter, manner, number, camera.to_screen((x, y)), _GLYPH_FT * times * camera.scale, 0.6)
    painter.restore()
    painter.strokePath(ground, pen(manner.deep, max(1.5, camera.scale * 0.16), 0.9))


def paint_blast(painter: QPainter, camera: Camera, blast: Blast, age: float) -> None:
    manner, times = MANNERS[blast.element], _enlargement(camera, blast.rings)
    far, unit = _farthest(blast.rings, blast.origin), times * camera.scale
    origin = blast.origin or far

    def life(at: Point) -> float:
        """How far the blast has run its course at a point. With no origin, it is the same everywhere."""
        late = 0 if manner.forks or far == origin else math.dist(origin, at) / math.dist(origin, far)
        return (age - late * SPREAD_SECONDS) / (BLAST_SECONDS - SPREAD_SECONDS)

    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setClipPath(camera.transform().map(path_of(blast.rings)), Qt.ClipOperation.IntersectClip)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
    for x, y, number in scattered(blast.rings, _GAP_FT * times, 0):
        if 0 < (share := life((x, y)) * (1 + number % 5 / 12)) < 1:
            painter.setOpacity(manner.thickness * swell(share, 0.08, 0.3))
            paint_billow(painter, manner, number, camera.to_screen((x, y)), unit * (3.4 + 2 * share**0.5))
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    for x, y, number in scattered(blast.rings, _GLYPH_GAP_FT * times, _GLYPH_FT * times):
        if 0 < (share := life((x, y))) < 1:
            painter.setOpacity(swell(share, 0.1, 0.6))
            at = camera.to_screen((x, y - manner.rises * times * (share - 0.3)))
            paint_glyph(painter, manner, number, at, _GLYPH_FT * unit, min(1, 0.4 + 3 * share))
    if manner.forks and blast.origin:
        painter.setOpacity(swell(age / BLAST_SECONDS, 0.02, 0.45))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint_fork(painter, manner, camera.to_screen(origin), camera.to_screen(far), unit, age)
    painter.restore()


def paint_fork(
    painter: QPainter, manner: Manner, start: QPointF, end: QPointF, unit: float, age: float
) -> None:
    """Paints lightning. It shifts only a few times in a second, and never strobes."""
    along, chance = end - start, Random(int(age * 6))
    length = max(1.0, math.hypot(along.x(), along.y()))
    across, kinks = QPointF(-along.y(), along.x()) / length, max(3, round(length / unit / 3))
    for width in (0.15, 0.4):
        bolt = QPainterPath(start)
        for kink in range(1, kinks):
            bolt.lineTo(start + along * (kink / kinks) + across * (chance.uniform(-1.6, 1.6) * unit))
        bolt.lineTo(end)
        for ink, times, alpha in ((manner.deep, 3.2, 0.45), (manner.bright, 1.9, 0.9), (manner.core, 1, 1)):
            painter.strokePath(bolt, pen(ink, width * unit * times, alpha, flat=True))


def swell(share: float, full_from: float, full_until: float) -> float:
    """An opacity that rises from 0 to 1, holds, and is 0 again when `share` reaches 1."""
    return max(0.0, min(1.0, share / full_from, (1 - share) / (1 - full_until)))


def _enlargement(camera: Camera, rings: Lines) -> float:
    return max(1.0, round(_LEAST_SCALE / camera.scale, 1), _coarseness(rings))


@lru_cache(maxsize=16)
def _coarseness(rings: Lines) -> float:
    """A wide blast has larger billows, and not more of them."""
    return round(math.sqrt(len(scattered(rings, _GAP_FT, 0)) / _MOST_BILLOWS), 1)


@lru_cache(maxsize=16)
def _farthest(rings: Lines, origin: Point | None) -> Point:
    """The middle of the outline's far end, or if a circle has no such end, any point of its rim."""
    corners = [corner for ring in rings for corner in ring]
    if origin is None:
        return corners[0]
    far = max(corners, key=lambda corner: math.dist(corner, origin))
    end = [corner for corner in corners if math.dist(corner, far) < math.dist(origin, far) / 3]
    (left, right), (top, bottom) = ((min(axis), max(axis)) for axis in zip(*end, strict=True))
    return (left + right) / 2, (top + bottom) / 2
