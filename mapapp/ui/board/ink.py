"""A map drawn from its walls: paper floor, hatched rock and inked lines."""

from functools import cached_property

import numpy as np
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainter, QPainterPath

from mapapp.geometry.base.arrays import Floats
from mapapp.geometry.base.joints import pieces_of
from mapapp.geometry.editing.floors import FloorPlan
from mapapp.model.scene import Scene
from mapapp.ui.board.camera import Camera
from mapapp.ui.board.pens import pen, polygon
from mapapp.ui.theme import color

WALL_FT = 0.55
_PATCH_FT = 2.0
_LEAST_SCALE_TO_HATCH = 3.0


class Ink:
    """Ink works out the floor only when it is asked for, which never happens under a picture."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._frame = QRectF(0, 0, scene.width, scene.height)
        self._walls = pieces_of([wall.points for wall in scene.walls if wall.kind == "wall"])[0]

    @property
    def surround(self) -> str:
        """A dungeon's rock runs on to the edge of the window; an open field ends where its map does."""
        return "rock" if self._plan.dug else "void"

    def suits(self, scene: Scene) -> bool:
        old, new = ((s.width, s.height, s.outdoors, s.rooms, s.walls) for s in (self._scene, scene))
        return old == new

    def paint_ground(self, painter: QPainter, camera: Camera) -> None:
        if not self._plan.dug:
            painter.fillRect(self._frame, color("rock"))
        elif camera.scale >= _LEAST_SCALE_TO_HATCH:
            painter.setPen(pen("ink", 0.11, 0.62))
            painter.drawLines(_in_view(self._hatching, camera))
        painter.fillPath(self._floor, color("paper"))

    def paint_walls(self, painter: QPainter, camera: Camera, over_picture: bool) -> None:
        thin = pen("amber", 1.5 / camera.scale, 0.55)
        painter.setPen(thin if over_picture else pen("ink", max(WALL_FT, 1 / camera.scale)))
        painter.drawLines(_in_view(self._walls, camera))

    @cached_property
    def _plan(self) -> FloorPlan:
        return FloorPlan(self._scene)

    @cached_property
    def _floor(self) -> QPainterPath:
        path = QPainterPath()
        for ring in self._plan.rings():
            path.addPolygon(polygon(ring))
        return path

    @cached_property
    def _hatching(self) -> Floats:
        """Makes patches of parallel strokes at differing angles. A fixed seed makes every run alike."""
        spots = self._plan.along_the_rock(_PATCH_FT * 0.65, _PATCH_FT)
        angles = np.arange(len(spots)) * 1.25 + np.random.default_rng(0).uniform(-0.3, 0.3, len(spots))
        along = np.stack([np.cos(angles), np.sin(angles)], axis=1)
        strokes = []
        for offset, half in ((-0.72, 0.85), (-0.24, 1.15), (0.24, 1.15), (0.72, 0.85)):
            middle = spots + along[:, ::-1] * (1, -1) * offset
            strokes.append(np.stack([middle - along * half, middle + along * half], axis=1))
        return np.concatenate(strokes)


def _in_view(segments: Floats, camera: Camera) -> list[QLineF]:
    seen = camera.visible().adjusted(-1, -1, 1, 1)
    low, high = segments.min(axis=1), segments.max(axis=1)
    shown = ((high >= (seen.left(), seen.top())) & (low <= (seen.right(), seen.bottom()))).all(axis=1)
    return [QLineF(*ends) for ends in segments[np.flatnonzero(shown)].reshape(-1, 4).tolist()]
