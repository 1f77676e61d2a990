"""A round under the house rulesets."""

from PySide6.QtCore import Qt

from tests.dice import steps, warnings
from tests.play.subsystems.maneuvers.yard import SWORD, TROLL, parts


def test_a_beast_goes_from_claw_to_claw_to_bite_with_no_warning(start):
    dm = start(*parts("", SWORD, TROLL))
    steps(dm.window.workspace.session, "initiative party=1 monsters=9")
    dm.key(Qt.Key.Key_Space)
    for _ in TROLL["attacks"]:
        dm.type("2\n")
    assert (dm["Orc"].this_round.strikes, dm["Orc"].in_hand) == ((0, 1, 2), 0)
    assert warnings(dm.window.workspace.session) == []
