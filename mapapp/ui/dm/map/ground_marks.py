"""What lies under the tokens on the DM's map and belongs to no one attack."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from mapapp.model.space import Size, feet
from mapapp.ui.board import overlays
from mapapp.ui.board.camera import Camera
from mapapp.ui.board.tokens.sizes import radius_px
from mapapp.ui.dm.core.workspace import Workspace


def token_px(workspace: Workspace, size: Size, camera: Camera) -> float:
    """The radius of a token under this game's rules."""
    return radius_px(size, camera, workspace.board.tight)


def paint_ground_marks(painter: QPainter, camera: Camera, workspace: Workspace) -> list[tuple[str, QPointF]]:
    """Paint the marks, and return their labels, which go on once the tokens are drawn."""
    encounter, labels = workspace.shown, []
    if mark := encounter.here.mark:
        overlays.template(painter, camera, mark.rings, 0.16)
        if mark.trail:
            overlays.trail(painter, camera, mark.trail, "amber")
            overlays.halo(painter, camera.to_screen(mark.trail[-1]), 5, "bad", 1.0)
    ring_ft = workspace.session.ruleset.book.turning.ring_ft
    for key in {one.turned_by for one in encounter.creatures if not one.down}:
        if (priest := encounter.find(key)) and (
            spot := overlays.range_ring(painter, camera, priest.at, ring_ft, "secret", True)
        ):
            labels.append((f"turning, {feet(ring_ft)}", spot))
    for creature in encounter.creatures:
        if creature.this_fight.hold and (victim := encounter.find(creature.this_fight.hold.victim)):
            overlays.glow(painter, camera, [(creature.at, victim.at)], "secret")
    wave = encounter.order.slot.wave if encounter.order else 0
    for one in filter(None, map(encounter.find, workspace.acting)):
        if len(one.this_round.strikes) <= wave and not one.this_round.spell_spent:  # it has yet to act
            overlays.halo(
                painter,
                camera.to_screen(one.at),
                token_px(workspace, one.sheet.size, camera) + 5,
                "amber",
                0.4,
            )
    return labels
