"""A part of the DM's window that brings its own tools and actions."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData

from mapapp.ui.dm.core.menus import Act
from mapapp.ui.dm.core.tool import Pointer, Tool

if TYPE_CHECKING:
    from mapapp.ui.dm.window import DmWindow


class Feature:
    tools: tuple[Tool, ...] = ()  # those that get a button in the bar

    def __init__(self, window: "DmWindow") -> None:
        self.window, self.workspace = window, window.workspace

    def acts(self) -> Iterable[Act]:
        return ()

    def drop(self, data: QMimeData, pointer: Pointer | None) -> bool:
        """True if it takes what was dropped. The pointer is None off the map."""
        return False

    def paste(self, data: QMimeData) -> bool:
        """True if it takes what was pasted."""
        return False
