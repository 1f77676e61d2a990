"""Makes the pictures in docs/images again. Run it: python docs/screenshots.py"""

import os
import tempfile
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from mapapp.formats import folders
from mapapp.formats.games import open_game
from mapapp.play.roster import Edit
from mapapp.play.staging import SetScene
from mapapp.ui.application import application
from mapapp.ui.dm.window import DmWindow
from mapapp.ui.driver import Driver

IMAGES = Path(__file__).parent / "images"


def main() -> None:
    application(windowless=True)
    window = DmWindow(open_game(folders.DEMO, seed=1), None)
    window.setWindowState(Qt.WindowState.WindowNoState)
    window.resize(1366, 768)
    dm = Driver(window)
    dm.key(Qt.Key.Key_Space, Qt.KeyboardModifier.ShiftModifier)
    dm.type("3\n7\n")
    window.banner.hide()
    dm.press("Hedda")
    dm.point((57.5, 32.5))
    window.grab().save(str(IMAGES / "drag.png"))
    dm.release((57.5, 32.5))
    dm.click("Wren")
    dm.click("Orc chief")
    dm.point(window.panel.card.lines[0])
    window.grab().save(str(IMAGES / "shot.png"))
    where_to_stand(dm)
    torchlit(dm)


def where_to_stand(dm: Driver) -> None:
    for _ in ("deal", "take"):
        dm.key(Qt.Key.Key_V, Qt.KeyboardModifier.ShiftModifier)
    dm.point((62.5, 42.5))
    for _ in ("the shading", "the reasons"):
        dm.window.map.repaint()
        while dm.window.stand.busy:
            QTest.qWait(10)
    dm.window.grab().save(str(IMAGES / "stand.png"))
    dm.key(Qt.Key.Key_V, Qt.KeyboardModifier.ShiftModifier)


def torchlit(dm: Driver) -> None:
    window, desk = dm.window, dm.window.desk
    desk.do(SetScene(replace(desk.encounter.scene, dark=True), "dark"))
    desk.do(Edit(replace(dm["Hedda"], light=30)))
    window.table.open(None)
    window.table.feed.show(wounds=True)
    window.table.window.resize(1280, 720)
    dm.activate()
    desk.select([dm["Hedda"].id], dm["Orc chief"].id)
    dm.type("17\n5\n")
    window.table.window.grab().save(str(IMAGES / "table.png"))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_DATA_HOME"] = folder
        main()
