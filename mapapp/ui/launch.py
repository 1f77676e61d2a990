"""The life of the app's process."""

import gc
import os
import signal
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mapapp.ui.dm.window import DmWindow


def run(path: Path | None, ruleset: str | None) -> int:
    window = launched(path, ruleset)

    from mapapp.ui.application import application

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window.mishaps.install()
    return application().exec()


def launched(path: Path | None, ruleset: str | None) -> "DmWindow":
    # Our arrays are too small for numpy to share out, and its threads take time to start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Nearly all that is made now lasts as long as the app. Searching it for garbage would slow the launch,
    # and later stall a drag.
    gc.disable()
    try:
        from mapapp.ui.app import start

        window = start(path, ruleset)
        gc.freeze()
        return window
    finally:
        gc.enable()
