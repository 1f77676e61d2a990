"""How a class comes by its spells."""

from mapapp.model.records import Record


class Caster(Record):
    spells: str  # the list that it draws on, unless the class has a list of its own
    slots: str  # a table by level, with a column for each spell level and perhaps `casting_level`
    wisdom: str | None = None  # a table of further slots by Wisdom, and perhaps the `highest` spell level
    extra: int = 0  # further slots at each spell level that it has, as for a specialist
