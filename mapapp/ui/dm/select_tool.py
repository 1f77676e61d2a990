"""The main tool: select, target, drag, turn, and open doors."""

import math
from dataclasses import dataclass, replace

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from mapapp.geometry import grid
from mapapp.model.scene import Grid, WallKind
from mapapp.model.space import HAIR, Point, bearing
from mapapp.play.facing import Face
from mapapp.play.moving import Move
from mapapp.play.staging import SetDoor
from mapapp.play.walking import Drag, DragKeys
from mapapp.ui.board.camera import Camera
from mapapp.ui.board.chips import Chips
from mapapp.ui.board.pens import pen
from mapapp.ui.dm.desk import Desk
from mapapp.ui.dm.ground_marks import token_px
from mapapp.ui.dm.markup import HANDLE_PX, handle_at, handle_px
from mapapp.ui.dm.pointing import creature_under, wall_under
from mapapp.ui.dm.tool import Pointer, Tool
from mapapp.ui.theme import color

_CLICK_PX = 5
_DOORS: tuple[WallKind, ...] = ("door", "secret-door")
Keys = Qt.KeyboardModifier


def stepped(cells: Grid, facing: float, steps: float) -> float:
    """Turn by whole steps of the grid, landing on one of its directions."""
    first, step = grid.facings(cells)
    place = (facing - first) / step
    whole = math.floor(place + HAIR) if steps > 0 else math.ceil(place - HAIR) if steps < 0 else round(place)
    return (first + (whole + steps) * step) % 360


@dataclass
class _Gesture:
    start: Point
    start_pixel: QPointF
    last: Pointer
    creature: int | None
    on_handle: bool
    moved: bool = False
    waypoints: tuple[Point, ...] = ()
    facing: float | None = None
    drag: Drag | None = None
    double: bool = False


class SelectTool(Tool):
    name, key, icon = "Select and move", "V", "mdi6.cursor-default"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._gesture: _Gesture | None = None
        self._tip: tuple[str, Point, float] | None = None

    @property
    def busy(self) -> bool:
        return self._gesture is not None

    def hint(self) -> str:
        if isinstance(self.desk.trial, Move):
            return "Space: waypoint · Shift: straight · Alt: off the grid · Ctrl: over walls · Esc: cancel"
        return (
            "Click a foe to target it, and again to select it" if self.desk.actor else "Click or drag a token"
        )

    def press(self, pointer: Pointer) -> None:
        creature = creature_under(self.desk, pointer)
        self._gesture = _Gesture(
            pointer.at, pointer.pixel, pointer, creature, self._on_handle(pointer), double=pointer.double
        )
        self._tip = None

    def move(self, pointer: Pointer) -> None:
        gesture, desk = self._gesture, self.desk
        if gesture is None:
            self._hover(pointer)
            return
        gesture.last = pointer
        if not gesture.moved:
            if (pointer.pixel - gesture.start_pixel).manhattanLength() < _CLICK_PX:
                return
            gesture.moved = True
            desk.hover(None)
            if not gesture.on_handle and gesture.creature is not None:
                gesture.creature = self._pick_up(gesture.creature)
        if gesture.on_handle and (actor := desk.actor):
            facing, cells = float(round(bearing(actor.at, pointer.at))), desk.encounter.scene.grid
            free = cells.kind == "none" or pointer.holding(Keys.AltModifier)
            desk.try_out(Face(((actor.id, facing if free else stepped(cells, facing, 0)),)))
        elif gesture.creature is not None:
            desk.try_out(self._move(gesture, gesture.creature))

    def release(self, pointer: Pointer) -> None:
        if (gesture := self._gesture) is None:
            return
        self.move(pointer)
        self._gesture, desk = None, self.desk
        if not gesture.moved:
            if gesture.creature is not None or not gesture.double:
                self._click(gesture.creature, pointer)
        elif desk.trial is not None:
            desk.do(desk.trial)
        else:
            box = QRectF(QPointF(*gesture.start), QPointF(*pointer.at)).normalized()
            caught = [one.id for one in desk.encounter.creatures if box.contains(*one.at) and not one.down]
            kept = desk.selection if pointer.holding(Keys.ShiftModifier) else ()
            desk.select(dict.fromkeys([*kept, *caught]))

    def leave(self) -> None:
        if not self.busy:
            self._tip = None
            self.desk.hover(None)

    def waypoint(self) -> None:
        if self._gesture and isinstance(self.desk.trial, Move):
            self._gesture.waypoints = self.desk.trial.points

    def rotate(self, steps: int) -> None:
        if (gesture := self._gesture) and gesture.creature is not None and isinstance(self.desk.trial, Move):
            gesture.facing = stepped(
                self.desk.encounter.scene.grid, self.desk.shown[gesture.creature].facing, steps
            )
            self.move(gesture.last)

    def abort(self) -> None:
        self._gesture = self._tip = None
        self.desk.try_out(None)

    def paint(self, painter: QPainter, camera: Camera, chips: Chips) -> None:
        gesture = self._gesture
        if gesture and gesture.moved and gesture.creature is None and not gesture.on_handle:
            painter.setPen(pen("amber", 1.5))
            painter.setBrush(color("amber", 0.14))
            painter.drawRect(QRectF(camera.to_screen(gesture.start), gesture.last.pixel).normalized())
        if self._tip:
            text, at, radius_ft = self._tip
            chips.put(text, camera.to_screen(at), radius_ft * camera.scale, essential=True)

    def _on_handle(self, pointer: Pointer) -> bool:
        handle = handle_at(self.desk, pointer.camera)
        if handle is None or (off := (handle - pointer.pixel).manhattanLength()) > 2 * HANDLE_PX:
            return False
        # The margin round the handle would take up much of a small token, and of the one ahead of it.
        crowded = self.desk.board.tight and creature_under(self.desk, pointer) is not None
        return not crowded or off <= handle_px(self.desk, pointer.camera) + 1

    def _pick_up(self, creature: int) -> int:
        """Dragging a mount drags its rider's card along, since the rider is who will strike."""
        desk = self.desk
        if desk.by_turn and len(desk.selection) > 1:
            desk.select([])  # monsters whose turn it is move one by one, not in formation
        if creature not in desk.selection:
            creature = next((rider.id for rider in desk.encounter.riders(desk.encounter[creature])), creature)
        if creature not in desk.selection:
            desk.select([creature])
        return creature

    def _move(self, gesture: _Gesture, lead: int) -> Move:
        encounter, pointer = self.desk.encounter, gesture.last
        carrier = encounter.carrier(encounter[lead])
        held = tuple(carrier.at[axis] + pointer.at[axis] - gesture.start[axis] for axis in (0, 1))
        if gesture.drag is None:
            movers = (lead, *(other for other in self.desk.selection if other != lead))
            gesture.drag = Drag(self.desk.session.referee, encounter, movers)
        keys = DragKeys(
            off_grid=pointer.holding(Keys.AltModifier),
            straight=pointer.holding(Keys.ShiftModifier),
            lifted=pointer.holding(Keys.ControlModifier),
        )
        return replace(gesture.drag.to((held[0], held[1]), gesture.waypoints, keys), facing=gesture.facing)

    def _click(self, creature: int | None, pointer: Pointer) -> None:
        desk, actor = self.desk, self.desk.actor
        if creature is None:
            if (door := wall_under(desk, pointer, _DOORS)) is not None:
                desk.do(SetDoor(door, not desk.encounter.scene.walls[door].open))
            elif not self._on_handle(pointer):
                desk.select([])
        elif pointer.holding(Keys.ShiftModifier):
            others = [one for one in desk.selection if one != creature]
            desk.select(others if creature in desk.selection else [*others, creature])
        elif desk.may_target(creature) and creature != desk.target:
            desk.aim(creature)
        else:
            desk.select([creature], target=actor.id if actor and creature == desk.target else None)

    def _hover(self, pointer: Pointer) -> None:
        desk = self.desk
        creature, on_handle = creature_under(desk, pointer), self._on_handle(pointer)
        door = None if creature is not None else wall_under(desk, pointer, _DOORS)
        desk.hover(creature)
        self._tip = None
        if creature is not None:
            one = desk.encounter[creature]
            state = [one.status] if one.down else [f"{one.hp}/{one.max_hp} hp", *one.conditions]
            radius = token_px(desk, one.sheet.size, pointer.camera) / pointer.camera.scale
            self._tip = " · ".join([one.name, *state]), one.at, radius
        pointing = on_handle or door is not None
        grabbing = Qt.CursorShape.ArrowCursor if creature is None else Qt.CursorShape.OpenHandCursor
        self.cursor = Qt.CursorShape.PointingHandCursor if pointing else grabbing
