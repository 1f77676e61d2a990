"""Pictures for many tokens at once: one dropped on a group, and a folder that is matched by name."""

from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import QMimeData

from mapapp.formats.io.settings import load_settings, store_settings
from mapapp.model.errors import InputError
from mapapp.model.names import counted
from mapapp.model.records import replace
from mapapp.play.roster.portraying import Portray, like
from mapapp.play.table.appearance import likeness
from mapapp.ui.board.tokens.art_folder import ArtFolder, art_in_use, use_art
from mapapp.ui.dm.core.menus import Act
from mapapp.ui.dm.core.pointing import creature_under
from mapapp.ui.dm.core.tool import Pointer
from mapapp.ui.dm.core.workspace import Workspace
from mapapp.ui.dm.features.feature import Feature, Services
from mapapp.ui.dm.features.library.pictures import dropped_portrait, holds_picture
from mapapp.ui.dm.files import prompts
from mapapp.ui.dm.widgets.dropped import local_files


class TokenArt(Feature):
    def __init__(self, workspace: Workspace, services: Services) -> None:
        super().__init__(workspace, services)
        use_art(load_settings().token_art)

    def acts(self) -> Iterator[Act]:
        def choose() -> None:
            start = art_in_use().folder or load_settings().folder
            prompts.choose_folder(self.parent, "Choose a folder of token art", start, self._take_folder)

        def stop() -> None:
            self._use("")
            self.workspace.told.emit("Tokens have their own figures again.", False)

        menu = "Creature/Token art"
        yield Act("token-art", menu, "Use a folder of token art…", choose)
        yield Act("no-token-art", menu, "Stop using the folder", stop, (), lambda: art_in_use().folder)

    def drop(self, data: QMimeData, pointer: Pointer | None) -> bool:
        folder = next((path for path in local_files(data) if path.is_dir()), None)
        if folder and ArtFolder(str(folder)).is_only_art:
            self._take_folder(folder)
            return True
        under = creature_under(self.workspace, pointer) if pointer else None
        if under is None or not holds_picture(data):
            return False
        encounter, selected = self.workspace.encounter, self.workspace.selection
        group = selected if under in selected and len(selected) > 1 else like(encounter, encounter[under])
        try:
            self.workspace.do(Portray(group, dropped_portrait(data)), tell=True)
        except InputError as error:
            self.workspace.complain(error)
        return True

    def _take_folder(self, folder: Path) -> None:
        if not ArtFolder(str(folder)).files:
            self.workspace.told.emit(f"{folder.name} holds no PNG, JPEG, WebP, GIF or BMP picture.", True)
            return
        art, creatures = self._use(str(folder.resolve())), self.workspace.encounter.creatures
        matched = sum(1 for one in creatures if not one.portrait and art.picture_for(likeness(one)))
        news = f"{folder.name} has {counted(len(art.files), 'picture')}, with art for {matched} on this map."
        self.workspace.told.emit(" ".join([news, *art.faults[:1]]), bool(art.faults))

    def _use(self, folder: str) -> ArtFolder:
        store_settings(replace(load_settings(), token_art=folder))
        art = use_art(folder)
        self.map.update()
        if self.table.window:
            self.table.window.update()
        return art
