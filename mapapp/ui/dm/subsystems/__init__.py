"""The actions of the optional subsystems. Each is offered only while its subsystem is on."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from mapapp.ui.dm.desk import Desk
from mapapp.ui.dm.menus import Act
from mapapp.ui.dm.subsystems import ailments, defense, injuries, maneuvers


def subsystem_acts(window: QWidget, desk: Desk) -> Iterator[Act]:
    for family in (maneuvers, defense, injuries, ailments):
        yield from family.acts(window, desk)
