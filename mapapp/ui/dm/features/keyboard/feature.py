"""The keyboard's ways round the window: the cursor on the map, panning, Tab, F6, Esc and keys in mid-drag."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QLineEdit, QWidget

from mapapp.ui.dm.actions import creature_actions
from mapapp.ui.dm.core.menus import Act
from mapapp.ui.dm.core.tool import Pointer
from mapapp.ui.dm.core.workspace import Workspace
from mapapp.ui.dm.features.feature import Feature, Services
from mapapp.ui.dm.features.keyboard.cursor import Cursor
from mapapp.ui.dm.features.keyboard.focus import Rings, following
from mapapp.ui.dm.features.keyboard.landmarks import description
from mapapp.ui.dm.panels.side_panel import SidePanel
from mapapp.ui.dm.widgets.banner import Banner
from mapapp.ui.dm.widgets.key_sets import ENTER

_PANS = {"north": ("Up", 0, 1), "east": ("Right", -1, 0), "south": ("Down", 0, -1), "west": ("Left", 1, 0)}
_PAN_PX = 80


class Keyboard(Feature):
    def __init__(
        self,
        workspace: Workspace,
        services: Services,
        parts: Callable[[], Sequence[QWidget]],
        panel: SidePanel,
        banner: Banner,
    ) -> None:
        super().__init__(workspace, services)
        self._parts, self._panel, self._banner = parts, panel, banner
        self.cursor, self._rings = Cursor(self.map, self.workspace), Rings(self.parent, self.map)
        self.map.turned.connect(self._turn)
        self.map.key_in_gesture.connect(self._key_in_gesture)
        self.cursor.changed.connect(self._describe)
        self.workspace.changed.connect(self._describe)
        self._describe()

    def acts(self) -> Iterator[Act]:
        menu, cursor = "Map/By keyboard", self.cursor
        yield Act(
            "cursor",
            menu,
            "Cursor on the map",
            cursor.toggle,
            (".",),
            checked=lambda: cursor.at,
            help="The arrow keys point, Enter clicks and Space drags",
        )
        yield Act("context", menu, "The right-click menu", self._open_menu, (",", "Shift+F10", "Menu"))
        for name, (key, x, y) in _PANS.items():
            pan = partial(self.map.pan_by, QPointF(x, y) * _PAN_PX)
            yield Act(f"step-view-{name}", f"{menu}/Pan", name.capitalize(), pan, (f"Ctrl+{key}",))
        for key, text, by in (("F6", "Next", 1), ("Shift+F6", "Previous", -1)):
            move = partial(self.move_on, by, whole_part=True)
            yield Act(f"part-{text.lower()}", menu, f"{text} part of the window", move, (key,))

    def move_on(self, by: int, whole_part: bool = False) -> None:
        now = self.parent.focusWidget()
        if stop := following(self._parts(), now, by, whole_part):
            # A widget that hides passes the focus on too, and that is no sign of a DM without a mouse.
            by_key = now is not None and now.isVisible() and now.isEnabled()
            stop.setFocus(Qt.FocusReason.ShortcutFocusReason if by_key else Qt.FocusReason.OtherFocusReason)
            if by_key and stop is self.map:
                self._rings.flash_home()

    def take(self, event: QKeyEvent) -> bool:
        """Handle a key that no field, control or shortcut wanted. Returns False if the key has no use."""
        key = event.key()
        now = self.parent.focusWidget()
        if event.text() == "?":  # by its text, since layouts put it on many keys
            self.show_keys()
        elif key in ENTER and isinstance(now, QAbstractButton):
            if not event.isAutoRepeat():
                now.click()
        elif key == Qt.Key.Key_Escape:
            self._back_out(now)
        else:
            return False
        return True

    def show_keys(self) -> None:
        from mapapp.ui.dm.features.keyboard.sheet import KeySheet  # on first use, to keep the start quick

        KeySheet(self.parent, self.menus.acts).show()

    def _back_out(self, focus: QWidget | None) -> None:
        """Each press of Esc backs out of one thing: a control, a load, a tool, a banner or the selection."""
        view, workspace = self.map, self.workspace
        if view.isVisible() and focus not in (None, view) and not isinstance(focus, QLineEdit):
            view.setFocus()
            self._rings.flash_home()
        elif self.documents.loading.busy:
            self.documents.loading.cancel()
        elif view.tool is not self.map.select_tool or not view.isVisible():
            self.map.use(self.map.select_tool)
        elif not view.hasFocus():
            if dice := self._panel.dice:
                dice.clear()
            view.setFocus()
        elif self._banner.dismiss.isVisible():
            self._banner.hide()
        else:
            workspace.select(workspace.selection if workspace.target is not None else [])

    def _turn(self, steps: int) -> None:
        if (tool := self.map.tool).busy:
            tool.rotate(steps)
        elif self.workspace.selection:
            creature_actions.turn(self.workspace, steps)

    def _key_in_gesture(self, key: int) -> None:
        if key in (Qt.Key.Key_Q, Qt.Key.Key_E):
            self._turn(1 if key == Qt.Key.Key_E else -1)
        elif key == Qt.Key.Key_C and (move := self.workspace.trial):
            if charge := self.menus.actions.get("declare-charge"):
                charge.trigger()
            self.workspace.try_out(move)

    def _open_menu(self) -> None:
        view, at = self.map, self.cursor.start()
        view.reveal(at)
        view.menu_wanted.emit(Pointer(view.camera.to_screen(at), view.camera, Qt.KeyboardModifier.NoModifier))

    def _describe(self) -> None:
        self.map.setAccessibleDescription(description(self.workspace, self.cursor.at))
