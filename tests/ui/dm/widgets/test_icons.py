"""The buttons' icons."""

import re
from pathlib import Path

from PySide6.QtGui import QIcon

import mapapp
from mapapp.ui.dm.features.drawing.kinds import KINDS
from mapapp.ui.dm.widgets.icons import ICON_PX, icon
from mapapp.ui.theme import color


def test_each_icon_that_the_source_names_is_drawn_in_amber_when_checked(qapp):
    source = "".join(path.read_text("utf-8") for path in Path(mapapp.__file__).parent.rglob("*.py"))
    for name in {*re.findall(r"mdi6\.[a-z-]+", source), *(f"mdi6.{kind.icon}" for kind in KINDS)}:
        image = icon(name).pixmap(3 * ICON_PX, QIcon.Mode.Normal, QIcon.State.On).toImage()
        pixels = [image.pixelColor(x, y) for x in range(image.width()) for y in range(image.height())]
        assert color("amber") in pixels and pixels[0].alpha() == 0, name
