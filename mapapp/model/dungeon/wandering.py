"""A scene's table of wandering monsters, and what a check has found on it."""

from mapapp.model.records import Record


class Group(Record):
    """So many of one kind. The name is as the DM wrote it, and is looked up when the group is placed."""

    number: str  # dice, or a fixed number
    name: str


class Row(Record):
    low: int
    high: int
    text: str
    groups: tuple[Group, ...] = ()


class Found(Record):
    """A row that has been rolled, and is yet to be placed or waved away."""

    row: Row
    numbers: tuple[int, ...]  # one for each of its groups


class Wandering(Record):
    text: str = ""  # as it was typed, with the lines that could not be read
    dice: str = "1d1"
    rows: tuple[Row, ...] = ()
    every: int | None = None  # minutes between checks; with None, the ruleset's
    chance: tuple[int, int] | None = None  # so many in so many; with None, the ruleset's
    found: Found | None = None
    met: tuple[int, ...] = ()  # the creatures that were placed last
    at_will: int = 0  # how many rolls the DM has asked for, so that each is a new one
