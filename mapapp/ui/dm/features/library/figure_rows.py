"""The sheet's derived figures. Each shows what the rules give until the DM types over it."""

from collections.abc import Mapping
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLineEdit

from mapapp.rules.combat.derived import SAVE, Derived
from mapapp.rules.schema.book import Book
from mapapp.ui.dm.widgets.controls import label, named, restyle, tooltip
from mapapp.ui.dm.widgets.form import Values
from mapapp.ui.theme import COLORS

_STYLE = Template(
    "QLineEdit { padding: 2px 8px; font-weight: 700; placeholder-text-color: $muted; }"
    'QLineEdit[overruled="true"] { color: $amber; background: $glow; }'
).substitute(COLORS)
_ASCENDING = {"ac": "Ascending: higher is better.", "thac0": "The base bonus to hit, such as +2."}


class FigureRows(QGridLayout):
    def __init__(self, book: Book, values: Values) -> None:
        super().__init__()
        self.setSpacing(4)
        self.setColumnStretch(0, 1)
        self.setColumnMinimumWidth(1, 52)
        captions = {"ac": "AC", "thac0": book.attack.notation.attack_label, "attack_rate": "Melee attacks"}
        captions |= {SAVE + kind: f"Save: {kind}" for kind in book.save_kinds}
        self.fields = {key: named(QLineEdit(values.get(key, "")), text) for key, text in captions.items()}
        self.notes = {key: label(role="warning") for key in captions}
        for number, (key, field) in enumerate(self.fields.items()):
            field.setFixedSize(54, 30)
            field.setAlignment(Qt.AlignmentFlag.AlignRight)  # Qt hides a centred placeholder on focus
            field.setStyleSheet(_STYLE)
            caption = label(captions[key])
            if kind := book.save_kinds.get(key.removeprefix(SAVE)):
                caption.setToolTip(tooltip(kind.label.capitalize()))
            elif book.attack.ascending and key in _ASCENDING:
                for part in (caption, field):
                    part.setToolTip(tooltip(_ASCENDING[key]))
            self.addWidget(caption, number, 0)
            self.addWidget(self.notes[key], number, 1, Qt.AlignmentFlag.AlignRight)
            self.addWidget(field, number, 2)

    def show_figures(self, figures: Mapping[str, Derived]) -> None:
        for key, field in self.fields.items():
            figure = figures[key]
            field.setPlaceholderText(figure.by_rules)
            restyle(field, "overruled", figure.overruled)
            self.notes[key].setText(f"rules: {figure.by_rules}" if figure.overruled else "")
