"""Plots made up as one picture for the table."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from mapapp.ui.dm.widgets.controls import column, frame, label
from mapapp.ui.theme import COLORS

SCALE = 2.4
_WIDTH_PX = 1100


def poster(*parts: str | QWidget) -> QImage:
    """Stack headings and plots into one picture. The plots cannot be used afterwards."""
    widgets = [label(part, wrap=True) if isinstance(part, str) else part for part in parts]
    sheet = frame("poster", column(*widgets, gap=12, margins=(36, 28)))
    sheet.setStyleSheet(
        f"#poster {{ background: {COLORS['well']}; }} QLabel {{ font-size: 34px; font-weight: 600; }}"
    )
    sheet.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    sheet.setFixedWidth(_WIDTH_PX)
    sheet.show()
    image = sheet.grab().toImage()
    sheet.hide()
    sheet.deleteLater()
    return image
