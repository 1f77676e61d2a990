"""Turns the table of actions into menus, shortcuts and the entries of the palette."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence, QShortcut
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from mapapp.model.records import Record
from mapapp.ui.dm.widgets import mac
from mapapp.ui.dm.widgets.controls import literal, tooltip

_MNEMONICS = {"Rules": "R&ules", "Magic": "Ma&gic", "Help": "He&lp"}
# macOS moves these actions to the menu that bears the app's name.
_ROLES = {"quit": QAction.MenuRole.QuitRole, "about": QAction.MenuRole.AboutRole}
_ANYWHERE = ("F1", "F6", "Shift+F6")
Keys = str | QKeySequence.StandardKey


class Act(Record):
    id: str
    menu: str  # such as "Creature/Condition"
    text: str | Callable[[], str]
    run: Callable[[], object]
    keys: tuple[Keys, ...] = ()
    enabled: Callable[[], object] | None = None
    checked: Callable[[], object] | None = None
    help: str = ""
    starts_group: bool = False

    @property
    def caption(self) -> str:
        return self.text if isinstance(self.text, str) else self.text()


class Menus:
    def __init__(self, window: QMainWindow, map_view: QWidget) -> None:
        self._window, self._map = window, map_view
        self.acts: list[Act] = []
        self.actions: dict[str, QAction] = {}
        self.menus: dict[str, QMenu] = {}
        self._map_keys: list[QShortcut] = []

    def fill(self, acts: Iterable[Act]) -> None:
        while self._map_keys:
            shortcut = self._map_keys.pop()
            shortcut.setKeys([])
            shortcut.deleteLater()
        for act in self.acts:
            if act.id in _ROLES:
                # On macOS the old action and the new share one item, which the old would hide as it went.
                self.menus[act.menu].removeAction(self.actions[act.id])
        for action in self.actions.values():
            action.setShortcuts([])
            self._map.removeAction(action)
            action.deleteLater()
        self._window.menuBar().clear()
        for menu in self.menus.values():
            menu.deleteLater()
        self.acts, self.menus = list(acts), {}
        self.actions = {act.id: self._action(act) for act in self.acts}
        self.refresh()

    def refresh(self) -> None:
        for act in self.acts:
            action = self.actions[act.id]
            if callable(act.text):
                action.setText(literal(act.text()))
            if act.enabled:
                action.setEnabled(bool(act.enabled()))
            if act.checked:
                action.setChecked(bool(act.checked()))

    def named(self) -> list[tuple[str, QAction]]:
        """Each action with a caption such as "Condition: Prone". An action's `data` is its menu path."""
        return [(f"{act.menu.rpartition('/')[2]}: {act.caption}", self.actions[act.id]) for act in self.acts]

    def _run(self, act: Act) -> None:
        act.run()
        self.refresh()

    def _action(self, act: Act) -> QAction:
        action = QAction(self._window, checkable=act.checked is not None, toolTip=tooltip(act.help))
        action.setData(act.menu)
        action.setText(literal(act.caption))
        action.triggered.connect(lambda: self._run(act))
        action.setMenuRole(_ROLES.get(act.id, QAction.MenuRole.NoRole))
        keys = [
            k
            for key in act.keys
            for k in (mac.key_sequences(key) if isinstance(key, str) else QKeySequence.keyBindings(key))
        ]
        action.setShortcuts(list({key.toString(): key for key in keys}.values()))
        action.setAutoRepeat(act.id.startswith(("undo", "redo", "zoom", "step", "turn")))
        if any(isinstance(key, str) and "Ctrl" not in key and key not in _ANYWHERE for key in act.keys):
            # Plain keys act on the map alone, so that they can still be typed in a field.
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            self._map.addAction(action)
            if mac.IS_MAC:
                self._map_keys.append(mac.keep_keys_on(self._map, action))
        if act.starts_group:
            # If this action opens a submenu, the separator goes above that submenu.
            path = act.menu
            while path not in self.menus and "/" in path:
                path = path.rpartition("/")[0]
            self._menu(path).addSeparator()
        self._menu(act.menu).addAction(action)
        return action

    def _menu(self, path: str) -> QMenu:
        if path not in self.menus:
            parent, _, title = path.rpartition("/")
            menu = self.menus[path] = QMenu(
                literal(title) if parent else _MNEMONICS.get(title, f"&{title}"), self._window
            )
            menu.setToolTipsVisible(True)
            menu.menuAction().setMenuRole(QAction.MenuRole.NoRole)
            (self._menu(parent) if parent else self._window.menuBar()).addMenu(menu)
        return self.menus[path]
