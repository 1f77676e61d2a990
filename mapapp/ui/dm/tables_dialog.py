"""The ruleset's tables, each with where its figures come from."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QTableWidget, QTableWidgetItem, QWidget

from mapapp.model.dice import Dice, parse_dice
from mapapp.rules.book import Book
from mapapp.rules.notation import Notation
from mapapp.rules.tables import Origin, Table
from mapapp.ui.dm.desk import Desk
from mapapp.ui.dm.two_tone import TwoTone
from mapapp.ui.dm.widgets import column, label, named, row

_ORIGINS: dict[Origin, str] = {
    "text": "Printed in the rule text.",
    "published": "The published game's usual figures; the rule text does not print this table.",
    "ours": "Our own figures; the rule text does not print this table.",
}
_ATTACK_TABLES = ("thac0", "monster_thac0")


class _Page(NamedTuple):
    title: str
    origin: Origin
    heads: list[str]
    rows: list[list[object]]


def _page(key: str, table: Table, notation: Notation) -> _Page:
    title, heads = table.title, [table.by, *table.columns]
    rows: list[list[object]] = [[name, *cells] for name, cells in table.rows.items()]
    if table.dice and table.lookup == "steps":
        rows = [[span, *map(_worded, cells)] for span, cells in _spans(table, parse_dice(table.dice))]
    elif key in _ATTACK_TABLES and notation.ascending:
        title = title.replace("THAC0", notation.attack_name)
        title = title[0].upper() + title[1:]
        heads = [notation.attack_label if head == "thac0" else head for head in heads]
        rows = [
            [name, *(notation.thac0(table.whole(float(name), c)) for c in table.columns)]
            for name in table.rows
        ]
    return _without_blanks(_Page(title, table.origin, heads, rows))


def _spans(chart: Table, dice: Dice) -> Iterator[tuple[str, list[object]]]:
    """Each row under all the rolls that it holds for, such as "3–5"."""
    starts = [int(step) for step in chart.steps]
    for start, after in pairwise([*starts, dice.count * dice.sides + dice.plus + 1]):
        span = f"{start}–{after - 1}" if after - start > 1 else str(start)
        yield span, [chart.entry(start, column) for column in chart.columns]


def _worded(cell: object) -> object:
    return "" if cell == "-" else cell


def _pages(book: Book) -> Iterator[_Page]:
    yield from (_page(key, table, book.attack.notation) for key, table in book.tables.items())
    heads = [
        "weapon",
        "size",
        "type",
        "speed",
        "small, medium",
        "large",
        "length",
        "reach",
        f"range, {book.attack.range_unit}",
        "rate",
    ]
    weapons: list[list[object]] = [
        [
            *(name, w.size, "/".join(w.types), w.speed or "", *w.damage),
            f"{w.length:g} ft" if w.length else "",
            f"{w.reach or book.measures.melee_ft:g} ft" if w.melee else "",
            *(
                ("/".join(f"{limit:g}" if limit else "–" for limit in w.range), w.rate)
                if w.range
                else ("", "")
            ),
        ]
        for name, w in book.weapons.items()
    ]
    yield _without_blanks(_Page("Weapons", book.origins.get("weapons", "ours"), heads, weapons))
    ac = book.attack.notation.ac
    armor: list[list[object]] = [[name, ac(one.ac), one.type] for name, one in book.armor.items()]
    yield _without_blanks(
        _Page("Armour", book.origins.get("armor", "ours"), ["armour", "AC", "counts as"], armor)
    )


def _without_blanks(page: _Page) -> _Page:
    used = [n for n in range(len(page.heads)) if not n or any(cells[n] != "" for cells in page.rows)]
    rows = [[cells[n] for n in used] for cells in page.rows]
    return page._replace(heads=[page.heads[n] for n in used], rows=rows)


class TablesDialog(QDialog):
    def __init__(self, parent: QWidget, desk: Desk) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._desk = desk
        self._pages: list[_Page] = []
        self.list = named(QListWidget(), "Tables")
        self.list.setItemDelegate(TwoTone(self.list))
        self.list.setFixedWidth(380)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.title, self.origin = label(role="heading", wrap=True), label(role="muted", wrap=True)
        self.grid = named(QTableWidget(), "Table")
        self.grid.verticalHeader().hide()
        self.grid.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.grid.setStyleSheet("QTableView::item { padding: 0 5px; }")
        self.grid.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setLayout(row(self.list, column(self.title, self.origin, self.grid), gap=14, margins=(14, 14)))
        self.list.currentRowChanged.connect(self._show)
        desk.opened.connect(self._fill)
        desk.ruled.connect(self._fill)
        self._fill()
        self.resize(1240, 580)

    def _fill(self) -> None:
        """It stays on the table of the same title, if there is one."""
        book, shown = self._desk.session.ruleset.book, self.title.text()
        self.setWindowTitle(f"Tables of {book.name}")
        self.list.clear()
        self._pages = list(_pages(book))
        for page in self._pages:
            item = QListWidgetItem(page.title.partition(" (")[0].partition(",")[0], self.list)
            item.setData(TwoTone.ASIDE, page.origin)
        self.list.setCurrentRow(next((n for n, page in enumerate(self._pages) if page.title == shown), 0))

    def _show(self, number: int) -> None:
        if number < 0:
            return
        page = self._pages[number]
        self.title.setText(page.title)
        self.origin.setText(_ORIGINS[page.origin])
        self.grid.setColumnCount(len(page.heads))
        self.grid.setRowCount(len(page.rows))
        self.grid.setHorizontalHeaderLabels([head.replace("_", " ") for head in page.heads])
        for down, cells in enumerate(page.rows):
            for across, cell in enumerate(cells):
                self.grid.setItem(down, across, QTableWidgetItem(str(cell)))
        self.grid.resizeColumnsToContents()
