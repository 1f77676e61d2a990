"""Where something that lasts came from."""

from typing import Literal

from mapapp.model.records import Record

# It lasts only while its maker lives, or only while its maker concentrates.
Tie = Literal["", "life", "concentration"]


class Source(Record):
    effect: str
    level: int = 1  # of its maker
    by: int | None = None  # its maker, who may have left the map since
    side: str = ""  # its maker's
    magic: bool = False  # it can be dispelled
    tie: Tie = ""
