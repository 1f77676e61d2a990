"""The ruleset's tables, each with where its figures come from. Any cell can be typed over."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidgetItem, QTableWidget, QTableWidgetItem

from mapapp.formats.rules.rule_grids import Grid, grids
from mapapp.rules.schema.tables import Origin
from mapapp.ui.dm.core.workspace import Workspace
from mapapp.ui.dm.features.rules.page import ListPage
from mapapp.ui.dm.widgets.controls import button, column, label, named, row
from mapapp.ui.dm.widgets.two_tone import TwoTone

_ORIGINS: dict[Origin, str] = {
    "text": "Printed in the rule text.",
    "published": "The published game's usual figures; the rule text does not print this table.",
    "ours": "Our own figures; the rule text does not print this table.",
    "house": "A house rule.",
}


class TablesPage(ListPage):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "Tables", 320)
        self._grids: list[Grid] = []
        self.title, self.origin = label(role="heading", wrap=True), label(role="muted", wrap=True)
        self.grid = named(QTableWidget(), "Table")
        self.grid.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.grid.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.grid.setTabKeyNavigation(False)
        self.add_row = button("Add a row", self._add_row, "link")
        self.remove_row = button("Take the row out", self._remove_row, "link")
        self.restore = button("Put it back as it was", self._restore)
        foot = row(self.add_row, self.remove_row, None, self.restore)
        self.setLayout(
            row(self.list, column(self.title, self.origin, self.grid, foot), gap=14, margins=(0, 10))
        )
        self.list.currentRowChanged.connect(self._show)
        # The editor that sends this must be closed before the grid is filled again.
        self.grid.cellChanged.connect(self._typed, Qt.ConnectionType.QueuedConnection)

    def fill(self) -> None:
        """The page stays on the same table, if the rules still have it."""
        key = self._shown.key if self._grids else ""
        self._grids = sorted(grids(self.ruleset), key=lambda grid: grid.title.casefold())
        with self.refilling():
            self.list.clear()
            for grid in self._grids:
                item = QListWidgetItem(grid.title.partition(" (")[0].partition(",")[0], self.list)
                item.setData(TwoTone.ASIDE, grid.origin)
            self.list.setCurrentRow(next((n for n, grid in enumerate(self._grids) if grid.key == key), 0))
            self.list.doItemsLayout()
        self._show()

    @property
    def _shown(self) -> Grid:
        return self._grids[self.list.currentRow()]

    def _show(self) -> None:
        shown = self._shown
        self.title.setText(shown.title)
        self.origin.setText(f"{_ORIGINS[shown.origin]} Type over a cell to change it.")
        self.add_row.setVisible(not shown.fixed_rows)
        self.remove_row.setVisible(not shown.fixed_rows)
        self.restore.setVisible(shown.restored is not None)
        self._lay_out(shown.rows)

    def _lay_out(self, rows: list[list[str]]) -> None:
        self.grid.blockSignals(True)
        self.grid.setColumnCount(len(self._shown.heads))
        self.grid.setRowCount(len(rows))
        self.grid.setHorizontalHeaderLabels([head.replace("_", " ") for head in self._shown.heads])
        for down, cells in enumerate(rows):
            for across, cell in enumerate(cells):
                self.grid.setItem(down, across, QTableWidgetItem(cell))
        # Names that cannot be typed over are headings, so they stay in sight when the grid scrolls.
        self.grid.setVerticalHeaderLabels([cells[0] for cells in rows])
        self.grid.verticalHeader().setVisible(self._shown.fixed_rows)
        self.grid.setColumnHidden(0, self._shown.fixed_rows)
        self.grid.resizeColumnsToContents()
        self.grid.blockSignals(False)

    def _rows(self) -> list[list[str]]:
        return [
            [
                item.text() if (item := self.grid.item(down, across)) else ""
                for across in range(self.grid.columnCount())
            ]
            for down in range(self.grid.rowCount())
        ]

    def _typed(self, down: int, across: int) -> None:
        rows = self._rows()
        if rows != self._shown.rows and down < len(rows):
            name, head = rows[down][0], self._shown.heads[across].replace("_", " ")
            self._take(rows, f"{name}, {head}: {rows[down][across]}" if across else f"the row {name}")

    def _take(self, rows: list[list[str]], what: str) -> None:
        if not self.amend(partial(self._shown.edited, rows), f"{self._shown.title}; {what}"):
            self._show()

    def _add_row(self) -> None:
        """Add a copy of the current row. The copy joins the table once it has a name."""
        rows = self._rows()
        down = self.grid.currentRow() % len(rows) + 1
        self._lay_out([*rows[:down], ["", *rows[down - 1][1:]], *rows[down:]])
        self.grid.setCurrentCell(down, 0)
        self.grid.setFocus()
        self.grid.edit(self.grid.currentIndex())

    def _remove_row(self) -> None:
        rows, down = self._rows(), self.grid.currentRow()
        if down < 0:
            self.told.emit("Click a cell of the row first.", True)
        else:
            self._take([*rows[:down], *rows[down + 1 :]], f"the row {rows[down][0]} is taken out")

    def _restore(self) -> None:
        if restored := self._shown.restored:
            self.amend(restored, f"{self._shown.title} is as it was")
