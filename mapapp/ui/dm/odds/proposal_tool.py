"""What the selected creatures would do by plain tactics, for the DM to accept or change."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QLineF, Qt
from PySide6.QtGui import QKeyEvent, QPainter

from mapapp.play.plans import CarryOut, Plan
from mapapp.play.views import dm_tokens
from mapapp.play.volleys import best_ruling
from mapapp.play.walking import Drag, DragKeys
from mapapp.rules.movement import CHARGE
from mapapp.ui.board import overlays
from mapapp.ui.board.camera import Camera
from mapapp.ui.board.chips import FEW, Chips
from mapapp.ui.board.tokens import token_at
from mapapp.ui.dm.desk import Desk
from mapapp.ui.dm.ground_marks import token_px
from mapapp.ui.dm.key_sets import ENTER
from mapapp.ui.dm.tool import Pointer, Tool


class ProposalTool(Tool):
    shows_card = False

    def __init__(self, desk: Desk, done: Callable[[], None]) -> None:
        super().__init__(desk)
        self._done = done
        self.plans: dict[int, Plan] = {}
        self._held: Drag | None = None

    def propose(self, proposal: CarryOut) -> None:
        self.plans = {plan.creature: plan for plan in proposal.plans}
        self._show()

    @property
    def dragging(self) -> bool:
        return self._held is not None

    def hint(self) -> str:
        return "Enter: do it · Shift+Enter: moves only · drag one or click a foe to change it · Esc: cancel"

    def act_for(self, event: QKeyEvent) -> Callable[[], None] | None:
        if event.key() not in ENTER:
            return None
        only_moves = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        return lambda: self.accept(only_moves)

    def press(self, pointer: Pointer) -> None:
        desk = self.desk
        token = token_at(dm_tokens(desk.session.ruleset, desk.shown), pointer.camera, pointer.pixel)
        if token and token.id in desk.selection:
            self._held = Drag(desk.session.referee, desk.encounter, (token.id,))
        elif token:
            for key in desk.selection:
                self._aim(key, token.id)
            self._show()

    def move(self, pointer: Pointer) -> None:
        if self._held is None:
            return
        desk, own = self.desk, self.desk.encounter[self._held.creatures[0]]
        keys = DragKeys(off_grid=pointer.holding(Qt.KeyboardModifier.AltModifier))
        way = tuple(point for point in self._held.to(pointer.at, keys=keys).points if point != own.at)
        if (way[-1] if way else own.at) != desk.shown[own.id].at:
            plan = self.plans.get(own.id, Plan(own.id))
            action = None if plan.action == CHARGE else plan.action
            self.plans[own.id] = Plan(own.id, plan.arm, action, plan.climb, way, rises=plan.rises)
            self._show()
            self._aim(own.id, plan.target)
            self._show()

    def release(self, pointer: Pointer) -> None:
        self._held = None

    def abort(self) -> None:
        self._held, self.plans = None, {}
        self.desk.try_out(None)

    def paint(self, painter: QPainter, camera: Camera, chips: Chips) -> None:
        desk, shown = self.desk, self.desk.shown
        for plan in self.plans.values():
            own = shown[plan.creature]
            start, gap = camera.to_screen(own.at), token_px(desk, shown.carrier(own).sheet.size, camera)
            if plan.cast:
                overlays.sight_line(painter, start, camera.to_screen(plan.cast.at), True)
                chips.put(plan.cast.spell.name, camera.to_screen(plan.cast.at), gap, "amber", True)
            elif plan.turns:
                chips.put("turns undead", start, gap, "amber", True)
            elif plan.door is not None:
                chips.put("opens the door", start, gap, "amber", True)
            elif plan.target is not None:
                ruling = desk.session.referee.ruling(shown, own.id, plan.target)
                end = camera.to_screen(ruling.target.at)
                rim = (end - start) * min(0.4, 0.8 * gap / max(1.0, QLineF(start, end).length()))
                overlays.sight_line(painter, start + rim, end - rim, ruling.possible)
                chips.put(ruling.verdict, start, gap, "amber", len(self.plans) <= FEW, ruling.figure)
            elif plan.rises:
                chips.put("gets up", start, gap, "amber", True)

    def _aim(self, key: int, target: int | None) -> None:
        """At that foe if it can be attacked from the proposed place, or else at the obvious one."""
        desk, plan = self.desk, self.plans.get(key, Plan(key))
        ruling = best_ruling(desk.session.referee, desk.shown, key, target)
        if ruling and not (plan.cast or plan.turns) and (ruling.target.id == target or plan.target is None):
            self.plans[key] = replace(plan, target=ruling.target.id, door=None)

    def _show(self) -> None:
        self.desk.try_out(CarryOut(tuple(self.plans.values())))

    def accept(self, only_moves: bool = False) -> None:
        proposal = CarryOut(tuple(self.plans.values()))
        self._done()
        self.desk.do(proposal.only_moves if only_moves else proposal, tell=True)
