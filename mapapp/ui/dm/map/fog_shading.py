"""The fog on the DM's own map: a shade over whatever the players cannot see."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QTransform

from mapapp.model.view import BLACK, BY_HEAT, REMEMBERED, PlayerView
from mapapp.ui.board.camera import Camera
from mapapp.ui.board.layer import Layer
from mapapp.ui.board.veil import Veil, paint_veils, palette

_SHADES = palette((BLACK, "#0c0e1c", 0.42), (REMEMBERED, "#1d3566", 0.24), (BY_HEAT, "#000000", 0.0))


class Shading:
    """The shade is cached at full size, since stretching even a part of a veil is slow."""

    def __init__(self) -> None:
        self._layer = Layer(opaque=False)

    def paint(self, painter: QPainter, camera: Camera, view: PlayerView) -> None:
        def draw(onto: QPainter, box: QRectF) -> None:
            size = QSize(camera.width, camera.height)
            paint_veils(onto, size, [Veil(view, camera, QTransform(), size, _SHADES, 0)])

        self._layer.paint(painter, camera, view.fog, (), draw)
