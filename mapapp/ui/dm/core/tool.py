"""What a tool is. It previews, commits at most one undo step for a gesture, and has one way to abort."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QWidget

from mapapp.geometry.base import grid
from mapapp.model.records import Record
from mapapp.model.space import Point, Size
from mapapp.play.movement.walking import on_the_map
from mapapp.ui.board.camera import Camera
from mapapp.ui.board.chips import Chips
from mapapp.ui.dm.core.workspace import Workspace


class Pointer(Record):
    pixel: QPointF
    camera: Camera
    keys: Qt.KeyboardModifier
    double: bool = False  # the second press of a double click

    @property
    def at(self) -> Point:
        return self.camera.to_map(self.pixel)

    def holding(self, key: Qt.KeyboardModifier) -> bool:
        return bool(self.keys & key)


class Tool:
    name = key = icon = ""
    cursor = Qt.CursorShape.ArrowCursor
    shows_card = True  # the map is marked up with the attack on the card
    shows_fog = True  # and shaded by what the party sees
    by_halves = False  # it works on the grid's lines too, so the keyboard's cursor goes by half cells
    panel: QWidget | None = None  # it stands at the right while the tool is in use

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace

    @property
    def busy(self) -> bool:
        """In the middle of a gesture."""
        return False

    @property
    def dragging(self) -> bool:
        """It has hold of something while the button is down."""
        return self.busy

    def hint(self) -> str:
        return ""

    def press(self, pointer: Pointer) -> None:
        pass

    def move(self, pointer: Pointer) -> None:
        pass

    def release(self, pointer: Pointer) -> None:
        pass

    def leave(self) -> None:
        pass

    def waypoint(self) -> None:
        pass

    def finish(self) -> None:
        """Enter, in the middle of a gesture."""

    def act_for(self, event: QKeyEvent) -> Callable[[], None] | None:
        """What a key does while this tool is in use. It is asked before the window's shortcuts are."""
        return None

    def takes(self, pointer: Pointer) -> bool:
        """For a tool that is always at hand: whether a gesture from here is its own."""
        return False

    def rotate(self, steps: int) -> None:
        pass

    def abort(self) -> None:
        pass

    def paint(self, painter: QPainter, camera: Camera, chips: Chips) -> None:
        pass

    def snapped(self, at: Point, pointer: Pointer) -> Point:
        """On the map, and on the grid unless Alt is held."""
        scene, off_grid = self.workspace.encounter.scene, pointer.holding(Qt.KeyboardModifier.AltModifier)
        inside = on_the_map(scene, at, off_grid)
        return inside if off_grid else grid.snap(scene.grid, inside)

    def footing(self, at: Point, pointer: Pointer, size: Size = "M") -> Point | None:
        """The same for a token, which keeps to the pointer's side of every wall. None if it does not fit."""
        off_grid = pointer.holding(Qt.KeyboardModifier.AltModifier)
        inside = on_the_map(self.workspace.encounter.scene, at, off_grid)
        return self.workspace.board.footing.snap(inside, size, on_grid=not off_grid)
