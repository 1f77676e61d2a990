"""The life of the app's process."""

import gc
import os
import signal
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mapapp.ui.dm.window import DmWindow
    from mapapp.ui.instance import Instance


def run(path: Path | None, ruleset: str | None) -> int:
    from mapapp.ui.instance import Instance

    instance = Instance()
    try:
        if not instance.claim() and _handed_over(instance, path, ruleset):
            return 0
        window = launched(path, ruleset)

        from mapapp.ui.application import application
        from mapapp.ui.desktop import Application

        if isinstance(app := application(), Application):
            instance.listen(app, app.inbox.take)
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        window.mishaps.install()
        return app.exec() if window.isVisible() else 0  # it may have been closed as it loaded
    finally:
        instance.release()


def _handed_over(instance: "Instance", path: Path | None, ruleset: str | None) -> bool:
    from mapapp.ui.app import hand_over

    if not hand_over(instance, path, ruleset):
        return False
    if path:
        print(f"mapapp is running already, so {path.name} opens in its window.")
    else:
        print("mapapp is running already" + (", so --ruleset is not used." if ruleset else "."))
    return True


def launched(path: Path | None, ruleset: str | None) -> "DmWindow":
    # Our arrays are too small for numpy to share out, and its threads take time to start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Nearly all that is made now lasts as long as the app. Searching it for garbage would slow the launch,
    # and later stall a drag.
    gc.disable()
    try:
        from mapapp.ui.first_paint import start

        window = start(path, ruleset)
        gc.freeze()
        return window
    finally:
        gc.enable()
