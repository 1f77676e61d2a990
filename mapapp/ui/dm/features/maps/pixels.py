"""Converting Qt's images to a file's bytes and to arrays."""

import numpy as np
from PySide6.QtCore import QBuffer, QIODevice, QRectF
from PySide6.QtGui import QImage, QPainter

from mapapp.formats.io import progress
from mapapp.formats.maps.grid_finding import Greys
from mapapp.model.errors import InputError
from mapapp.ui.board.picture import Picture

_JPEG_QUALITY = 92


def encoded(image: QImage, kind: str) -> bytes:
    progress.report("Packing the picture", 0.5)
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    if not image.save(buffer, kind, _JPEG_QUALITY if kind == "JPEG" else -1):  # type: ignore[call-overload]
        raise InputError("there is not enough memory for the picture")
    return bytes(buffer.data().data())


def greys(picture: Picture, width: int, height: int) -> Greys:
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill("gray")
    with QPainter(image) as painter:
        picture.paint(painter, QRectF(image.rect()), width)
    image.convertTo(QImage.Format.Format_Grayscale8)
    rows = np.frombuffer(image.constBits(), dtype=np.uint8).reshape(height, image.bytesPerLine())
    return rows[:, :width].astype(np.float32)
