"""What a round's moves remember of one another, so that a move in parts has the result of the whole."""

from mapapp.model.records import Record
from mapapp.model.space import Point


class Parting(Record):
    """A foe who will strike if the mover proves to be running from it, and where the blow would fall."""

    foe: int
    at: Point
    altitude: float = 0.0
    leg: int | None = None  # of the round's path; None if the place belongs to an earlier stretch
    passed: bool = False  # the mover only came by, and was not in melee with it


class Run(Record):
    """Moves make one stretch for as long as the turn lasts and the mover does not attack."""

    stretch: tuple[int, ...] = ()  # the slot, the mover's attacks and the points of its path, as it ended
    partings: tuple[Parting, ...] = ()
    met: tuple[int, ...] = ()  # the foes whom this stretch has brought it up to
    answered: tuple[int, ...] = ()  # the foes who have had their chance in this round
    height_ft: float = 0.0  # climbed and dived, in all
    dodge: int | None = None  # its one opposed roll
    backing: bool = False  # it has moved, and no faster than its declared withdrawal
    broke_off: bool = False  # it has moved in melee in some other way
    stopped: bool = False  # a free attack has ended this stretch
    slowed: bool = False  # one has cut its rate


NO_RUN = Run()
