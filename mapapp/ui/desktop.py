"""The app as the desktop knows it: its place on the Windows taskbar, and files that are sent to it."""

import ctypes
import os
import sys
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from mapapp.ui.instance import Request

TASKBAR_ID = "mapapp"
_LOOK_AGAIN_MS = 100
_LAUNCH_MS = 3000


def claim_taskbar_id() -> None:
    """Stop Windows from grouping the window under Python's icon.

    The installed app needs no identity, and having one would part it from its pinned shortcut.
    """
    if sys.platform == "win32" and Path(sys.executable).stem.lower() != "mapapp":
        ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID(TASKBAR_ID)


class Inbox(QObject):
    """Holds a file from the Finder or a later start until there is a window that is free to open it."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._waiting: Request | None = None
        self._accepts: Callable[[Request], bool] | None = None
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

    def deliver_to(self, accepts: Callable[[Request], bool]) -> None:
        """A request that is not accepted is offered again a moment later."""
        self._accepts = accepts
        QTimer.singleShot(_LAUNCH_MS, self, self._end_launch)

    def _end_launch(self) -> None:
        self._echoes.clear()

    def _deliver(self) -> None:
        # A question or a sheet that is open belongs to the game that is open.
        if self._waiting and self._accepts and not QApplication.activeModalWidget():
            request, self._waiting = self._waiting, None
            self._timer.stop()
            if not self._accepts(request):
                self.take(request)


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
        if event.type() == QEvent.Type.Quit and not self._close_main_windows():
            event.ignore()
            return True
        return super().event(event)

    def _close_main_windows(self) -> bool:
        """Qt would close the windows in any order, and a table that went first would count as put away."""
        if (question := self.activeModalWidget()) and not question.close():
            return False
        windows = [one for one in self.topLevelWidgets() if one.isVisible() and not one.parentWidget()]
        return all(one.close() for one in windows if one.testAttribute(Qt.WidgetAttribute.WA_QuitOnClose))
