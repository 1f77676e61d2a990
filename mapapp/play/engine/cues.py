"""What happened during a command, as plain facts. The table's news comes from these, never the log."""

from typing import Literal

from mapapp.model.records import Record
from mapapp.model.space import Point


class Walked(Record):
    ways: tuple[tuple[int, tuple[Point, ...]], ...]  # each creature, and its path from where it stood


class Struck(Record):
    attacker: int
    target: int
    die: int | None
    hit: bool


class Rolled(Record):
    creature: int
    what: Literal["save", "initiative", "turning", "dodge", "parry", "block"]
    die: int
    made: bool | None = None


class Hurt(Record):
    creature: int
    points: int  # before any resistance; healing is negative


class Sprang(Record):
    """A trap has sprung."""

    victim: int | None


class Noticed(Record):
    """Someone has found a trap, or worked on one."""

    creature: int
    deed: Literal["finds", "disarms", "fails to disarm"]


class Diced(Record):
    """The DM has rolled some dice in the open."""

    dice: str
    total: int


Cue = Walked | Struck | Rolled | Hurt | Sprang | Noticed | Diced
