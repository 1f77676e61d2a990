"""The picture that goes with a Universal VTT export."""

from collections.abc import Iterable
from pathlib import Path

import shapely
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from mapapp.formats.io import outputs, pictures, progress
from mapapp.formats.maps import uvtt_export
from mapapp.formats.maps.uvtt_export import Sheet
from mapapp.geometry.base.arrays import Floats
from mapapp.model.errors import InputError, located
from mapapp.model.limits import MOST_PIXELS_A_SIDE
from mapapp.model.records import replace
from mapapp.model.scene import Scene, Wall
from mapapp.model.space import CELL_FT
from mapapp.ui.board import picture
from mapapp.ui.board.backdrop import Backdrop
from mapapp.ui.board.camera import Camera
from mapapp.ui.board.looks.plan import WholePlan
from mapapp.ui.dm.features.maps.pixels import encoded
from mapapp.ui.theme import color

_INKED_CELL_PX = 100
_LONGEST_SIDE_PX = 8192
_GRAIN_FT = 0.001


class _SeamlessPlan(WholePlan):
    """Walls in line are one stroke, since the overlap at a joint would show where a secret door is."""

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        plain = [shapely.LineString(wall.points) for wall in scene.walls if wall.kind == "wall"]
        joined = shapely.line_merge(shapely.union_all(plain, grid_size=_GRAIN_FT))
        lines = shapely.get_parts(shapely.normalize(shapely.simplify(joined, _GRAIN_FT)))
        self._joined = WholePlan(replace(scene, walls=tuple(Wall(tuple(line.coords)) for line in lines)))

    def walls(self, box: QRectF) -> Floats:
        return self._joined.walls(box)


def universal_vtt(scene: Scene) -> bytes:
    """Make the file's bytes. This touches no widget, so it can run off the window's thread."""
    progress.report("Drawing the picture", 0.1)
    return uvtt_export.written(scene, *_picture(scene, Sheet.of(scene)))


def export(scene: Scene, path: Path, inputs: Iterable[Path] = ()) -> None:
    with located(path):
        data = universal_vtt(scene)
    progress.report("Writing", 0.9)
    outputs.write(path, outputs.UNIVERSAL_VTT, data, inputs)


def inked(scene: Scene, sheet: Sheet, cell_px: int) -> QImage:
    """Draw the map as the players may see it, with every door shut."""
    walls = (
        replace(wall, kind="wall" if wall.kind == "secret-door" else wall.kind, open=False)
        for wall in scene.walls
    )
    shown = replace(
        scene,
        picture=None,
        walls=tuple(walls),
        labels=tuple(label for label in scene.labels if not label.secret),
        stairs=(),
    )
    image, camera = _canvas(sheet, cell_px)
    with QPainter(image) as painter:
        Backdrop(shown, _SeamlessPlan(shown), for_dm=False).paint(painter, camera)
    return image


def _picture(scene: Scene, sheet: Sheet) -> tuple[bytes, int]:
    """The picture and its pixels to a cell. A scene's own picture of whole cells is passed on untouched."""
    most = max(1, _LONGEST_SIDE_PX // max(sheet.across, sheet.down))
    if max(sheet.across, sheet.down) > MOST_PIXELS_A_SIDE:
        raise InputError("the map has too many squares for a picture")
    if not (scene.picture and (drawn := picture.finished(scene.picture))):
        cell_px = min(_INKED_CELL_PX, most)
        return encoded(inked(scene, sheet, cell_px), "PNG"), cell_px
    header = pictures.header(scene.picture)
    cell_px = max(1, round(header.size[0] / scene.width * CELL_FT))
    whole = header.size == (sheet.across * cell_px, sheet.down * cell_px)
    if whole and header.upright and sheet.is_just(scene):
        return scene.picture, cell_px
    image, camera = _canvas(sheet, cell_px := min(cell_px, most))
    with QPainter(image) as painter:
        painter.setTransform(camera.transform())
        drawn.paint(painter, QRectF(0, 0, scene.width, scene.height), scene.width * camera.scale)
    return encoded(image, "JPEG"), cell_px


def _canvas(sheet: Sheet, cell_px: int) -> tuple[QImage, Camera]:
    image = QImage(sheet.across * cell_px, sheet.down * cell_px, QImage.Format.Format_RGB32)
    image.fill(color("void"))
    middle = sheet.corner[0] + sheet.across * CELL_FT / 2, sheet.corner[1] + sheet.down * CELL_FT / 2
    return image, Camera(middle, cell_px / CELL_FT, image.width(), image.height())
