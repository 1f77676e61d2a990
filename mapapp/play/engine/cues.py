"""What happened during a command, as plain facts. The table's news comes from these, never the log."""

from typing import Literal

from mapapp.model.magic.elements import Element
from mapapp.model.records import Record
from mapapp.model.space import Point
from mapapp.model.view import Lines, Stroke


class Walked(Record):
    ways: tuple[tuple[int, tuple[Point, ...]], ...]  # each creature, and its path from where it stood


class Struck(Record):
    attacker: int
    target: int
    die: int | None
    hit: bool
    stroke: Stroke = "fist"


class Burst(Record):
    """An effect has gone off, on some creatures or over an area."""

    element: Element
    maker: int | None = None  # None if nobody could tell who made it
    targets: tuple[int, ...] = ()
    rings: Lines = ()
    origin: Point | None = None


class Spared(Record):
    """An effect that everyone can see has done nothing to a creature in its area."""

    creature: int


class Afflicted(Record):
    creature: int
    conditions: tuple[str, ...]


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


Cue = Walked | Struck | Burst | Spared | Afflicted | Rolled | Hurt | Sprang | Noticed | Diced
