"""The first page: a game that was cut short, recent games, the demos, and ways to start a new one."""

import time
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QListWidgetItem, QPushButton, QToolButton, QWidget

from mapapp.formats.games import autosaves, games
from mapapp.formats.games.autosaves import Sitting
from mapapp.formats.io import folders
from mapapp.formats.io.settings import load_settings
from mapapp.ui.dm.files.autosave_list import AutosaveList
from mapapp.ui.dm.files.documents import Documents, when
from mapapp.ui.dm.widgets.controls import Elided, button, clear, column, frame, label, restyle, row, tooltip
from mapapp.ui.dm.widgets.two_tone import TwoTone, two_tone_list
from mapapp.ui.render import rendered

_THUMBNAIL = QSize(140, 96)
_DEMOS_ACROSS = 4
_OFFERS_SHOWN = 2
_PAUSE_MS = 30


class StartPage(QWidget):
    left = Signal()
    drawing_wanted = Signal()
    manual_wanted = Signal()

    def __init__(self, documents: Documents) -> None:
        super().__init__()
        self._documents = documents
        self.offers: list[QPushButton] = []
        self._offers = column(gap=6)
        self._paths: list[Path] = []
        self.recent = two_tone_list("Recent games")
        self.recent.itemClicked.connect(self._open_recent)
        self.recent.itemActivated.connect(self._open_recent)
        demos = sorted(folders.DEMO.parent.glob("*.toml"), key=lambda demo: (demo != folders.DEMO, demo))
        self.demos = {demo: self._demo_button(demo) for demo in demos}
        self.from_map = button("New from a map or picture…", documents.choose_map, "primary")
        self.blank = button("Draw a new map", partial(documents.new, self.drawing_wanted.emit))
        self.back = button("Back to the open game (Esc)", self.left.emit, "link")
        self.manual = button("Manual (F1)", self.manual_wanted.emit)
        older = button("Autosaves…", lambda: AutosaveList(self.window(), documents).open(), "link")
        self.captions = {demo: label(" ", "small") for demo in demos}
        for caption in self.captions.values():
            caption.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        tiles = [column(self.demos[demo], self.captions[demo], gap=0) for demo in demos]
        fresh = column(
            label("Start", "heading"),
            self.from_map,
            row(self.blank, button("Open a file…", documents.choose_and_open)),
            label("You can also drop a map, a picture or a game on the window.", "small"),
            None,
            label("Try a demo", "heading"),
            *(row(*tiles[n : n + _DEMOS_ACROSS], None, gap=6) for n in range(0, len(tiles), _DEMOS_ACROSS)),
            gap=8,
        )
        icon = label()
        icon.setPixmap(QIcon(str(folders.RESOURCES / "icon.svg")).pixmap(44, 44))
        title = column(label("mapapp", "title"), label("A battle map that knows the rules", "muted"), gap=0)
        sheet = frame(
            "",
            column(
                row(icon, title, None, self.back, self.manual, gap=12),
                self._offers,
                row(fresh, column(row(label("Recent", "heading"), None, older), self.recent, gap=8), gap=28),
                gap=18,
            ),
        )
        sheet.setFixedWidth(920)
        self.recent.setMinimumHeight(300)
        self.setLayout(column(None, row(None, sheet, None), None))

    def refresh(self, has_game: bool) -> None:
        self.back.setVisible(has_game)
        self._list_offers()
        self.recent.clear()
        self._paths = [Path(name) for name in load_settings().recent]
        for path in self._paths:
            item = QListWidgetItem(path.name.removesuffix(".mapapp"), self.recent)
            item.setData(TwoTone.ASIDE, _dated(path))
            item.setToolTip(tooltip(str(path)))
        if not self._paths:
            hint = QListWidgetItem("Your games will be listed here.", self.recent)
            hint.setFlags(Qt.ItemFlag.NoItemFlags)
        (self.offers[0] if self.offers else self.from_map).setFocus()
        # The page is painted first, and its pictures follow.
        QTimer.singleShot(_PAUSE_MS, self, self._draw_a_demo)

    def _list_offers(self) -> None:
        clear(self._offers)
        self.offers = []
        for sitting in autosaves.interrupted()[:_OFFERS_SHOWN]:
            save, name = sitting.saves[0], Elided("heading")
            name.setText(
                f"“{sitting.about.name}” was cut short" + (f" in round {save.round}" if save.round else "")
            )
            go_on = button("Carry on", partial(self._documents.recover, sitting), "primary")
            go_on.setMinimumWidth(120)
            go_on.setAutoDefault(True)
            words = column(name, label(f"It is kept as it stood at {when(save)}.", "muted"), gap=2)
            line = row(
                words,
                button("Not now", partial(self._dismiss, sitting), "link"),
                go_on,
                gap=14,
                margins=(16, 12),
            )
            line.setStretchFactor(words, 1)
            card = frame("card", line)
            restyle(card, "waiting", True)
            self._offers.addWidget(card)
            self.offers.append(go_on)

    def _dismiss(self, sitting: Sitting) -> None:
        sitting.dismiss()
        self._list_offers()

    def _open_recent(self, item: QListWidgetItem) -> None:
        # Where one click also activates, both signals come.
        if (
            self._paths
            and self.isVisible()
            and self.window().isActiveWindow()
            and not self._documents.loading.busy
        ):
            self._documents.open(self._paths[self.recent.row(item)])

    def _demo_button(self, demo: Path) -> QToolButton:
        made = QToolButton()
        made.setText(f"The {demo.stem}")
        made.setIconSize(_THUMBNAIL)
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        made.setFixedSize(_THUMBNAIL + QSize(14, 30))
        made.clicked.connect(partial(self._documents.open_demo, demo))
        return made

    def _draw_a_demo(self) -> None:
        """Draw one demo's picture at a time, so that clicks are heard, and stop once the page is left."""
        demo = next((demo for demo, made in self.demos.items() if made.icon().isNull()), None)
        if demo and self.isVisible():
            large, session = _THUMBNAIL * 4, games.open_game(demo).session
            self.captions[demo].setText(session.ruleset.book.name)
            image = rendered(session, "dm", large.width(), large.height())
            small = image.scaled(_THUMBNAIL * 2, mode=Qt.TransformationMode.SmoothTransformation)
            self.demos[demo].setIcon(QPixmap.fromImage(small))
            QTimer.singleShot(_PAUSE_MS, self, self._draw_a_demo)


def _dated(path: Path) -> str:
    try:
        return time.strftime("%d %b %Y, %H:%M", time.localtime(path.stat().st_mtime))
    except (OSError, ValueError):
        return "not found"
