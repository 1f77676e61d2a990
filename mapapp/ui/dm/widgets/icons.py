"""Icons from the Material Design font that qtawesome ships.

qtawesome itself is not imported: it loads all of Qt's classes and a dozen fonts, a fifth of the launch.
"""

import json
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap, QRawFont
from PySide6.QtWidgets import QToolButton

from mapapp.ui.theme import color

ICON_PX = 22
_GLYPH_PX = 19
_RATIOS = (1, 2, 3)
_INKS = (
    (QIcon.Mode.Normal, QIcon.State.Off, "muted"),
    (QIcon.Mode.Normal, QIcon.State.On, "amber"),
    (QIcon.Mode.Disabled, QIcon.State.Off, "hover"),
    (QIcon.Mode.Disabled, QIcon.State.On, "hover"),
)


def icon(name: str) -> QIcon:
    """By its name in qtawesome, such as "mdi6.undo". It is amber while its button is checked."""
    face, codes = _font()
    (glyph,) = face.glyphIndexesForString(chr(int(codes[name.removeprefix("mdi6.")], 16)))
    margin, made = (ICON_PX - _GLYPH_PX) / 2, QIcon()
    shape = face.pathForGlyph(glyph).translated(margin, margin + face.ascent())
    for ratio in _RATIOS:
        for mode, state, ink in _INKS:
            pixmap = QPixmap(ICON_PX * ratio, ICON_PX * ratio)
            pixmap.setDevicePixelRatio(ratio)
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.fillPath(shape, color(ink))
            made.addPixmap(pixmap, mode, state)
    return made


def icon_button(name: str, side_px: int) -> QToolButton:
    made = QToolButton()
    made.setIcon(icon(name))
    made.setIconSize(QSize(ICON_PX, ICON_PX))
    made.setFixedSize(side_px, side_px)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return made


@cache
def _font() -> tuple[QRawFont, dict[str, str]]:
    package = find_spec("qtawesome")
    assert package and package.origin
    folder = Path(package.origin).with_name("fonts")
    font, codes = (max(folder.glob(f"materialdesignicons6-webfont*.{kind}")) for kind in ("ttf", "json"))
    return QRawFont(str(font), _GLYPH_PX), json.loads(codes.read_bytes())
