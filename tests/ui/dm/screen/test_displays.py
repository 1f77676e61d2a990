"""Each test runs in a process of its own, since Qt reads its displays once."""

import json
import os
import subprocess
import sys

from mapapp.formats.io import folders

PRELUDE = """
from mapapp.formats.games import games
from mapapp.formats.io import folders
from mapapp.ui.application import application
from mapapp.ui.dm.screen import link
from mapapp.ui.dm.window import DmWindow
from mapapp.ui.driver import Driver
from tests.gestures import palette
import pathlib, platformdirs
platformdirs.user_config_path = platformdirs.user_data_path = lambda *_, **__: pathlib.Path.cwd()
application()
window = DmWindow(games.open_game(folders.DEMO), None)
dm = Driver(window)
every = link.displays
def plug(*names):
    link.displays = lambda: {name: screen for name, screen in every().items() if name in names}
    application().screenRemoved.emit(None)
def where():
    table = window.table.window
    own = "minimised" if window.isMinimized() else application().screenAt(window.geometry().center()).name()
    print(table and (table.screen().name(), table.isFullScreen(), table.width()), own)
    if not window.isMinimized():
        dm.activate()
"""
DISPLAYS = [("laptop", 0, 1366, 1), ("tv", 2000, 1920, 2), ("projector", 6000, 1280, 1)]
TV, PROJECTOR = "('tv', True, 960) laptop", "('projector', True, 1280) laptop"


def run(tmp_path, script):
    screens = [
        {"name": n, "x": x, "y": 0, "width": w, "height": 768, "logicalDpi": 96 * dpr}
        for n, x, w, dpr in DISPLAYS
    ]
    (tmp_path / "screens.json").write_text(json.dumps({"screens": screens}))
    env = {
        **os.environ,
        "QT_QPA_PLATFORM": "offscreen:configfile=screens.json",
        "PYTHONPATH": str(folders.RULESETS.parent),
    }
    done = subprocess.run(
        [sys.executable, "-c", PRELUDE + script], env=env, cwd=tmp_path, capture_output=True, text=True
    )
    assert "Traceback" not in done.stderr, done.stderr
    return done.stdout.splitlines()


def test_the_table_takes_the_chosen_display_and_remembers_it(tmp_path):
    unchosen, *chosen = run(
        tmp_path,
        """
dm.type("t"); where()
for name in ("tv", "projector"):
    palette(dm, f"full screen {name}"); where()
    dm.type("t"); dm.type("t"); where()
""",
    )
    assert unchosen in (TV, PROJECTOR) and chosen == [TV, TV, PROJECTOR, PROJECTOR]
    assert run(tmp_path, "window.table.resume(); where(); dm.type('t')") == [PROJECTOR]
    assert run(tmp_path, "window.table.resume(); where()") == ["None laptop"]


def test_unplugging_loses_nothing_and_the_dm_s_window_stays_off_the_table(tmp_path):
    script = """
palette(dm, "full screen tv"); dm.type("z")
before = window.table.window.grab().toImage()
print(before.devicePixelRatio(), before.width(), window.map.grab().devicePixelRatio())
plug("laptop"); where()
window.move(2100, 20)  # as a system does that remembers where windows were
plug("laptop", "tv"); where()
print(window.table.window.grab().toImage() == before)
window.move(2100, 20)  # the lid is shut
plug("tv"); where()
plug("laptop", "tv"); where()
"""
    lid_shut = TV.replace("laptop", "minimised")
    assert run(tmp_path, script) == ["2.0 1920 1.0", "None laptop", TV, "True", lid_shut, TV]


def test_the_manual_opens_on_the_dm_s_display_and_leaves_the_players(tmp_path):
    script = """
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from mapapp.ui.dm.features.manual.window import ManualWindow
def on():
    return [name for name, screen in every().items() if screen.geometry().intersects(manual.geometry())]
palette(dm, "full screen tv"); dm.activate(); dm.key(Qt.Key.Key_F1)
manual = window.findChild(ManualWindow); print(on())
manual.move(2100, 20)
for _ in range(200):
    if on() != ["laptop"]:
        QTest.qWait(50)
print(on())
manual.move(6010, 20); print(on())
window.table.choose("projector"); print(on())
"""
    assert run(tmp_path, script) == ["['laptop']", "['laptop']", "['projector']", "['laptop']"]


def test_a_file_that_is_sent_does_not_bring_the_dm_s_window_up_on_the_players_display(tmp_path):
    script = """
from PySide6.QtTest import QTest
from mapapp.ui.app import open_files_in
open_files_in(window)
palette(dm, "full screen tv"); window.move(2100, 20); plug("tv")
application().inbox.put(folders.DEMO); QTest.qWait(300); where()
plug("laptop", "tv")
while not window.table.holds_other_game:
    QTest.qWait(50)
where()
"""
    assert run(tmp_path, script) == [TV.replace("laptop", "minimised"), TV]


def test_a_mac_whose_displays_share_a_space_gets_a_frameless_table(tmp_path):
    script = """
from PySide6.QtCore import Qt
link.mac.displays_share_a_space = lambda: True
palette(dm, "full screen projector"); window.table.check_displays(); where()
table = window.table.window
print(table.geometry() == table.screen().geometry(), Qt.WindowType.FramelessWindowHint in table.windowFlags())
"""
    assert run(tmp_path, script) == ["('projector', False, 1280) laptop", "True True"]


def test_quitting_from_the_dock_keeps_the_table_whichever_window_qt_comes_to_first(tmp_path):
    script = """
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication
from mapapp.formats.io.settings import load_settings
def quit():
    QApplication.sendEvent(application(), QEvent(QEvent.Type.Quit))
    print(window.isVisible(), window.table.window is not None, load_settings().table_on)
dm.click("Hedda"); dm.type("e")
for _ in range(6):
    window.table.choose("tv"); quit()
    QApplication.activeModalWidget().reject()
window.workspace.undo(); quit()
"""
    assert run(tmp_path, script) == ["True True True"] * 6 + ["False False True"]
