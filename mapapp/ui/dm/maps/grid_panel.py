"""The panel and the keys of the tool that lines up the grid."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QLineEdit, QPushButton, QWidget

from mapapp.model.space import CELL_FT, FARTHEST_FT
from mapapp.ui.dm.choices import Choices
from mapapp.ui.dm.map_view import MapView
from mapapp.ui.dm.maps.grid_tool import GridTool
from mapapp.ui.dm.widgets import button, column, label, named, restyle, row

Key = Qt.Key
_WAYS: dict[int, tuple[str, str, int, int]] = {
    Key.Key_Left: ("←", "west", -1, 0),
    Key.Key_Up: ("↑", "north", 0, -1),
    Key.Key_Down: ("↓", "south", 0, 1),
    Key.Key_Right: ("→", "east", 1, 0),
}
_GROWTH: dict[int, int] = {Key.Key_Minus: -1, Key.Key_Plus: 1, Key.Key_Equal: 1}
_WITH_SHIFT = 10
_ADVICE = "Drag from one corner of the picture's squares to another, until the yellow lines lie on its own."


class GridPanel(QWidget):
    def __init__(self, tool: GridTool, view: MapView) -> None:
        super().__init__()
        self._tool, self._view = tool, view
        self.counts = Choices({count: str(count) for count in (1, 2, 3, 5, 10)}, 5, tool.cover)
        self.feet = Choices({CELL_FT: "5 ft", 2 * CELL_FT: "10 ft"}, 2, tool.stand_for)
        self.nudges = {
            way: _repeating(arrow, f"Move the grid {way}", partial(tool.nudge, east, south))
            for arrow, way, east, south in _WAYS.values()
        }
        self.smaller = _repeating("−", "Smaller squares", partial(tool.grow, -1))
        self.larger = _repeating("+", "Larger squares", partial(tool.grow, 1))
        self.across = named(QLineEdit(), "Squares across the whole map")
        self.across.setFixedWidth(80)
        self.across.textEdited.connect(self._typed)
        self.across.returnPressed.connect(tool.finish)
        self.outcome = label("", "muted", wrap=True)
        self.outcome.setMinimumHeight(38)
        self.apply = button("Apply", tool.finish, "primary", "Enter")
        self.setLayout(
            column(
                label(tool.name, "title"),
                label(_ADVICE, "muted", wrap=True),
                label("Squares along the drag", "small"),
                self.counts,
                label("One square of the picture is", "small"),
                self.feet,
                label("Move and resize", "small"),
                row(*self.nudges.values(), self.smaller, self.larger, gap=4),
                row(label("Squares across the map"), None, self.across),
                self.outcome,
                self.apply,
                None,
                gap=8,
            )
        )
        tool.desk.changed.connect(self._refresh)
        view.installEventFilter(self)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """These keys would otherwise step a creature or roll an attack."""
        if not (isinstance(event, QKeyEvent) and self._view.tool is self._tool and not self._tool.busy):
            return False
        if (act := self._act_for(event)) is None:
            return False
        event.accept()
        if event.type() == QEvent.Type.KeyPress:
            act()
        return True

    def _act_for(self, event: QKeyEvent) -> Callable[[], None] | None:
        key, held = event.key(), event.modifiers()
        if held & Qt.KeyboardModifier.ControlModifier:
            return None
        if key in _WAYS:
            far = _WITH_SHIFT if held & Qt.KeyboardModifier.ShiftModifier else 1
            return partial(self._tool.nudge, _WAYS[key][2] * far, _WAYS[key][3] * far)
        if key in _GROWTH:
            return partial(self._tool.grow, _GROWTH[key])
        return self._tool.finish if key in (Key.Key_Return, Key.Key_Enter) else None

    def _typed(self, text: str) -> None:
        try:
            across = float(text.replace(",", "."))
        except ValueError:
            across = 0
        sound = 1 <= across <= FARTHEST_FT / CELL_FT
        if sound:
            self._tool.span(across)
        restyle(self.across, "bad", not sound)

    def _refresh(self) -> None:
        tool, scene = self._tool, self._tool.desk.encounter.scene
        if self._view.tool is not tool:
            return
        for choices, chosen in ((self.counts, tool.count), (self.feet, tool.square_ft)):
            for value, choice in choices.buttons.items():
                choice.setChecked(value == chosen)
        if not self.across.hasFocus():
            self.across.setText(f"{round(scene.width / tool.squares.side, 2):g}")
            restyle(self.across, "bad", False)
        scale = CELL_FT / tool.command.side
        size = f"{scene.width * scale:,.0f} by {scene.height * scale:,.0f} ft"
        matched = "Matched to the lines on the picture. " * (tool.on_lines and tool.changed)
        self.outcome.setText(f"{matched}The map {'will be' if tool.changed else 'is'} {size}.")


def _repeating(caption: str, name: str, act: Callable[[], None]) -> QPushButton:
    made = named(button(caption, act, "tight", name), name)
    made.setAutoRepeat(True)
    return made
