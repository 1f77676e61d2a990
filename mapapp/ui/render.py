"""The whole map as one of the windows draws it, into a picture file."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice
from PySide6.QtGui import QImage, QPainter

from mapapp.formats.io import outputs
from mapapp.formats.io.settings import load_settings
from mapapp.model.errors import InputError, located
from mapapp.model.glass import Framing, Glass, Showing
from mapapp.model.records import replace
from mapapp.model.scene import Scene
from mapapp.model.view import PlayerView
from mapapp.play.session import Session
from mapapp.play.table.looking import looked
from mapapp.play.table.lying_weapons import lying_weapons
from mapapp.play.table.trap_shapes import dm_shape
from mapapp.play.table.views import dm_tokens, player_view
from mapapp.play.table.zone_shapes import zone_shapes, zone_titles
from mapapp.ui.application import application
from mapapp.ui.board.backdrop import Backdrop
from mapapp.ui.board.camera import Camera
from mapapp.ui.board.looks.plan import WholePlan
from mapapp.ui.board.picture import picture_notices
from mapapp.ui.board.tokens.art_folder import use_art
from mapapp.ui.board.tokens.painting import paint_tokens
from mapapp.ui.board.traps.painting import paint_traps
from mapapp.ui.board.weapons import paint_weapons
from mapapp.ui.board.zones.labels import paint_labels, place_labels
from mapapp.ui.board.zones.painting import paint_zones
from mapapp.ui.table.canvas import Canvas
from mapapp.ui.table.table_frame import TableFrame

_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP"}


def black_shot(showing: Showing) -> TableFrame:
    """What the table gets of a half-prepared game, when it has no earlier picture to keep."""
    return TableFrame(PlayerView(Scene(1, 1), 1, (), ()), Framing((0, 0), fit=True), showing, black=True)


def rendered(session: Session, view: str, width: int, height: int) -> QImage:
    application(windowless=True)
    scene = session.encounter.scene
    image = QImage(width, height, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        if view == "table":
            shot = black_shot(Showing())
            if not session.encounter.preparing:
                shot = replace(shot, view=player_view(session.referee, session.encounter), black=False)
            Canvas().paint(painter, shot, Glass(width, height), image.size())
        else:
            camera = Camera.fitted(scene, width, height)
            Backdrop(scene, WholePlan(scene), for_dm=True).paint(painter, camera)
            paint_traps(painter, camera, map(dm_shape, session.encounter.here.traps))
            shapes = zone_shapes(session.referee, session.encounter)
            paint_zones(painter, camera, shapes.values())
            paint_labels(painter, place_labels(camera, zone_titles(session.encounter, shapes), ()).values())
            paint_tokens(
                painter, camera, dm_tokens(session.ruleset, looked(session.referee, session.encounter))
            )
            paint_weapons(painter, camera, lying_weapons(session.ruleset, session.encounter))
    return image


def render(session: Session, view: str, width: int, height: int, output: Path) -> list[str]:
    """Write the picture, and return notices of what could not be drawn."""
    with located(output):
        if output.suffix.lower() not in _FORMATS:
            raise InputError(f"the picture's name should end in one of {', '.join(_FORMATS)}")
        use_art(load_settings().token_art)
        buffer = QBuffer()
        buffer.open(QIODevice.OpenModeFlag.WriteOnly)
        rendered(session, view, width, height).save(buffer, _FORMATS[output.suffix.lower()])  # type: ignore[call-overload]
    outputs.write(output, outputs.PICTURE, bytes(buffer.data().data()))
    if view == "table" and session.encounter.preparing:
        return ["the game was saved half prepared, so the table is black"]
    return picture_notices(session.encounter.scene)
