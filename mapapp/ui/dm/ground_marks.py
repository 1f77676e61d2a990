"""What lies under the tokens on the DM's map and belongs to no one attack."""

from functools import lru_cache

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter, QPainterPath

from mapapp.geometry.sight import Fan
from mapapp.model.space import Size, feet
from mapapp.ui.board import overlays
from mapapp.ui.board.camera import Camera
from mapapp.ui.board.pens import pen, polygon
from mapapp.ui.board.tokens import radius_px
from mapapp.ui.dm.desk import Desk
from mapapp.ui.dm.reach import Reach
from mapapp.ui.theme import color


def token_px(desk: Desk, size: Size, camera: Camera) -> float:
    """The radius of a token under this game's rules."""
    return radius_px(size, camera, desk.board.tight)


def paint_ground_marks(
    painter: QPainter, camera: Camera, desk: Desk, reach: Reach
) -> list[tuple[str, QPointF]]:
    """Returns labels, to be put on once the tokens are drawn."""
    encounter, labels = desk.shown, []
    dot = camera.scale * (0.5 if desk.board.footing.halved else 1)
    for places, share, alpha in ((reach.near, 0.9, 0.6), (reach.far, 0.5, 0.45)) if reach.dotted else ():
        painter.setPen(pen("party", max(2.0, dot * share), alpha))
        painter.drawPoints(camera.transform().map(polygon(places)))
    if mark := encounter.mark:
        overlays.template(painter, camera, mark.rings, 0.16)
        if mark.trail:
            overlays.trail(painter, camera, mark.trail, "amber")
            overlays.halo(painter, camera.to_screen(mark.trail[-1]), 5, "bad", 1.0)
    ring_ft = desk.session.ruleset.book.turning.ring_ft
    for key in {one.turned_by for one in encounter.creatures if not one.down}:
        if (priest := encounter.find(key)) and (
            spot := overlays.range_ring(painter, camera, priest.at, ring_ft, "secret", True)
        ):
            labels.append((f"turning, {feet(ring_ft)}", spot))
    for creature in encounter.creatures:
        if creature.hold and (victim := encounter.find(creature.hold.victim)):
            overlays.glow(painter, camera, [(creature.at, victim.at)], "secret")
    wave = encounter.order.slot.wave if encounter.order else 0
    for one in filter(None, map(encounter.find, desk.acting)):
        if len(one.strikes) <= wave and not one.spell_spent:  # it has yet to act
            overlays.halo(
                painter, camera.to_screen(one.at), token_px(desk, one.sheet.size, camera) + 5, "amber", 0.4
            )
    return labels


def paint_darkness(painter: QPainter, camera: Camera, desk: Desk, strength: float) -> None:
    scene, seen = desk.shown.scene, camera.visible()
    painter.fillRect(camera.frame(), color("#0b1030", 0.42 * strength))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    lights = [(light.at, light.radius) for light in scene.lights]
    for at, radius in lights + [(one.at, one.light) for one in desk.shown.creatures if one.light]:
        if seen.adjusted(-radius, -radius, radius, radius).contains(*at):
            lit = _lit(desk.session.referee.board(scene).lookout.fan(at, radius), radius)
            painter.fillPath(camera.transform().map(lit), color("#ffdf90", 0.12 + 0.22 * strength))


@lru_cache(maxsize=128)
def _lit(fan: Fan, radius: float) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(polygon(fan.horizon.outline(radius).tolist()))
    return path
