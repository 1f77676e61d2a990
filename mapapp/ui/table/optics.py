"""From feet on the map to pixels on the glass: scale, quarter turns, mirroring and keystone."""

from PySide6.QtCore import QPointF, QSize
from PySide6.QtGui import QTransform

from mapapp.model.glass import Framing, Glass
from mapapp.model.records import Record
from mapapp.model.scene import Scene
from mapapp.model.space import CELL_FT, Point
from mapapp.ui.board.camera import Camera
from mapapp.ui.board.pens import polygon
from mapapp.ui.table.overlay.strip import strip_depth


class Optics(Record):
    camera: Camera  # shows an upright picture with square pixels
    onto: QTransform  # maps that picture onto the window
    size: QSize  # the window's size

    @staticmethod
    def of(glass: Glass, framing: Framing, scene: Scene, size: QSize, strips: int = 0) -> "Optics":
        pixels_per_mm = size.width() / glass.width_mm
        width, height = (max(1, round(side * pixels_per_mm)) for side in glass.sides_mm)
        camera = Camera(framing.at, glass.square_mm * pixels_per_mm / CELL_FT, width, height)
        upright = [(0, 0), (width, 0), (width, height), (0, height)]
        corners = [(x * size.width(), y * size.height()) for x, y in glass.corners]
        if glass.mirrored:
            corners = [corners[n] for n in (1, 0, 3, 2)]
        quarters, onto = glass.turns % 4, QTransform()
        QTransform.quadToQuad(polygon(upright), polygon(corners[quarters:] + corners[:quarters]), onto)
        return Optics(_whole(scene, width, height, strips) if framing.fit else camera, onto, size)

    def to_map(self, pixel: QPointF) -> Point:
        back: QTransform = self.onto.inverted()[0]
        return self.camera.to_map(back.map(pixel))


def _whole(scene: Scene, width: int, height: int, strips: int) -> Camera:
    """The whole map, clear of the players' strip, which lies along the foot or on all four sides."""
    depth = round(strip_depth(width, height)) if strips else 0
    foot, others = depth, depth if strips > 1 else 0
    inner = Camera.fitted(scene, width - 2 * others, height - foot - others)
    return Camera(inner.to_map(QPointF(width / 2 - others, height / 2 - others)), inner.scale, width, height)
