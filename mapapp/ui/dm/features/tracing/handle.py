"""A door that is still in doubt keeps its mark in play. A click on the mark asks about it."""

from collections.abc import Callable

from PySide6.QtCore import Qt

from mapapp.model.scene import Query
from mapapp.play.scenes.tracing import open_queries
from mapapp.ui.dm.core.pointing import creature_under
from mapapp.ui.dm.core.tool import Pointer, Tool
from mapapp.ui.dm.core.workspace import Workspace
from mapapp.ui.dm.features.tracing.painting import MARK_PX
from mapapp.ui.dm.map.map_view import MapView


class QueryHandle(Tool):
    cursor = Qt.CursorShape.PointingHandCursor

    def __init__(self, workspace: Workspace, view: MapView, ask: Callable[[Query], None]) -> None:
        super().__init__(workspace)
        self._view, self._ask = view, ask
        self._pressed: Query | None = None

    @property
    def busy(self) -> bool:
        return self._pressed is not None

    def _under(self, pointer: Pointer) -> Query | None:
        for query in open_queries(self.workspace.encounter.scene):
            if (
                query.door
                and (pointer.camera.to_screen(query.at) - pointer.pixel).manhattanLength() < 1.4 * MARK_PX
            ):
                return query
        return None

    def takes(self, pointer: Pointer) -> bool:
        idle = self._view.tool is self._view.select_tool and not self._view.tool.busy
        return idle and self._under(pointer) is not None and creature_under(self.workspace, pointer) is None

    def press(self, pointer: Pointer) -> None:
        self._pressed = self._under(pointer)

    def release(self, pointer: Pointer) -> None:
        query, self._pressed = self._pressed, None
        if query:
            self._ask(query)

    def abort(self) -> None:
        self._pressed = None
