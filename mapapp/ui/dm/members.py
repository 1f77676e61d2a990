"""The members of a selected group, and how each is faring."""

from PySide6.QtWidgets import QListWidget, QListWidgetItem, QSizePolicy

from mapapp.model.creature import Creature
from mapapp.play.naming import other_names, with_table_names
from mapapp.ui.dm.desk import Desk
from mapapp.ui.dm.two_tone import TwoTone
from mapapp.ui.dm.widgets import named, still_list

_MOST_ROWS = 12


class Members(QListWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._rows: list[tuple[str, str]] = []
        still_list(named(self, "The selected creatures")).setItemDelegate(TwoTone(self))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)

    def refresh(self) -> None:
        others = other_names(self._desk.encounter)
        rows = [(with_table_names(one.name, others), _faring(one)) for one in self._desk.selected]
        if rows != self._rows:
            self._rows = rows
            self.clear()
            for name, faring in rows:
                QListWidgetItem(name, self).setData(TwoTone.ASIDE, faring)
            self.setFixedHeight(min(len(rows), _MOST_ROWS) * TwoTone.ROW_PX + 4)


def _faring(creature: Creature) -> str:
    state = creature.conditions if creature.status == "ok" else (creature.status,)
    return " · ".join([*state, f"{creature.hp} / {creature.max_hp} hp".replace("-", "−")])
