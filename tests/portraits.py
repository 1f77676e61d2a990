"""A portrait of one colour, which is easy to find on a screen."""

import io

from PIL import Image
from PySide6.QtGui import QImage

MAGENTA = "#ff00ff"


def picture(size=(300, 300), kind="png", mode="RGBA", **how):
    data = io.BytesIO()
    Image.new(mode, size, MAGENTA).save(data, kind, **how)
    return data.getvalue()


def magenta_pixels(image):
    pixels = bytes(image.convertToFormat(QImage.Format.Format_RGBA8888).constBits())
    return pixels.count(b"\xff\x00\xff\xff")
