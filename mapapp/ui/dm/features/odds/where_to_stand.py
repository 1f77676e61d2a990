"""Where to stand: the squares of the selected creature's move, shaded by the damage dealt or taken there."""

import math
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, get_args

from PySide6.QtCore import QTimer
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from mapapp.model.records import replace
from mapapp.model.space import CELL_FT, Point
from mapapp.model.view import Shades
from mapapp.play.analysis.where_to_stand.reason import Reason
from mapapp.play.movement.moving import Move
from mapapp.ui.board.camera import Camera
from mapapp.ui.board.chips import Chips
from mapapp.ui.board.pens import NO_BRUSH, pen
from mapapp.ui.board.shades import ShadeLayer, cell_outline
from mapapp.ui.dm.core.menus import Act
from mapapp.ui.dm.core.slices import Slices
from mapapp.ui.dm.core.tool import Tool
from mapapp.ui.dm.core.workspace import Workspace
from mapapp.ui.dm.features.feature import Feature, Services
from mapapp.ui.dm.features.odds.stand_legend import CORNERS, Corner, Legend, emptiest
from mapapp.ui.dm.features.odds.stand_table import TableShading
from mapapp.ui.dm.features.odds.stand_work import Kind, damage_map_of

if TYPE_CHECKING:
    from mapapp.play.analysis.where_to_stand.damage_map import DamageMap

_KINDS: tuple[Kind | None, ...] = (None, "deal", "take")
_REST_MS = 30  # how long the pointer rests on a square before its reasons are worked out


class WhereToStand(Feature):
    def __init__(self, workspace: Workspace, services: Services, preview: QWidget) -> None:
        super().__init__(workspace, services)
        self._preview = preview
        self.kind: Kind | None = None
        self.sent = False
        self.damage_map: DamageMap | None = None
        self.shades: Shades | None = None  # None until the shading is worked out
        self._asked: object = None
        self._placed: object = None
        self._order = list(CORNERS)
        self._game = self.workspace.encounter
        self._told: tuple[Point, list[Reason]] | None = None
        self._layer, self._slices = ShadeLayer(), Slices(self.workspace)
        self._table = TableShading(self.workspace, self.table.feed)
        self._rest = QTimer(self.map, singleShot=True, interval=_REST_MS)
        self._rest.timeout.connect(self._explain)
        self.map.underlays.append(self._paint_shades)
        self.map.reach.dotted = lambda: not (self.on_show and self.shades) or self._slices.busy
        self.map.at_hand.append(_Card(self))
        self.workspace.opened.connect(self._table.forget)
        self.workspace.travelled.connect(self._table.forget)
        self.workspace.changed.connect(self._follow)

    def acts(self) -> Iterator[Act]:
        yield Act(
            "stand",
            "Odds",
            "Where to stand: deal, take, off",
            lambda: self.show(_KINDS[(_KINDS.index(self.kind) + 1) % len(_KINDS)]),
            ("Shift+V",),
            help="Shade the squares that the selected creature can reach",
            starts_group=True,
        )
        for kind in get_args(Kind):
            yield Act(
                f"stand-{kind}",
                "Odds",
                f"Shade by the damage it would {kind}",
                partial(lambda kind: self.show(None if self.kind == kind else kind), kind),
                checked=partial(lambda kind: self.kind == kind, kind),
            )
        yield Act(
            "stand-table",
            "Odds",
            "Show the shading on the table",
            self._send,
            checked=lambda: self.sent,
            help="For a character, and from only what the party knows",
        )

    @property
    def busy(self) -> bool:
        return self._slices.busy or self._table.slices.busy or self._rest.isActive()

    @property
    def on_show(self) -> bool:
        """Whether the shading is drawn. It is not while the DM draws, measures or aims a spell."""
        return self.kind is not None and self.map.tool is self.map.select_tool

    def show(self, kind: Kind | None) -> None:
        self.kind = kind
        self._follow()
        self.map.update()

    def pointed(self) -> Point | None:
        """The square that a dragged token is over, or else the pointer."""
        actor, at = self.workspace.actor, self.map.pointed_at
        if actor and isinstance(self.workspace.trial, Move):
            at = actor.at
        if not (self.shades and self.damage_map and at):
            return None
        figures, board = self.damage_map.figures, self.workspace.board
        if (place := board.footing.nearest(at, self.damage_map.destinations.carrier.sheet.size)) in figures:
            return place
        place = min(figures, key=partial(math.dist, at))
        room = board.footing.pace_ft if board.footing.halved else CELL_FT
        return place if max(abs(place[0] - at[0]), abs(place[1] - at[1])) < room / 2 else None

    def legend(self) -> Legend:
        damage_map, danger = self.damage_map, self.kind == "take"
        if damage_map is None:
            return Legend(f"Where to stand: damage {'taken' if danger else 'dealt'}", "Select one creature.")
        target, name = damage_map.target and damage_map.target.name, damage_map.mover.name
        title = f"Damage to {name}" if danger else f"{name}'s damage to {target or 'nobody'}"
        if self.shades is None or self._slices.busy:
            return Legend(title, "Working it out…")
        most, best = max(damage_map.figures.values()), self.shades.best
        if danger:
            note = (
                f"Expected by the end of the foes' next turn, facing {target}."
                if most
                else "No foe can hurt it."
            )
        else:
            note = "Expected in this round." if most else "It can do none from any square in reach."
            if self.workspace.target is None and target is not None:
                note += " Click a foe to change the target."
        if self.sent and self.table.feed.view.shades:
            note += " The table has its own shading."
        place, reasons = self._told if self._told and self.pointed() else (None, [])
        here = None if place is None else damage_map.figures[place]
        return Legend(title, note, danger, most, best and damage_map.figures[best], here, reasons)

    def paint_card(self, painter: QPainter, camera: Camera) -> None:
        if not self.on_show:
            return
        place, at = self.pointed(), self.map.pointed_at
        if place and self.shades:
            if self.workspace.trial is None:
                painter.setBrush(NO_BRUSH)
                for stroke in (pen("well", 4.5), pen("amber", 2)):
                    painter.setPen(stroke)
                    painter.drawPolygon(cell_outline(camera, self.shades).translated(camera.to_screen(place)))
            if not (self._told and self._told[0] == place):
                self._rest.start()
        legend = self.legend()
        legend.paint(
            painter, legend.box(camera.frame(), self._corners(camera), camera.to_screen(at) if at else None)
        )

    def _corners(self, camera: Camera) -> list[Corner]:
        """The card stays where it is until there is new shading. The last corner is the table's preview's."""
        free = CORNERS if self._preview.isHidden() else CORNERS[:-1]
        if (shades := self.shades) and not self._slices.busy and self._placed != (placed := (camera, free)):
            things = [(at, 1.0) for at, _ in shades.shares] + [
                (one.at, 5.0) for one in self.workspace.encounter.creatures
            ]
            things += [
                (at, 1000.0) for at in (shades.best, *(one.at for one in self.workspace.selected)) if at
            ]
            pixels = [(camera.to_screen(at), weight) for at, weight in things]
            self._placed, self._order = placed, emptiest(camera.frame(), free, pixels)
        return self._order

    def _paint_shades(self, painter: QPainter, camera: Camera) -> None:
        if self.on_show and self.shades and self.damage_map:
            self._layer.paint(painter, camera, self.shades, self.damage_map.figures)

    def _send(self) -> None:
        self.sent = not self.sent
        self.show(self.kind or ("deal" if self.sent else None))

    def _follow(self) -> None:
        """Start afresh if the question has changed. A drag does not change it, so the shading stays up."""
        workspace, kind = self.workspace, self.kind
        asked = kind, self.sent, workspace.selection, workspace.target, workspace.session.referee
        if (asked == self._asked and workspace.encounter is self._game) or not (kind or self._asked):
            return
        self._asked, self._game = asked if kind else None, workspace.encounter
        self._table.follow(kind if self.sent else None)
        self.damage_map = self.shades = self._told = None
        self._slices.stop()
        if kind and (actor := workspace.actor):
            self.damage_map = damage_map = damage_map_of(kind)(
                workspace.session.referee, workspace.encounter, actor.id, workspace.target
            )
            self._slices.start(self._work(damage_map), lambda: self._shade(damage_map.shades()))

    def _work(self, damage_map: "DamageMap") -> Iterator[None]:
        """The nearest squares are shaded as soon as they are known, but none is yet called the best."""
        for _ in damage_map.work():
            if damage_map.figures and self.shades is None:
                self._shade(replace(damage_map.shades(), best=None))
            yield

    def _shade(self, shades: Shades) -> None:
        self.shades, self._placed = shades, None
        self.map.update()

    def _explain(self) -> None:
        if self.damage_map and (place := self.pointed()):
            self._told = place, self.damage_map.reasons(place)
            self.map.update()


class _Card(Tool):
    """This tool takes no gesture. It is at hand only so that the legend is painted over everything else."""

    def __init__(self, stand: WhereToStand) -> None:
        super().__init__(stand.workspace)
        self._stand = stand

    def paint(self, painter: QPainter, camera: Camera, chips: Chips) -> None:
        self._stand.paint_card(painter, camera)
