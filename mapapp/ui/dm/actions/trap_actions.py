"""The menu entries for a trap."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QMenu

from mapapp.geometry.base.treading import treads
from mapapp.model.creatures.creature import PARTY, Creature
from mapapp.model.space import Point
from mapapp.play.dungeon.traps import Disarm, HandleTrap, Handling, why_not_disarm
from mapapp.rules.dungeon.traps import skill
from mapapp.ui.dm.core.workspace import Workspace
from mapapp.ui.dm.widgets.controls import literal


def best_thief(workspace: Workspace, number: int) -> Creature | None:
    """Who should disarm a trap: one who may try, then one who is selected, then the most skilled."""
    referee, encounter = workspace.session.referee, workspace.encounter
    party = (one for one in encounter.creatures if one.side == PARTY and not one.down)

    def fitness(one: Creature) -> tuple[bool, bool, int]:
        able = not why_not_disarm(referee, encounter, one, number)
        return able, one.id in workspace.selection, skill(referee.ruleset, one)

    return max((one for one in party if skill(referee.ruleset, one)), key=fitness, default=None)


def _handlings(workspace: Workspace, number: int) -> Iterator[tuple[str, Handling]]:
    trap = workspace.encounter.here.traps[number]
    if not trap.known:
        yield f"Reveal {trap.noun} to the players", "reveal"
    if trap.armed:
        yield f"Spring {trap.noun}", "spring"
    else:
        yield f"Reset {trap.noun}", "reset"
    if trap.state == "found":
        yield "Mark it as disarmed", "disarm"
    if trap.known:
        yield "Hide it again" if trap.armed else "Reset and hide it", "hide"


def add_trap(menu: QMenu, workspace: Workspace, number: int) -> None:
    trap = workspace.encounter.here.traps[number]
    if trap.state == "found" and (thief := best_thief(workspace, number)):
        text = f"{thief.name} disarms {trap.noun} ({skill(workspace.session.ruleset, thief)}%)"
        menu.addAction(literal(text), partial(workspace.do, Disarm(thief.id, number), None, True))
    for text, how in _handlings(workspace, number):
        menu.addAction(literal(text), partial(workspace.do, HandleTrap(number, how), None, True))
    if trap.note:
        menu.addAction("Read its note", partial(workspace.noted.emit, trap.note))


def add_traps_at(menu: QMenu, workspace: Workspace, at: Point) -> None:
    for number, trap in enumerate(workspace.encounter.here.traps):
        if treads(trap.polygon, "M", at):
            add_trap(menu, workspace, number)
            menu.addSeparator()
