"""What happened during a command, as plain facts. The table's news comes from these, never the log."""

from dataclasses import dataclass
from typing import Literal

from mapapp.model.space import Point


@dataclass(frozen=True, slots=True)
class Walked:
    ways: tuple[tuple[int, tuple[Point, ...]], ...]  # each creature, and its path from where it stood


@dataclass(frozen=True, slots=True)
class Struck:
    attacker: int
    target: int
    die: int | None
    hit: bool


@dataclass(frozen=True, slots=True)
class Rolled:
    creature: int
    what: Literal["save", "initiative", "turning", "dodge", "parry", "block"]
    die: int
    made: bool | None = None


@dataclass(frozen=True, slots=True)
class Hurt:
    creature: int
    points: int  # before any resistance; healing is negative


Cue = Walked | Struck | Rolled | Hurt
