"""Aiming a spell or a flask. The tool shows whom the template would catch, and one click lets it go."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from mapapp.geometry.queries import areas
from mapapp.model.area import Caught
from mapapp.model.effect import Effect
from mapapp.model.names import counted
from mapapp.play.combat.throwing import Throw
from mapapp.play.creatures.allowances import attack_faults
from mapapp.play.magic.casting import Cast
from mapapp.rules.combat.saving import saving_throw
from mapapp.rules.creatures import harm
from mapapp.ui.board import overlays
from mapapp.ui.board.camera import Camera
from mapapp.ui.board.chips import FEW, Chips
from mapapp.ui.dm.core.pointing import creature_under
from mapapp.ui.dm.core.tool import Pointer, Tool
from mapapp.ui.dm.core.workspace import Workspace
from mapapp.ui.dm.map.ground_marks import token_px


class AimTool(Tool):
    cursor = Qt.CursorShape.CrossCursor
    shows_card = False

    def __init__(self, workspace: Workspace, what: Effect | str, done: Callable[[], None]) -> None:
        """`what` is a spell, or the name of a flask."""
        super().__init__(workspace)
        self._who, self._what, self._done = workspace.selection[0], what, done
        self.command: Cast | Throw | None = None
        self._also: tuple[int, ...] = ()  # the creatures that have been given a missile each

    def hint(self) -> str:
        name = self._what if isinstance(self._what, str) else self._what.name
        return f"{name.capitalize()}: {self._wanted()} · Esc: cancel"

    def _wanted(self) -> str:
        what = self._what
        if isinstance(what, str) or what.shape:
            return f"click where it {'starts' if isinstance(what, Effect) and what.remote else 'goes'}"
        if (left := self._missiles_left()) > 1:
            share = f"the other {left}" if self._also else f"all {left}"
            return f"click the target of {share} · Shift+click: just one"
        return "click the target of the last" if self._also else "click its target"

    def _missiles_left(self) -> int:
        caster, what = self.workspace.encounter.find(self._who), self._what
        if caster is None or isinstance(what, str):
            return 1
        level = self.workspace.session.ruleset.casting_level(caster, what.name)
        return harm.missiles(what, level) - len(self._also)

    def move(self, pointer: Pointer) -> None:
        encounter, what = self.workspace.encounter, self._what
        if self.workspace.selection != (self._who,):
            self._done()
            return
        target = creature_under(self.workspace, pointer)
        if isinstance(what, str) and target == self._who:
            target = None
        if isinstance(what, Effect) and what.shape:
            target = None
        at = (round(pointer.at[0], 1), round(pointer.at[1], 1)) if target is None else encounter[target].at
        if isinstance(what, str):
            self.command = Throw(self._who, what, at, target)
        else:
            spell = self.workspace.session.ruleset.as_cast_by(encounter[self._who], what)
            self.command = Cast(self._who, spell, at, target, also=self._also)
            self.workspace.aim_area(self.command.aimed(self.workspace.session.referee, encounter))

    def press(self, pointer: Pointer) -> None:
        self.move(pointer)
        command = self.command
        if command is None or (
            isinstance(command, Cast) and not command.spell.shape and command.target is None
        ):
            return
        if (
            command.target
            and pointer.holding(Qt.KeyboardModifier.ShiftModifier)
            and self._missiles_left() > 1
        ):
            self._also += (command.target,)
            self.move(pointer)
            self.workspace.changed.emit()  # this refreshes the hint
            return
        self._done()
        self.workspace.do(command, tell=True)

    def abort(self) -> None:
        self.command, self._also = None, ()
        self.workspace.aim_area(None)

    def paint(self, painter: QPainter, camera: Camera, chips: Chips) -> None:
        command, encounter, referee = self.command, self.workspace.encounter, self.workspace.session.referee
        if command is None or any(
            encounter.find(one) is None for one in (self._who, command.target or self._who, *self._also)
        ):
            return
        start, end = camera.to_screen(encounter[self._who].at), camera.to_screen(command.at)
        if isinstance(command, Throw):
            ruling = command.ruling(referee, encounter)
            overlays.sight_line(painter, start, end, ruling.possible)
            chips.put(ruling.reason or ruling.summary, end, 16, "amber" if ruling.possible else "bad", True)
            if faults := attack_faults(referee, encounter, ruling):
                chips.put("\n".join(faults), start, 20, "bad", True)
            return
        area = command.area(referee, encounter)
        faults = [f"casts {fault}" for fault in command.faults(referee, encounter)]
        if refusal := command.refusal(referee, encounter):
            faults = [refusal]
        caught = command.caught(referee, encounter)
        if area:
            overlays.template(painter, camera, areas.outline(referee.board(encounter.scene), area), 0.3)
        if area is None:
            for at in (end, *(camera.to_screen(encounter[key].at) for key in self._also)):
                overlays.sight_line(painter, start, at, not faults)
        elif area.shape in ("circle", "square") or command.spell.remote:
            hand, stop = referee.burst(encounter, encounter[self._who].at, command.at)
            overlays.sight_line(painter, camera.to_screen(hand), camera.to_screen(stop), not faults)
            if stop != command.at:
                overlays.sight_line(painter, camera.to_screen(stop), end, False)
                chips.put("a wall stops it short", end, 12, "bad", True)
        self._mark_caught(camera, chips, command, caught)
        if len(caught) > FEW:
            saves = "\neach shows its save" if command.spell.save else ""
            chips.put(f"catches {len(caught)}{saves}", end, 12, "amber", True)
        if faults:
            chips.put("\n".join(faults), start, 20, "bad", True)

    def _mark_caught(self, camera: Camera, chips: Chips, cast: Cast, caught: list[Caught]) -> None:
        """Each friend in the area gets a full label. In a crowd of foes, each gets only a number."""
        encounter, ruleset, spell = self.workspace.encounter, self.workspace.session.ruleset, cast.spell
        shares = cast.shares(self.workspace.session.referee, encounter)
        for one in caught:
            victim = encounter[one.creature]
            text, brief = victim.name, "•"
            if spell.shared:
                count = shares[victim.id]
                text, brief = f"{victim.name}: {counted(count, 'missile')}", str(count)
            if spared := harm.spared(ruleset, victim, spell):
                text, brief = spared, "safe"
            elif spell.save:
                save = saving_throw(ruleset, encounter.options, victim, spell, one.cover)
                text, brief = (
                    f"saves on {save.needs}{', sheltered' if save.sheltered else ''}",
                    str(save.needs),
                )
            at, gap = camera.to_screen(victim.at), token_px(self.workspace, victim.sheet.size, camera)
            if spell.shape and spell.affects == "all" and not victim.is_foe_of(encounter[self._who]):
                chips.put(f"friend: {text}", at, gap, "bad", True)
            elif len(caught) <= FEW:
                chips.put(text, at, gap, "text", True, brief)
            else:
                chips.tag(brief, at, gap)
