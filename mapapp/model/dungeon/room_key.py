"""The room key: what the DM has written about each numbered place of a scene."""

import re
from collections.abc import Iterable

from mapapp.model.errors import InputError, located
from mapapp.model.limits import LONGEST_TEXT, check_count, check_length
from mapapp.model.names import quoted
from mapapp.model.records import Record
from mapapp.model.space import Point

MOST_ROOMS = 1_000
LONGEST_ENTRY = 50_000
_LONGEST_NUMBER = 12


class KeyedRoom(Record):
    number: str  # such as "12a"
    title: str = ""
    text: str = ""
    # These hold lines as they were typed. A line moves to `placed` or `taken` once it is used.
    monsters: tuple[str, ...] = ()
    treasure: tuple[str, ...] = ()
    at: Point | None = None  # of its number; None until it is put on the map
    polygon: tuple[Point, ...] = ()  # with none, its floor is found by the walls round `at`
    visited: bool = False
    placed: tuple[str, ...] = ()
    taken: tuple[str, ...] = ()

    @property
    def heading(self) -> str:
        return f"{self.number}. {self.title}" if self.title else self.number

    @property
    def wants_a_place(self) -> bool:
        """An entry with no digit in its number, such as an introduction, need not be on the map."""
        return self.at is None and any(map(str.isdecimal, self.number))

    def mentions(self, words: str) -> bool:
        parts = (self.heading, self.text, *self.monsters, *self.treasure, *self.placed, *self.taken)
        whole = " ".join(parts).casefold()
        return all(word in whole for word in words.casefold().split())


def find_room(key: Iterable[KeyedRoom], number: str) -> KeyedRoom | None:
    return next((room for room in key if room.number.casefold() == number.casefold()), None)


def in_order(key: Iterable[KeyedRoom]) -> tuple[KeyedRoom, ...]:
    """Sorts 2 before 10, and 12 before 12a. Entries with no digit come first."""

    def rank(room: KeyedRoom) -> tuple[bool, str]:
        padded, digits = re.subn(r"\d+", lambda run: run[0].zfill(_LONGEST_NUMBER), room.number.casefold())
        return digits > 0, padded

    return tuple(sorted(key, key=rank))


def check_room(room: KeyedRoom) -> None:
    if not 0 < len(room.number) <= _LONGEST_NUMBER:
        raise InputError(f'number: write 1 to {_LONGEST_NUMBER} characters, such as "12a"')
    with located("title"):
        check_length(room.title, LONGEST_TEXT)
    for name, lines in (("text", (room.text,)), ("monsters", room.monsters), ("treasure", room.treasure)):
        with located(name):
            check_length("".join(lines), LONGEST_ENTRY)
    if room.polygon and (len(set(room.polygon)) < 3 or room.at is None):
        raise InputError("polygon: it needs three different points, and a place for the number")


def check_key(key: tuple[KeyedRoom, ...]) -> None:
    check_count("rooms in a key", len(key), MOST_ROOMS)
    seen: set[str] = set()
    for room in key:
        with located(f"room {quoted(room.number)}"):
            check_room(room)
        if room.number.casefold() in seen:
            raise InputError(f"number: there is already a room {quoted(room.number)}")
        seen.add(room.number.casefold())
