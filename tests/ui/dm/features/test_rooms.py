"""The room key, treasure and experience in the window."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from mapapp.ui.dm.features.library.sheet_dialog import SheetDialog
from mapapp.ui.dm.features.rooms.accounts import SummaryDialog
from mapapp.ui.dm.widgets.form import Form
from tests.play.rooms.crypt import FLOOR, GUARDROOM, LANDING, PARTY

CTRL = Qt.KeyboardModifier.ControlModifier


def test_a_key_is_pasted_placed_searched_and_edited(start):
    dm = start(FLOOR, PARTY)
    window, panel = dm.window, dm.window.rooms.panel
    assert panel.isHidden()
    QApplication.clipboard().setText(
        "1. Landing.\n2. Guardroom. Dice.\nMonsters: 2 blorps\n3) Lost\n4) Closet"
    )
    dm.key(Qt.Key.Key_V, CTRL)
    assert "line 2, room 2: monsters" in panel.pasting.verdict.text()
    dm.key(Qt.Key.Key_Return, CTRL)
    dm.click((25, 25))
    dm.click((80, 25))
    dm.key(Qt.Key.Key_N)
    dm.drag((100, 15), (110, 25))
    key = window.workspace.encounter.here.key
    assert [(bool(room.at), len(room.polygon)) for room in key] == [
        (True, 0),
        (True, 0),
        (False, 0),
        (True, 4),
    ]
    assert window.map.tool is window.select_tool

    window.menus.actions["room-key"].trigger()
    dm.type("dice\n")
    dm.click(panel.room.edit)
    panel.editor.number.setText("1")
    panel.editor.monsters.setPlainText("2 orcs")
    dm.click(panel.editor.save)
    assert "already a room" in panel.editor.verdict.text()
    dm.drag("Rath", (67.5, 22.5))
    assert panel.typing
    panel.editor.number.setText("2")
    dm.click(panel.editor.save)
    assert (panel.open_room.monsters, panel.open_room.visited) == (("2 orcs",), True)
    dm.key(Qt.Key.Key_Z, CTRL)
    assert panel.room.monsters.text() == "2 blorps"


def test_a_room_opens_as_the_party_enters_and_is_stocked_and_looted(start):
    dm = start('ruleset = "odnd"', FLOOR, PARTY, LANDING, GUARDROOM)
    window, panel = dm.window, dm.window.rooms.panel
    QApplication.processEvents()
    dm.click((80, 25))
    assert (panel.room.text.text(), panel.open_room.visited) == ("A <b>table</b> & dice.", False)
    assert panel.room.text.textFormat() == Qt.TextFormat.PlainText
    dm.click(panel.room.stock)
    assert "Ogre" in panel.room.present.text()
    dm.click((25, 25))
    dm.drag("Rath", (62.5, 22.5))
    dm.click("Ogre")
    assert panel.open_room.number == "2" and window.map.hasFocus() and window.panel.card.isVisible()
    assert not panel.isVisible()
    dm.click((80, 25))
    dm.click(panel.room.take)
    assert (dm["Rath"].kit.items[0].left, dm["Rath"].experience, panel.room.take.isVisible()) == (
        2,
        2213,
        False,
    )

    window.menus.actions["award"].trigger()
    dm.type("100\n")
    window.menus.actions["purse"].trigger()
    purse = next(form for form in window.findChildren(Form) if form.isVisible())
    purse.fields["purse"].setPlainText("3 garnets worth 150 gp\n7 gp")
    dm.key(Qt.Key.Key_Return, CTRL)
    window.menus.actions["evening"].trigger()
    (dialog := window.findChild(SummaryDialog)).copy.click()
    assert "The purse: 157 gp\nExperience:\n  Rath: +423, now 2,323" in QApplication.clipboard().text()
    dialog.reject()
    window.library.edit_sheet("xp")
    assert window.findChild(SheetDialog).values()["xp"] == "2323"
    dm.type("12,000\n")
    assert (dm["Rath"].experience, dm["Rath"].sheet.xp) == (12_000, None)
