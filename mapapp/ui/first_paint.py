"""Paints the start page first, and then loads the rest of the app behind it, a slice at a time."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QEventLoop, QObject, QTimer

from mapapp.ui.application import application, has_display
from mapapp.ui.dm.bare_window import BareWindow

if TYPE_CHECKING:
    from mapapp.ui.dm.window import DmWindow

# Each of these imports is one slice, and brings in much that the next one needs.
_SLICES = (
    "shapely",
    "mapapp.play.session",
    "mapapp.formats.games.games",
    "mapapp.ui.dm.map.map_view",
    "mapapp.ui.app",
)
# A key comes as ShortcutOverride before Qt looks for its shortcut.
_NEEDS_IT_ALL = (
    QEvent.Type.MouseButtonPress,
    QEvent.Type.TouchBegin,
    QEvent.Type.ShortcutOverride,
    QEvent.Type.KeyPress,
    QEvent.Type.DragEnter,
    QEvent.Type.Close,
)
_PATIENCE_MS = 500  # a window that starts minimised is never painted


def start(path: Path | None, ruleset: str | None = None) -> "DmWindow":
    """A file or a ruleset is read before anything is shown, since a bad one is an error of the command."""
    if path or ruleset is not None or not has_display():
        from mapapp.ui import app

        return app.start(path, ruleset)
    application()
    bare = BareWindow()
    bare.show_start_page(has_game=False)
    bare.show()
    try:
        return _Loader(bare).load()
    except Exception:
        bare.hide()  # or a page that can do nothing would stand behind the error
        raise


class _Loader(QObject):
    """A click, a key or a drop waits for the slices that are left, and then reaches the whole window."""

    def __init__(self, bare: BareWindow) -> None:
        super().__init__()
        self._bare, self._slices = bare, self._work()
        self._unpainted = QEventLoop(self)

    def load(self) -> "DmWindow":
        self._bare.windowHandle().installEventFilter(self)
        QTimer.singleShot(_PATIENCE_MS, self, self._unpainted.quit)
        if not self._bare.windowHandle().isExposed():
            self._unpainted.exec()
        for _ in self._slices:
            application().processEvents()
        return self._window

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Expose:
            self._unpainted.quit()
        elif event.type() in _NEEDS_IT_ALL:
            list(self._slices)
        return False

    def _work(self) -> Iterator[object]:
        yield None
        yield from map(import_module, _SLICES)

        from mapapp.formats.games.games import blank_game
        from mapapp.ui.app import furnish

        yield blank_game()  # which reads the ruleset
        self._bare.windowHandle().removeEventFilter(self)
        self._window = furnish(self._bare)
