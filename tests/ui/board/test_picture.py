import io
import threading

import numpy as np
import pytest
from PIL import Image, ImageOps
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from mapapp.model.scene import Scene
from mapapp.ui.board import decoding, picture
from tests.pictures import encoded


def quarters(width, height):
    image = Image.new("RGB", (2, 2))
    image.putdata([(255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)])
    return image.resize((width, height), Image.Resampling.NEAREST)


def painted(drawn):
    """The middle of each quarter."""
    image = QImage(40, 20, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        drawn.paint(painter, QRectF(0, 0, 40, 20), 40)
    return np.array([image.pixelColor(x, y).getRgb()[:3] for y in (5, 15) for x in (10, 30)])


def corners(image):
    return np.asarray(image.resize((2, 2), Image.Resampling.NEAREST)).reshape(4, 3).astype(int)


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize("kind", ["JPEG", "WEBP", "PNG"])
def test_a_photograph_is_stood_up(qapp, kind, orientation):
    data = encoded(quarters(64, 96), kind, orientation)
    expected = corners(ImageOps.exif_transpose(Image.open(io.BytesIO(data))))
    assert np.abs(painted(picture.decoded(data)) - expected).max() < 12


@pytest.mark.parametrize("kind", ["JPEG", "WEBP", "PNG"])
def test_a_large_picture_arrives_on_the_windows_thread(qtbot, monkeypatch, kind):
    monkeypatch.setattr(picture, "_MOST_PIXELS_AT_ONCE", 1000)
    monkeypatch.setattr(decoding, "_MOST_PIXELS_KEPT", 1000)
    source, threads = quarters(2101, 1101), []
    data = encoded(source, kind)
    with qtbot.waitSignal(
        picture.arrivals.sharpened, check_params_cb=lambda: not threads.append(threading.current_thread())
    ):
        assert picture.picture_notices(Scene(10, 10, picture=data)) == []
    assert set(threads) == {threading.main_thread()}
    assert np.abs(painted(picture.finished(data)) - corners(source)).max() < 12


def test_damage_deep_in_a_large_picture_is_told_when_it_is_found(qtbot, monkeypatch):
    monkeypatch.setattr(picture, "_MOST_PIXELS_AT_ONCE", 1000)
    scene = Scene(10, 10, picture=encoded(quarters(900, 900))[:-400])
    with qtbot.waitSignal(picture.arrivals.failed):
        picture.picture_notices(scene)
    assert picture.decoded(scene.picture) is None and "damaged" in picture.picture_notices(scene)[0]
