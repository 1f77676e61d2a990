"""Doors in the window: the offer after a click, the keys, the menu and the DM's marks."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from mapapp.model.glass import Glass
from mapapp.play.dungeon.doors.searching import Search
from mapapp.play.dungeon.doors.tasks import TryDoor
from mapapp.play.engine.questions import Roll
from mapapp.play.movement.moving import Move
from mapapp.play.scenes.settings import SetDoorState
from mapapp.ui.application import application
from tests.dice import said
from tests.fights import fight, foe, hero, wall
from tests.gestures import choose, log, palette
from tests.play.dungeon.test_doors import with_place
from tests.ui.table.screens import Table

SHIFT = Qt.KeyboardModifier.ShiftModifier


def test_a_click_offers_to_force_a_door_and_secret_dice_are_never_asked_for(start):
    dm = start(
        wall([20, 10], [20, 15], kind="door", stuck=True),
        wall([10, 20], [15, 20], kind="secret-door"),
        hero("Rath", [12.5, 12.5], class_="fighter", str="17", hp=20),
    )
    workspace = dm.window.workspace
    workspace.roller = "table"
    dm.key(Qt.Key.Key_L, SHIFT)
    palette(dm, "search for secret")
    assert (workspace.session.question, workspace.encounter.minutes) == (None, 11)
    assert "Rath listens at the door at 20, 12" in log(dm)[0]

    dm.click((20, 12.5))
    choose("Force it\tRath, 10 in 20")
    dm.activate()
    dm.type("10\n")
    assert workspace.encounter.scene.walls[0].open

    dm.click((20, 12.5), button=Qt.MouseButton.RightButton)
    choose("Locked")
    marked = dm.window.map.grab().toImage()
    workspace.do(SetDoorState(0, "locked", False))
    assert dm.window.map.grab().toImage() != marked
    workspace.undo()
    dm.click((20, 12.5))
    choose("Open it anyway")
    assert workspace.encounter.scene.walls[0].open
    assert QApplication.activePopupWidget() is None


def test_locks_and_what_is_missed_change_no_pixel_of_the_table(qtbot):
    application()
    elf = hero("Wren", [17.5, 47.5], race="elf", hp=9)
    tables = []
    for plain, keys, hidden in ((True, {}, "wall"), (False, {"locked": True, "barred": True}, "secret-door")):
        session = fight(
            wall([20, 0], [20, 10]),
            wall([20, 10], [20, 15], kind="door", **keys),
            wall([20, 15], [20, 20], kind=hidden),
            wall([20, 20], [20, 100]),
            elf,
            *([] if plain else [foe("Orc", [27.5, 12.5])]),
        )
        tables.append(Table(None, Glass(), with_place(session, dungeon=True)))
    for command in (Move((1,), ((17.5, 12.5),)), TryDoor(1, "listen"), Search((20, 17), roll=Roll(3))):
        assert tables[0].after(command) == tables[1].after(command)
    assert "passes and does not notice" in said(tables[1].workspace.session)
    found = Search((20, 17), roll=Roll(2))
    assert tables[0].after(found) != tables[1].after(found)
