"""An unexpected exception is written to a file and reported in one line, and the game goes on."""

import sys
import threading
import time
import traceback

from PySide6.QtCore import QObject, Signal

from mapapp.formats.io.error_log import log_error

# A fault in painting comes again with every repaint, and telling of it repaints.
_QUIET_SECONDS = 10.0


class Mishaps(QObject):
    happened = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._last_told: dict[str, float] = {}

    def install(self) -> None:
        sys.excepthook = lambda kind, error, trace: self.record(error)
        threading.excepthook = lambda failure: self.record(failure.exc_value) if failure.exc_value else None

    def record(self, error: BaseException) -> None:
        story, now = "".join(traceback.format_exception(error)), time.monotonic()
        before, self._last_told[story] = self._last_told.get(story), now
        if before is not None and now - before < _QUIET_SECONDS:
            return
        where = log_error(story)
        cause = " ".join(f"{type(error).__name__}: {error}".split())[:80]
        self.happened.emit(f"Something went wrong, and the game goes on ({cause}). {where}")
