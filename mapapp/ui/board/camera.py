"""Which part of the map a window shows."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QTransform

from mapapp.model.records import Record, replace
from mapapp.model.scene import Scene
from mapapp.model.space import Point

_CLOSEST = 80.0
_FOR_A_FIGHT = 10.0
_ROOM_FT = 15.0


class Camera(Record):
    centre: Point
    scale: float  # pixels to the foot
    width: int
    height: int

    @staticmethod
    def fitted(scene: Scene, width: int, height: int) -> "Camera":
        scale = min(max(1, width) / scene.width, max(1, height) / scene.height, _CLOSEST)
        return Camera((scene.width / 2, scene.height / 2), scale, width, height)

    @staticmethod
    def around(spots: Sequence[Point], width: int, height: int) -> "Camera":
        """Makes a camera that shows these points, with a margin on every side."""
        (west, east), (north, south) = ((min(axis), max(axis)) for axis in zip(*spots, strict=True))
        scale = min(
            width / (east - west + 2 * _ROOM_FT), height / (south - north + 2 * _ROOM_FT), _FOR_A_FIGHT
        )
        return Camera(((west + east) / 2, (north + south) / 2), scale, width, height)

    def to_screen(self, at: Point) -> QPointF:
        x, y = self.centre
        return QPointF((at[0] - x) * self.scale + self.width / 2, (at[1] - y) * self.scale + self.height / 2)

    def to_map(self, pixel: QPointF) -> Point:
        x, y = self.centre
        return x + (pixel.x() - self.width / 2) / self.scale, y + (pixel.y() - self.height / 2) / self.scale

    def transform(self) -> QTransform:
        origin = self.to_screen((0, 0))
        return QTransform(self.scale, 0, 0, self.scale, origin.x(), origin.y())

    def frame(self) -> QRectF:
        """Returns the window's box in pixels."""
        return QRectF(0, 0, self.width, self.height)

    def visible(self) -> QRectF:
        """Returns the window's box in feet."""
        return QRectF(*self.to_map(QPointF(0, 0)), self.width / self.scale, self.height / self.scale)

    def cropped(self, box: QRect) -> "Camera":
        """Makes a camera for a part of the window. Its pixels count from that part's corner."""
        return Camera(self.to_map(QRectF(box).center()), self.scale, box.width(), box.height())

    def panned(self, by: QPointF, scene: Scene) -> "Camera":
        """The centre stays over the map, so the map cannot be lost."""
        x, y = self.centre[0] - by.x() / self.scale, self.centre[1] - by.y() / self.scale
        return replace(self, centre=(min(max(x, 0), scene.width), min(max(y, 0), scene.height)))

    def zoomed(self, factor: float, about: QPointF, scene: Scene) -> "Camera":
        farthest = Camera.fitted(scene, self.width, self.height).scale / 2
        closer = replace(self, scale=min(max(self.scale * factor, farthest), _CLOSEST))
        return closer.panned(about - closer.to_screen(self.to_map(about)), scene)
