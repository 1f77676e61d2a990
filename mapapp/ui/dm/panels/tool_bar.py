"""The slim bar at the left. Its buttons mirror actions."""

from collections.abc import Mapping, Sequence

from PySide6.QtWidgets import QToolButton, QWidget

from mapapp.ui.dm.core.menus import Menus
from mapapp.ui.dm.widgets.controls import column, tooltip
from mapapp.ui.dm.widgets.icons import icon_button
from mapapp.ui.dm.widgets.mac import shown_key


class ToolBar(QWidget):
    def __init__(self, menus: Menus, top: Mapping[str, str], bottom: Mapping[str, str]) -> None:
        """The upper and the lower half of the bar each map an action's id to its icon."""
        super().__init__()
        self._menus = menus
        self.buttons = {key: self._button(key, picture) for key, picture in {**top, **bottom}.items()}
        halves: Sequence[list[QToolButton]] = [[self.buttons[key] for key in half] for half in (top, bottom)]
        self.setLayout(column(*halves[0], None, *halves[1], gap=4, margins=(6, 4)))

    def refresh(self) -> None:
        for key, button in self.buttons.items():
            action = self._menus.actions[key]
            button.setCheckable(action.isCheckable())
            button.setChecked(action.isChecked())
            button.setEnabled(action.isEnabled())
            button.setAccessibleName(action.text())
            keys = shown_key(action)
            button.setToolTip(tooltip(f"{action.text()} ({keys})"))

    def _button(self, key: str, picture: str) -> QToolButton:
        button = icon_button(picture, 38)
        button.clicked.connect(lambda: self._menus.actions[key].trigger())
        return button
