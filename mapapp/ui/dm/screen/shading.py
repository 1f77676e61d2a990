"""The fog on the DM's own map: a shade over whatever the players cannot see."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter, QTransform

from mapapp.model.view import BLACK, BY_HEAT, REMEMBERED, PlayerView
from mapapp.ui.board.camera import Camera
from mapapp.ui.board.veil import Veil, paint_veils, palette

_SHADES = palette((BLACK, "#0c0e1c", 0.42), (REMEMBERED, "#1d3566", 0.24), (BY_HEAT, "#000000", 0.0))


class Shading:
    def __init__(self) -> None:
        self._drawn: tuple[PlayerView, Camera, Veil] | None = None

    def paint(self, painter: QPainter, camera: Camera, view: PlayerView) -> None:
        size = QSize(camera.width, camera.height)
        if self._drawn is None or self._drawn[0] is not view or self._drawn[1] != camera:
            self._drawn = view, camera, Veil(view, camera, QTransform(), size, _SHADES, 0)
        paint_veils(painter, size, [self._drawn[2]])
