"""Placing creatures: the tool, and the list that it places from."""

from dataclasses import replace

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from mapapp.formats.presets import presets
from mapapp.model.creature import Creature
from mapapp.play.roster import Add
from mapapp.play.views import dm_tokens
from mapapp.ui.board.camera import Camera
from mapapp.ui.board.chips import Chips
from mapapp.ui.board.tokens import paint_tokens
from mapapp.ui.dm.desk import Desk
from mapapp.ui.dm.tool import Pointer, Tool
from mapapp.ui.dm.two_tone import TwoTone
from mapapp.ui.dm.widgets import button, column, label, named


class PlaceTool(Tool):
    name, key, icon = "Place creatures", "A", "mdi6.account-plus"
    cursor = Qt.CursorShape.CrossCursor

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.model: Creature | None = None
        self._add: Add | None = None

    def hint(self) -> str:
        return "Each click places one · Shift: hidden from the players · Esc: done"

    def move(self, pointer: Pointer) -> None:
        if self.model:
            at = self.snapped(pointer.at, pointer, self.model.sheet.size)
            hidden = self.model.hidden or pointer.holding(Qt.KeyboardModifier.ShiftModifier)
            self._add = Add(replace(self.model, at=at, hidden=hidden))

    def press(self, pointer: Pointer) -> None:
        self.move(pointer)
        add, self._add = self._add, None
        if add is None:
            return
        if any(other.at == add.creature.at and not other.down for other in self.desk.encounter.creatures):
            self.desk.told.emit("Someone is standing there. Press Esc to go back to moving tokens.", False)
        else:
            self.desk.do(add, True)

    def leave(self) -> None:
        self._add = None

    def abort(self) -> None:
        self._add = None

    def paint(self, painter: QPainter, camera: Camera, chips: Chips) -> None:
        if self._add:
            session = self.desk.session
            painter.setOpacity(0.55)
            paint_tokens(painter, camera, dm_tokens(session.ruleset, session.preview(self._add))[-1:])
            painter.setOpacity(1)


class PlacePanel(QWidget):
    own_wanted = Signal()

    def __init__(self, tool: PlaceTool) -> None:
        super().__init__()
        self._tool = tool
        self._models: list[Creature] = []
        self.list = named(QListWidget(), "Creatures to place")
        self.list.setItemDelegate(TwoTone(self.list))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.currentRowChanged.connect(self._choose)
        self.own = button("Write your own…", self.own_wanted.emit)
        help_ = label(
            "Choose one, then click on the map. F2 edits a selected creature's sheet.", "muted", wrap=True
        )
        self.setLayout(column(label("Place creatures", "title"), help_, self.list, self.own, gap=8))
        tool.desk.opened.connect(self._forget)

    def showEvent(self, event: object) -> None:
        if not self._models:
            for model in presets(self._tool.desk.session.ruleset):
                self._list(model)
            self.list.setCurrentRow(0)

    def offer(self, model: Creature) -> None:
        self._list(model)
        self.list.setCurrentRow(len(self._models) - 1)

    def _list(self, model: Creature) -> None:
        profile = self._tool.desk.session.ruleset.profile(model.sheet)
        item = QListWidgetItem(model.name.removesuffix(" 1"))
        item.setData(TwoTone.ASIDE, " · ".join(filter(None, [model.side, profile.title, f"AC {profile.ac}"])))
        self._models.append(model)
        self.list.addItem(item)

    def _choose(self, index: int) -> None:
        self._tool.model = self._models[index] if 0 <= index < len(self._models) else None

    def _forget(self) -> None:
        self._models = []
        self.list.clear()
