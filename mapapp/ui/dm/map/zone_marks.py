"""The zones on the DM's map, with their labels. They are a part of the underlay, and kept as pixels."""

from collections.abc import Iterator

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from mapapp.model.view import ZoneShape
from mapapp.play.table.zone_shapes import zone_shapes, zone_titles
from mapapp.ui.board.camera import Camera
from mapapp.ui.board.chips import Chips, Patch
from mapapp.ui.board.layer import around
from mapapp.ui.board.zones.labels import ZoneLabel, paint_labels, place_labels
from mapapp.ui.board.zones.painting import ZoneLayer, changed
from mapapp.ui.dm.core.workspace import Workspace
from mapapp.ui.dm.map.ground_marks import token_px

_DOOR_FT = 2.5


class ZoneMarks:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._layer = workspace, ZoneLayer()
        self.shapes: dict[int, ZoneShape] = {}
        self.labels: dict[int, ZoneLabel] = {}
        self._of: tuple[object, ...] = ()
        self._stale: list[QRectF] = []
        self._patch: Patch | None = None

    def follow(self, camera: Camera) -> None:
        """Brings the shapes and labels up to date. Labels make way for a token only once it is dropped."""
        workspace = self._workspace
        shown, standing = workspace.shown, workspace.encounter.creatures
        zones = shown.here.zones
        if not (zones or self.shapes):
            return
        bearers = [one.at for zone in zones if zone.follows and (one := shown.find(zone.follows))]
        if (now := (camera, shown.scene, zones, bearers, standing, shown.order is None)) == self._of:
            return
        shapes = zone_shapes(workspace.session.referee, shown)
        tokens = (
            around(camera.to_screen(one.at), token_px(workspace, one.sheet.size, camera)) for one in standing
        )
        labels = place_labels(camera, zone_titles(shown, shapes), (*tokens, *self._doors(camera)))
        if self._of[:1] != (camera,):
            self._stale = [camera.frame()]
        self._stale += changed(camera, list(self.shapes.values()), list(shapes.values()))
        for key in self.labels.keys() | labels.keys():
            if (old := self.labels.get(key)) != (new := labels.get(key)):
                self._stale += [one.box.adjusted(-1, -1, 1, 1) for one in (old, new) if one]
        self._of, self.shapes, self.labels, self._patch = now, shapes, labels, None

    def _doors(self, camera: Camera) -> Iterator[QRectF]:
        board, seen = self._workspace.board, camera.visible()
        for door in (board.scene.walls[number] for number in board.obstacles.doors):
            if seen.contains(*door.middle):
                yield around(camera.to_screen(door.middle), camera.scale * _DOOR_FT)

    def stale(self) -> list[QRectF]:
        """Returns the boxes that have changed since it was last asked."""
        stale, self._stale = self._stale, []
        return stale

    def paint(self, painter: QPainter, camera: Camera) -> None:
        self._layer.paint(painter, camera, list(self.shapes.values()))

    def paint_labels(self, painter: QPainter, box: QRectF) -> None:
        paint_labels(painter, (one for one in self.labels.values() if one.box.intersects(box)))

    def keep_clear(self, chips: Chips) -> None:
        """Keeps other labels off the zones' own."""
        if self._patch is None:
            self._patch = chips.patch_over(one.box for one in self.labels.values())
        chips.take(self._patch)

    def label_at(self, pixel: QPointF) -> int | None:
        return next((key for key, one in reversed(self.labels.items()) if one.box.contains(pixel)), None)
