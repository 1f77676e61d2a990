"""The ruler."""

import math
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from mapapp.geometry.base import grid
from mapapp.model.space import Point, feet
from mapapp.ui.board import overlays
from mapapp.ui.board.camera import Camera
from mapapp.ui.board.chips import Chips
from mapapp.ui.dm.core.tool import Pointer, Tool
from mapapp.ui.dm.core.workspace import Workspace


class RulerTool(Tool):
    name, key, icon = "Ruler", "R", "mdi6.ruler"
    cursor = Qt.CursorShape.CrossCursor

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._points: list[Point] = []
        self._held = False

    @property
    def busy(self) -> bool:
        return self._held

    def hint(self) -> str:
        return "Drag to measure · Space: waypoint · Alt: off the grid"

    @property
    def reading(self) -> str:
        """The length as a path, and as a missile's range where that differs."""
        if not self._points:
            return ""
        walked = grid.path_length(self.workspace.encounter.scene, self._points)
        straight = math.dist(self._points[0], self._points[-1])
        rules = self.workspace.session.ruleset.book.attack
        words = [feet(walked)]
        if feet(straight) != feet(walked):
            words.append(f"{feet(straight)} straight")
        if rules.range_unit_ft != 1:
            words.append(f"{round(straight / rules.range_unit_ft, 1):g} {rules.range_unit}")
        return " · ".join(words)

    def press(self, pointer: Pointer) -> None:
        self._points, self._held = [self._point(pointer)] * 2, True

    def move(self, pointer: Pointer) -> None:
        if self._held:
            self._points[-1] = self._point(pointer)

    def release(self, pointer: Pointer) -> None:
        self.move(pointer)
        self._held = False

    def waypoint(self) -> None:
        self._points.append(self._points[-1])

    def abort(self) -> None:
        self._points, self._held = [], False

    def paint(self, painter: QPainter, camera: Camera, chips: Chips) -> None:
        ends = [camera.to_screen(point) for point in self._points]
        for start, end in pairwise(ends):
            overlays.sight_line(painter, start, end, clear=True)
        for end in ends:
            overlays.halo(painter, end, 6, "ink", 1.0)
            overlays.halo(painter, end, 4, "amber", 1.0)
        if ends:
            chips.put(self.reading, ends[-1], 10, "amber", essential=True)

    def _point(self, pointer: Pointer) -> Point:
        """The ruler measures between the places where tokens would stand."""
        return self.footing(pointer.at, pointer) or self.snapped(pointer.at, pointer)
