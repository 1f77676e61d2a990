"""Starting the app."""

import signal
from pathlib import Path

from mapapp.formats import folders
from mapapp.formats.games import open_game
from mapapp.model.errors import InputError
from mapapp.ui.application import application, has_display
from mapapp.ui.dm.window import DmWindow


def run(path: Path | None, ruleset: str | None) -> int:
    opened = open_game(path or folders.DEMO, ruleset)
    if not has_display():
        raise InputError(
            "there is no display to open a window on; mapapp --help lists what works without one"
        )
    app = application()
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window = DmWindow(opened, path)
    window.table.resume()
    window.show()
    return app.exec()
