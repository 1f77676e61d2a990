"""Setting a group down with one click, in free squares round the pointer."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QComboBox, QListWidgetItem

from mapapp.geometry.queries.free_places import FreePlaces
from mapapp.model.creatures.creature import Creature, split_number
from mapapp.model.encounter import Encounter, Place
from mapapp.model.names import counted
from mapapp.model.records import replace
from mapapp.model.space import Point
from mapapp.model.view import Token
from mapapp.play.engine.wording import roll_call
from mapapp.play.roster.muster import Muster, as_they_would_join
from mapapp.play.table.views import dm_tokens
from mapapp.ui.board.camera import Camera
from mapapp.ui.board.chips import Chips
from mapapp.ui.board.tokens.painting import paint_tokens
from mapapp.ui.dm.core.tool import Pointer, Tool
from mapapp.ui.dm.core.workspace import Workspace
from mapapp.ui.dm.map.ground_marks import token_px
from mapapp.ui.dm.widgets.controls import button, column, frame, label, named, read_only_list, row
from mapapp.ui.dm.widgets.two_tone import TwoTone, two_tone_list

# A larger preview would slow the pointer. The click still places every creature.
_MOST_PREVIEWED = 250


class MusterTool(Tool):
    name = "Place the group"
    cursor = Qt.CursorShape.CrossCursor
    shows_card = False

    def __init__(self, workspace: Workspace, done: Callable[[], None], back: Callable[[], None]) -> None:
        super().__init__(workspace)
        self._done = done
        self._held: Sequence[Creature] = ()
        self._measured: tuple[Encounter, FreePlaces] | None = None
        self._start: Point | None = None
        self.tokens: tuple[Token, ...] = ()
        self._title = label(role="title")
        self._list = read_only_list(two_tone_list("Creatures to set down"))
        self._kinds: dict[str, list[Creature]] = {}
        self.which = named(QComboBox(), "Which to set down")
        self.which.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.which.currentIndexChanged.connect(self._list_chosen)
        self.back = button("Back to the review", back)
        help_ = label("Click on the map. They take the free squares round that spot.", "muted", wrap=True)
        self.panel = frame(
            "",
            column(self._title, help_, self.which, self._list, row(self.back, button("Cancel", done)), gap=8),
        )

    def hold(self, creatures: Sequence[Creature], by_kind: bool = False) -> None:
        self._held, self._kinds = as_they_would_join(creatures, self.workspace.encounter), {}
        for creature in self._held:
            self._kinds.setdefault(split_number(creature.name)[0], []).append(creature)
        self._title.setText(f"Place {counted(len(creatures), 'creature')}")
        with QSignalBlocker(self.which):
            self.which.clear()
            self.which.addItems(
                ["All together", *(f"Only {roll_call(kind)}" for kind in self._kinds.values())]
            )
            self.which.setCurrentIndex(int(by_kind and len(self._kinds) > 1))
        self.which.setVisible(len(self._kinds) > 1)
        self._list_chosen()

    def act_for(self, event: QKeyEvent) -> Callable[[], None] | None:
        if event.key() != Qt.Key.Key_G or len(self._kinds) < 2:
            return None
        return lambda: self.which.setCurrentIndex((self.which.currentIndex() + 1) % self.which.count())

    def hint(self) -> str:
        kinds = " · G: one kind at a time" if len(self._kinds) > 1 else " round here"
        return f"Click: set them down{kinds} · Shift: hidden from the players · Esc: cancel"

    def move(self, pointer: Pointer) -> None:
        if (start := self._free_places().start(pointer.at)) != self._start:
            self._start, encounter = start, self.workspace.encounter
            placed = self._placed(self._chosen()[:_MOST_PREVIEWED])[0]
            self.tokens = dm_tokens(
                self.workspace.session.ruleset, Encounter(Place(encounter.scene, tuple(placed)))
            )

    def press(self, pointer: Pointer) -> None:
        self._start = self._free_places().start(pointer.at)
        placed, no_room = self._placed(self._chosen())
        gone, by_kind = {one.id for one in placed}, self.which.currentIndex() > 0
        if pointer.holding(Qt.KeyboardModifier.ShiftModifier):
            placed = [replace(one, hidden=True) for one in placed]
        self.abort()
        if not placed:
            self.workspace.told.emit("There is no room for them there.", False)
        elif self.workspace.do(Muster(tuple(placed)), True):
            self.hold([one for one in self._held if one.id not in gone], by_kind)
            if no_room:
                self.workspace.told.emit(
                    f"There was room for {len(placed)}. Click elsewhere for the other {len(no_room)}.", False
                )
            elif not self._held:
                self._done()

    def leave(self) -> None:
        self.abort()

    def abort(self) -> None:
        self._start, self.tokens = None, ()

    def paint(self, painter: QPainter, camera: Camera, chips: Chips) -> None:
        if self._start is None:
            return
        painter.setOpacity(0.6)
        paint_tokens(painter, camera, self.tokens)
        painter.setOpacity(1)
        shown, held = len(self.tokens), len(self._chosen())
        if shown < held:
            text = (
                f"and {held - shown:,} more" if shown == _MOST_PREVIEWED else f"room for {shown} of {held:,}"
            )
            chips.put(
                text,
                camera.to_screen(self._start),
                token_px(self.workspace, "M", camera),
                "amber",
                essential=True,
            )

    def _chosen(self) -> Sequence[Creature]:
        return [self._held, *self._kinds.values()][self.which.currentIndex()]

    def _list_chosen(self) -> None:
        self.abort()
        self._list.clear()
        for creature in self._chosen():
            item = QListWidgetItem(creature.name)
            item.setData(TwoTone.ASIDE, f"{creature.hp} hp{' · hidden' if creature.hidden else ''}")
            self._list.addItem(item)

    def _free_places(self) -> FreePlaces:
        encounter = self.workspace.encounter
        if self._measured is None or self._measured[0] is not encounter:
            standing = ((one.at, one.sheet.size) for one in encounter.creatures if not one.down)
            self._measured = encounter, FreePlaces(self.workspace.board, standing)
        return self._measured[1]

    def _placed(self, creatures: Sequence[Creature]) -> tuple[list[Creature], list[Creature]]:
        """The creatures that there is room for, in their places, and then the rest."""
        if self._start is None:
            return [], list(creatures)
        pairs = list(
            zip(
                creatures,
                self._free_places().around(self._start, [one.sheet.size for one in creatures]),
                strict=True,
            )
        )
        return [replace(one, at=at) for one, at in pairs if at], [one for one, at in pairs if not at]
