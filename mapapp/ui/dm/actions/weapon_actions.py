"""Picking up thrown weapons."""

from collections.abc import Iterator

from mapapp.model.dropped import Dropped
from mapapp.play.creatures.dropped import Gather, PickUp, wanted, within_reach
from mapapp.ui.dm.core.menus import Act
from mapapp.ui.dm.core.workspace import Workspace


def at_its_feet(workspace: Workspace) -> Dropped | None:
    """The weapon in reach that the selected creature may well want: its own, or any if it has only fists."""
    referee, encounter = workspace.session.referee, workspace.encounter
    actor = workspace.actor and encounter.find(workspace.actor.id)
    if actor is None or actor.down or not within_reach(referee, encounter, actor):
        return None
    weapon = wanted(referee, encounter, actor)
    return (
        weapon if weapon and (weapon.owner == actor.id or "fist" in referee.ruleset.arm(actor).tags) else None
    )


def weapon_acts(workspace: Workspace, menu: str) -> Iterator[Act]:
    def any_lies() -> bool:
        return bool(workspace.encounter.here.dropped)

    def pick_up() -> None:
        workspace.do(PickUp(workspace.selection[0]))

    yield Act(
        "pick-up", menu, "Pick up a weapon", pick_up, ("Shift+W",), lambda: workspace.actor and any_lies()
    )
    yield Act(
        "gather", menu, "Gather thrown weapons", lambda: workspace.do(Gather(), tell=True), (), any_lies
    )
