"""The bar along the top: the round, its order, and the state of the save."""

from PySide6.QtWidgets import QWidget

from mapapp.model.creatures.creature import PARTY
from mapapp.play.sight.spotting import spotted
from mapapp.rules.creatures.harm import beaten_in_earlier_fight
from mapapp.rules.round import initiative
from mapapp.ui.dm.core.advance import go_on, next_step
from mapapp.ui.dm.core.workspace import Workspace
from mapapp.ui.dm.panels.order_strip import Strip
from mapapp.ui.dm.widgets.controls import Elided, button, column, label, row
from mapapp.ui.dm.widgets.painting import Align


class TopBar(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.round, self.phase = label(role="heading"), Elided("small")
        self.phase.setFixedWidth(124)
        self.strip = Strip(workspace)
        self.next = button(
            "", lambda: go_on(workspace), tip="Space. With Shift, the initiative dice are typed in."
        )
        self.next.setMinimumWidth(128)
        self.ruleset, self.saved = Elided("small"), label(role="small")
        self.saved.setMinimumWidth(104)
        self.ruleset.setMaximumWidth(160)
        for line in (self.ruleset, self.saved):
            line.setAlignment(Align.AlignRight | Align.AlignVCenter)
        left, right = column(self.round, self.phase, gap=0), column(self.ruleset, self.saved, gap=0)
        self.setLayout(row(left, self.strip, self.next, right, gap=10, margins=(14, 6)))
        workspace.played.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        encounter, ruleset = self._workspace.encounter, self._workspace.session.ruleset
        if not (encounter.order or encounter.round or _sides_have_met(self._workspace)):
            self.round.setText("Exploring")
            self.phase.setText("No foe in sight")
        elif encounter.order is None:
            self.round.setText(f"Round {encounter.round + 1}")
            self.phase.setText("Declarations")
        else:
            self.round.setText("Surprise" if encounter.order.surprise else f"Round {encounter.round}")
            self.phase.setText(
                "A free round" if encounter.order.surprise else initiative.under_way(ruleset, encounter).label
            )
        self.next.setText(next_step(self._workspace))
        self.ruleset.setText(ruleset.book.name)


def _sides_have_met(workspace: Workspace) -> bool:
    """Creatures that ran from the last fight do not count. With no party, any two sides count."""
    up = [one for one in workspace.roster if not beaten_in_earlier_fight(one)]
    if any(one.side == PARTY for one in up) and any(one.side != PARTY for one in up):
        seen = spotted(workspace.session.referee, workspace.encounter)
        up = [one for one in up if one.id in seen]
    return len({one.side for one in up}) > 1
