from PySide6.QtCore import Qt

from tests.gestures import asked, fill, lines, palette
from tests.injuries.duels import CRITICALS, hurts, parts
from tests.ui.conftest import start, windows  # noqa: F401


def test_a_called_shot_from_the_card_to_the_side_panel(start):  # noqa: F811
    dm = start(*parts(CRITICALS))
    dm.click("Rath")
    dm.click("Orc")
    palette(dm, "called shot knee")
    assert lines(dm) == [("Called shot", "−4"), ("Called shot", "max dmg")]
    dm.type("15\n")
    assert "confirms" in asked(dm)
    dm.type("12\n")
    dm.type("4\n")
    dm.key(Qt.Key.Key_Escape)
    dm.key(Qt.Key.Key_Escape)
    dm.click("Orc")
    assert "struck leg" in dm.window.panel.hurts.text()


def test_the_dm_adds_binds_and_removes(start):  # noqa: F811
    dm = start(*parts(CRITICALS))
    dm.click("Rath")
    palette(dm, "add an injury")
    fill(dm, part="leg", degree="b", flow="mi")
    assert hurts(dm.window.desk.session, "Rath") == ["broken leg", "minor bleeding (leg)"]
    assert "at most 20 hp" in dm.window.panel.hurts.text()
    for action in ("stop bleeding", "remove an injury"):
        palette(dm, action)
        fill(dm)
    assert hurts(dm.window.desk.session, "Rath") == []


def test_a_long_spell_stays_in_sight(start):  # noqa: F811
    dm = start(*parts((), {"class_": "cleric", "spell": "bless"}))
    dm.key(Qt.Key.Key_Space)
    dm.key(Qt.Key.Key_Escape)
    dm.click("Rath")
    assert "of the next round" in dm.window.panel.state.text()
