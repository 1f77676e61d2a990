"""The DM's backdrop, kept as pixels."""

import time

from PySide6.QtCore import QRectF, QTimer
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import QWidget

from mapapp.model.scene import Scene, doors_moved
from mapapp.ui.board.backdrop import Backdrop
from mapapp.ui.board.camera import Camera
from mapapp.ui.board.layer import blank_pixmap
from mapapp.ui.board.looks import fixtures
from mapapp.ui.board.looks.plan import WholePlan

_FRAME_SECONDS = 0.02
_SETTLE_MS = 90


class BackdropCache:
    """A pan slides the last picture along. Any other move stretches it, if the map is slow to draw."""

    def __init__(self, widget: QWidget) -> None:
        self._widget = widget
        self._backdrop: Backdrop | None = None
        self._last: tuple[Camera, QPixmap] | None = None
        self._widest: tuple[Camera, QPixmap] | None = None
        self._stretched: tuple[Camera, QPixmap] | None = None
        self._slow = False
        self._settle = QTimer(widget, singleShot=True, interval=_SETTLE_MS)
        self._settle.timeout.connect(self._sharpen)

    def refresh(self) -> None:
        """Has the whole backdrop drawn again, as when more of its picture has been decoded."""
        self._backdrop = self._last = self._widest = None
        self._widget.update()

    def pixmap(self, scene: Scene, camera: Camera) -> QPixmap:
        if self._backdrop is None or self._backdrop.scene is not scene:
            self._backdrop = self._renewed(scene)
        if self._last and self._last[1].devicePixelRatio() != self._widget.devicePixelRatio():
            self._last = None
        if self._last and self._last[0] != camera and (slid := self._backdrop.slid(*self._last, camera)):
            self._last = camera, slid
        if self._last is None or (self._last[0] != camera and not self._slow):
            self._last = self._drawn(self._backdrop, camera)
        if self._last[0] == camera:
            self._stretched = None
            return self._last[1]
        # Only a move of the camera puts off the sharp picture, or it would wait for the end of a drag.
        if self._stretched is None or self._stretched[0] != camera:
            self._stretched = camera, blank_pixmap(camera, self._widget.devicePixelRatio())
            self._stretched[1].fill(self._backdrop.surround)
            with QPainter(self._stretched[1]) as painter:
                for old, pixmap in filter(None, (self._widest, self._last)):
                    box = camera.transform().mapRect(old.visible())
                    painter.drawPixmap(box, pixmap, QRectF(pixmap.rect()))
            self._settle.start()
        return self._stretched[1]

    def _renewed(self, scene: Scene) -> Backdrop:
        """A door that opens changes neither the floor plan, which is the slow part, nor most pixels."""
        old = self._backdrop
        doors = doors_moved(old.scene, scene) if old else None
        if old is None or doors is None:
            self._last = self._widest = None
            kept = old.plan if old and isinstance(old.plan, WholePlan) and old.plan.suits(scene) else None
            return Backdrop(scene, kept or WholePlan(scene), for_dm=True)
        backdrop = Backdrop(scene, old.plan, for_dm=True)
        for camera, pixmap in filter(None, (self._widest, self._last)):
            with QPainter(pixmap) as painter:
                for door in doors:
                    backdrop.paint_part(painter, camera, fixtures.bounds(door))
        return backdrop

    def _drawn(self, backdrop: Backdrop, camera: Camera) -> tuple[Camera, QPixmap]:
        started, pixmap = time.perf_counter(), blank_pixmap(camera, self._widget.devicePixelRatio())
        with QPainter(pixmap) as painter:
            backdrop.paint(painter, camera)
        self._slow = time.perf_counter() - started > _FRAME_SECONDS
        if self._widest is None or camera.scale < self._widest[0].scale:
            self._widest = camera, pixmap
        return camera, pixmap

    def _sharpen(self) -> None:
        self._last = None
        self._widget.update()
