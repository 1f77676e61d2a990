"""Correcting a traced map, a click at a time, and walking through its doubts."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import shapely
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPainter

from mapapp.geometry.editing import corrections
from mapapp.geometry.editing.doorways import doorway
from mapapp.geometry.editing.picking import Finder
from mapapp.model.records import Record, by_identity
from mapapp.model.scene import DOORS, WALL_NAMES, Query, Wall, WallKind
from mapapp.model.space import Point
from mapapp.play.scenes.tracing import Correct, open_queries, stand_in
from mapapp.ui.board.camera import Camera
from mapapp.ui.board.chips import Chips
from mapapp.ui.board.pens import pen, polygon
from mapapp.ui.dm.core.tool import Pointer, Tool
from mapapp.ui.dm.core.workspace import Workspace
from mapapp.ui.dm.features.tracing.painting import path_of
from mapapp.ui.dm.map.map_view import MapView
from mapapp.ui.dm.widgets.key_sets import ENTER
from mapapp.ui.theme import color

# What a click makes. None stands for floor and rock.
NIBS: tuple[WallKind | None, ...] = (None, "wall", *DOORS)
_REACH_PX, _LEAST_DRAG_PX = 8, 8
_CLOSE_SCALE = 5.0
_finder = by_identity(Finder, 2)


class _Change(Record):
    """What a click would do."""

    words: str
    shape: Any
    command: Callable[[], Correct]


class CorrectTool(Tool):
    name = "Correct the trace"
    cursor = Qt.CursorShape.CrossCursor
    shows_card = shows_fog = False
    by_halves = True

    def __init__(self, workspace: Workspace, view: MapView, done: Callable[[], None]) -> None:
        super().__init__(workspace)
        self._view, self.done = view, done
        self.nib: WallKind | None = None
        self._chosen: Query | None = None
        self._pressed: Pointer | None = None
        self._pointer: Pointer | None = None

    @property
    def queries(self) -> list[Query]:
        return open_queries(self.workspace.encounter.scene)

    @property
    def query(self) -> Query | None:
        """The doubt that the DM is looking at."""
        return self._chosen if self._chosen in self.queries else None

    @property
    def busy(self) -> bool:
        return self._pressed is not None

    def hint(self) -> str:
        if self.nib is None:
            return "Click: floor or rock · Drag: some squares · N: next doubt · Enter: done"
        drag = " · Drag: from end to end"
        return f"Click: add or remove a {WALL_NAMES[self.nib]}{drag} · N: next doubt · Enter: done"

    def act_for(self, event: QKeyEvent) -> Callable[[], None] | None:
        key, held, query = event.key(), event.modifiers(), self.query
        if self.busy or held & Qt.KeyboardModifier.ControlModifier:
            return None
        if 0 <= (number := key - Qt.Key.Key_1) < len(NIBS):
            return partial(self.choose, NIBS[number])
        if key == Qt.Key.Key_N:
            return partial(self.step, -1 if held & Qt.KeyboardModifier.ShiftModifier else 1)
        kinds: dict[int, WallKind | None] = {
            Qt.Key.Key_D: "door",
            Qt.Key.Key_S: "secret-door",
            Qt.Key.Key_W: "wall",
            Qt.Key.Key_O: None,
        }
        if query and key == Qt.Key.Key_Y:
            return self.agree
        if query and query.door and key in kinds:
            return partial(self.answer, kinds[key])
        return self.done if key in ENTER else None

    def choose(self, nib: WallKind | None) -> None:
        self.nib = nib
        self.workspace.changed.emit()

    def step(self, way: int) -> None:
        if queries := self.queries:
            now = queries.index(query) if (query := self.query) else -1 if way > 0 else 0
            self.look_at(queries[(now + way) % len(queries)])

    def look_at(self, query: Query | None) -> None:
        self._chosen = query
        if query:
            self._view.close_in(query.at, _CLOSE_SCALE)
            self._view.reveal(query.at)
        self.workspace.changed.emit()

    def agree(self) -> None:
        """Says that a doubted door is there, or that any other doubted spot is right."""
        if query := self.query:
            self.answer(query.door.kind if query.door else None)

    def answer(self, kind: WallKind | None) -> None:
        """Settles the doubt in hand, and goes to the next. `kind` is what stands where a door is doubted."""
        if query := self.query:
            place = self.queries.index(query)
            if self.workspace.do(self._settling(query, kind)):
                left = self.queries
                self.look_at(left[place % len(left)] if left else None)
                if not left:
                    self._view.fit()

    def _settling(self, query: Query, kind: WallKind | None) -> Correct:
        if query.door is None:
            return Correct((), "passes a doubtful spot", (query,))
        old = stand_in(self.workspace.encounter.scene, query.door)
        swaps = () if kind == "wall" else ((old, kind and old.as_kind(kind)),)
        return Correct(
            swaps, f"settles a doubt: it is {f'a {WALL_NAMES[kind]}' if kind else 'open'}", (query,)
        )

    def press(self, pointer: Pointer) -> None:
        self._pressed, self._pointer = None if pointer.double else pointer, pointer

    def move(self, pointer: Pointer) -> None:
        self._pointer = pointer

    def release(self, pointer: Pointer) -> None:
        change = self._pressed and self._change(pointer)
        self._pressed = None
        if change:
            self.workspace.do(change.command())

    def leave(self) -> None:
        self._pointer = None

    def abort(self) -> None:
        self._pressed = None

    def paint(self, painter: QPainter, camera: Camera, chips: Chips) -> None:
        if not (self._pointer and (change := self._change(self._pointer))):
            return
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if change.shape.area:
            painter.setPen(pen("amber", 2))
            painter.setBrush(color("amber", 0.25))
            painter.drawPath(camera.transform().map(path_of(change.shape)))
        else:
            painter.setPen(pen("amber", 7, 0.85))
            painter.drawPolyline(camera.transform().map(polygon(change.shape.coords)))
        painter.restore()
        chips.put(change.words, self._pointer.pixel, 16, essential=True)

    def _change(self, pointer: Pointer) -> _Change | None:
        scene, pressed = self.workspace.encounter.scene, self._pressed or pointer
        if not scene.holds(pressed.at):
            return None
        if (pointer.pixel - pressed.pixel).manhattanLength() >= _LEAST_DRAG_PX:
            if self.nib:
                return self._new_wall((self._end(pressed), self._end(pointer)), self.nib)
            return self._turning(corrections.squares_between(scene, pressed.at, pointer.at), pressed.at)
        at, reach = pressed.at, _REACH_PX / pointer.camera.scale
        doubted = {query.door.points: query for query in self.queries if query.door}
        near = (
            scene.walls[n]
            for n in _finder(scene).walls.owner[_finder(scene).walls.near(shapely.Point(at), reach)]
        )
        own = [wall for wall in near if not wall.of_rooms]
        if wall := next((one for one in own if one.is_door or one.points in doubted), None):
            return self._changed_door(wall, doubted.get(wall.points))
        if self.nib == "wall" and own:
            return self._swap(own[0], None)
        if self.nib:
            line = doorway(_finder(scene), at, 0 if self.nib == "wall" else reach, self._is_free(pointer))
            return self._new_wall(line, self.nib) if line else None
        area = None if pointer.holding(Qt.KeyboardModifier.ShiftModifier) else corrections.area_at(scene, at)
        return self._turning(area or corrections.squares_between(scene, at, at), at)

    @staticmethod
    def _is_free(pointer: Pointer) -> bool:
        return pointer.holding(Qt.KeyboardModifier.AltModifier)

    def _end(self, pointer: Pointer) -> Point:
        scene, (x, y) = self.workspace.encounter.scene, pointer.at
        at = min(max(x, 0), scene.width), min(max(y, 0), scene.height)
        return at if self._is_free(pointer) else _finder(scene).snapped(at, _REACH_PX / pointer.camera.scale)

    def _turning(self, area: Any, at: Point) -> _Change:
        scene = self.workspace.encounter.scene
        to_rock = corrections.is_floor(scene, at)
        word = "rock" if to_rock else "floor"

        def command() -> Correct:
            settled = (one for one in self.queries if not one.door and shapely.intersects_xy(area, *one.at))
            return Correct(
                corrections.turned(scene, area, to_rock), f"turns an area to {word}", tuple(settled)
            )

        return _Change(f"Make it {word}", area, command)

    def _changed_door(self, wall: Wall, query: Query | None) -> _Change:
        """With floor and rock in hand, a door goes through its kinds. A door of the kind in hand goes."""
        if query and query.door:
            kind = self.nib or query.door.kind
            line = shapely.LineString(wall.points)
            return _Change(f"It is a {WALL_NAMES[kind]}", line, partial(self._settling, query, kind))
        if self.nib is None:
            return self._swap(wall, next(iter(DOORS[DOORS.index(wall.kind) + 1 :]), None))
        return self._swap(wall, None if wall.kind == self.nib else self.nib)

    def _swap(self, wall: Wall, kind: WallKind | None) -> _Change:
        old = WALL_NAMES[wall.kind]
        words = f"Make it a {WALL_NAMES[kind]}" if kind else f"Remove the {old}"
        told = f"makes a {old} a {WALL_NAMES[kind]}" if kind else f"removes a {old}"
        command = partial(Correct, ((wall, kind and wall.as_kind(kind)),), told)
        return _Change(words, shapely.LineString(wall.points), command)

    def _new_wall(self, line: tuple[Point, ...], kind: WallKind) -> _Change | None:
        if math.dist(line[0], line[-1]) < 0.5:
            return None
        shape, name = shapely.LineString(line), WALL_NAMES[kind]
        settled = tuple(
            one for one in self.queries if not one.door and shape.dwithin(shapely.Point(one.at), 2.5)
        )
        return _Change(
            f"Add a {name}", shape, partial(Correct, ((None, Wall(line, kind)),), f"adds a {name}", settled)
        )
