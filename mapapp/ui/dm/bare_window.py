"""The DM's window with only its start page in it, which is quick to load and to paint."""

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtWidgets import QMainWindow, QStackedWidget

from mapapp.formats.io.settings import load_settings
from mapapp.ui.dm.core.menus import menu_title
from mapapp.ui.dm.files.start_page import StartPage

# The other menus are about a game, and are hidden while the start page is up.
START_MENUS = tuple(map(menu_title, ("File", "Rules", "Table", "Help")))
_ROOMY_SCREEN = 1000


class BareWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("mapapp")
        self.setAcceptDrops(True)
        self.setMinimumSize(900, 600)
        self.start_page, self._views = StartPage(), QStackedWidget()
        self._views.addWidget(self.start_page)
        self.setCentralWidget(self._views)
        for title in START_MENUS:
            self.menuBar().addAction(title)  # it holds the place of the menu
        if not self.restoreGeometry(QByteArray.fromBase64(load_settings().window.encode())):
            self.resize((self.screen().availableSize() * 0.9).boundedTo(QSize(1600, 960)))
            if self.screen().availableSize().height() < _ROOMY_SCREEN:
                self.setWindowState(Qt.WindowState.WindowMaximized)

    def show_start_page(self, has_game: bool = True) -> None:
        self.start_page.refresh(has_game)
        self._turn_to_start_page()

    def _turn_to_start_page(self) -> None:
        self._views.setCurrentWidget(self.start_page)
        self.start_page.take_focus()
