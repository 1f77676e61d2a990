"""Choosing the ruleset of the open game: a built-in one, or one from a file."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from mapapp.formats import rulesets
from mapapp.formats.settings import load_settings
from mapapp.formats.switching import built_in_id, built_in_titles, switch_to
from mapapp.model.errors import InputError
from mapapp.ui.dm.desk import Desk
from mapapp.ui.dm.files import prompts
from mapapp.ui.dm.menus import Act

_MENU = "Rules/Ruleset"
_NOTES_TOLD = 4


def ruleset_acts(window: QWidget, desk: Desk) -> Iterator[Act]:
    def in_use() -> str | None:
        return built_in_id(desk.session.ruleset)

    def choose() -> None:
        title, folder = "Use a ruleset from a file", load_settings().folder
        prompts.choose_to_open(
            window, title, "Rulesets", [".toml"], folder, lambda path: _switch(desk, str(path))
        )

    for key, title in built_in_titles().items():
        ticked = partial(lambda key: in_use() == key, key)
        yield Act(f"ruleset-{key}", _MENU, title, partial(_switch, desk, key), checked=ticked)
    yield Act("ruleset-file", _MENU, "From a file…", choose, checked=lambda: not in_use(), starts_group=True)


def _switch(desk: Desk, name: str) -> None:
    try:
        command = switch_to(rulesets.load(name, Path()))
    except InputError as error:
        desk.complain(error)
        return
    if command.ruleset.source != desk.session.ruleset.source and desk.do(command):
        entry = desk.session.news[-1]
        notes = list(entry.details)
        if len(notes) > _NOTES_TOLD:
            notes[_NOTES_TOLD - 1 :] = [f"The log (L) has {len(notes) - _NOTES_TOLD + 1} more."]
        desk.told.emit("\n".join([entry.text, *notes]), False)
