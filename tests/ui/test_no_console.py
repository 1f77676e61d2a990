"""The app as it is double-clicked, with nowhere to print."""

import ctypes
import os
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock, call

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from mapapp.cli import main
from mapapp.formats.io import folders
from mapapp.ui import app, desktop, no_console


def without_streams(*words):
    with pytest.MonkeyPatch.context() as patch:
        for stream in ("stdin", "stdout", "stderr"):
            patch.setattr(sys, stream, None)
        return main([str(word) for word in words])


@pytest.fixture
def boxes(windows):
    """The text of each box that comes up. It is then closed."""
    read = []

    def look():
        if box := QApplication.activeModalWidget():
            read.append(box.text())
            box.reject()

    timer = QTimer(interval=10)
    timer.timeout.connect(look)
    timer.start()
    yield read
    timer.stop()


@pytest.fixture
def torn(tmp_path):
    (tmp_path / "torn.mapapp").write_bytes(b"PK\x03\x04 torn")
    return tmp_path / "torn.mapapp"


def test_a_damaged_file_is_told_in_a_box(boxes, torn):
    assert without_streams(torn) == 2
    assert len(boxes) == 1 and "torn.mapapp" in boxes[0] and "damaged" in boxes[0]


def test_two_files_at_once_are_told_in_a_box(boxes, torn):
    assert without_streams(folders.DEMO, torn) == 2 and len(boxes) == 1


def test_a_console_or_a_command_gets_no_box(boxes, torn, capsys):
    assert main([str(torn)]) == 2 and "torn.mapapp" in capsys.readouterr().err
    assert without_streams("info", torn) == 2
    assert without_streams("info", folders.DEMO) == 0
    with pytest.raises(SystemExit, match="0"):
        without_streams("--version")
    assert boxes == []


def test_an_unexpected_error_at_launch_is_logged_and_told(boxes, monkeypatch):
    monkeypatch.setattr(app, "furnish", Mock(side_effect=RuntimeError("no window today")))
    with pytest.raises(RuntimeError):
        without_streams()
    assert "no window today" in boxes[0] and str(folders.error_log()) in boxes[0]
    assert "Traceback" in folders.error_log().read_text()


@pytest.mark.parametrize("system", ["win32", "darwin"])
def test_the_system_tells_when_qt_cannot_load(system):
    told = Mock()
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, "PySide6.QtCore", None)
        patch.setattr(ctypes, "windll", told, raising=False)
        patch.setattr(subprocess, "run", told)
        patch.setattr(sys, "platform", system)
        no_console.show_failure(ImportError("DLL load failed"))
    assert len(told.mock_calls) == 1 and "DLL load failed" in str(told.mock_calls)


@pytest.mark.skipif(os.name == "nt", reason="needs a null device that is a file")
def test_the_null_device_of_the_finder_is_no_console(tmp_path):
    for path, expected in ((Path(os.devnull), False), (tmp_path / "errors.txt", True)):
        with path.open("w") as stream, pytest.MonkeyPatch.context() as patch:
            patch.setattr(sys, "platform", "darwin")
            patch.setattr(sys, "stderr", stream)
            assert no_console.has_console() is expected


def test_the_app_runs_and_quits_with_no_streams(tmp_path):
    code = """
import sys, pathlib, platformdirs
sys.stdin = sys.stdout = sys.stderr = None
platformdirs.user_config_path = platformdirs.user_data_path = lambda *_, **__: pathlib.Path(sys.argv[1])
from PySide6.QtCore import QTimer
from mapapp.cli import main
from mapapp.ui.application import application
QTimer.singleShot(0, application().closeAllWindows)
sys.exit(main(sys.argv[2:]))
"""
    command = [sys.executable, "-c", code, tmp_path, folders.DEMO]
    assert subprocess.run(command, cwd=Path(__file__).parents[2], timeout=120).returncode == 0
    assert "gatehouse" in (tmp_path / "settings.json").read_text()
    assert not (tmp_path / "errors.log").exists()


@pytest.mark.parametrize(("program", "told"), [("pythonw.exe", [call("mapapp")]), ("mapapp.exe", [])])
def test_windows_is_told_the_taskbar_identity_unless_the_app_is_installed(program, told):
    windll = Mock()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ctypes, "windll", windll, raising=False)
        patch.setattr(sys, "platform", "win32")
        patch.setattr(sys, "executable", program)
        desktop.claim_taskbar_id()
    assert windll.shell32.SetCurrentProcessExplicitAppUserModelID.call_args_list == told
