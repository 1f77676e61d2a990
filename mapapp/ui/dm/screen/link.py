"""Which display the table is on, through plugging and unplugging, and keeping the DM's window off it."""

import math

from PySide6.QtCore import QEvent, QObject, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from mapapp.formats.games.games import BLANK_MAP
from mapapp.formats.io.settings import load_settings, store_settings
from mapapp.model.glass import Glass
from mapapp.model.records import replace
from mapapp.ui.application import application
from mapapp.ui.dm.core.workspace import Workspace
from mapapp.ui.dm.screen.awake import Awake
from mapapp.ui.dm.screen.feed import Feed
from mapapp.ui.dm.widgets import mac
from mapapp.ui.table.window import TableWindow

# Systems go on arranging displays and windows for a moment after a plug goes in.
_SETTLE_MS = 600


def displays() -> dict[str, QScreen]:
    """Keep the names and not the screens: PySide lets a QScreen die with any widget that returned it."""
    found: dict[str, QScreen] = {}
    for number, screen in enumerate(QGuiApplication.screens(), 1):
        name = screen.name() or "display"
        found[f"{name} {number}" if name in found else name] = screen
    return found


class TableLink(QObject):
    changed = Signal()
    displays_changed = Signal()
    said = Signal(str)

    def __init__(self, dm_window: QWidget, workspace: Workspace) -> None:
        super().__init__(dm_window)
        self._dm_window, self._workspace = dm_window, workspace
        self.feed, self._awake = Feed(workspace), Awake(self)
        self.window: TableWindow | None = None
        self.display: str | None = None  # while there is no window, the display that is waited for
        self._shared = self._parked = False
        self.holds_other_game = False  # the table is frozen on a game that is no longer open
        self._settle = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settle.timeout.connect(self.check_displays)
        self._awake.refused.connect(self._warn_of_sleep, Qt.ConnectionType.SingleShotConnection)
        workspace.closing.connect(self._hold)
        self.feed.changed.connect(self._follow_freezing)
        self.feed.changed.connect(self._tell)
        self.feed.animated.connect(self._tell)
        application().screenAdded.connect(self._replugged)
        application().screenRemoved.connect(self._replugged)
        dm_window.installEventFilter(self)

    @property
    def keeps_dm_away(self) -> bool:
        """Whether the only place for the DM's window is on the players' display, so it must not come up."""
        return self.window is not None and (self._shared or self._parked)

    def resume(self) -> None:
        """At the app's start, bring the table up where it was left, as soon as that display is there."""
        settings = load_settings()
        if settings.table_on and settings.table_display:
            self.display = settings.table_display
            self.check_displays()

    def toggle(self) -> None:
        """Close the table, or open it on its last display, on any free display, or in a window."""
        if self.window:
            self.window.close()
            return
        others = [name for name, screen in displays().items() if not self._has_dm(screen)]
        remembered = load_settings().table_display
        self.choose(min(others, key=lambda name: name != remembered, default=None))

    def choose(self, display: str | None) -> None:
        self.open(display)
        if self.display and not self._shared:
            store_settings(replace(load_settings(), table_display=self.display, table_on=True))

    def open(self, display: str | None) -> None:
        self.close()
        screen = displays().get(display or "")
        self.display, self._shared = display if screen else None, bool(screen and self._has_dm(screen))
        self._measure(screen)
        self.feed.watched = True
        self.window = TableWindow(self.feed.shot, self.feed.glass)
        self.window.closed.connect(self._closed_by_dm)
        self.window.dragged.connect(self.feed.players_drag)
        self.window.show_on(screen, self._shared, mac.displays_share_a_space())
        if screen is None:
            self.window.resized.connect(self._fit_window)
        else:
            screen.geometryChanged.connect(self._settle.start)
        if self._shared:
            # The table covers the DM's window, so it must hear the Esc that closes it.
            self.window.activateWindow()
        self._awake.hold(screen is not None)
        self.changed.emit()

    def close(self) -> None:
        """The choice of display is kept for the next time."""
        window, self.window, self.display = self.window, None, None
        if window:
            window.closed.disconnect(self._closed_by_dm)
            window.close()
            window.deleteLater()
        self._awake.hold(False)
        self.changed.emit()

    def calibrate(self, glass: Glass) -> None:
        settings = load_settings()
        store_settings(replace(settings, glasses={**settings.glasses, self.display or "": glass}))
        self.feed.set(glass=glass, calibrated=True)

    def check_displays(self) -> None:
        name, present = self.display, displays()
        if name is None:
            return
        if (screen := present.get(name)) is None:
            if self.window:
                # Left open, the table would jump to the DM's display and cover it.
                self.close()
                self.display = name
                self.said.emit("The table's display is unplugged. It comes back by itself.")
        elif self.window is None:
            self._shared = False
            if self._own_display(screen):
                self._keep_dm_off(screen)
                self.open(name)
                self.said.emit(f"The table is on {name}.")
        else:
            if self.window.geometry() != screen.geometry():
                self.window.show_on(screen, self._shared, mac.displays_share_a_space())
            self._keep_dm_off(screen)
        self.changed.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Move and self.window and self.display:
            self._settle.start()
        return False

    def _hold(self) -> None:
        """The players keep their picture when another game is opened. An empty map is not worth keeping."""
        encounter, in_use = self._workspace.encounter, self.window is not None or self.display is not None
        empty = encounter.scene == BLANK_MAP and not (encounter.creatures or encounter.elsewhere)
        if in_use and not empty and not self.feed.frozen:
            self.feed.freeze()
        self.holds_other_game = self.feed.frozen is not None

    def _follow_freezing(self) -> None:
        self.holds_other_game = self.holds_other_game and self.feed.frozen is not None

    def _replugged(self) -> None:
        self.check_displays()
        self._settle.start()
        self.displays_changed.emit()

    def _own_display(self, table: QScreen) -> QScreen | None:
        """A display for the DM that the players cannot see. A mirror of the table will not do."""
        apart = (one for one in displays().values() if not one.geometry().intersects(table.geometry()))
        return max(apart, key=self._overlap, default=None)

    def _keep_dm_off(self, table: QScreen) -> None:
        dm, own = self._dm_window, self._own_display(table)
        if self._shared or not (self._overlap(table) or self._parked):
            return
        if own is None:
            # The laptop's lid is shut. The window waits out of sight for it to open.
            self._parked = True
            dm.showMinimized()
            return
        state = dm.windowState() & ~Qt.WindowState.WindowMinimized
        self._parked, room = False, own.availableGeometry()
        dm.setWindowState(Qt.WindowState.WindowNoState)
        dm.setScreen(own)
        dm.resize(dm.size().boundedTo(room.size() * 0.95))
        dm.move(room.center() - dm.rect().center())
        dm.setWindowState(state)

    def _has_dm(self, screen: QScreen) -> bool:
        """Whether most of the DM's window is on this screen."""
        return self._overlap(screen) >= max([1, *map(self._overlap, displays().values())])

    def _overlap(self, screen: QScreen) -> int:
        common = screen.geometry() & self._dm_window.geometry()
        return common.width() * common.height()

    def _measure(self, screen: QScreen | None) -> None:
        """Until the DM has measured a display, the size that it reports is used, if that is believable."""
        glass = load_settings().glasses.get(self.display or "")
        self.feed.calibrated = glass is not None and glass.is_sound
        if glass is None or not glass.is_sound:
            glass, pixels = Glass(), QSizeF(screen.size()) if screen else QSizeF(16, 9)
            claimed = (
                math.hypot(screen.physicalSize().width(), screen.physicalSize().height()) if screen else 0
            )
            diagonal = claimed if 400 <= claimed <= 2600 else math.hypot(glass.width_mm, glass.height_mm)
            mm = pixels * (diagonal / math.hypot(pixels.width(), pixels.height()))
            glass = Glass(mm.width(), mm.height())
        self.feed.glass = glass

    def _fit_window(self) -> None:
        """A table in a window counts as a display whose height follows the window's shape."""
        if self.window:
            glass = self.feed.glass
            self.feed.set(
                glass=replace(glass, height_mm=glass.width_mm * self.window.height() / self.window.width())
            )

    def _closed_by_dm(self) -> None:
        if self.display and not self._shared:
            store_settings(replace(load_settings(), table_on=False))
        self.close()

    def _warn_of_sleep(self) -> None:
        self.said.emit("This system would not promise to keep the table awake. Check its power settings.")

    def _tell(self) -> None:
        if self.window:
            self.window.show_shot(self.feed.shot, self.feed.glass)
