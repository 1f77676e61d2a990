"""The outlines of the icons in the icon fonts. Each font is read on first use."""

from functools import cache

from PySide6.QtGui import QPainterPath, QRawFont

from mapapp.formats.io import icon_fonts

EM = 256


def outline(name: str) -> QPainterPath:
    """Gives an icon such as "mdi6.undo" in a box `EM` units square, or an empty path if there is none."""
    prefix, _, bare = name.partition(".")
    if (code := icon_fonts.codes(prefix).get(bare)) is None:
        return QPainterPath()
    font = _font(prefix)
    return font.pathForGlyph(font.glyphIndexesForString(chr(int(code, 16)))[0]).translated(0, font.ascent())


@cache
def _font(prefix: str) -> QRawFont:
    return QRawFont(str(icon_fonts.font_file(prefix)), EM)
