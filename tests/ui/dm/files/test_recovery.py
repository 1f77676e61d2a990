"""The start page, autosaves in the window, slow files and mishaps."""

import errno
import json
import os
import shutil
import sys
import threading
import zipfile

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from mapapp.formats.games import autosaves, games
from mapapp.formats.io import folders, progress
from mapapp.formats.io.settings import load_settings
from mapapp.model.errors import InputError
from mapapp.play.movement.moving import Move
from mapapp.ui import app
from mapapp.ui.dm.files import loading
from tests.gestures import CTRL, Button, Key, click_row, log, name_file, palette
from tests.ui.dm.files.test_documents import Answer, answer, open_file

BEHIND = (57.5, 32.5)


def autosaved(dm, qtbot):
    qtbot.waitUntil(lambda: not dm.window.documents.autosaving.autosaver.behind, timeout=30_000)


def crash(dm, qtbot):
    """Leaves the folder as a dead process does: there, not marked as closed, and locked by nobody."""
    autosaved(dm, qtbot)
    folder = dm.window.documents.autosaving.autosaver.folder
    shutil.copytree(folder, folder.with_name("crashed"), ignore=shutil.ignore_patterns("lock"))
    dm.window.documents.close()
    dm.window.hide()
    shutil.rmtree(folder)


def saved_as(dm, path):
    dm.key(Key.Key_S, CTRL)
    name_file(dm, path)
    return path


def test_the_app_starts_on_a_page_from_which_one_click_opens_the_demo(launch):
    dm = launch()
    assert dm.window.start_page.isVisible() and not dm.window.start_page.offers
    dm.click(dm.window.start_page.demos[folders.DEMO])
    dm.drag("Hedda", BEHIND)
    assert dm["Hedda"].at == BEHIND


def test_the_other_demos_are_in_a_menu_and_open_under_their_own_rulesets(launch):
    dm = launch()
    dm.click(dm.window.start_page.more_demos)
    menu = QApplication.activePopupWidget()
    arena = next(action for action in menu.actions() if action.text() == "The arena")
    QTest.mouseClick(menu, Button.LeftButton, pos=menu.actionGeometry(arena).center())
    assert dm.window.workspace.session.ruleset.book.name == "OD&D"


def test_a_game_that_is_only_looked_at_leaves_no_autosave(dm):
    dm.type("t")
    dm.window.documents.close()
    assert autosaves.sittings() == []


def test_after_a_crash_the_next_start_offers_the_fight_as_it_stood(dm, launch, qtbot, tmp_path):
    path = saved_as(dm, tmp_path / "friday.mapapp")
    dm.drag("Hedda", BEHIND)
    dm.type("9\n")
    state, lines = dm.window.workspace.session.state, log(dm)
    qtbot.waitUntil(lambda: dm.window.top.saved.text().startswith("autosaved"), timeout=30_000)
    crash(dm, qtbot)
    again = launch()
    again.key(Key.Key_Return)
    assert (again.window.workspace.session.state, log(again)) == (state, lines)
    again.type("4\n")
    again.key(Key.Key_S, CTRL)
    assert games.open_game(path).session.encounter.named("Orc chief").hp == 19 - 7
    qtbot.waitUntil(lambda: autosaves.interrupted() == [], timeout=30_000)


def test_a_recent_game_opens_with_one_click(dm, launch, tmp_path):
    dm.drag("Hedda", BEHIND)
    saved_as(dm, tmp_path / "Zoe &crypt.mapapp")
    again = launch()
    click_row(again, again.window.start_page.recent, "Zoe &crypt")
    assert again["Hedda"].at == BEHIND and again.window.map.isVisible()


def test_an_earlier_autosave_can_be_gone_back_to(dm, qtbot):
    for at in (BEHIND, (62.5, 22.5)):
        dm.drag("Hedda", at)
        autosaved(dm, qtbot)
    palette(dm, "autosaves")
    dm.key(Key.Key_Down)
    assert "Hedda moves 14 ft" in QApplication.activeModalWidget().summary_of.text()
    dm.key(Key.Key_Return)
    answer(Answer.Discard)
    assert dm["Hedda"].at == BEHIND and dm.window.isWindowModified()


@pytest.mark.parametrize("at_start", [False, True])
def test_a_damaged_file_offers_its_last_good_copy_and_is_left_alone(dm, launch, qtbot, tmp_path, at_start):
    dm.drag("Hedda", BEHIND)
    path = saved_as(dm, tmp_path / "friday.mapapp")
    for y in (12.5, 17.5, 22.5, 27.5):
        autosaved(dm, qtbot)
        dm.drag("Hedda", (62.5, y))
    dm.key(Key.Key_N, CTRL)
    answer(Answer.Discard)
    dm.activate()
    path.write_bytes(cut := path.read_bytes()[:500])
    if at_start:
        dm = launch(path)
    else:
        open_file(dm, path)
    assert "damaged or cut short" in QApplication.activeModalWidget().text()
    answer(Answer.Open)
    assert dm["Hedda"].at == BEHIND and path.read_bytes() == cut


def test_a_file_from_a_newer_version_is_refused_untouched(dm, tmp_path):
    path = saved_as(dm, tmp_path / "friday.mapapp")
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("game.json", json.dumps({"format": 99}))
    before = path.read_bytes()
    open_file(dm, path)
    assert "newer mapapp" in dm.window.banner.message.text() and QApplication.activeModalWidget() is None
    with pytest.raises(InputError, match="newer mapapp"):
        app.start(path)
    assert path.read_bytes() == before


def test_a_save_that_another_copy_has_written_is_not_overwritten_unasked(dm, tmp_path):
    path = saved_as(dm, tmp_path / "friday.mapapp")
    other = games.open_game(path)
    other.session.do(Move((1,), ((32.5, 32.5),)))
    games.save_game(other.session, path, other.stamp)
    theirs = path.read_bytes()
    dm.drag("Hedda", BEHIND)
    dm.key(Key.Key_S, CTRL)
    answer(Answer.Save)
    name_file(dm, tmp_path / "mine")
    assert path.read_bytes() == theirs and load_settings().recent[0].endswith("mine.mapapp")


def test_a_full_disk_is_told_and_stays_in_view(dm, qtbot, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    dm.drag("Hedda", BEHIND)
    qtbot.waitUntil(lambda: "no space left" in dm.window.banner.message.text(), timeout=30_000)
    dm.type("2\n")
    assert dm.window.top.saved.text() == "NOT AUTOSAVED"


def test_a_slow_file_shows_progress_and_can_be_cancelled(dm, qtbot, monkeypatch, tmp_path):
    go_on, stopped = threading.Event(), threading.Event()

    def slow(path, ruleset, **more):
        progress.report("Welding the walls", 0.4)
        go_on.wait(60)
        try:
            progress.report("Done", 1)
        except progress.Cancelled:
            stopped.set()
            raise

    monkeypatch.setattr(games, "open_game", slow)
    monkeypatch.setattr(loading, "PATIENCE_SECONDS", 0)
    before, bar = dm.window.workspace.session, dm.window.documents.loading
    (tmp_path / "huge.dd2vtt").touch()
    open_file(dm, tmp_path / "huge.dd2vtt")
    qtbot.waitUntil(lambda: bar.bar.value() == 40, timeout=30_000)
    assert bar.isVisible() and "welding the walls" in bar.title.text()
    QTest.mouseClick(bar.cancel_button, Button.LeftButton)
    go_on.set()
    assert stopped.wait(60) and not bar.isVisible() and dm.window.workspace.session is before


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_exception_is_logged_and_told_and_the_game_goes_on(dm, monkeypatch):
    for module in (sys, threading):
        monkeypatch.setattr(module, "excepthook", module.excepthook)
    dm.window.mishaps.install()
    with monkeypatch.context() as broken:
        broken.setattr(dm.window.workspace.session, "do", lambda *_: {}["key"])
        dm.type(" ")
    told = dm.window.banner.message.text()
    assert "KeyError" in told and "\n" not in told and "Traceback" in folders.error_log().read_text()
    dm.type(" ")
    assert dm.window.workspace.encounter.round == 1


def test_the_start_page_leads_straight_to_drawing(launch):
    dm = launch()
    dm.click(dm.window.start_page.blank)
    dm.drag((20, 20), (50, 40))
    assert len(dm.window.workspace.encounter.scene.rooms) == 1
