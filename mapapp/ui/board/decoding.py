"""From a picture's file to Qt's pixels, roughly first. Every long step lets the window's thread run."""

import math
import time
from collections.abc import Iterator

from PIL import Image
from PySide6.QtCore import QBuffer, QByteArray, QSize, Qt
from PySide6.QtGui import QImage, QImageReader

from mapapp.formats.io import pictures
from mapapp.formats.io.pictures import Damaged, Header

# A picture with more pixels is kept at half size, so that none takes over 360 MB with its smaller copies.
_MOST_PIXELS_KEPT = 8192 * 8192
# This allows 16,384 pixels a side at 16 bits. Qt's own limit refuses an eighth of that.
_LARGEST_MB = 2100
_PREVIEW_SIDE = 2048
_SMALLEST_SIDE = 32
_STRIP_ROWS = 128
_SECONDS_BETWEEN_PREVIEWS = 0.3
_OPAQUE, _CLEAR = QImage.Format.Format_RGB32, QImage.Format.Format_ARGB32_Premultiplied


def stages(data: bytes, header: Header, with_previews: bool) -> Iterator[list[QImage]]:
    """Yields ever sharper versions, each at several sizes. An empty list is only a chance to stop."""
    shrink = 1 if header.pixels <= _MOST_PIXELS_KEPT else 2
    if with_previews and header.in_bands:
        yield from _from_the_top(data, header, shrink)
        return
    if with_previews and header.format == "JPEG":
        glance = pictures.glance(data)
        yield _halved(_filled(_blank(glance.size, 1, _OPAQUE), glance, 0))
        if glance.size == header.stored:
            return
    yield _halved(_whole(data, header, shrink))


def _whole(data: bytes, header: Header, shrink: int) -> QImage:
    buffer = QBuffer()
    buffer.setData(QByteArray(data))
    QImageReader.setAllocationLimit(_LARGEST_MB)
    reader = QImageReader(buffer, header.format.lower().encode())
    reader.setAutoTransform(False)
    if shrink > 1:
        reader.setScaledSize(QSize(*(math.ceil(side / shrink) for side in header.stored)))
    image = reader.read()
    if image.isNull():
        raise Damaged
    image.convertTo(_CLEAR if image.hasAlphaChannel() else _OPAQUE)
    return image


def _from_the_top(data: bytes, header: Header, shrink: int) -> Iterator[list[QImage]]:
    """A PNG has no quick rough reading, so its preview grows downwards."""
    rough = 2 ** max(1, math.ceil(math.log2(max(header.stored) / _PREVIEW_SIDE)))
    preview, sharp = _blank(header.stored, rough, _CLEAR), _blank(header.stored, shrink, _CLEAR)
    preview.fill(Qt.GlobalColor.transparent)
    top, shown = 0, -math.inf
    for band in pictures.bands(data):
        kept = band.reduce(shrink)
        _filled(sharp, kept, top // shrink)
        _filled(preview, kept.reduce(rough // shrink), top // rough)
        top += band.height
        if due := time.monotonic() - shown > _SECONDS_BETWEEN_PREVIEWS:
            shown = time.monotonic()
        yield _halved(preview.copy()) if due else []
    yield _halved(sharp)


def _blank(size: tuple[int, int], shrink: int, kind: QImage.Format) -> QImage:
    image = QImage(math.ceil(size[0] / shrink), math.ceil(size[1] / shrink), kind)
    if image.isNull():
        raise Damaged
    return image


def _filled(image: QImage, rows: Image.Image, top: int) -> QImage:
    _copy(rows.convert("RGBA").tobytes("raw", "BGRa"), image, top)
    return image


def _halved(image: QImage) -> list[QImage]:
    """Makes ever smaller copies with Pillow, a strip at a time, since QImage.scaled stalls every thread."""
    halvings = [image]
    while max(size := ((last := halvings[-1]).width(), last.height())) > _SMALLEST_SIDE:
        # The pixels are treated as four plain channels, whatever their order.
        source = Image.frombuffer("RGBX", size, last.constBits(), "raw", "RGBX", 0, 1)  # type: ignore[arg-type]
        half = _blank(size, 2, last.format())
        for top in range(0, size[1], _STRIP_ROWS):
            strip = source.reduce(2, (0, top, size[0], min(size[1], top + _STRIP_ROWS)))
            _copy(strip.tobytes(), half, top // 2)
        halvings.append(half)
    return halvings


def _copy(pixels: bytes, image: QImage, top: int) -> None:
    start = top * image.bytesPerLine()
    memoryview(image.bits())[start : start + len(pixels)] = pixels
