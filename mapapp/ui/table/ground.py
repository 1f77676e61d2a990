"""The ground that the party knows, kept as pixels and repainted only where it has grown."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap, QTransform

from mapapp.model.fog import TILE
from mapapp.model.view import PlayerView, Tile
from mapapp.ui.board.backdrop import Backdrop
from mapapp.ui.board.looks import fixtures
from mapapp.ui.board.looks.cells import widened
from mapapp.ui.board.looks.known_plan import KnownPlan, tile_box
from mapapp.ui.board.looks.plan import WIDEST_PILLAR_FT
from mapapp.ui.table.optics import Optics


class Ground:
    def __init__(self) -> None:
        self._drawn: tuple[PlayerView, Optics, QPixmap] | None = None

    def pixmap(self, view: PlayerView, optics: Optics, ratio: float) -> QPixmap:
        if self._drawn and self._drawn[1] == optics and self._drawn[2].devicePixelRatio() == ratio:
            pixmap = self._drawn[2]
            stale = QRectF() if view is self._drawn[0] else _changed(self._drawn[0], view)
        else:
            pixmap, stale = QPixmap(optics.size * ratio), None
            pixmap.setDevicePixelRatio(ratio)
            pixmap.fill(Qt.GlobalColor.black)
        if stale is None or not stale.isEmpty():
            with QPainter(pixmap) as painter:
                painter.setTransform(optics.onto)
                backdrop = Backdrop(view.scene, KnownPlan(view), for_dm=False)
                backdrop.paint_part(
                    painter, optics.camera, optics.camera.visible() if stale is None else stale
                )
        self._drawn = view, optics, pixmap
        return pixmap


def _changed(old: PlayerView, new: PlayerView) -> QRectF | None:
    """Returns the box, in feet, where two views' ground differs. None means everywhere."""
    first, second = (
        (view.cell, s.width, s.height, s.grid, s.picture, s.look, s.outdoors, s.terrain, s.labels, s.stairs)
        for view in (old, new)
        for s in [view.scene]
    )
    if first != second:
        return None
    box = QRectF()
    for wall in set(old.scene.walls) ^ set(new.scene.walls):
        box |= fixtures.bounds(wall)
    before, after = ({(t.column, t.row): t for t in view.tiles} for view in (old, new))
    for key in () if new.scene.picture else before.keys() | after.keys():
        was, now = before.get(key), after.get(key)
        if was is not now and not (grown := _grown(was, now, new.cell)).isNull():
            box |= widened(grown, WIDEST_PILLAR_FT + 1 + 2 * new.cell)  # shade and rock reach less far
    return box


def _grown(was: Tile | None, now: Tile | None, cell: float) -> QRectF:
    """Returns the box round the known ground and the walls in which two versions of a tile differ."""
    tile = was or now
    assert tile
    if not (was and now) or was.walls != now.walls:
        return tile_box(tile, cell)
    if was.light == now.light:
        return QRectF()
    before, after = (np.frombuffer(one.light or bytes(TILE**2), np.uint8) > 0 for one in (was, now))
    rows, columns = np.divmod(np.flatnonzero(before != after), TILE)
    if not len(rows):
        return QRectF()
    box = QRectF(columns.min(), rows[0], np.ptp(columns) + 1, np.ptp(rows) + 1)
    return QTransform.fromScale(cell, cell).mapRect(box.translated(tile.column * TILE, tile.row * TILE))
