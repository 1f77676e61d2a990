"""Files that macOS hands to the app as events."""

import sys

import pytest
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QMessageBox

from mapapp.formats.io import folders
from mapapp.ui import desktop
from tests.fights import hero
from tests.ui.dm.files.test_documents import Answer, answer
from tests.ui.dm.files.test_recovery import BEHIND


@pytest.fixture(autouse=True)
def inbox(qapp, monkeypatch):
    monkeypatch.setattr(sys, "orig_argv", ["python", __file__])
    monkeypatch.setattr(qapp, "inbox", desktop.Inbox(qapp))
    yield
    qapp.inbox.deleteLater()


@pytest.fixture
def crypt(tmp_path):
    path = tmp_path / "Café crypt.toml"
    path.write_text(hero("Rath", [12.5, 12.5]))
    return path


@pytest.fixture
def app(launch):
    return launch


def double_click(path):
    QApplication.sendEvent(QApplication.instance(), QFileOpenEvent(str(path)))


def asked(qtbot):
    qtbot.waitUntil(lambda: QApplication.activeModalWidget() is not None)
    return QApplication.activeModalWidget().text()


def test_a_file_that_comes_before_the_window_opens_in_it(app, crypt, qtbot):
    double_click(crypt)
    qtbot.wait(150)
    dm = app()
    qtbot.waitUntil(lambda: dm.window.documents.name == "Café crypt")
    assert dm.window.map.isVisible() and dm["Rath"].at == (12.5, 12.5)


def test_unsaved_changes_are_asked_about(app, crypt, qtbot):
    dm = app(folders.DEMO)
    dm.drag("Hedda", BEHIND)
    double_click(crypt)
    assert "not saved" in asked(qtbot)
    answer(Answer.Cancel)
    assert dm["Hedda"].at == BEHIND
    double_click(crypt)
    asked(qtbot)
    answer(Answer.Discard)
    assert dm["Rath"]


def test_a_file_waits_for_an_open_question(app, crypt, qtbot):
    dm = app(folders.DEMO)
    dm.drag("Hedda", BEHIND)
    dm.window.documents.new()
    double_click(crypt)
    qtbot.wait(250)
    assert len(dm.window.findChildren(QMessageBox)) == 1
    answer(Answer.Discard)
    qtbot.waitUntil(lambda: dm.window.documents.name == "Café crypt")


def test_a_damaged_file_is_named_and_the_window_comes_back(app, tmp_path, qtbot):
    (tmp_path / "torn.mapapp").write_bytes(b"PK\x03\x04 torn")
    dm = app()
    dm.window.showMinimized()
    double_click(tmp_path / "torn.mapapp")
    qtbot.waitUntil(lambda: "torn.mapapp" in dm.window.banner.message.text())
    assert dm.window.banner.isVisible() and not dm.window.isMinimized()


def test_the_command_line_is_not_opened_again_as_files(app, crypt, qtbot):
    double_click(crypt)
    double_click(__file__)
    dm = app()
    qtbot.waitUntil(lambda: dm.window.documents.name == "Café crypt")
