import json
import os
import subprocess
import sys

import numpy as np
import pytest
from PySide6.QtGui import QImage

from mapapp.formats.io import folders
from mapapp.ui.render import rendered
from tests.fights import fight, foe, hero, wall
from tests.gestures import CTRL, Key, palette

ROOM = "[map]\nwidth = 60\nheight = 40\n" + wall([5, 5], [55, 5], [55, 35], [5, 35])
WEST = wall([5, 5], [5, 35])
RATH, ORC = hero("Rath", [12.5, 12.5]), foe("Orc", [32.5, 22.5], hp=8, ac=6)
SECRETS = {
    "a hidden foe": (WEST, ORC, foe("Wight", [17.5, 17.5], hidden=True, light=30)),
    "an invisible foe": (WEST, ORC, foe("Imp", [17.5, 17.5], conditions=["invisible"])),
    "a hidden side": (
        WEST,
        ORC.replace(
            "[[creature]]", foe("Spy", [7.5, 7.5], hidden=True).replace("monsters", "cult") + "[[creature]]"
        ),
    ),
    "a monster's numbers": (WEST, foe("Orc", [32.5, 22.5], hp=1, max_hp=8, ac=2, thac0=9, action="charge")),
    "a secret door": (
        wall([5, 5], [5, 15]),
        wall([5, 15], [5, 20], kind="secret-door"),
        wall([5, 20], [5, 35]),
        ORC,
    ),
}


def picture(view, *parts):
    return rendered(fight(ROOM, RATH, *parts), view, 640, 400)


@pytest.mark.parametrize("secret", SECRETS)
def test_a_secret_changes_the_dm_s_pixels_and_none_of_the_table_s(qapp, secret):
    assert picture("table", *SECRETS[secret]) == picture("table", WEST, ORC)
    assert picture("dm", *SECRETS[secret]) != picture("dm", WEST, ORC)


def test_the_table_shows_what_is_no_secret(qapp):
    assert picture("table", WEST, ORC) != picture("table", WEST)


def test_the_table_follows_finished_moves_alone(dm):
    dm.type("t")
    dm.activate()
    table = dm.window.table.window
    before = table.grab().toImage()
    dm.press("Hedda")
    dm.point((97.5, 27.5))
    assert table.grab().toImage() == before
    dm.release((97.5, 27.5))
    assert table.grab().toImage() != before
    dm.key(Key.Key_Z, CTRL)
    # Ground that is painted again in part may round a shade differently.
    now, then = (np.array(image.constBits(), dtype=int) for image in (table.grab().toImage(), before))
    assert np.abs(now - then).max() <= 1
    dm.type("t")
    assert dm.window.table.window is None


def test_h_shows_a_hidden_creature_to_the_players(dm):
    dm.type("t")
    dm.activate()
    palette(dm, "fog reveal all")
    dm.click("Wight")
    assert "Wi" not in [token.initials for token in dm.window.table.window.view.tokens]
    dm.type("h")
    assert "Wi" in [token.initials for token in dm.window.table.window.view.tokens]


def test_the_menu_puts_the_table_full_screen_and_escape_leaves_it(dm, qtbot):
    palette(dm, "table full screen")
    table = dm.window.table.window
    assert table.isFullScreen()
    qtbot.keyClick(table, Key.Key_Escape)
    assert dm.window.table.window is None


def without_a_display(tmp_path, *arguments):
    env = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")}
    env["XDG_CONFIG_HOME"] = str(tmp_path / "settings")
    return subprocess.run(
        [sys.executable, "-m", "mapapp", *map(str, arguments)], env=env, capture_output=True, text=True
    )


def test_render_needs_no_display(tmp_path):
    done = without_a_display(
        tmp_path, "render", folders.DEMO, "-o", tmp_path / "é.png", "--view", "table", "--size", "800x450"
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert QImage(str(tmp_path / "é.png")).size().toTuple() == (800, 450)


def test_self_test_needs_no_display_and_stores_nothing(tmp_path):
    done = without_a_display(tmp_path, "self-test", "--json")
    assert (done.returncode, json.loads(done.stdout)["ok"], done.stderr) == (0, True, "")
    assert not (tmp_path / "settings" / "mapapp").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="the others always have a display")
def test_the_app_says_plainly_that_it_has_no_display(tmp_path):
    done = without_a_display(tmp_path)
    assert done.returncode == 2 and "no display" in done.stderr
