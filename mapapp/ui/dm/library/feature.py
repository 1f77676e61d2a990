"""The creatures that can be placed, and their sheets."""

from typing import TYPE_CHECKING

from mapapp.model.creature import Creature, Sheet
from mapapp.play.roster import Edit, check_name_is_free
from mapapp.ui.dm.feature import Feature
from mapapp.ui.dm.library.place_tool import PlacePanel, PlaceTool
from mapapp.ui.dm.library.sheet_dialog import SheetDialog

if TYPE_CHECKING:
    from mapapp.ui.dm.window import DmWindow


class Library(Feature):
    def __init__(self, window: "DmWindow") -> None:
        super().__init__(window)
        tool = PlaceTool(self.desk)
        self.panel = tool.panel = PlacePanel(tool)
        self.tools = (tool,)
        self.panel.own_wanted.connect(self._write_own)
        self.panel.list.itemClicked.connect(lambda: window.map.setFocus())

    def edit_sheet(self, key: str = "name") -> None:
        def take(creature: Creature) -> None:
            check_name_is_free(creature, self.desk.encounter.creatures)
            self.desk.do(Edit(creature))

        if actor := self.desk.actor:
            SheetDialog(self.window, self.desk.session.ruleset, actor, take).ask(key)

    def _write_own(self) -> None:
        blank = Creature(0, "Stranger", "monsters", (0, 0), Sheet(), 4, 4)
        SheetDialog(self.window, self.desk.session.ruleset, blank, self.panel.offer, ("hp", "max_hp")).ask()
