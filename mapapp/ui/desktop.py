"""The app as the desktop knows it: its place on the Windows taskbar, and files that are sent to it."""

import ctypes
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from mapapp.ui.instance import Request

if TYPE_CHECKING:
    from mapapp.ui.dm.window import DmWindow

TASKBAR_ID = "mapapp"
_LOOK_AGAIN_MS = 100
_LAUNCH_MS = 3000


def claim_taskbar_id() -> None:
    """Without it, Windows groups the window under Python's program and icon.

    The installed app is a program of its own, and an identity would part it from its pinned shortcut.
    """
    if sys.platform == "win32" and Path(sys.executable).stem.lower() != "mapapp":
        ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID(TASKBAR_ID)


class Inbox(QObject):
    """Holds a file from the Finder or a later start until there is a window that is free to open it."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._waiting: Request | None = None
        self._window: DmWindow | None = None
        # At launch macOS also sends the words of the command line as files, the script's name among them.
        self._echoes = {os.path.realpath(word) for word in sys.orig_argv}
        self._timer = QTimer(self, interval=_LOOK_AGAIN_MS)
        self._timer.timeout.connect(self._deliver)

    def put(self, path: Path) -> None:
        if os.path.realpath(path) not in self._echoes:
            self.take(Request(path))

    def take(self, request: Request) -> None:
        """One game is open at a time, so of several files the last one counts."""
        if request.path or self._waiting is None:
            self._waiting = request
        self._timer.start()

    def deliver_to(self, window: "DmWindow") -> None:
        self._window = window
        QTimer.singleShot(_LAUNCH_MS, self, self._end_launch)

    def _end_launch(self) -> None:
        self._echoes.clear()

    def _deliver(self) -> None:
        window, request = self._window, self._waiting
        # A question or a sheet that is open belongs to the game that is open.
        if (
            request is None
            or window is None
            or QApplication.activeModalWidget()
            or window.table.keeps_dm_away
        ):
            return
        self._timer.stop()
        self._waiting = None
        window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
        window.raise_()
        window.activateWindow()
        if request.path:
            window.documents.open(request.path, request.ruleset)


class Application(QApplication):
    """A subclass, because an event filter on the application would run Python for every widget's events."""

    def __init__(self, arguments: list[str]) -> None:
        claim_taskbar_id()
        super().__init__(arguments)
        self.inbox = Inbox(self)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.inbox.put(Path(event.file()))
            return True
        return super().event(event)


def open_files_in(window: "DmWindow") -> None:
    if isinstance(app := QApplication.instance(), Application):
        app.inbox.deliver_to(window)
