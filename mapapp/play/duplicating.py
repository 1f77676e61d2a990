"""Making another of a creature."""

from dataclasses import dataclass, replace
from typing import ClassVar

from mapapp.play.placing import place_beside
from mapapp.play.roster import Add
from mapapp.play.turn import Turn


@dataclass(frozen=True)
class Duplicate:
    """The copy is unhurt, and stands beside the original with no wall between them."""

    creature: int
    label: ClassVar[str] = "new creature"

    def apply(self, turn: Turn) -> None:
        original = turn.encounter[self.creature]
        copy = replace(original, hp=original.max_hp, status="ok", temporary_damage=0, lasting_damage=0)
        Add(replace(copy, at=place_beside(turn.referee, turn.encounter, original, copy))).apply(turn)
