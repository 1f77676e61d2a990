"""The dialog for a condition, which also puts it on the selection."""

from collections.abc import Callable

from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from mapapp.formats.magic.magic_text import written
from mapapp.formats.magic.typed_records import Table
from mapapp.formats.script import step_words
from mapapp.model.errors import InputError, located
from mapapp.model.limits import LONGEST_ROUNDS
from mapapp.model.names import folded
from mapapp.model.own_magic import NO_MAGIC, OwnMagic
from mapapp.model.records import replace
from mapapp.play.effects.clock import SPANS
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.ui.dm.features.own_magic.dialog import ACROSS, EntryDialog
from mapapp.ui.dm.features.own_magic.fields import View, pages
from mapapp.ui.dm.widgets.controls import column, label, named, row, tooltip
from mapapp.ui.dm.widgets.form import Field, Values
from mapapp.ui.dm.widgets.icons import icon_button

_SHAPE = "mdi6.shape"
_ICONS = (
    "star-four-points", "shield", "sword", "arm-flex", "run-fast", "heart", "clover", "music-note", "eye-off",
    "fire", "snowflake", "lightning-bolt", "water", "skull", "spider-web", "snail", "ghost",
)  # fmt: skip
_ICON_PX = 34


class ConditionDialog(EntryDialog):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        ruleset: Ruleset,
        table: Table,
        take: Callable[[OwnMagic, int | None], object],
        timed: bool,
    ) -> None:
        """`take` also gets the rounds for which it is to last, if it is `timed` and any were given."""
        ((page, (name, *modifiers, note)),) = pages(ruleset, "condition").items()
        self._timed, self._recalled = timed, ""
        self.icons = {
            name: icon_button(name or _SHAPE, _ICON_PX) for name in ("", *(f"mdi6.{one}" for one in _ICONS))
        }
        head = (
            [replace(name, field=replace(name.field, wide=4, suggestions=())), *_duration()]
            if timed
            else [name]
        )
        views = {
            page: [*head, *modifiers, replace(note, field=replace(note.field, wide=3)), _shown_to_players()]
        }
        super().__init__(
            parent, title, ruleset, "condition", table, lambda magic: take(magic, self._rounds()), views
        )
        self._add_icons()
        if timed and isinstance(field := self.fields["name"], QLineEdit):
            field.editingFinished.connect(self._recall)
        self.resize(self.width(), self.sizeHint().height())

    def _add_icons(self) -> None:
        for name, choice in self.icons.items():
            words = name.removeprefix("mdi6.").replace("-", " ") or "a plain shape"
            named(choice, f"Icon: {words}").setToolTip(tooltip(words.capitalize()))
            choice.setCheckable(True)
            choice.clicked.connect(lambda _=False, name=name: self._choose_icon(name))
        page = self.fields["name"].parentWidget()
        if page and (grid := page.findChild(QGridLayout)):
            strip = column(label("On its token", "small"), row(*self.icons.values(), None, gap=4), gap=2)
            grid.addLayout(strip, grid.rowCount(), 0, 1, ACROSS)
        self._show_table(choices_only=True)

    def _choose_icon(self, name: str) -> None:
        self._table.pop("icon", None)
        self._table |= {"icon": name} if name else {}
        self.edited.emit()

    def _show_table(self, choices_only: bool = False) -> None:
        super()._show_table(choices_only)
        for name, choice in self.icons.items():
            choice.setChecked(name == self._table.get("icon", ""))

    def _recall(self) -> None:
        """A name that is known brings its figures with it, unless others have been typed."""
        typed = folded(self._shown["name"])
        known = self._ruleset.book.conditions
        name = next((key for key in known if folded(key) == typed), None)
        if name and self._table.keys() == {"name"} and name != self._recalled:
            self._recalled = name
            self.load(written(NO_MAGIC, replace(known[name], name=name)))

    def _submit(self, typed: Values) -> None:
        if self._timed and not self._toml_leads:
            self._recall()
        super()._submit(typed)

    def _rounds(self) -> int | None:
        typed = self.values()
        if not typed.get("rounds"):
            return None
        with located("rounds"):
            if (rounds := step_words.whole(typed["rounds"], 1) * SPANS[typed["unit"]]) > LONGEST_ROUNDS:
                raise InputError("that is more than a year; leave it empty")
        return rounds


def _duration() -> list[View]:
    """These are of this one use, and so are not in the condition's table."""
    fields = Field("rounds", "Lasts", 1, "until lifted"), Field("unit", "Counted in", choices=list(SPANS))
    return [View(field, (), None, lambda *_: None) for field in fields]


def _shown_to_players() -> View:
    def write(table: Table, text: str) -> None:
        table.pop("secret", None)
        table |= {"secret": False} if text else {}

    field = Field("secret", "The players see it on a monster", 3, tick=True)
    return View(field, ("secret",), lambda table: "" if table.get("secret", True) else "yes", write)
