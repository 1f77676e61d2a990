"""The tools and the zoom in the Map menu."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtGui import QKeySequence

from mapapp.ui.dm.core.menus import Act
from mapapp.ui.dm.core.tool import Tool
from mapapp.ui.dm.map.map_view import MapView

Std = QKeySequence.StandardKey


def map_acts(view: MapView, tools: Sequence[Tool]) -> Iterator[Act]:
    for tool in tools:
        in_use = partial(lambda tool: view.tool is tool, tool)
        yield Act(f"tool-{tool.key}", "Map", tool.name, partial(view.use, tool), (tool.key,), checked=in_use)
    yield Act("zoom-in", "Map", "Zoom in", partial(view.zoom, 2), (Std.ZoomIn, "Ctrl+="), starts_group=True)
    yield Act("zoom-out", "Map", "Zoom out", partial(view.zoom, -2), (Std.ZoomOut,))
    yield Act("fit", "Map", "Fit the whole map, or else the fight", view.fit_or_close_in, ("F",))
