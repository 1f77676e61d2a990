"""Keeping creatures and parties in the library, and editing their sheets."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QMimeData

from mapapp.formats.bestiaries import bestiary_files, searching, shelf
from mapapp.formats.bestiaries.importing import Imported, import_files
from mapapp.formats.bestiaries.shelf import Book, Stored
from mapapp.formats.creatures.refitting import sheet_as_written
from mapapp.formats.io import folders
from mapapp.formats.library import library_file, stored_magic
from mapapp.formats.library.library_file import (
    Party,
    Shelf,
    ShelfEntry,
    as_model,
    keys_of,
    new_record,
    with_morale_dice,
    with_portrait,
)
from mapapp.formats.library.presets import Preset
from mapapp.formats.library.stored_members import as_member, record_of
from mapapp.model.creatures.creature import PARTY, Creature, split_number
from mapapp.model.creatures.sheet import Sheet
from mapapp.model.encounter import Place
from mapapp.model.errors import InputError
from mapapp.model.names import counted, listed
from mapapp.model.own_magic import NO_MAGIC, as_written
from mapapp.model.records import replace
from mapapp.play.magic.inventing import named_in
from mapapp.play.roster.roster import Edit, check_name_is_free
from mapapp.rules.creatures import harm
from mapapp.ui.dm.core.menus import Act
from mapapp.ui.dm.core.tool import Pointer
from mapapp.ui.dm.core.workspace import Workspace
from mapapp.ui.dm.features.feature import Feature, Services
from mapapp.ui.dm.features.library.panel import WHOLE_PARTY, LibraryPanel, Row, Wanted
from mapapp.ui.dm.features.library.place_tool import PlaceTool
from mapapp.ui.dm.features.library.sheet_dialog import SheetDialog
from mapapp.ui.dm.files import prompts
from mapapp.ui.dm.widgets.dropped import local_files
from mapapp.ui.dm.widgets.form import Field, Form, Values

_HIT_POINTS = ("hp", "max_hp")


class Library(Feature):
    def __init__(self, workspace: Workspace, services: Services) -> None:
        super().__init__(workspace, services)
        tool = PlaceTool(self.workspace)
        self.panel = tool.panel = LibraryPanel(tool)
        self.tools = (tool,)
        self.panel.own_wanted.connect(self._write_own)
        self.panel.party_wanted.connect(self.store_party)
        self.panel.edit_wanted.connect(self._edit_entry)
        self.panel.removal_wanted.connect(self._remove_entry)
        self.panel.chosen.connect(lambda: self.map.setFocus())
        self.documents.imported.connect(self._show_import)

    def acts(self) -> Iterator[Act]:
        workspace, menu = self.workspace, "Creature"

        def keep_selected() -> None:
            if workspace.actor:
                self.keep(workspace.actor)

        yield Act(
            "keep", menu, "Keep in the library", keep_selected, (), lambda: workspace.actor, starts_group=True
        )
        yield Act("store-party", menu, "Store the party in the library", self.store_party, (), self._party)
        yield Act("library", menu, "Search the library", self._search, ("Ctrl+F",))
        yield Act("import-bestiary", "File", "Import a bestiary…", self._choose_bestiary, starts_group=True)

    def drop(self, data: QMimeData, pointer: Pointer | None) -> bool:
        files = local_files(data)
        if len(files) > 1 and files[0].suffix.lower() in bestiary_files.SUFFIXES:
            self._import(files, partial(self.documents.open, files[0]))
            return True
        return False

    def edit_sheet(self, key: str = "name") -> None:
        def take(creature: Creature) -> None:
            check_name_is_free(creature, self.workspace.encounter.creatures)
            self.workspace.do(Edit(creature))

        if actor := self.workspace.actor:
            SheetDialog(self.parent, self.workspace.rules_on_offer, actor, take).ask(key)

    def keep(self, creature: Creature) -> bool:
        """Put a creature under My creatures, and tell the DM. False if the library could not be written."""
        record = self._record(as_model(_unfitted(creature)), creature)
        name = split_number(creature.name)[0]

        def put() -> Wanted:
            self._keep_magic_of(creature)
            return library_file.put("creatures", record)

        return self._change(put, f"{name} is kept in the library.")

    def store_party(self) -> None:
        party, session = self._party(), self.workspace.session
        if not party:
            self.workspace.told.emit("Nobody in this game is on the party's side.", False)
            return

        def store() -> str:
            self._keep_magic_of(*(one for _, one in party))
            members = [
                as_member(session.referee, replace(session.encounter, here=place), one)
                for place, one in party
            ]
            if last := library_file.store_party(members):
                self.panel.offer_to_take_back("Bring back the last party", partial(self._bring_back, last))
            return WHOLE_PARTY

        self._change(store, f"Stored as My party: {listed(one.name for _, one in party)}.")

    def _choose_bestiary(self) -> None:
        def take(path: Path) -> None:
            self._import(
                [path], partial(self.workspace.told.emit, f"{path.name}: {bestiary_files.NOT_ONE}", True)
            )

        title, folder = "Import a bestiary", str(folders.downloads())
        prompts.choose_to_open(self.parent, title, "Bestiaries", bestiary_files.SUFFIXES, folder, take)

    def _import(self, files: list[Path], otherwise: Callable[[], object]) -> None:
        self.documents.loading.start(
            files[0].name if len(files) == 1 else counted(len(files), "file"),
            partial(import_files, files),
            lambda imported: self._show_import(imported) if imported else otherwise(),
            self.workspace.complain,
        )

    def _show_import(self, imported: Imported) -> None:
        if imported.title:
            self._search()
            self.panel.reload(imported.title)
        self.workspace.told.emit("\n".join(imported.lines), imported.troubled)

    def _keep_magic_of(self, *creatures: Creature) -> None:
        """What they have of this game's own magic goes into the library with them."""
        if (needed := named_in(as_written(self.workspace.encounter), creatures)).entries:
            stored_magic.keep(NO_MAGIC, needed)

    def _record(self, keys: dict[str, Any], creature: Creature) -> ShelfEntry:
        return self._on_these_dice(new_record(keys, creature.portrait))

    def _on_these_dice(self, record: ShelfEntry) -> ShelfEntry:
        return with_morale_dice(record, self.workspace.session.ruleset.book.round.morale_dice)

    def _party(self) -> list[tuple[Place, Creature]]:
        """The party's members on this map and its living members elsewhere, each with its scene."""
        here, *elsewhere = self.workspace.encounter.places
        party = {one.name.casefold(): (here, one) for one in here.creatures if one.side == PARTY}
        for place in elsewhere:
            for one in place.creatures:
                if one.side == PARTY and one.status != "dead":
                    party.setdefault(one.name.casefold(), (place, one))
        return list(party.values())

    def _search(self) -> None:
        self.map.use(self.tools[0])
        self.panel.start_search()

    def _change(self, write: Callable[[], Wanted], news: str = "") -> bool:
        """Change the library and tell the DM. `write` returns the row that the panel should then choose."""
        try:
            choose = write()
        except InputError as error:
            self.workspace.told.emit(f"The library is unchanged. {error}", True)
            return False
        if self.panel.isVisible():
            self.panel.reload(choose)
        self.workspace.told.emit(news, False)
        return True

    def _bring_back(self, party: Party) -> None:
        def bring() -> str:
            library_file.bring_back(party)
            return WHOLE_PARTY

        self._change(bring, f"My party is {party.name} again.")

    def _rename(self, party: Party) -> None:
        def take(typed: Values) -> None:
            self.panel.reload(library_file.rename_party(party, typed["name"]))

        fields = {"": [Field("name", "Name", 2, party.roll_call)]}
        Form(self.parent, "Name the party", fields, take, {"name": party.given_name}).ask()

    def _write_own(self, model: Creature | None = None, rolls_hp: bool = True) -> None:
        def take(creature: Creature) -> None:
            keys = {k: v for k, v in keys_of(creature).items() if sheet.gives_hp or k not in _HIT_POINTS}
            record = self._record(keys, creature)
            if not self._change(partial(library_file.put, "creatures", record)):
                # What was typed can still be placed in this game.
                self.panel.unsaved.append(Preset(creature.name, "creatures", "not kept", creature))
                self.panel.reload()
                self.panel.search.setText(creature.name)
            self.map.setFocus()

        first = model or Creature(0, "Stranger", "monsters", (0, 0), Sheet(), 4, 4)
        rules, blank = self.workspace.rules_on_offer, _HIT_POINTS if rolls_hp else ()
        sheet = SheetDialog(self.parent, rules, first, take, blank, new=model is None)
        sheet.ask()

    def _edit_entry(self, entry: Row) -> None:
        if isinstance(entry, Party):
            self._rename(entry)
        elif isinstance(entry, Book):
            self.panel.search.setText(entry.title)
        elif isinstance(entry, Stored):
            preset, creature = searching.preset_of(self.workspace.rules_on_offer, entry)
            self._write_own(creature, preset.rolls_hp)
        elif entry.record and "state" in entry.record:
            self._edit_member(entry, entry.record)
        else:
            self._edit_keys(entry)

    def _edit_member(self, preset: Preset, record: ShelfEntry) -> None:
        if (model := preset.creature) is None:
            return
        ruleset, encounter = self.workspace.rules_on_offer, self.workspace.encounter

        def take(creature: Creature) -> None:
            if creature.hp != model.hp:
                creature = replace(creature, status=harm.status(ruleset, encounter.options, creature))
            edited = record_of(ruleset, encounter, creature, preset.baggage) | {"id": record["id"]}
            self.panel.reload(library_file.amend(_shelf(preset), record, edited))

        SheetDialog(self.parent, ruleset, model, take).ask()

    def _edit_keys(self, preset: Preset) -> None:
        model, record = preset.creature, preset.record
        if model is None or record is None:
            return

        def take(creature: Creature) -> None:
            # Only what was changed is written, so that what this ruleset lacks stays in the entry.
            before, after = keys_of(model), keys_of(creature)
            changed = {key for key in before | after if before.get(key) != after.get(key)} | {*_HIT_POINTS}
            keys = {key: value for key, value in record["creature"].items() if key not in changed}
            keys |= {
                k: v for k, v in after.items() if k in changed and (sheet.gives_hp or k not in _HIT_POINTS)
            }
            edited = with_portrait({**record, "creature": keys}, creature.portrait)
            edited = self._on_these_dice(edited) if "morale" in changed else edited
            self.panel.reload(library_file.amend(_shelf(preset), record, edited))

        blank = _HIT_POINTS if record["creature"].keys().isdisjoint(_HIT_POINTS) else ()
        sheet = SheetDialog(self.parent, self.workspace.rules_on_offer, model, take, blank)
        sheet.ask()

    def _remove_entry(self, entry: Preset | Party | Book) -> None:
        put_back: Callable[[], Wanted]
        if isinstance(entry, Party):
            remove = partial(library_file.remove_party, entry)
            put_back = partial(library_file.put_party_back, entry)
        elif isinstance(entry, Book):
            self._remove_imported(entry)
            return
        elif entry.record:
            remove = partial(library_file.remove, _shelf(entry), entry.record)
            put_back = partial(library_file.put, _shelf(entry), entry.record)
        else:
            return
        if self._change(remove, f"{entry.name} is removed."):
            self.panel.offer_to_take_back("Undo the removal", partial(self._change, put_back))

    def _remove_imported(self, part: Book) -> None:
        name = part.creatures[0].entry.name if len(part.creatures) == 1 else f"“{part.title}”"
        if self._change(partial(shelf.remove, part), f"{name} is removed."):
            put_back = partial(self._change, lambda: shelf.shelve(part, joins=True)[0])
            self.panel.offer_to_take_back("Undo the removal", put_back)


def _unfitted(creature: Creature) -> Creature:
    """The creature with what a change of ruleset set aside put back. Its morale stays on the dice in use."""
    return replace(creature, sheet=replace(sheet_as_written(creature), morale=creature.sheet.morale))


def _shelf(preset: Preset) -> Shelf:
    return "party" if preset.section == "party" else "creatures"
