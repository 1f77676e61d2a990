"""The dialog in which a table of wandering monsters is typed or pasted, beside what it is read as."""

import html

from PySide6.QtWidgets import QTextBrowser, QWidget

from mapapp.formats.bestiaries.wanderers import Wanderers
from mapapp.formats.dungeon.wandering_table import Reading, read_table
from mapapp.formats.dungeon.wandering_text import timed
from mapapp.model.dungeon.wandering import Row
from mapapp.model.errors import InputError, located
from mapapp.model.names import capitalized, counted
from mapapp.play.dungeon.wandering.checks import SetTable
from mapapp.play.engine.questions import span
from mapapp.rules.dungeon import timing
from mapapp.ui import theme
from mapapp.ui.dm.core.workspace import Workspace
from mapapp.ui.dm.widgets.controls import column, label, named
from mapapp.ui.dm.widgets.form import Field, Form, Values

_EXAMPLE = "1-2 2d4 orcs\n3: giant rats (3d6)\n…or just one monster on each line"


class TableDialog(Form):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        self._workspace, self._names = workspace, Wanderers(workspace.session).names
        ruleset, table = workspace.session.ruleset, workspace.encounter.here.wandering
        fields = [
            Field("table", "The table, typed or pasted", wide=2, empty=_EXAMPLE, lines=16),
            Field("every", "A check every", empty=_interval(timing.usual_interval(ruleset))),
            Field("chance", "Chance", empty=_chance(timing.usual_chance(ruleset))),
        ]
        values = {
            "table": table.text if table else "",
            "every": _interval(table.every) if table and table.every else "",
            "chance": _chance(table.chance) if table and table.chance else "",
        }
        super().__init__(parent, "Wandering monsters", {"": fields}, self._keep, values)
        self.reading = named(QTextBrowser(), "How it is read")
        self.body.addLayout(column(label("How it is read", "small"), self.reading, gap=2, margins=(0, 8)))
        for part in range(2):
            self.body.setStretch(part, 1)
        self.resize(820, self.sizeHint().height())
        self.edited.connect(self._show_reading)
        self._show_reading()

    def _keep(self, typed: Values) -> None:
        with located("table"):
            reading = read_table(typed["table"])
        table = timed(reading.table, typed["every"], typed["chance"])
        problems = tuple(map(str, self._names.problems(reading)))
        self._workspace.do(SetTable(table if table.text else None, problems), tell=True)

    def _show_reading(self) -> None:
        try:
            self.reading.setHtml(self._described(read_table(self.values()["table"])))
        except InputError as error:
            self.reading.setPlainText(capitalized(str(error)))

    def _described(self, reading: Reading) -> str:
        table = reading.table
        problems = (html.escape(capitalized(str(one))) for one in self._names.problems(reading))
        rows = (
            f"<tr><td align=right>{span(range(row.low, row.high + 1))}&nbsp;&nbsp;</td>"
            f"<td>{self._groups(row)}</td></tr>"
            for row in table.rows
        )
        return "".join(
            [
                *(
                    f"<p style='color: {theme.COLORS['amber']}; margin: 0 0 6px'>{one}</p>"
                    for one in problems
                ),
                f"<b>Rolled on {table.dice}</b><table>{''.join(rows)}</table>" if table.rows else "",
            ]
        )

    def _groups(self, row: Row) -> str:
        found = ((group, self._names.find(group.name)) for group in row.groups)
        known = [f"{group.number} × {match.name}" for group, match in found if match]
        return html.escape(", ".join(known)) or f"<i>{html.escape(row.text)}</i> (only told to you)"


def _interval(minutes: int) -> str:
    length, unit = next(
        one for one in ((60, "hour"), (timing.TURN, "turn"), (1, "minute")) if not minutes % one[0]
    )
    return counted(minutes // length, unit).replace(",", "")


def _chance(chance: tuple[int, int]) -> str:
    return "{} in {}".format(*chance)
