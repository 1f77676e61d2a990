"""Keeping the displays awake while the table is up."""

import threading

from PySide6.QtCore import QObject, Signal


class Awake(QObject):
    refused = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._release: threading.Event | None = None

    def hold(self, wanted: bool) -> None:
        if wanted and self._release is None:
            self._release = threading.Event()
            # The desktop can take seconds to answer.
            threading.Thread(target=self._keep, args=(self._release,), daemon=True).start()
        elif self._release and not wanted:
            self._release.set()
            self._release = None

    def _keep(self, release: threading.Event) -> None:
        import wakepy

        with wakepy.keep.presenting(on_fail="pass") as mode:
            if not mode.active and not release.is_set():
                self.refused.emit()
            release.wait()
