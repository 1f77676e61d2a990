"""The actions of play/subsystems/defense."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from mapapp.ui.dm.desk import Desk
from mapapp.ui.dm.menus import Act


def acts(window: QWidget, desk: Desk) -> Iterator[Act]:
    yield from ()
