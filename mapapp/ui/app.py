"""Starting the app."""

from pathlib import Path

from mapapp.formats import autosaves
from mapapp.formats.games import Opened, blank_game, open_game
from mapapp.formats.saves import TooNew
from mapapp.formats.settings import remember_file
from mapapp.model.errors import InputError
from mapapp.ui.application import application, has_display
from mapapp.ui.desktop import open_files_in
from mapapp.ui.dm.window import DmWindow


def start(path: Path | None, ruleset: str | None = None) -> DmWindow:
    """A bad file is an error, unless there is a good copy of it to offer."""
    opened, failure = None, None
    try:
        opened = open_game(path, ruleset) if path else None
    except InputError as error:
        if path is None or isinstance(error, TooNew) or not autosaves.copy_of(path):
            raise
        failure = error
    first = opened or Opened(blank_game(ruleset))
    if not has_display():
        raise failure or InputError(
            "there is no display to open a window on; mapapp --help lists what works without one"
        )
    application()
    window = DmWindow(first, path if opened else None)
    if path and opened:
        remember_file(path)
    if opened is None or autosaves.interrupted():
        window.show_start_page(has_game=opened is not None)
    window.table.resume()
    window.show()
    open_files_in(window, window.documents.open)
    if path and failure:
        window.documents.refuse(path, failure)
    return window
