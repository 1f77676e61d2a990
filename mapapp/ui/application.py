"""The one QApplication."""

import os
import sys

from PySide6.QtCore import qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from mapapp import __version__
from mapapp.ui import theme
from mapapp.ui.desktop import Application


def has_display() -> bool:
    named = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    return sys.platform != "linux" or any(os.environ.get(name) for name in named)


def application(windowless: bool = False) -> QApplication:
    app = QApplication.instance()
    if not isinstance(app, QApplication):
        # Windows and macOS always have a display, and their offscreen platform may have no fonts.
        offscreen = windowless and sys.platform == "linux"
        app = Application(["mapapp", *(["-platform", "offscreen"] if offscreen else [])])
        if offscreen:
            qInstallMessageHandler(_unless_about_offscreen)
    if not app.styleSheet():
        app.setApplicationName("mapapp")
        app.setApplicationVersion(__version__)
        theme.dress(app)
    return app


def _unless_about_offscreen(kind: object, context: object, message: str) -> None:
    if not message.startswith("This plugin does not support"):
        print(message, file=sys.stderr)
