"""Telling of a failed launch when the app was double-clicked. Qt itself may be what failed to load."""

import contextlib
import ctypes
import os
import subprocess
import sys
import traceback
from pathlib import Path

from mapapp.formats.io.error_log import log_error
from mapapp.model.errors import InputError

_WINDOWS_ERROR_ICON = 0x10


def has_console() -> bool:
    """Windows gives a double-clicked app no streams, and macOS gives it the null device."""
    if sys.stderr is None:
        return False
    with contextlib.suppress(OSError):
        return sys.platform != "darwin" or not os.path.samestat(
            os.fstat(sys.stderr.fileno()), Path(os.devnull).stat()
        )
    return True


def show_failure(error: Exception) -> None:
    """Show an error, and return when the user has dismissed it."""
    if isinstance(error, InputError):
        heading, text = "mapapp could not open that.", str(error)
    else:
        where = log_error("".join(traceback.format_exception(error)))
        heading, text = "mapapp could not start.", f"{type(error).__name__}: {str(error)[:300]}\n\n{where}"
    try:
        _qt_box(heading, text)
    except Exception:
        _system_box(heading, text)


def _qt_box(heading: str, text: str) -> None:
    from PySide6.QtCore import Qt
    from PySide6.QtWidgets import QMessageBox

    from mapapp.ui.application import application, has_display

    if has_display():
        application()
        box = QMessageBox(QMessageBox.Icon.NoIcon, "mapapp", "", QMessageBox.StandardButton.Close)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText(f"{heading}\n\n{text}")
        box.exec()


def _system_box(heading: str, text: str) -> None:
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, f"{heading}\n\n{text}", "mapapp", _WINDOWS_ERROR_ICON)
    elif sys.platform == "darwin":
        # The words go in as arguments, so nothing in a file's name is read as script.
        script = "on run argv\ndisplay alert (item 1 of argv) message (item 2 of argv)\nend run"
        subprocess.run(["/usr/bin/osascript", "-e", script, heading, text], check=False)
