"""Portraits: made small and square on the way in, and decoded once for both windows."""

import math
from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QPointF, QRect, Qt
from PySide6.QtGui import QBrush, QImage, QImageReader, QImageWriter, QPainter, QTransform

from mapapp.formats.io.files import read_bytes
from mapapp.model.errors import InputError, located
from mapapp.model.limits import MOST_PIXELS_A_SIDE
from mapapp.ui.board.pens import NO_PEN

SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".bmp")
SIDE_PX = 256
LARGEST_FILE = 32 << 20
_MOST_PIXELS = 50_000_000
_LARGEST_STORED_PX = 1024
# SVG is left out, since it can name other files.
_FORMATS = (b"png", b"jpeg", b"webp", b"gif", b"bmp")
_SMOOTH = Qt.TransformationMode.SmoothTransformation


def portrait_at(path: Path) -> bytes:
    with located(path.name):
        try:
            size = path.stat().st_size
        except (OSError, ValueError):
            size = 0  # reading the file will say why
        if size > LARGEST_FILE:
            raise InputError(f"a portrait's file can be at most {LARGEST_FILE >> 20} MB")
        return portrait_from_file(read_bytes(path))


def portrait_from_file(data: bytes) -> bytes:
    return portrait_from_image(whole_picture(data, "a portrait"))


def whole_picture(data: bytes, use: str) -> QImage:
    """Decodes a picture and sets it upright. The `use` is named if it is too large."""
    return _decoded(data, MOST_PIXELS_A_SIDE, use)


def portrait_from_image(image: QImage) -> bytes:
    """A tall picture is cut nearer its top, where the face is."""
    if image.isNull():
        raise InputError("the picture is damaged")
    _check_size(image.width(), image.height(), MOST_PIXELS_A_SIDE)
    side = min(image.width(), image.height())
    square = image.copy(QRect((image.width() - side) // 2, (image.height() - side) // 5, side, side))
    if side > SIDE_PX:
        square = square.scaledToWidth(SIDE_PX, _SMOOTH)
    buffer = QBuffer()
    writer = QImageWriter(buffer, b"png" if square.hasAlphaChannel() else b"jpeg")
    writer.setQuality(-1 if square.hasAlphaChannel() else 90)
    writer.write(_bare(square))
    return bytes(buffer.data().data())


@lru_cache(maxsize=128)
def face_of(portrait: bytes) -> QImage | None:
    """Decodes a portrait. Returns None if it is damaged or huge, as it may be in someone else's file."""
    try:
        image = _decoded(portrait, _LARGEST_STORED_PX)
    except InputError:
        return None
    return image.scaled(SIDE_PX, SIDE_PX, Qt.AspectRatioMode.IgnoreAspectRatio, _SMOOTH)


def paint_face(painter: QPainter, at: QPointF, radius: float, face: QImage, grey: bool = False) -> None:
    """Paints a portrait as a brush, since a round clip has a jagged edge."""
    zoom = math.sqrt(abs(painter.deviceTransform().determinant()))
    pixels = max(1, min(SIDE_PX, round(2 * radius * zoom)))
    small = face.scaledToWidth(pixels, _SMOOTH)
    brush = QBrush(small.convertToFormat(QImage.Format.Format_Grayscale8) if grey else small)
    scale = 2 * radius / pixels
    brush.setTransform(QTransform(scale, 0, 0, scale, at.x() - radius, at.y() - radius))
    painter.save()
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    painter.setPen(NO_PEN)
    painter.setBrush(brush)
    painter.drawEllipse(at, radius, radius)
    painter.restore()


def _bare(image: QImage) -> QImage:
    """Copies the pixels alone, or a photograph's metadata would travel with every save."""
    bare = QImage(image.size(), QImage.Format.Format_ARGB32)
    bare.fill(Qt.GlobalColor.transparent)
    with QPainter(bare) as painter:
        painter.drawImage(bare.rect(), image)
    return bare


def _decoded(data: bytes, longest: int, use: str = "a portrait") -> QImage:
    buffer = QBuffer()
    buffer.setData(QByteArray(data))
    buffer.open(QBuffer.OpenModeFlag.ReadOnly)
    reader = QImageReader(buffer)
    if reader.format().data() not in _FORMATS:
        raise InputError("this is not a PNG, JPEG, WebP, GIF or BMP picture")
    reader.setAutoTransform(True)
    _check_size(reader.size().width(), reader.size().height(), longest, use)
    image = reader.read() if reader.size().isValid() and not _cut_jpeg(data) else QImage()
    if image.isNull():
        raise InputError("the picture is damaged or cut short")
    return image


def _cut_jpeg(data: bytes) -> bool:
    """Detects a cut-off JPEG, which Qt would pad with grey. A thumbnail's end mark does not count."""
    if not data.startswith(b"\xff\xd8"):
        return False
    at = 2
    while data[at : at + 1] == b"\xff" and data[at + 1 : at + 2] not in (b"\xda", b"\xff"):
        at += 2 + int.from_bytes(data[at + 2 : at + 4])
    return data.find(b"\xff\xd9", at) < 0


def _check_size(width: int, height: int, longest: int, use: str = "a portrait") -> None:
    if max(width, height) > longest or width * height > _MOST_PIXELS:
        most = f"{_MOST_PIXELS // 10**6} million pixels, and {longest:,} a side"
        raise InputError(f"{width:,} by {height:,} is too large for {use}, which takes {most}")
