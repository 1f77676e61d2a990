"""The panel and the keys of the tool that lines up the grid."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit, QPushButton, QWidget

from mapapp.model.space import CELL_FT, FARTHEST_FT
from mapapp.ui.dm.features.maps.grid_tool import WAYS, GridTool
from mapapp.ui.dm.map.map_view import MapView
from mapapp.ui.dm.widgets.choices import Choices
from mapapp.ui.dm.widgets.controls import button, column, label, named, restyle, row

_ADVICE = "Drag from one corner of the picture's squares to another, until the yellow lines lie on its own."


class GridPanel(QWidget):
    def __init__(self, tool: GridTool, view: MapView) -> None:
        super().__init__()
        self._tool, self._view = tool, view
        self.counts = Choices({count: str(count) for count in (1, 2, 3, 5, 10)}, 5, tool.cover)
        self.feet = Choices({CELL_FT: "5 ft", 2 * CELL_FT: "10 ft"}, 2, tool.stand_for)
        self.nudges = {
            way: _repeating(arrow, f"Move the grid {way}", partial(tool.nudge, east, south))
            for arrow, way, east, south in WAYS.values()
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
        tool.workspace.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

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
        tool, scene = self._tool, self._tool.workspace.encounter.scene
        if self._view.tool is not tool:
            return
        self.counts.show_chosen(tool.count)
        self.feet.show_chosen(tool.square_ft)
        if not self.across.hasFocus():
            self.across.setText(f"{round(scene.width / tool.squares.side, 2):g}")
            restyle(self.across, "bad", False)
        scale = CELL_FT / tool.command.side
        size = f"{scene.width * scale:,.0f} by {scene.height * scale:,.0f} ft"
        matched = "Matched to the lines on the picture. " if tool.on_lines and tool.changed else ""
        self.outcome.setText(f"{matched}The map {'will be' if tool.changed else 'is'} {size}.")


def _repeating(caption: str, name: str, act: Callable[[], None]) -> QPushButton:
    made = named(button(caption, act, "tight", name), name)
    made.setAutoRepeat(True)
    return made
