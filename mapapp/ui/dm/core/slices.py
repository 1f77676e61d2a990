"""Long work, done in short slices between which the window handles its events."""

import time
from collections.abc import Callable, Iterator

from PySide6.QtCore import QObject, QTimer

_SLICE_SECONDS = 0.005


class Slices(QObject):
    """Runs work in slices, since a thread would share the referee's caches and Python's lock with a drag."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._work: tuple[Iterator[object], Callable[[], None]] | None = None
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._go_on)

    @property
    def busy(self) -> bool:
        return self._work is not None

    def start(self, steps: Iterator[object], done: Callable[[], None]) -> None:
        """Start new work in place of whatever was under way."""
        self._work = steps, done
        self._timer.start()

    def stop(self) -> None:
        self._work = None

    def _go_on(self) -> None:
        work, self._work = self._work, None
        if work is None:
            return
        until = time.monotonic() + _SLICE_SECONDS
        for _ in work[0]:
            if time.monotonic() > until:
                self.start(*work)
                return
        work[1]()
