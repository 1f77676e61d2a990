"""Finding the magic item that a line of a creature's kit names."""

import re
from contextlib import suppress

from mapapp.model.errors import InputError
from mapapp.model.magic.lasting import Item
from mapapp.model.names import folded
from mapapp.model.records import Record
from mapapp.rules.schema.book import Book
from mapapp.rules.schema.equipment import Catalogue, split_bonus, with_bonus

_SCROLL = re.compile(r"scroll(?: of|:)? (.+)", re.IGNORECASE)
_LEAST_SCROLL_LEVEL = 6


class Found(Record):
    key: str
    item: Item
    plus: int = 0

    @property
    def name(self) -> str:
        return with_bonus(self.key, self.plus)


class Gear:
    def __init__(self, book: Book) -> None:
        self._book, self._items = book, Catalogue("item", book.items)

    def find(self, typed: str) -> Found | None:
        """Gives None for a thing that the ruleset does not know. There is a scroll of every spell."""
        for name, plus in ((typed, 0), split_bonus(typed)):
            with suppress(InputError):
                key = self._items.key(name)
                return Found(key, self._book.items[key], plus)
        written = _SCROLL.fullmatch(typed)
        for key, spell in self._book.effects.items() if written else ():
            if written and spell.spell and folded(key) == folded(written[1]):
                level = max(_LEAST_SCROLL_LEVEL, 2 * spell.level)
                return Found(f"scroll of {key}", Item(kind="scroll", effects=(key,), level=level))
        return None
