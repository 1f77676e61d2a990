"""A part of the DM's window that brings its own tools and actions."""

from collections.abc import Iterable

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QWidget

from mapapp.model.records import Record
from mapapp.ui.dm.core.menus import Act, Menus
from mapapp.ui.dm.core.tool import Pointer, Tool
from mapapp.ui.dm.core.workspace import Workspace
from mapapp.ui.dm.files.documents import Documents
from mapapp.ui.dm.map.map_view import MapView
from mapapp.ui.dm.screen.link import TableLink


class Services(Record):
    """What every feature may use besides the workspace. Anything more is an argument of its own."""

    parent: QWidget  # the owner of dialogs and timers
    map: MapView
    documents: Documents
    table: TableLink
    menus: Menus


class Feature:
    tools: tuple[Tool, ...] = ()  # the tools that get a button in the bar

    def __init__(self, workspace: Workspace, services: Services) -> None:
        self.workspace, self.parent, self.map = workspace, services.parent, services.map
        self.documents, self.table, self.menus = services.documents, services.table, services.menus

    def acts(self) -> Iterable[Act]:
        return ()

    def drop(self, data: QMimeData, pointer: Pointer | None) -> bool:
        """Return True to take what was dropped. The pointer is None for a drop outside the map."""
        return False

    def paste(self, data: QMimeData) -> bool:
        """Return True to take what was pasted."""
        return False
