"""Portraits from files and drops, and the button on the sheet that shows one."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QMimeData, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QAbstractButton, QWidget

from mapapp.formats.io.files import read_bytes
from mapapp.formats.io.settings import load_settings
from mapapp.model.errors import InputError, located
from mapapp.ui.board import portraits
from mapapp.ui.board.pens import pen
from mapapp.ui.dm.files import prompts
from mapapp.ui.dm.widgets.dropped import local_files
from mapapp.ui.theme import color, font

_SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".bmp")


def holds_picture(data: QMimeData) -> bool:
    return _picture_file(data) is not None or data.hasImage()


def dropped_portrait(data: QMimeData) -> bytes:
    """A browser sends the image with its address, which is never fetched."""
    if path := _picture_file(data):
        return portrait_at(path)
    image = data.imageData()
    image = image.toImage() if isinstance(image, QPixmap) else image
    return portraits.portrait_from_image(image if isinstance(image, QImage) else QImage())


def portrait_at(path: Path) -> bytes:
    with located(path.name):
        try:
            size = path.stat().st_size
        except (OSError, ValueError):
            size = 0  # reading the file will say why
        if size > portraits.LARGEST_FILE:
            raise InputError(f"a portrait's file can be at most {portraits.LARGEST_FILE >> 20} MB")
        return portraits.portrait_from_file(read_bytes(path))


def choose_picture(parent: QWidget, take: Callable[[Path], object]) -> None:
    prompts.choose_to_open(parent, "Choose a portrait", "Pictures", _SUFFIXES, load_settings().folder, take)


class PortraitButton(QAbstractButton):
    def __init__(self, portrait: bytes | None) -> None:
        super().__init__()
        self.portrait = portrait
        self.setFixedSize(92, 92)
        self.setAccessibleName("Portrait")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def paintEvent(self, event: QPaintEvent) -> None:
        face = portraits.face_of(self.portrait) if self.portrait else None
        box = QRectF(self.rect()).adjusted(1, 1, -1, -1)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setBrush(color("well"))
            painter.setPen(pen("faint", 1, dashes=() if face else (3, 3)))
            painter.drawEllipse(box)
            if face:
                portraits.paint_face(painter, box.center(), box.width() / 2, face)
            else:
                painter.setPen(color("muted"))
                painter.setFont(font(12))
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, "Drop a\npicture")


def _picture_file(data: QMimeData) -> Path | None:
    return next((path for path in local_files(data) if path.suffix.lower() in _SUFFIXES), None)
