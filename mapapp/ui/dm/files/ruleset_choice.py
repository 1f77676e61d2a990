"""Choosing the ruleset of the open game: a built-in one, one of the DM's own, or one from a file."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QWidget

from mapapp.formats.games.switching import built_in_id, built_in_titles, switch_to
from mapapp.formats.io.settings import load_settings
from mapapp.formats.rules import own_rulesets, rulesets
from mapapp.model.errors import InputError
from mapapp.ui.dm.core.menus import Act
from mapapp.ui.dm.core.workspace import Workspace
from mapapp.ui.dm.files import prompts

_MENU = "Rules/Ruleset"
_NOTES_TOLD = 4


def ruleset_acts(parent: QWidget, workspace: Workspace) -> Iterator[Act]:
    def in_use() -> str | None:
        return built_in_id(workspace.session.ruleset)

    def choose() -> None:
        title, folder = "Use a ruleset from a file", load_settings().folder
        prompts.choose_to_open(
            parent, title, "Rulesets", [".toml"], folder, lambda path: _switch(workspace, str(path))
        )

    for key, title in built_in_titles().items():
        ticked = partial(lambda key: in_use() == key, key)
        yield Act(f"ruleset-{key}", _MENU, title, partial(_switch, workspace, key), checked=ticked)
    own = list(own_rulesets.kept())
    for number, one in enumerate(own):
        ticked = partial(lambda source: workspace.session.ruleset.source == source, one.source)
        use = partial(_switch, workspace, str(one.path))
        yield Act(f"ruleset-own-{number}", _MENU, one.title, use, checked=ticked, starts_group=not number)
    if not in_use() and all(one.source != workspace.session.ruleset.source for one in own):
        title = f"{workspace.session.ruleset.book.name} (in this game only)"
        yield Act("ruleset-here", _MENU, title, lambda: None, checked=lambda: True, starts_group=not own)
    yield Act("ruleset-file", _MENU, "From a file…", choose, starts_group=True)
    yield Act("ruleset-folder", _MENU, "Show the folder of your rulesets", partial(_show_folder, workspace))


def _show_folder(workspace: Workspace) -> None:
    try:
        folder = own_rulesets.own_folder()
    except InputError as error:
        workspace.complain(error)
    else:
        workspace.told.emit(f"Your rulesets are in {folder}.", False)
        QDesktopServices.openUrl(QUrl.fromLocalFile(folder))


def _switch(workspace: Workspace, name: str) -> None:
    try:
        command = switch_to(rulesets.load(name, Path()))
    except InputError as error:
        workspace.complain(error)
        return
    if command.ruleset.source != workspace.session.ruleset.source and workspace.do(command):
        entry = workspace.session.news[-1]
        notes = list(entry.details)
        if len(notes) > _NOTES_TOLD:
            notes[_NOTES_TOLD - 1 :] = [f"The log (L) has {len(notes) - _NOTES_TOLD + 1} more."]
        workspace.told.emit("\n".join([entry.text, *notes]), False)
