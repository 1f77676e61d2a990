"""The questions and file dialogs of opening and saving. None of them blocks the app."""

import contextlib
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from mapapp.formats.io import folders

Then = Callable[[], object]
Answer = QMessageBox.StandardButton


def ask(
    parent: QWidget, text: str, outcomes: Mapping[Answer, Then], captions: Mapping[Answer, str] | None = None
) -> None:
    """Ask a question. The first outcome is the default, and Cancel is always offered."""
    box = QMessageBox(QMessageBox.Icon.NoIcon, "mapapp", "", Answer.Cancel, parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    for answer in outcomes:
        made = box.addButton(answer)
        made.setText((captions or {}).get(answer, made.text()))
    box.setDefaultButton(next(iter(outcomes)))
    box.finished.connect(lambda answer: outcomes[answer]() if answer in outcomes else None)
    box.open()


def choose_to_open(
    parent: QWidget,
    title: str,
    kind: str,
    suffixes: Iterable[str],
    folder: str,
    then: Callable[[Path], object],
) -> None:
    patterns = " ".join(f"*{suffix}" for suffix in suffixes)
    dialog = _file_dialog(parent, title, f"{kind} ({patterns});;All files (*)", folder, then)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()


def choose_folder(parent: QWidget, title: str, folder: str, then: Callable[[Path], object]) -> None:
    dialog = _file_dialog(parent, title, "", folder, then)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.open()


def choose_to_write(
    parent: QWidget, title: str, kind: str, name: str, folder: str, then: Callable[[Path], object]
) -> None:
    suffix = name.rpartition(".")[2]
    dialog = _file_dialog(parent, title, f"{kind} (*.{suffix})", folder, then)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(name)
    dialog.open()


def _file_dialog(
    parent: QWidget, title: str, patterns: str, last: str, then: Callable[[Path], object]
) -> QFileDialog:
    folder = Path(last)
    if not (last and folder.is_dir()):
        folder = folders.games_folder()
        with contextlib.suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
    dialog = QFileDialog(parent, title, str(folder), patterns)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.fileSelected.connect(lambda name: then(Path(name)))
    return dialog
