"""How things look while they are being drawn, and when they are selected."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPolygonF

from mapapp.geometry.base import grid
from mapapp.geometry.editing.drawables import Thing, line_of
from mapapp.model.dungeon.traps import Trap
from mapapp.model.scene import Grid, Label, Light, Room, Scene, Terrain, Wall
from mapapp.model.space import CELL_FT, Point
from mapapp.model.view import TrapShape
from mapapp.ui.board import lettering
from mapapp.ui.board.camera import Camera
from mapapp.ui.board.looks import fixtures
from mapapp.ui.board.looks.styles import style_of
from mapapp.ui.board.looks.terrain import paint_terrain
from mapapp.ui.board.pens import NO_BRUSH, pen, polygon
from mapapp.ui.board.traps.painting import paint_traps
from mapapp.ui.theme import color

INK = "#2f7fe0"  # amber is lost on paper, and is the colour of the walls on a picture
_SMALLEST_CELL_PX = 14


def paint_guides(painter: QPainter, camera: Camera, scene: Scene) -> None:
    """Paint the map's edge and a dot at each corner of the grid, since bare rock shows neither."""
    if scene.picture:
        return
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setPen(pen(style_of(scene).guides, 1, 0.4, (6, 4)))
    painter.setBrush(NO_BRUSH)
    painter.drawRect(
        camera.transform().mapRect(QRectF(0, 0, scene.width, scene.height))
        & camera.frame().adjusted(-2, -2, 2, 2)
    )
    if scene.grid.kind != "none" and camera.scale * CELL_FT >= _SMALLEST_CELL_PX:
        painter.setPen(pen(style_of(scene).guides, 2, 0.3, flat=True))
        painter.drawPoints(_dots(scene.grid, camera))
    painter.restore()


@lru_cache(maxsize=1)
def _dots(cells: Grid, camera: Camera) -> QPolygonF:
    seen = camera.visible()
    corners = grid.places(
        cells, "L", np.array([seen.left(), seen.top()]), np.array([seen.right(), seen.bottom()])
    )
    return camera.transform().map(polygon(corners))


def paint_ghosts(painter: QPainter, camera: Camera, scene: Scene, things: Iterable[Thing]) -> None:
    """Paint things that are still being drawn, nearly as they will look."""
    style = style_of(scene)
    for thing in things:
        painter.save()
        if isinstance(thing, Label):
            lettering.paint_label(painter, camera, thing, True, style.letters)
        elif isinstance(thing, Trap):
            paint_traps(painter, camera, [TrapShape((thing.polygon,), thing.state)])
        painter.setTransform(camera.transform(), True)
        painter.setPen(pen(style.masonry if style.carved else style.line, 0.6))
        if isinstance(thing, Room):
            painter.setBrush(color(style.rock if thing.rock else style.floor, 0.75))
            painter.drawPolygon(polygon(thing.polygon))
        elif isinstance(thing, Terrain):
            paint_terrain(painter, style, thing, camera.scale, camera.visible())
        elif isinstance(thing, Wall) and thing.kind == "wall":
            painter.drawPolyline(polygon(thing.points))
        elif isinstance(thing, Wall):
            fixtures.paint_fixture(painter, style, thing)
        painter.restore()


def paint_outlines(painter: QPainter, camera: Camera, things: Sequence[Thing], alpha: float = 1.0) -> None:
    # Qt strokes a hairline many times faster, which counts when a whole imported map is selected.
    width = 2.0 if len(things) < 200 else 1.0
    painter.setPen(pen(INK, width, alpha))
    onto = camera.transform()
    for thing in things:
        painter.setBrush(color(INK, 0.1 * alpha))
        if isinstance(thing, Label):
            painter.drawRoundedRect(lettering.label_box(camera, thing).adjusted(-2, -2, 2, 2), 5, 5)
        elif isinstance(thing, Light):
            painter.drawEllipse(camera.to_screen(thing.at), 9, 9)
            painter.setBrush(NO_BRUSH)
            radius = thing.radius * camera.scale
            painter.drawEllipse(camera.to_screen(thing.at), radius, radius)
        elif isinstance(thing, Wall):
            painter.drawPolyline(onto.map(polygon(thing.points)))
        else:
            painter.drawPolygon(onto.map(polygon(line_of(thing))))


def paint_handle(painter: QPainter, camera: Camera, at: Point, half: float = 3.5, lit: bool = False) -> None:
    pixel = camera.to_screen(at)
    if camera.frame().contains(pixel):
        painter.setPen(pen(INK, 1.5))
        painter.setBrush(color(INK if lit else "#ffffff"))
        painter.drawRoundedRect(QRectF(pixel - QPointF(half, half), pixel + QPointF(half, half)), 2, 2)
