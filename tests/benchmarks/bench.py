"""What the benchmarks share: Markdown tables, private folders and the real window."""

import contextlib
import gc
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def heading(*columns):
    row(*columns)
    print("|---" * len(columns) + "|", flush=True)


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def slow(times):
    """The 95th percentile."""
    return statistics.quantiles(times, n=20)[-1]


def spread(times):
    return f"{statistics.median(times):.1f} / {slow(times):.1f} ms"


def milliseconds(work, *arguments):
    started = time.perf_counter()
    work(*arguments)
    return (time.perf_counter() - started) * 1000


def processor_milliseconds(work, *arguments):
    """Other programs on the machine barely change this thread's own time."""
    started = time.thread_time()
    work(*arguments)
    return (time.thread_time() - started) * 1000


def megabytes(kind):
    """This process's "VmRSS" now or its peak "VmHWM". Only Linux tells, and elsewhere it is not a number."""
    if sys.platform != "linux":
        return float("nan")
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(kind)) / 1024


@contextlib.contextmanager
def private_folders():
    """Keeps this process and its children away from the user's settings and autosaves."""
    with tempfile.TemporaryDirectory() as folder:
        for kind in ("CONFIG", "DATA", "STATE", "CACHE"):
            os.environ[f"XDG_{kind}_HOME"] = folder
        yield Path(folder)


@contextlib.contextmanager
def windows(opened, table=None):
    """The DM's window at 1366x768, and the table's if it is given a size. Yields their Driver."""
    from PySide6.QtCore import QEvent, Qt

    from mapapp.ui.application import application
    from mapapp.ui.dm.window import DmWindow
    from mapapp.ui.driver import Driver

    app = application(windowless=True)
    window = DmWindow(opened, None)
    gc.freeze()  # as a launch does
    window.setWindowState(Qt.WindowState.WindowNoState)
    window.resize(1366, 768)
    dm = Driver(window)
    if table:
        window.table.open(None)
        window.table.window.resize(*table)
        dm.activate()
    app.processEvents()
    yield dm
    window.table.close()
    window.documents.close()
    window.hide()
    window.deleteLater()
    app.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.unfreeze()
