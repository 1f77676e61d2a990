"""Reading a file on another thread, with a bar over the map and a way to cancel."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtWidgets import QFrame, QProgressBar, QWidget

from mapapp.formats.io import progress
from mapapp.formats.io.files import noting_reads
from mapapp.model.errors import InputError
from mapapp.ui.dm.widgets.controls import Elided, button, column, named, row

Result = TypeVar("Result")
# Most files are read within this time, so no bar need flash up.
PATIENCE_SECONDS = 0.05


class _Job:
    def __init__(
        self, work: Callable[[], Any], done: Callable[[Any], object], failed: Callable[[InputError], object]
    ) -> None:
        self.done, self.failed = done, failed
        self.doing, self.share, self.cancelled = "Reading", 0.0, False
        self.read: set[Path] = set()
        self.outcome: Future[Any] = Future()
        threading.Thread(target=self._run, args=(work,), name="reading", daemon=True).start()

    def _run(self, work: Callable[[], Any]) -> None:
        try:
            with progress.watched(self._watch), noting_reads() as self.read:
                self.outcome.set_result(work())
        except Exception as error:  # the error is raised again on the window's thread
            self.outcome.set_exception(error)

    def _watch(self, doing: str, share: float) -> None:
        if self.cancelled:
            raise progress.Cancelled
        self.doing, self.share = doing, max(self.share, share)


class Loading(QFrame):
    read = Signal(object)  # the files that a finished job has read

    def __init__(self, over: QWidget) -> None:
        super().__init__(over)
        self.setObjectName("banner")
        self._over, self._name = over, ""
        self._job: _Job | None = None
        self.title, self.bar = Elided(), named(QProgressBar(textVisible=False), "Progress")
        self.cancel_button = button("Cancel", self.cancel)
        self.setLayout(row(column(self.title, self.bar), self.cancel_button, gap=14, margins=(16, 12)))
        self._poll = QTimer(self, interval=30)
        self._poll.timeout.connect(self._look)
        over.installEventFilter(self)
        self.hide()

    @property
    def busy(self) -> bool:
        return self._job is not None

    def start(
        self,
        name: str,
        work: Callable[[], Result],
        done: Callable[[Result], object],
        failed: Callable[[InputError], object],
    ) -> None:
        """Start a job, in place of any job that is under way."""
        self.cancel()
        self._name, self._job = name, _Job(work, done, failed)
        wait([self._job.outcome], PATIENCE_SECONDS)
        self._poll.start()
        self._look()

    def cancel(self) -> None:
        if self._job:
            self._job.cancelled, self._job = True, None
        self._poll.stop()
        self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.setGeometry((self._over.width() - 440) // 2, self._over.height() // 3, 440, 68)
        return False

    def _look(self) -> None:
        if (job := self._job) is None:
            return
        if not job.outcome.done():
            self.title.setText(f"{self._name}: {job.doing.lower()}…")
            self.bar.setValue(round(job.share * 100))
            self.show()
            self.raise_()
            return
        self.cancel()
        try:
            result = job.outcome.result()
        except InputError as error:
            job.failed(error)
        else:
            self.read.emit(job.read)
            job.done(result)
