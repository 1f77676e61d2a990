"""The actions of play/subsystems/maneuvers."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from mapapp.play.subsystems.maneuvers.powers import UsePower
from mapapp.ui.dm.desk import Desk
from mapapp.ui.dm.menus import Act


def acts(window: QWidget, desk: Desk) -> Iterator[Act]:
    if "magic_as_attack" in desk.session.ruleset.running:
        yield Act(
            "use-power",
            "Magic",
            "Use a power or item as one attack",
            lambda: desk.do(UsePower(desk.selection[0]), tell=True),
            (),
            lambda: desk.actor and desk.encounter.order,
        )
