"""A pointer worked by keys. It sends the map real mouse events, so no tool needs to know about it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QApplication

from mapapp.model.space import CELL_FT, Point
from mapapp.ui.board.camera import Camera
from mapapp.ui.board.chips import Chips
from mapapp.ui.board.pens import pen, polygon
from mapapp.ui.dm.core.workspace import Workspace
from mapapp.ui.dm.features.keyboard.arrow_steps import next_line, next_place
from mapapp.ui.dm.features.keyboard.landmarks import nearest_first
from mapapp.ui.dm.map.map_view import MapView
from mapapp.ui.dm.widgets.key_sets import ARROWS, ENTER, Way

Key, Keys, Buttons, Type = Qt.Key, Qt.KeyboardModifier, Qt.MouseButton, QEvent.Type
_MODIFIERS: dict[int, Qt.KeyboardModifier] = {
    Key.Key_Shift: Keys.ShiftModifier,
    Key.Key_Control: Keys.ControlModifier,
    Key.Key_Alt: Keys.AltModifier,
}
_LONG_STRIDE = 4
_FINE_FT = 1.0
# At a smaller scale, a step would be too few pixels to count as a drag.
_LEAST_SCALE = 5.0
_TREMOR_PX = 8


class Cursor(QObject):
    changed = Signal()

    def __init__(self, view: MapView, workspace: Workspace) -> None:
        super().__init__(view)
        self._view, self._workspace, self._home = view, workspace, view.tool
        self.at: Point | None = None  # None while the cursor is put away
        self._last: Point | None = None
        self._held = self._sending = False
        # An arrow key brought the cursor out for one tool, and it leaves with that tool.
        self._borrowed = False
        self._keys = Keys.NoModifier
        # The places that Tab goes through, and the current index.
        self._tour: tuple[list[Point], int] | None = None
        self._mouse: QPointF | None = None  # where the real pointer lies
        self._selection = workspace.selection
        view.marks.append(self._paint)
        view.installEventFilter(self)
        view.used.connect(self._follow_tool)
        workspace.changed.connect(self._follow_selection)
        workspace.opened.connect(self.put_away)
        workspace.travelled.connect(self._follow_scene)

    @property
    def held(self) -> bool:
        return self._held and self._view.working.dragging

    def hint(self, of_the_tool: str) -> str:
        if self.at is None:
            return of_the_tool
        if self.held:
            return f"Enter: let go · {of_the_tool}" if ":" in of_the_tool else "Enter: let go · Esc: cancel"
        if self._view.working.busy:
            return "Arrows: move · Enter: click · Space: finish · Esc: cancel"
        return "Arrows: move · Tab: jump · Enter: click · Space: drag · Esc: back"

    def toggle(self) -> None:
        if self.at is None:
            self.bring()
        else:
            self.put_away()

    def bring(self, borrowed: bool = False) -> None:
        view, self._borrowed, self._keys, self._mouse = self._view, borrowed, Keys.NoModifier, None
        view.setFocus()
        at = self.start()
        view.close_in(at, _LEAST_SCALE)
        self._go(at)

    def start(self) -> Point:
        """Where the cursor is, or would appear."""
        workspace, camera = self._workspace, self._view.camera
        if self.at or workspace.selection:
            return self.at or workspace.selected[0].at
        if (
            self._last
            and camera.visible().contains(*self._last)
            and workspace.encounter.scene.holds(self._last)
        ):
            return self._last
        return workspace.board.footing.nearest(camera.centre, "M")

    def put_away(self) -> None:
        if self.at is not None:
            self._abort()
            self._last, self.at = self.at, None
            QApplication.sendEvent(self._view, QEvent(Type.Leave))
            self.changed.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            return self._key(event)
        if self.at is None or self._sending:
            return False
        if isinstance(event, QMouseEvent):
            return self._real_mouse(event)
        if event.type() == Type.FocusOut:
            self._held, self._keys = False, Keys.NoModifier
        return event.type() == Type.Leave

    def _key(self, event: QKeyEvent) -> bool:
        if self.at and event.key() in _MODIFIERS and event.type() != Type.ShortcutOverride:
            own = _MODIFIERS[event.key()]
            self._keys = (
                event.modifiers() | own if event.type() == Type.KeyPress else event.modifiers() & ~own
            )
            self._send(Type.MouseMove)
        if event.type() == Type.KeyRelease or (act := self._act_for(event)) is None:
            return False
        event.accept()
        if event.type() == Type.KeyPress and (
            event.key() in (*ARROWS, Key.Key_Tab) or not event.isAutoRepeat()
        ):
            self._keys = event.modifiers() & ~Keys.KeypadModifier
            act()
            self.changed.emit()
        return True

    def _act_for(self, event: QKeyEvent) -> Callable[[], object] | None:
        key, view = event.key(), self._view
        busy = self.held or view.working.busy
        arrow = key in ARROWS and (busy or not event.modifiers() & Keys.ControlModifier)
        if self.at is None:
            plain = not event.modifiers() & ~Keys.KeypadModifier
            unused = view.tool is not self._home and not busy and view.tool.act_for(event) is None
            return partial(self.bring, True) if arrow and plain and unused else None
        if arrow:
            return partial(self._stride, ARROWS[key])
        if key in (Key.Key_Tab, Key.Key_Backtab):
            back = key == Key.Key_Backtab or event.modifiers() & Keys.ShiftModifier
            return partial(self._jump, -1 if back else 1)
        if key in ENTER:
            return self._click
        if key == Key.Key_Space:
            return view.working.waypoint if self.held else view.working.finish if busy else self._take_hold
        if key == Key.Key_Escape:
            return self._abort if busy else None if self._borrowed else self.put_away
        return None

    def _real_mouse(self, event: QMouseEvent) -> bool:
        """The real mouse takes over once it is clicked or plainly moved. A slight knock is ignored."""
        if event.type() == Type.MouseMove:
            self._mouse = self._mouse or event.globalPosition()
            if (
                self._view.working.busy
                or (event.globalPosition() - self._mouse).manhattanLength() < _TREMOR_PX
            ):
                return True
        self.put_away()
        return False

    def _stride(self, way: Way) -> None:
        at, scene, footing = self.start(), self._workspace.encounter.scene, self._workspace.board.footing
        for _ in range(_LONG_STRIDE if self._keys & Keys.ShiftModifier else 1):
            if self._keys & Keys.AltModifier:
                to = at[0] + way[0] * _FINE_FT, at[1] + way[1] * _FINE_FT
            elif self._view.tool.by_halves:
                to = next_line(scene.grid, at, way)
            elif self.held:  # a large token is held by a corner between its cells
                to = next_place(scene.grid, at, way, footing.pace_ft)
            else:
                # From a door or a large token the next cell is only half a pace away.
                behind = footing.nearest((at[0] - way[0] * 0.1, at[1] - way[1] * 0.1), "M")
                to = next_place(scene.grid, at if scene.grid.kind == "none" else behind, way, footing.pace_ft)
            if not (0 <= to[0] <= scene.width and 0 <= to[1] <= scene.height) and scene.holds(at):
                break
            at = round(to[0], 6), round(to[1], 6)
        self._go(at)

    def _jump(self, by: int) -> None:
        places, now = self._tour or (nearest_first(self._workspace.encounter, self.start()), -1)
        if places:
            now = (now + by) % len(places)
            self._go(places[now])
            self._tour = places, now

    def _go(self, at: Point) -> None:
        self.at, self._tour = at, None
        self._view.reveal(at)
        self._send(Type.MouseMove)
        self.changed.emit()

    def _take_hold(self) -> None:
        self._send(Type.MouseButtonPress)
        self._held = True
        if not self.held:  # the press was all that the tool wanted
            self._let_go()

    def _click(self) -> None:
        if not self.held:
            self._send(Type.MouseButtonPress)
        self._let_go()

    def _let_go(self) -> None:
        self._held = False
        self._send(Type.MouseButtonRelease)
        self._follow_tool()
        if self._workspace.session.question and self._view.tool is self._home:
            self.put_away()  # Enter is wanted for the roll

    def _abort(self) -> None:
        if (tool := self._view.working).busy:
            tool.abort()
        elif self.held:
            self._send(Type.MouseButtonRelease)
        self._held = False
        self._view.update()

    def _send(self, kind: QEvent.Type) -> None:
        if self.at is None:
            return
        view, pixel = self._view, self._view.camera.to_screen(self.at)
        button = Buttons.NoButton if kind == Type.MouseMove else Buttons.LeftButton
        down = Buttons.LeftButton if self.held or kind == Type.MouseButtonPress else Buttons.NoButton
        before, self._sending = self._sending, True
        try:
            QApplication.sendEvent(
                view, QMouseEvent(kind, pixel, view.mapToGlobal(pixel), button, down, self._keys)
            )
        finally:
            self._sending = before

    def _follow_tool(self) -> None:
        if self._sending:  # one tool may be handing over to the next, by way of Select
            return
        if self._borrowed and self._view.tool is self._home:
            self.put_away()
        else:
            self._send(Type.MouseMove)

    def _follow_selection(self) -> None:
        """The cursor goes to a creature that is selected by some other means."""
        before, self._selection = self._selection, self._workspace.selection
        if self.at and self._selection and before != self._selection and not self._sending:
            self._go(self._workspace.selected[0].at)

    def _follow_scene(self) -> None:
        self._last = self._tour = None
        if self.at:
            scene = self._workspace.encounter.scene
            self.at = self._workspace.board.footing.nearest((scene.width / 2, scene.height / 2), "M")

    def _paint(self, painter: QPainter, camera: Camera, chips: Chips) -> None:
        """The cursor is drawn as four corners round its place."""
        if self.at is None:
            return
        middle = camera.to_screen(self.at)
        half = 13 if self._view.tool.by_halves else max(13, camera.scale * CELL_FT / 2 + 2)
        arm = min(half * 0.5, 14)
        chips.keep_clear(middle, half)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setOpacity(1 if self._view.hasFocus() else 0.35)
        # The dark edge keeps the cursor in sight on any picture.
        for stroke in (pen("well", 6), pen("amber" if self.held else "#ffffff", 2.5)):
            painter.setPen(stroke)
            for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1)):
                corner = [(x * (half - arm), y * half), (x * half, y * half), (x * half, y * (half - arm))]
                painter.drawPolyline(polygon(corner).translated(middle))
        painter.restore()
