"""Another file never takes the players' display, whether this window opens it or a second process does."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from mapapp.formats.io import folders
from mapapp.model.errors import InputError
from mapapp.ui import instance
from tests.fights import foe, hero
from tests.gestures import CTRL, Key, name_file

# The real command, which also prints each game that its window comes to hold.
APP = """
import sys, platformdirs, pathlib
platformdirs.user_config_path = platformdirs.user_data_path = lambda *_, **__: pathlib.Path(sys.argv[1])
from mapapp import cli
from mapapp.ui import launch

def launched(*arguments, real=launch.launched):
    window = real(*arguments)
    def tell():
        names = [one.name for one in window.workspace.encounter.creatures]
        print(*names, window.workspace.session.ruleset.book.name, sep=", ", flush=True)
    window.workspace.opened.connect(tell)
    tell()
    return window

launch.launched = launched
sys.exit(cli.main(sys.argv[2:]))
"""


@pytest.fixture
def dungeon(tmp_path):
    path = tmp_path / "next week.toml"
    path.write_text(hero("Rath", [12.5, 12.5]) + foe("Lich", [22.5, 12.5]))
    return path


@pytest.fixture
def mapapp(tmp_path):
    started = []

    def start(*words, data="data", folder=tmp_path):
        env = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2]), "PYTHONUTF8": "1"}
        command = [sys.executable, "-c", APP, tmp_path / data, *words]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
        started.append(subprocess.Popen(command, cwd=folder, env=env, **pipes))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()


def said(process):
    """The next line that is the app's own, and not Qt's."""
    return next(line for line in process.stdout if not line.startswith("This plugin"))


def test_a_second_process_hands_its_file_over_and_a_crash_blocks_nothing(mapapp, dungeon, tmp_path):
    first = mapapp(folders.DEMO, folder=folders.RESOURCES)
    assert "Hedda" in said(first)

    bad = mapapp("missing.toml")
    assert "missing.toml: no such file" in said(bad) and bad.wait() == 2

    (tmp_path / "own.toml").write_text('name = "Our rules"\nextends = "adnd2e"\n')
    (tmp_path / "next wéek.toml").write_bytes(dungeon.read_bytes())
    second = mapapp("next wéek.toml", "--ruleset", "own.toml")
    assert said(second) == "mapapp is running already, so next wéek.toml opens in its window.\n"
    assert second.wait() == 0 and said(first) == "Rath, Lich, Our rules\n"

    assert "Lich" in said(mapapp(dungeon, data="another user"))
    first.kill()
    first.wait()
    assert "Lich" in said(mapapp(dungeon))


def test_an_app_that_does_not_answer_keeps_its_table_and_gets_no_file_later(monkeypatch, dungeon):
    monkeypatch.setattr(instance, "PATIENCE_SECONDS", 0)
    first, second = instance.Instance(), instance.Instance()
    assert first.claim() and not second.claim()
    with pytest.raises(InputError, match="running already and does not answer"):
        second.hand_over(instance.Request(dungeon))
    assert not list(folders.games_folder().parent.rglob("*.json"))
    first.release()
    assert not second.hand_over(instance.Request(dungeon)) and not first.claim()
    second.release()


def table_of(dm):
    return dm.window.table.window.grab().toImage()


@pytest.mark.parametrize("way", ["File > Open", "the Finder", "a new map"])
def test_the_players_keep_their_picture_until_the_dm_shows_the_new_game(launch, dungeon, qtbot, way):
    dm = launch(folders.DEMO)
    window = dm.window
    dm.type("t")
    dm.activate()
    before = table_of(dm)
    if way == "the Finder":
        QApplication.sendEvent(QApplication.instance(), QFileOpenEvent(str(dungeon)))
    elif way == "a new map":
        dm.key(Key.Key_N, CTRL)
    else:
        dm.key(Key.Key_O, CTRL)
        name_file(dm, dungeon)
    qtbot.waitUntil(lambda: window.documents.name != "gatehouse")
    assert table_of(dm) == before and window.held_table.isVisible()

    window.documents.open(dungeon)
    dm.drag("Rath", (17.5, 17.5))
    assert table_of(dm) == before and window.held_table.isVisible()
    dm.click(window.held_table.offer)
    assert len(window.table.window.view.tokens) == 2 and not window.held_table.isVisible()
    dm.type("z")
    assert window.table.feed.frozen and not window.held_table.isVisible()


def test_the_first_game_of_the_evening_goes_straight_to_the_table(launch, dungeon):
    window = launch().window
    window.table.toggle()
    window.documents.open(dungeon)
    assert len(window.table.window.view.tokens) == 2 and not window.held_table.isVisible()


def test_with_the_table_off_nothing_is_frozen(dm, dungeon):
    dm.window.documents.open(dungeon)
    assert dm.window.table.feed.frozen is None and not dm.window.held_table.isVisible()
