"""Who has the advantage of reach, shown between each pair of fighters on the DM's map."""

import math

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from mapapp.model.space import bearing
from mapapp.play.subsystems.maneuvers.reach import advantages
from mapapp.rules.subsystems.maneuvers.reach import Advantage
from mapapp.ui.board.camera import Camera
from mapapp.ui.board.chips import Chips
from mapapp.ui.board.pens import pen, polygon
from mapapp.ui.dm.core.workspace import Workspace
from mapapp.ui.dm.map.ground_marks import token_px
from mapapp.ui.theme import color, side_color

_SMALLEST_PX, _LARGEST_PX = 6.0, 11.0


def paint_reach_marks(
    painter: QPainter, camera: Camera, workspace: Workspace, chips: Chips
) -> list[tuple[str, QPointF]]:
    """Arrowheads point away from the longer reach. Returns labels for the selected creature's pairs."""
    labels, radius = [], min(_LARGEST_PX, max(_SMALLEST_PX, camera.scale * 1.05))
    for one in advantages(workspace.session.referee, workspace.shown):
        spot = _between(camera, workspace, one, radius * 1.7)
        painter.save()
        painter.translate(spot)
        painter.rotate(bearing(one.holder.at, one.over.at))
        painter.setPen(pen("paper", 1.5))
        painter.setBrush(color(side_color(one.holder.side)).darker(135))
        painter.drawEllipse(QPointF(), radius, radius)
        painter.setPen(pen("#ffffff", radius / 5))
        # Two arrowheads where the weapons are two or more sizes apart.
        for shift in (-0.25, 0.25) if one.sizes > 1 else (0.0,):
            corners = ((-0.42, 0.16), (0.0, -0.26), (0.42, 0.16))
            painter.drawPolyline(polygon([(x * radius, (y + shift) * radius) for x, y in corners]))
        painter.restore()
        chips.keep_clear(spot, radius)
        if workspace.actor and workspace.actor.id in (one.holder.id, one.over.id):
            labels.append((_words(one), spot))
    return labels


def _between(camera: Camera, workspace: Workspace, advantage: Advantage, aside: float) -> QPointF:
    """A point between the rims of two tokens, off the line on which their facings show."""
    pair = sorted((advantage.holder, advantage.over), key=lambda one: one.at)
    start, end = (camera.to_screen(one.at) for one in pair)
    near, far = (token_px(workspace, workspace.shown.carrier(one).sheet.size, camera) for one in pair)
    length = max(1.0, math.hypot(end.x() - start.x(), end.y() - start.y()))
    along = (end - start) / length
    return start + along * ((length + near - far) / 2) + QPointF(-along.y(), along.x()) * aside


def _words(advantage: Advantage) -> str:
    if advantage.holder.id in advantage.over.this_fight.footwork.at_bay:
        return f"{advantage.over.name} is at bay"
    return f"{advantage.holder.name} {'is inside' if advantage.inside else 'has the reach'}"
