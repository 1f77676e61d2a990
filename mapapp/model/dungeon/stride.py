"""The part of the party's walking that the clock has not counted."""

from mapapp.model.records import Record


class Stride(Record):
    carried: float = 0.0  # the share of a minute that has been walked since the clock last moved on
    # The minutes that each member has stood while others walked, in which it may follow them.
    spare: tuple[tuple[int, float], ...] = ()
    clock: tuple[int, int] = (0, 0)  # as the walk left it; once other time has passed, nothing is spare
