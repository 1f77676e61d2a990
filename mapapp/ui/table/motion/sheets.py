"""Clear sheets of pixels, each drawn once and then laid on the table many times."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, QRect, QRectF
from PySide6.QtGui import QImage, QPainter

from mapapp.ui.board.layer import clear_image
from mapapp.ui.table.optics import Optics


class Sheets:
    """Some sheets that cover one box. The display's rotation and keystone are drawn into them."""

    def __init__(self, optics: Optics, box: QRectF, draw: Callable[[QPainter, int], None]) -> None:
        """`box` is in the camera's pixels, and so is the painter that `draw` gets with a sheet's number."""
        self._optics, self._draw = optics, draw
        self._images: dict[tuple[int, float], QImage] = {}
        within = box & optics.camera.frame()
        self.box = QRect() if within.isEmpty() else optics.onto.mapRect(within).toAlignedRect()

    def lay(self, painter: QPainter, number: int = 0, opacity: float = 1, x: int = 0, y: int = 0) -> None:
        """The painter is in the window's pixels."""
        if self.box.isEmpty() or opacity <= 0:
            return
        ratio = painter.device().devicePixelRatio()
        if (number, ratio) not in self._images:
            image = clear_image(self.box.size() * ratio, ratio)
            with QPainter(image) as onto:
                onto.setRenderHints(
                    QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
                )
                onto.translate(-self.box.topLeft())
                onto.setTransform(self._optics.onto, True)
                self._draw(onto, number)
            self._images[number, ratio] = image
        painter.setOpacity(opacity)
        painter.drawImage(self.box.topLeft() + QPoint(x, y), self._images[number, ratio])
        painter.setOpacity(1)
