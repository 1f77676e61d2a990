"""A door's entries in the menu of a right-click, and the search of a spot."""

from functools import partial
from typing import get_args

from PySide6.QtWidgets import QMenu

from mapapp.model.creatures.creature import PARTY
from mapapp.model.names import counted
from mapapp.model.scene import FASTENINGS
from mapapp.model.space import Point
from mapapp.play.dungeon.doors.searching import Search
from mapapp.play.dungeon.doors.tasks import Task, TryDoor, pointless
from mapapp.play.dungeon.doors.workers import Worker
from mapapp.play.engine.questions import Question
from mapapp.play.scenes.settings import SetDoor, SetDoorState
from mapapp.ui.dm.core.rollers import rolled_by_app
from mapapp.ui.dm.core.workspace import Workspace
from mapapp.ui.dm.widgets.controls import literal

_CAPTIONS: dict[Task, str] = {
    "force": "Force it",
    "pick": "Pick the lock",
    "listen": "Listen",
    "spike": "Spike it",
}


def chosen(workspace: Workspace) -> tuple[int, ...]:
    """Those of the selection who are up. With none, the ablest of the party does a task."""
    return tuple(one.id for one in workspace.selected if not one.down)


def has_workers(workspace: Workspace) -> bool:
    return bool(chosen(workspace)) or any(
        one.side == PARTY and not one.down for one in workspace.encounter.creatures
    )


def carry_out(workspace: Workspace, command: TryDoor | Search) -> None:
    """The app rolls the dice that are nobody's, which are the secret ones, whoever rolls the rest."""
    usual = rolled_by_app(workspace.roller, workspace.encounter)

    def app_rolls(question: Question) -> bool:
        if question.who is None and not question.prompts_dm:
            return True
        return usual(question) if callable(usual) else usual

    if workspace.do(command, app_rolls) and not workspace.session.refused:
        workspace.tell(workspace.session.news)


def add_door(menu: QMenu, workspace: Workspace, number: int) -> None:
    door, actor = workspace.encounter.scene.walls[number], workspace.actor
    moving = SetDoor(number, not door.open, actor.id if actor else None)
    menu.addAction("Shut" if door.open else "Open", partial(workspace.do, moving, None))
    add_tasks(menu, workspace, number, get_args(Task))
    add_search(menu, workspace, door.middle)
    menu.addSeparator()
    for state in FASTENINGS:
        on = getattr(door, state)
        action = menu.addAction(
            state.capitalize(), partial(workspace.do, SetDoorState(number, state, not on), None)
        )
        action.setCheckable(True)
        action.setChecked(on)
    if door.seal:
        ending = SetDoorState(number, "sealed", False)
        menu.addAction(literal(f"End the {door.seal.source.effect}"), partial(workspace.do, ending, None))
    if door.kind == "secret-door" and not (door.found and door.open):
        text = "Hide it from the players again" if door.found else "Reveal it to the players"
        menu.addAction(text, partial(workspace.do, SetDoorState(number, "found", not door.found), None))


def add_tasks(menu: QMenu, workspace: Workspace, number: int, tasks: tuple[Task, ...]) -> None:
    """Adds those of the tasks that have a point, each with who would do it and at what chance."""
    door = workspace.encounter.scene.walls[number]
    for task in tasks if has_workers(workspace) else ():
        if pointless(door, task) or (task == "force" and door.kind != "bars" and not door.fastenings):
            continue
        command = TryDoor(number, task, chosen(workspace))
        text = "Lift it" if (task, door.kind) == ("force", "bars") else _CAPTIONS[task]
        who = _who(command.worker(workspace.session.referee, workspace.encounter))
        menu.addAction(literal(f"{text}\t{who}"), partial(carry_out, workspace, command))


def add_search(menu: QMenu, workspace: Workspace, at: Point) -> None:
    """Offered where anything could be hidden, which an open field with no walls is not taken to be."""
    if has_workers(workspace) and can_search(workspace):
        command = Search(at, chosen(workspace))
        workers = command.workers(workspace.session.referee, workspace.encounter)
        able = [one for one in workers if not one.reason] or workers[:1]
        who = _who(able[0]) if len(able) == 1 else counted(len(able), "searcher")
        menu.addAction(literal(f"Search here\t{who}"), partial(carry_out, workspace, command))
        menu.addSeparator()


def can_search(workspace: Workspace) -> bool:
    place = workspace.encounter.here
    return place.dungeon or bool(workspace.board.obstacles.doors)


def _who(worker: Worker) -> str:
    return worker.reason or ", ".join(map(str, filter(None, [worker.creature.name, worker.chance])))
