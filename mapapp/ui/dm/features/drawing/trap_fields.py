"""The fields of the selected traps, or of the next trap to be drawn."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QCompleter, QGridLayout, QLineEdit, QWidget

from mapapp.formats.dungeon.trap_text import read_field
from mapapp.geometry.editing.drawables import Thing
from mapapp.model.dungeon.traps import Trap
from mapapp.model.errors import InputError
from mapapp.model.names import capitalized
from mapapp.rules.dungeon.traps import figure
from mapapp.ui.dm.core.workspace import Workspace
from mapapp.ui.dm.features.drawing.properties import Change
from mapapp.ui.dm.widgets.controls import column, label, named

# Each field's caption, what it means when it is empty, and its row, column and width.
_FIELDS = {
    "name": ("Name", "trap", 0, 0, 2),
    "chance": ("Chance in 6", "", 0, 2, 1),
    "damage": ("Damage", "none", 1, 0, 1),
    "save": ("Save", "none", 1, 1, 2),
    "effect": ("Effect or spell", "none", 2, 0, 2),
    "level": ("At level", "1", 2, 2, 1),
    "note": ("Note, for the DM alone", "", 3, 0, 3),
}


class _Line(QLineEdit):
    kept = ""

    def show_text(self, text: str) -> None:
        self.kept = text
        self.setText(text)
        self.setCursorPosition(0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.show_text(self.kept)
        super().keyPressEvent(event)


class TrapFields(QWidget):
    def __init__(self, workspace: Workspace, change: Change, click: Change) -> None:
        """`change` is told what is typed, and `click` what is clicked."""
        super().__init__()
        self._workspace, self._change = workspace, change
        self.lines: dict[str, _Line] = {}
        self._offered = {key: QStringListModel(self) for key in ("effect", "save")}
        grid = QGridLayout(self)
        grid.setSpacing(4)
        grid.setContentsMargins(0, 0, 0, 0)
        for key, (caption, empty, row, place, width) in _FIELDS.items():
            line = self.lines[key] = named(_Line(placeholderText=empty), caption)
            line.editingFinished.connect(partial(self._read, key))
            grid.addLayout(column(label(caption, "small"), line, gap=1), row, place, 1, width)
            grid.setColumnStretch(place, 1)
        for key, names in self._offered.items():
            completer = QCompleter(names, self)
            completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
            completer.setCompletionMode(QCompleter.CompletionMode.InlineCompletion)
            self.lines[key].setCompleter(completer)
        self.resets = named(QCheckBox("It resets itself"), "It resets itself")
        self.resets.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.resets.clicked.connect(lambda: click("resets", self.resets.isChecked()))
        grid.addWidget(self.resets, 4, 0, 1, 3)

    def show_things(self, things: Sequence[Thing]) -> None:
        """Shows the first one's values, if they are all traps."""
        traps = [thing for thing in things if isinstance(thing, Trap)]
        self.setVisible(shown := bool(traps) and len(traps) == len(things))
        if not shown:
            return
        ruleset = self._workspace.session.ruleset
        effects = ruleset.effects(self._workspace.encounter)
        self._offered["effect"].setStringList(sorted(name for name in effects if effects[name].offered))
        self._offered["save"].setStringList(list(ruleset.book.save_kinds))
        self.lines["chance"].setPlaceholderText(str(figure(ruleset, "springs")))
        for key, line in self.lines.items():
            value = getattr(traps[0], key)
            line.show_text("" if value is None else str(value))
        self.resets.setChecked(traps[0].resets)

    def _read(self, key: str) -> None:
        line, workspace = self.lines[key], self._workspace
        if (typed := line.text()) == line.kept:
            return
        try:
            value = read_field(workspace.session.ruleset, workspace.encounter, key, typed)
        except InputError as error:
            if key != "note":  # one that is too long stays, to be shortened
                line.show_text(line.kept)
            workspace.told.emit(capitalized(str(error)), True)
        else:
            line.kept = typed
            self._change(key, value)
