"""A ruleset's rules for gaining experience. The levels themselves are tables."""

from typing import Literal

from mapapp.model.records import Record, field
from mapapp.rules.schema.tables import Origin

Score = Literal["str", "dex", "con", "int", "wis", "cha"]
Coin = Literal["pp", "gp", "ep", "sp", "cp"]


class Bonus(Record):
    percent: int
    needs: dict[Score, int] = field(default_factory=dict)  # the least of each score


class Advancement(Record):
    origin: Origin = "ours"
    per_gp: float = 0.0  # experience for each gold piece of treasure
    coins: dict[Coin, float] = field(default_factory=dict)  # in gold pieces, where they differ from the usual
    # By class, or group of classes. The first that a character qualifies for counts.
    prime: dict[str, tuple[Bonus, ...]] = field(default_factory=dict)
    for_all: tuple[Bonus, ...] = ()  # each of these is added, whatever the class
