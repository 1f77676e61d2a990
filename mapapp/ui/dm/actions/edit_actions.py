"""The Edit menu."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtGui import QKeySequence

from mapapp.ui.dm.actions.creature_actions import next_creature
from mapapp.ui.dm.core.menus import Act
from mapapp.ui.dm.core.workspace import Workspace
from mapapp.ui.dm.widgets import mac

Std = QKeySequence.StandardKey


def edit_acts(
    workspace: Workspace, paste: Callable[[], None], pick: Callable[[tuple[int, ...]], None]
) -> Iterator[Act]:
    def can_undo() -> str | None:
        return workspace.session.undo_label

    def can_redo() -> str | None:
        return workspace.session.redo_label

    def select(step: int) -> None:
        if creature := next_creature(workspace, step):
            pick((creature.id,))

    def select_side() -> None:
        """During a turn, the first press selects only those members of the side who are acting."""
        sides = {creature.side for creature in workspace.selected}
        whole = [one.id for one in workspace.roster if not sides or one.side in sides]
        up = [key for key in whole if key in workspace.acting]
        workspace.select(up if sides and set(workspace.selection) < set(up) else whole)

    yield Act(
        "undo", "Edit", lambda: f"Undo {can_undo() or ''}".strip(), workspace.undo, (Std.Undo,), can_undo
    )
    redo_keys = (Std.Redo, "Ctrl+Shift+Z", "Ctrl+Y")
    yield Act("redo", "Edit", lambda: f"Redo {can_redo() or ''}".strip(), workspace.redo, redo_keys, can_redo)
    allow_keys = ("Ctrl+Return", "Ctrl+Enter")
    yield Act(
        "allow", "Edit", "Allow what was refused", workspace.allow, allow_keys, lambda: workspace.may_allow
    )
    if mac.IS_MAC:
        yield Act("cut-text", "Edit", "Cut", partial(mac.hand_on, "cut"), (Std.Cut,), starts_group=True)
        yield Act("copy-text", "Edit", "Copy", partial(mac.hand_on, "copy"), (Std.Copy,))
    yield Act("paste", "Edit", "Paste", paste, (Std.Paste,), starts_group=not mac.IS_MAC)
    yield Act("next", "Edit", "Select the next creature", partial(select, 1), ("N",), starts_group=True)
    yield Act("previous", "Edit", "Select the one before", partial(select, -1), ("Shift+N",))
    yield Act("side", "Edit", "Select the whole side", select_side, (Std.SelectAll,))
