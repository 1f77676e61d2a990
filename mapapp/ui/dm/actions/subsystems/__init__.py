"""The actions of the optional subsystems. Each is offered only while its subsystem is on."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from mapapp.ui.dm.actions.subsystems import ailments, defense, injuries, maneuvers
from mapapp.ui.dm.core.menus import Act
from mapapp.ui.dm.core.workspace import Workspace


def subsystem_acts(parent: QWidget, workspace: Workspace) -> Iterator[Act]:
    for family in (maneuvers, defense, injuries, ailments):
        yield from family.acts(parent, workspace)
