"""The library's magic as it is offered to the open game. A command that names an entry copies it in."""

from mapapp.formats.library.library_file import library_file
from mapapp.formats.library.stored_magic import OnOffer, Stored, on_offer, stored_magic
from mapapp.model.errors import InputError
from mapapp.play.engine.context import Command
from mapapp.play.magic.inventing import Borrow, named_in
from mapapp.rules.ruleset.ruleset import Ruleset


class MagicShelf:
    def __init__(self) -> None:
        self._stamp: object = None
        self._entries: list[Stored] = []
        self._offer: tuple[Ruleset, OnOffer, Ruleset] | None = None

    @property
    def entries(self) -> list[Stored]:
        """The file is read again when it has changed. One that cannot be read offers nothing."""
        try:
            status = library_file().stat()
            if (stamp := (status.st_ino, status.st_mtime_ns, status.st_size)) != self._stamp:
                self._stamp, self._entries, self._offer = stamp, [], None
                self._entries = stored_magic()
        except (OSError, InputError):
            self._entries = []
        return self._entries

    def offer(self, ruleset: Ruleset) -> OnOffer:
        return self._offered(ruleset)[1]

    def added_to(self, ruleset: Ruleset) -> Ruleset:
        """Gives the game's rules with all that is on offer, for lists and for reading what is typed."""
        return self._offered(ruleset)[2]

    def supplied(self, ruleset: Ruleset, command: Command) -> Command:
        offer = self.offer(ruleset)
        needed = named_in(offer.magic, command)
        return Borrow(needed, offer.written, command) if needed.entries else command

    def _offered(self, ruleset: Ruleset) -> tuple[Ruleset, OnOffer, Ruleset]:
        if not (entries := self.entries):
            return ruleset, OnOffer(), ruleset
        if self._offer is None or self._offer[0] is not ruleset:
            offer = on_offer(ruleset, entries)
            self._offer = ruleset, offer, ruleset.with_own(*offer.magic.sections)
        return self._offer
