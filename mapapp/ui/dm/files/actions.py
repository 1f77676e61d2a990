"""The File menu."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QWidget

from mapapp.formats.io import folders
from mapapp.ui.dm.core.menus import Act
from mapapp.ui.dm.files.autosave_list import AutosaveList
from mapapp.ui.dm.files.documents import Documents

Std = QKeySequence.StandardKey
DEMOS_MENU = "File/Open a demo"


def file_acts(parent: QWidget, files: Documents) -> Iterator[Act]:
    yield Act("new", "File", "New blank map", files.new, (Std.New,))
    yield Act("new-from-map", "File", "New from a map or picture…", files.choose_map, ("Ctrl+Shift+N",))
    yield Act("open", "File", "Open a game, encounter or map…", files.choose_and_open, (Std.Open,))
    for demo in sorted(folders.DEMO.parent.glob("*.toml")):
        yield Act(f"demo-{demo.stem}", DEMOS_MENU, f"The {demo.stem}", partial(files.open_demo, demo))
    yield Act("autosaves", "File", "Autosaves…", lambda: AutosaveList(parent, files).open())
    yield Act("save", "File", "Save", files.save, (Std.Save,), starts_group=True)
    yield Act("save-as", "File", "Save as…", files.save_as, ("Ctrl+Shift+S",))
