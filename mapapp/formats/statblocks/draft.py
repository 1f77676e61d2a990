"""What was understood of one stat block or one row of a roster, and what was not."""

from typing import Literal

from msgspec import Struct, field

from mapapp.model.limits import check_count
from mapapp.model.records import Record

MOST_CHARACTERS = 1_000_000
NONE = "none"  # a cell that holds this word is empty on purpose

# A "wrong" or "missing" cell holds up the placing. "check" marks a repair or a choice, and "note" an aside.
Weight = Literal["wrong", "missing", "check", "note"]


class Doubt(Record):
    key: str  # the cell that the doubt is about, if any
    text: str
    weight: Weight = "check"
    printed: str = ""  # the words of the source that the doubt is about

    @property
    def asks(self) -> bool:
        return self.weight in ("wrong", "missing")


class Draft(Struct):
    """A draft's cells are `count` and the keys of encounter text, each as a person would type it."""

    cells: dict[str, str] = field(default_factory=dict)
    doubts: list[Doubt] = field(default_factory=list)
    row: int | None = None  # the number of the roster's row
    headers: dict[str, str] = field(default_factory=dict)  # what the roster calls each cell
    printed_morale: int | None = None  # the score as printed, if its dice are known
    natural_first: bool = False  # the creature leads with natural attacks, and keeps its weapons in reserve
    unarmed: bool = False  # its attacks are printed, and none of them does damage
    unnamed_weapon: list[str] = field(default_factory=list)  # its attacks, if its weapon is never named
    printed_attacks: str = ""  # the whole of them, if a part was not understood
    column: int | None = None  # which variety it is, of a table that offers several
    ac_counts_items: bool = False  # the printed AC has its rings and cloaks in it already

    def doubt(self, key: str, text: str, weight: Weight = "check", printed: str = "") -> None:
        if (doubt := Doubt(key, text, weight, printed)) not in self.doubts:
            self.doubts.append(doubt)


def check_length(text: str) -> None:
    check_count("characters", len(text), MOST_CHARACTERS)
