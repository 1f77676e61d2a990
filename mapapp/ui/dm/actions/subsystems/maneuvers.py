"""The actions of the maneuvers subsystem."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from mapapp.play.subsystems.maneuvers.powers import UsePower
from mapapp.ui.dm.core.menus import Act
from mapapp.ui.dm.core.workspace import Workspace


def acts(parent: QWidget, workspace: Workspace) -> Iterator[Act]:
    if "magic_as_attack" in workspace.session.ruleset.running:
        yield Act(
            "use-power",
            "Creature/Magic",
            "Use a power or item as one attack",
            lambda: workspace.do(UsePower(workspace.selection[0]), tell=True),
            (),
            lambda: workspace.actor and workspace.encounter.order,
        )
