"""The buttons' icons, from the Material Design font in qtawesome."""

import qtawesome
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QToolButton

from mapapp.ui.theme import color

ICON_PX = 22


def icon(name: str) -> QIcon:
    """Gives an icon such as "mdi6.undo", which is amber while its button is checked."""
    plain, checked, disabled = color("muted"), color("amber"), color("hover")
    inks = {"color": plain, "color_on": checked, "color_on_active": checked, "color_disabled": disabled}
    made: QIcon = qtawesome.icon(name, **inks, color_on_disabled=disabled)
    return made


def icon_button(name: str, side_px: int) -> QToolButton:
    made = QToolButton()
    made.setIcon(icon(name))
    made.setIconSize(QSize(ICON_PX, ICON_PX))
    made.setFixedSize(side_px, side_px)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return made
