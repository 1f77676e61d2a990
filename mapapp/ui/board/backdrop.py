"""All of a scene that stands still."""

from typing import Protocol

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QRadialGradient

from mapapp.geometry.base import grid, ground
from mapapp.model.scene import SEEN_PAST, Scene
from mapapp.model.space import CELL_FT
from mapapp.ui.board import fixtures, lettering, picture
from mapapp.ui.board.camera import Camera
from mapapp.ui.board.door_marks import paint_door_marks
from mapapp.ui.board.pens import NO_BRUSH, pen
from mapapp.ui.board.stairs import paint_stairs
from mapapp.ui.theme import color, font

_SMALLEST_CELL_PX = 7


class Inking(Protocol):
    """How floor and walls are drawn where no picture shows them."""

    @property
    def surround(self) -> str: ...

    def paint_ground(self, painter: QPainter, camera: Camera) -> None: ...

    def paint_walls(self, painter: QPainter, camera: Camera, over_picture: bool) -> None: ...


class Backdrop:
    def __init__(self, scene: Scene, ink: Inking, for_dm: bool) -> None:
        self.scene, self.ink, self._for_dm = scene, ink, for_dm
        self._picture = picture.decoded(scene.picture) if scene.picture else None
        self.surround = color("void" if self._picture else ink.surround)

    def paint_part(self, painter: QPainter, camera: Camera, feet: QRectF) -> None:
        box = (camera.transform().mapRect(feet) & camera.frame()).toAlignedRect()
        if not box.isEmpty():
            painter.save()
            painter.setClipRect(box)
            self.paint(painter, camera, camera.cropped(box))
            painter.restore()

    def paint(self, painter: QPainter, camera: Camera, part: Camera | None = None) -> None:
        """Paints the backdrop. Whatever lies outside `part` may be skipped."""
        scene, part = self.scene, part or camera
        painter.fillRect(camera.frame(), self.surround)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setTransform(camera.transform(), True)
        if self._picture:
            pixels = scene.width * camera.scale * painter.device().devicePixelRatio()
            self._picture.paint(painter, QRectF(0, 0, scene.width, scene.height), pixels)
        else:
            self.ink.paint_ground(painter, part)
        seen = part.visible()
        for patch in (patch for patch in scene.terrain if not patch.concealment):
            fixtures.paint_terrain(painter, patch, camera.scale, seen)
        self._paint_grid(painter, camera)
        for patch in (patch for patch in scene.terrain if patch.concealment):
            fixtures.paint_terrain(painter, patch, camera.scale, seen)
        if inked := self._for_dm or not self._picture:
            self.ink.paint_walls(painter, part, over_picture=self._picture is not None)
        for wall in scene.walls:
            if (
                wall.kind != "wall"
                and (inked or wall.kind not in SEEN_PAST)
                and fixtures.bounds(wall).intersects(seen)
            ):
                fixtures.paint_fixture(painter, wall)
        for stairs in scene.stairs:
            paint_stairs(painter, stairs.at)
        if self._for_dm:
            self._paint_lights(painter, camera)
            for wall in scene.walls:
                if wall.kind != "wall" and wall.fastenings and fixtures.bounds(wall).intersects(seen):
                    paint_door_marks(painter, wall, camera.scale)
        painter.restore()
        if self._for_dm:
            self._paint_heights(painter, camera)
        for label in scene.labels:
            if self._for_dm or not label.secret:
                lettering.paint_label(painter, camera, label, self._for_dm)

    def _paint_grid(self, painter: QPainter, camera: Camera) -> None:
        frame = QRectF(0, 0, self.scene.width, self.scene.height)
        seen = camera.visible() & frame
        if camera.scale * CELL_FT < _SMALLEST_CELL_PX or seen.isEmpty():
            return
        edges = grid.grid_lines(self.scene.grid, (seen.left(), seen.top()), (seen.right(), seen.bottom()))
        lines = [QLineF(*start, *end) for start, end in edges]
        painter.save()
        painter.setClipRect(frame, Qt.ClipOperation.IntersectClip)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, self.scene.grid.hexes)
        # The lines have the colour of the rock, so they show on the floor alone.
        ink, alpha = ("#000000", 0.22) if self._picture else ("rock" if self._for_dm else "#b9b096", 1.0)
        # A hairline is quickest, but on a dense screen it is too thin to see.
        painter.setPen(pen(ink, 1 / camera.scale if painter.device().devicePixelRatio() >= 2 else 0, alpha))
        painter.drawLines(lines)
        painter.restore()

    def _paint_lights(self, painter: QPainter, camera: Camera) -> None:
        for light in self.scene.lights:
            at, radius = QPointF(*light.at), max(1.6, 7 / camera.scale)
            glow = QRadialGradient(at, radius)
            for stop, shade in ((0.0, color("#fff6d8")), (0.3, color("amber")), (1.0, color("amber", 0))):
                glow.setColorAt(stop, shade)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(glow)
            painter.drawEllipse(at, radius, radius)
            if self.scene.dark:
                painter.setPen(pen("amber", 1.5 / camera.scale, 0.8, (1, 4)))
                painter.setBrush(NO_BRUSH)
                painter.drawEllipse(at, light.radius, light.radius)

    def _paint_heights(self, painter: QPainter, camera: Camera) -> None:
        painter.setFont(font(round(min(18, camera.scale * 1.6)), bold=True))
        painter.setPen(color("text" if self._picture else "ink", 0.55))
        for patch in self.scene.terrain:
            if patch.elevation and camera.scale >= 4:
                inside = ground.region(patch.polygon).point_on_surface()
                for at in inside.coords:
                    box = QRectF(-60, -12, 120, 24).translated(camera.to_screen((at[0], at[1])))
                    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, f"{patch.elevation:+g} ft")
