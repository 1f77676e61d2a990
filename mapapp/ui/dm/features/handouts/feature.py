"""The ways to show the players something. Each is deliberate, and none is shared with another gesture."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QWidget

from mapapp.formats.io.settings import load_settings
from mapapp.model.errors import InputError
from mapapp.play.table.views import introduced
from mapapp.ui.application import application
from mapapp.ui.dm.core.menus import Act
from mapapp.ui.dm.core.workspace import Workspace
from mapapp.ui.dm.features.feature import Feature, Services
from mapapp.ui.dm.features.handouts import reading
from mapapp.ui.dm.features.handouts.bar import FACINGS, HandoutBar
from mapapp.ui.dm.features.handouts.drop_pads import DropPads
from mapapp.ui.dm.features.handouts.text_dialog import TextDialog
from mapapp.ui.dm.features.rooms.panel import KeyPanel
from mapapp.ui.dm.files import prompts
from mapapp.ui.dm.files.loading import Loading
from mapapp.ui.dm.widgets.dropped import local_files
from mapapp.ui.table.overlay.handout import Handout

if TYPE_CHECKING:
    from mapapp.formats.adventures.source import Source

_MENU = "Table/Show the players"
Then = Callable[[Handout], None]


class Handouts(Feature):
    def __init__(
        self,
        workspace: Workspace,
        services: Services,
        preview: QWidget,
        table_button: QWidget,
        key: KeyPanel,
    ) -> None:
        super().__init__(workspace, services)
        self._feed, self._key = self.table.feed, key
        self._typed = ""
        self.loading = Loading(self.map)
        self.bar = HandoutBar(self.table, self._confirm, self._decline)
        self.pads = DropPads(self.parent, preview, table_button, self._feed)
        self.pads.dropped.connect(lambda data, held: self._take(data, self.show if held else self._offer))
        key.read_aloud.connect(self._show_text)

    def acts(self) -> Iterator[Act]:
        def faces(way: str) -> bool:
            return self._feed.showing.facing == way

        def anything() -> bool:
            return bool(self._feed.handout or self.bar.offered or self.loading.busy)

        def selected() -> bool:
            return len(self.workspace.selection) == 1

        yield Act("hand-out-file", _MENU, "A picture, or a part of a PDF…", self._choose, starts_group=True)
        yield Act("hand-out-text", _MENU, "A text…", self._ask_for_text)
        yield Act("hand-out-copied", _MENU, "What is copied…", self._offer_copied)
        yield Act("hand-out-creature", _MENU, "The selected creature's portrait", self._portray, (), selected)
        yield Act(
            "hand-out-room", _MENU, "This room's text…", self._ask_for_room, (), lambda: self._key.open_room
        )
        for way, (words, _) in FACINGS.items():
            face, chosen = partial(self._feed.show, facing=way), partial(faces, way)
            yield Act(f"face-{way}", _MENU, words, face, checked=chosen, starts_group=way == "bottom")
        yield Act("take-back", "Table", "Take back what is shown", self.take_back, ("Shift+Z",), anything)

    def show(self, handout: Handout) -> None:
        self.loading.cancel()
        self.bar.offered = None
        self._feed.hand_out(handout)

    def take_back(self) -> None:
        self.loading.cancel()
        self.bar.offered = None
        self._feed.hand_out(None)

    def _offer(self, handout: Handout | None) -> None:
        """Puts it in the bar, where the DM sees it before the players do."""
        self.bar.offered = handout
        self.bar.refresh()
        self.menus.refresh()

    def _confirm(self) -> None:
        if self.bar.offered:
            self.show(self.bar.offered)

    def _decline(self) -> None:
        if self.bar.offered:
            self._offer(None)
        else:
            self.take_back()

    def _take(self, data: QMimeData, then: Then) -> None:
        if files := local_files(data):
            self.open(files[0], then)
        else:
            self._try(partial(reading.from_data, data), then)

    def _try(self, make: Callable[[], Handout], then: Then) -> None:
        try:
            then(make())
        except InputError as error:
            self.workspace.complain(error)

    def open(self, path: Path, then: Then) -> None:
        def take(read: "Handout | Source") -> None:
            if isinstance(read, Handout):
                then(read)
            elif read.book:
                from mapapp.ui.dm.features.handouts.page_dialog import PageDialog  # on first use

                PageDialog(self.parent, read, read.book, self.show).open()

        self.loading.start(path.name, partial(reading.from_file, path), take, self.workspace.complain)
        self.menus.refresh()

    def _choose(self) -> None:
        title, folder = "Show the players", load_settings().folder
        opened = partial(self.open, then=self.show)
        prompts.choose_to_open(
            self.parent, title, "Pictures, PDFs and texts", reading.SUFFIXES, folder, opened
        )

    def _offer_copied(self) -> None:
        """The clipboard is out of sight, and may still hold a stat block."""
        self._take(application().clipboard().mimeData() or QMimeData(), self._offer)

    def _show_text(self, text: str) -> None:
        self._try(partial(reading.from_text, text), self.show)

    def _ask_for_text(self) -> None:
        def show(handout: Handout) -> None:
            self._typed = handout.text
            self.show(handout)

        TextDialog(self.parent, self._typed, show).open()

    def _ask_for_room(self) -> None:
        """The text comes up to be trimmed, since a room's secrets follow what is read aloud."""
        if room := self._key.open_room:
            TextDialog(self.parent, room.text, self.show).open()

    def _portray(self) -> None:
        workspace = self.workspace
        token, name = introduced(workspace.session.referee, workspace.encounter, workspace.selected[0])
        self.show(Handout(name, token=token))
