"""The choice of one scene from a pack."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from mapapp.formats.maps.foundry_packs import SeveralScenes
from mapapp.ui.dm.widgets.picker import Finder, Picker, Row


def choose_scene(parent: QWidget, path: Path, pack: SeveralScenes, take: Callable[[str], object]) -> None:
    finder = Finder("a scene", [Row(one.name, one.contents) for one in pack.offers], {})
    hint = (
        f"{path.name} holds {len(pack.offers):,} scenes. To bring in another afterwards, "
        "choose Scene > Add a scene from a map or picture."
    )
    Picker(parent, "Choose a scene", finder, lambda _: hint, take).ask()
