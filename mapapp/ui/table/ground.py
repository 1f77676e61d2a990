"""The ground that the party knows, kept as pixels and repainted only where it has grown."""

import math
from functools import lru_cache

import numpy as np
import shapely
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QBrush, QImage, QPainter, QPixmap, QPolygonF, QTransform

from mapapp.model.fog import TILE
from mapapp.model.view import PlayerView, Tile
from mapapp.ui.board import fixtures
from mapapp.ui.board.backdrop import Backdrop
from mapapp.ui.board.camera import Camera
from mapapp.ui.board.pens import pen, polygon
from mapapp.ui.board.veil import gathered, palette
from mapapp.ui.table.optics import Optics
from mapapp.ui.theme import color

_ROCK_FT = 4.0  # the band under a wall; the fog ends inside it
_HATCH_FT, _HATCH_PATCHES = 2.0, 6
_LEAST_SCALE_TO_HATCH = 3.0
_KNOWN = bytes([0, *[1] * 255])
_PAPER = palette((0, "paper", 0), (1, "paper", 1))


class _KnownInk:
    """Rock is laid along every wall, and floor over it wherever the party has seen floor."""

    surround = "paper"

    def __init__(self, view: PlayerView) -> None:
        self._view = view

    def paint_ground(self, painter: QPainter, camera: Camera) -> None:
        rock = pen("rock", _ROCK_FT)
        if camera.scale >= _LEAST_SCALE_TO_HATCH:
            rock.setBrush(_hatching(camera.scale * painter.device().devicePixelRatio()))
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(rock)
        for line in self._lines(camera, coarse=True):
            painter.drawPolyline(line)
        painter.restore()
        gathered(self._view, camera, lambda tile: tile.light, 0).paint(painter, _PAPER)

    def paint_walls(self, painter: QPainter, camera: Camera, over_picture: bool) -> None:
        painter.setPen(pen("ink", max(0.6, 1.5 * self._view.cell, 1.5 / camera.scale)))
        for line in self._lines(camera, coarse=False):
            painter.drawPolyline(line)

    def _lines(self, camera: Camera, coarse: bool) -> list[QPolygonF]:
        seen, cell = camera.visible(), self._view.cell
        tiles = (tile for tile in self._view.tiles if tile.walls and _bounds(tile, cell).intersects(seen))
        return [line for tile in tiles for line in _joined(tile.walls, 0.3 if coarse else 0.02)]


class Ground:
    def __init__(self) -> None:
        self._drawn: tuple[PlayerView, Optics, QPixmap] | None = None

    def pixmap(self, view: PlayerView, optics: Optics, ratio: float) -> QPixmap:
        if self._drawn and self._drawn[1] == optics and self._drawn[2].devicePixelRatio() == ratio:
            pixmap = self._drawn[2]
            stale = QRectF() if view is self._drawn[0] else _changed(self._drawn[0], view)
        else:
            pixmap, stale = QPixmap(optics.size * ratio), None
            pixmap.setDevicePixelRatio(ratio)
            pixmap.fill(Qt.GlobalColor.black)
        if stale is None or not stale.isEmpty():
            with QPainter(pixmap) as painter:
                painter.setTransform(optics.onto)
                backdrop = Backdrop(view.scene, _KnownInk(view), for_dm=False)
                backdrop.paint_part(
                    painter, optics.camera, optics.camera.visible() if stale is None else stale
                )
        self._drawn = view, optics, pixmap
        return pixmap


def _changed(old: PlayerView, new: PlayerView) -> QRectF | None:
    """Returns the box, in feet, where two views' ground differs. None means everywhere."""
    first, second = (
        (view.cell, s.width, s.height, s.grid, s.picture, s.terrain, s.labels, s.stairs)
        for view in (old, new)
        for s in [view.scene]
    )
    if first != second:
        return None
    box = QRectF()
    for wall in set(old.scene.walls) ^ set(new.scene.walls):
        box |= fixtures.bounds(wall)
    before, after = ({(t.column, t.row): t for t in view.tiles} for view in (old, new))
    for key in () if new.scene.picture else before.keys() | after.keys():
        was, now = before.get(key), after.get(key)
        if not (was and now and was.walls == now.walls and (was.light is now.light or _same_floor(was, now))):
            box |= _bounds(after.get(key) or before[key], new.cell)
    return box


def _same_floor(first: Tile, second: Tile) -> bool:
    return first.light.translate(_KNOWN) == second.light.translate(_KNOWN)


def _bounds(tile: Tile, cell: float) -> QRectF:
    side, margin = TILE * cell, _ROCK_FT / 2 + 2 * cell
    return QRectF(tile.column * side, tile.row * side, side, side).adjusted(-margin, -margin, margin, margin)


@lru_cache(maxsize=1024)
def _joined(walls: bytes, tolerance: float) -> list[QPolygonF]:
    pieces = shapely.linestrings(np.frombuffer(walls, dtype=np.float32).reshape(-1, 2, 2))
    lines = shapely.simplify(
        shapely.line_merge(shapely.multilinestrings(np.asarray(pieces))), tolerance, preserve_topology=False
    )
    return [polygon(shapely.get_coordinates(line)) for line in shapely.get_parts(lines)]


@lru_cache(maxsize=4)
def _hatching(pixels_to_a_foot: float) -> QBrush:
    """The hatching depends on position alone, so it says nothing of what is behind a wall."""
    feet = _HATCH_FT * _HATCH_PATCHES
    side = round(feet * pixels_to_a_foot)
    image = QImage(side, side, QImage.Format.Format_RGB32)
    image.fill(color("rock"))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(pen("ink", 0.11, 0.62))
        for number in range(_HATCH_PATCHES**2):
            row, column = divmod(number, _HATCH_PATCHES)
            painter.setTransform(QTransform.fromScale(side / feet, side / feet))
            painter.translate((column + 0.5) * _HATCH_FT, (row + 0.5) * _HATCH_FT)
            painter.rotate(math.degrees(column * 1.25 + row * 2.1))
            for offset, half in ((-0.72, 0.7), (-0.24, 0.95), (0.24, 0.95), (0.72, 0.7)):
                painter.drawLine(QLineF(-half, offset, half, offset))
    brush = QBrush(image)
    brush.setTransform(QTransform.fromScale(feet / side, feet / side))
    return brush
