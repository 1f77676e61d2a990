"""The buttons' icons, from the Material Design font in qtawesome."""

from functools import cache

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QToolButton

from mapapp.ui.glyphs import EM, outline
from mapapp.ui.theme import color

ICON_PX = 22
_DRAWN_PX = 4 * ICON_PX  # Qt shrinks it to fit
_MARGIN = EM / 14
_INKS = (
    ("muted", QIcon.Mode.Normal, QIcon.State.Off),
    ("amber", QIcon.Mode.Normal, QIcon.State.On),
    ("hover", QIcon.Mode.Disabled, QIcon.State.Off),
    ("hover", QIcon.Mode.Disabled, QIcon.State.On),
)


@cache
def icon(name: str) -> QIcon:
    """Gives an icon such as "mdi6.undo", which is amber while its button is checked."""
    made, path, scale = QIcon(), outline(name).translated(_MARGIN, _MARGIN), _DRAWN_PX / (EM + 2 * _MARGIN)
    for ink, mode, state in _INKS:
        pixmap = QPixmap(_DRAWN_PX, _DRAWN_PX)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(scale, scale)
            painter.fillPath(path, color(ink))
        made.addPixmap(pixmap, mode, state)
    return made


def icon_button(name: str, side_px: int) -> QToolButton:
    made = QToolButton()
    made.setIcon(icon(name))
    made.setIconSize(QSize(ICON_PX, ICON_PX))
    made.setFixedSize(side_px, side_px)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return made
