"""Every modifier to an attack, to be switched off, changed or added to."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QListWidgetItem

from mapapp.formats.rules import house_rules
from mapapp.model.records import replace
from mapapp.rules.schema.modifier_rules import ModifierRule
from mapapp.rules.schema.modifiers import AppliesTo, Modifier
from mapapp.rules.schema.phrases import PHRASES, Clause, as_clauses, as_when, described, usual_clause
from mapapp.ui.dm.core.workspace import Workspace
from mapapp.ui.dm.features.rules.clause_row import ClauseRow
from mapapp.ui.dm.features.rules.modifier_titles import titles
from mapapp.ui.dm.features.rules.page import ListPage, number_box
from mapapp.ui.dm.widgets.controls import LimitedLineEdit, button, clear, column, frame, label, named, row
from mapapp.ui.dm.widgets.two_tone import TwoTone

_COUNTS_ON: dict[AppliesTo, str] = {
    "attack": "to hit",
    "damage": "to damage",
    "ac": "against the target's AC",
}
_NUMBERLESS = ("automatic", "advantage", "bar", "half", "maximum")
_MOST_CLAUSES = 6


class ModifiersPage(ListPage):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "Modifiers", 350)
        self._keys: list[str] = []
        self.rows: list[ClauseRow] = []
        self.add = button("Add a modifier", self._add, "primary")
        self.name = named(LimitedLineEdit(), "Name of the modifier")
        self.value = number_box("Value")
        self.counts_on = named(QComboBox(), "What it counts on")
        self.counts_on.addItems(list(_COUNTS_ON.values()))
        self.words = label(role="muted", wrap=True)
        self._clauses = column(gap=4)
        self.more = button("+ And when…", self._add_clause, "link")
        self.bearing = label(role="small", wrap=True)
        self.restore = button("", self._restore)
        editor = column(
            row(self.name, self.value, self.counts_on),
            self.words,
            self._clauses,
            row(self.more, None),
            self.bearing,
            None,
            row(None, self.restore),
            gap=8,
        )
        self.setLayout(row(column(self.list, self.add), frame("", editor), gap=14, margins=(0, 10)))
        workspace.changed.connect(self._show_bearing)
        self.list.currentRowChanged.connect(self._show)
        self.list.itemChanged.connect(self._ticked)
        self.name.editingFinished.connect(self._rename)
        self.value.valueChanged.connect(lambda value: self._change(value=value))
        self.counts_on.activated.connect(lambda number: self._change(applies_to=list(_COUNTS_ON)[number]))

    def fill(self) -> None:
        """The DM's own modifiers come first."""
        rules, key, base = self.ruleset.book.modifiers, self._key, house_rules.inherited(self.ruleset)
        self._inherited = set(base.book.modifiers) if base else set(rules)
        keys = sorted(rules, key=self._inherited.__contains__)
        with self.refilling():
            if keys != self._keys:
                self.list.clear()
                self.list.addItems(keys)
            self._keys, shown = keys, titles(rules)
            settings = self.ruleset.settings(self.workspace.encounter.options)
            switched_off = [name for name, value in settings.items() if value is False]
            for number, own in enumerate(keys):
                item, rule = self.list.item(number), rules[own]
                item.setText(shown[own])
                item.setCheckState(Qt.CheckState.Checked if rule.enabled else Qt.CheckState.Unchecked)
                house = own in self.ruleset.source.get("modifiers", {})
                asleep = any(rule.when.get(f"option.{name}") is True for name in switched_off)
                notes = "house" if house else "", "option off" if asleep else "", _worth(own, rule)
                item.setData(TwoTone.ASIDE, " · ".join(filter(None, notes)))
            self.list.setCurrentRow(keys.index(key) if key in keys else 0)
        self._show()

    @property
    def _key(self) -> str:
        return self._keys[self.list.currentRow()] if self._keys else ""

    @property
    def _rule(self) -> ModifierRule:
        return self.ruleset.book.modifiers[self._key]

    def _title(self, rule: ModifierRule) -> str:
        return titles({**self.ruleset.book.modifiers, self._key: rule})[self._key]

    def _show(self) -> None:
        if not self._keys:
            return
        self._show_bearing()
        rule, own = self._rule, self._key not in self._inherited
        clauses = as_clauses(rule.when) if own else None
        self.name.setText(rule.label if own else self._title(rule))
        self.name.setReadOnly(not own)
        self.value.setVisible(isinstance(rule.value, int) and rule.applies_to not in _NUMBERLESS)
        self.value.blockSignals(True)
        self.value.setValue(rule.value if isinstance(rule.value, int) else 0)
        sign = "+" if self.value.value() > 0 else ""
        self.value.setPrefix("×" if rule.applies_to in ("multiplier", "through") else sign)
        self.value.blockSignals(False)
        self.counts_on.setVisible(rule.applies_to in _COUNTS_ON)
        self.counts_on.setEnabled(own)
        self.counts_on.setCurrentText(_COUNTS_ON.get(rule.applies_to, ""))
        self.words.setText(
            _explanation(rule) if clauses is None else "" if clauses else "It counts on every attack."
        )
        self.words.setVisible(bool(self.words.text()))
        if [one.clause for one in self.rows] != (clauses or []):
            self._list_clauses(clauses or [])
        self.more.setVisible(clauses is not None and len(clauses) < _MOST_CLAUSES)
        self.restore.setText("Delete it" if own else "Put it back as it was")
        self.restore.setVisible(
            self._key in self.ruleset.source.get("modifiers", {}) and "extends" in self.ruleset.source
        )

    def _show_bearing(self) -> None:
        ruling, text = self.workspace.ruling if self._keys else None, ""
        if ruling:
            counts = any(one.id == self._key and one.on for one in ruling.modifiers)
            attack = f"{ruling.attacker.name} against {ruling.target.name}"
            text = f"It {'counts' if counts else 'does not count'} for {attack}."
        self.bearing.setText(text)

    def _list_clauses(self, clauses: list[Clause]) -> None:
        clear(self._clauses)
        self.rows = [ClauseRow(self.ruleset, clause) for clause in clauses]
        for one in self.rows:
            one.edited.connect(lambda: self._set_clauses([own.clause for own in self.rows]))
            one.removed.connect(partial(self._remove_clause, one))
            self._clauses.addWidget(one)

    def _usual_clause(self) -> Clause:
        used = {one.clause.phrase for one in self.rows}
        phrase = next(phrase for phrase in PHRASES if phrase not in used)
        return usual_clause(phrase, self.ruleset.attack_kinds[phrase.fact])

    def _add_clause(self) -> None:
        self._set_clauses([*(one.clause for one in self.rows), self._usual_clause()])

    def _remove_clause(self, gone: ClauseRow) -> None:
        self._set_clauses([one.clause for one in self.rows if one is not gone])

    def _set_clauses(self, clauses: list[Clause]) -> None:
        self._change(**_conditions(clauses))

    def _change(self, **keys: Any) -> None:
        rule = replace(self._rule, **keys)
        if not rule.label:
            self._show()
        elif rule != self._rule:
            what = f"{self._title(rule)} is {_worth(self._key, rule) if rule.enabled else 'switched off'}"
            what += f" when {described(rule.when)}" if "when" in keys and rule.when else ""
            if not self.amend(
                partial(house_rules.changed, self.ruleset, {"modifiers": {self._key: keys}}), what
            ):
                self._show()

    def _rename(self) -> None:
        if not self.name.isReadOnly():  # Enter finishes even a field that only shows its row's title
            self._change(label=self.name.text().strip())

    def _ticked(self, item: QListWidgetItem) -> None:
        enabled = item.checkState() == Qt.CheckState.Checked
        self.list.setCurrentItem(item)
        self._change(enabled=enabled)

    def _add(self) -> None:
        key, first = house_rules.free_modifier_key(self.ruleset), usual_clause(PHRASES[0], float)
        rule = {"label": "House rule", "value": 1, **_conditions([first])}
        if self.amend(
            partial(house_rules.changed, self.ruleset, {"modifiers": {key: rule}}), f"+1 when {first}"
        ):
            self.list.setCurrentRow(self._keys.index(key))
            self.name.setFocus()
            self.name.selectAll()

    def _restore(self) -> None:
        fate = "is as it was" if self._key in self._inherited else "is deleted"
        self.amend(
            partial(house_rules.restored, self.ruleset, "modifiers", [self._key]),
            f"{self._title(self._rule)} {fate}",
        )


def _conditions(clauses: list[Clause]) -> dict[str, Any]:
    why = ", ".join(map(str, clauses)) or "a house rule"
    return {"when": as_when(clauses), "why": why.replace("{", "(").replace("}", ")")}


def _worth(key: str, rule: ModifierRule) -> str:
    if not isinstance(rule.value, int):
        return "by table" if rule.value.table else "varies"
    return Modifier(key, "", rule.applies_to, rule.value, "").shown


def _explanation(rule: ModifierRule) -> str:
    lines = [f"When: {described(rule.when)}."]
    if rule.requires:
        lines.append(f"Only if: {described(rule.requires)}.")
    if rule.group:
        lines.append(f"It does not add to others of the kind “{rule.group}”.")
    if not isinstance(rule.value, int):
        source = f"the table “{rule.value.table}”" if rule.value.table else str(rule.value.fact)
        lines.append(f"Its value comes from {source.replace('_', ' ').replace('.', ' ')}.")
    return "\n\n".join(lines)
