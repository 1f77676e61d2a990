"""The keys that mean something else while the map is being drawn."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

from mapapp.ui.dm.features.drawing.kinds import KINDS

if TYPE_CHECKING:
    from mapapp.ui.dm.features.drawing.tool import DrawTool

Key, Standard = Qt.Key, QKeySequence.StandardKey


def act_for(tool: "DrawTool", event: QKeyEvent) -> Callable[[], None] | None:
    ctrl = bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
    if event.matches(Standard.Cut) and not tool.busy:
        return tool.cut
    if event.key() in (Key.Key_Delete, Key.Key_Backspace):
        return tool.delete
    if tool.busy:
        return None
    if event.matches(Standard.Copy):
        return tool.copy
    if event.matches(Standard.SelectAll):
        return tool.select_all
    if ctrl:
        return tool.duplicate if event.key() == Key.Key_D else None
    if event.key() == Key.Key_Escape and tool.drawing_state.selection:
        return partial(tool.drawing_state.select, [])
    return next((partial(tool.choose, k) for k in KINDS if k.key and k.key == event.text()), None)
