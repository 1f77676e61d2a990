"""A finished move, played out on the table."""

import math
from collections.abc import Iterator

from mapapp.model.view import PlayerView
from mapapp.ui.table.table_frame import Stride

_FEET_A_SECOND = 45.0
_BRIEFEST, _LONGEST = 0.1, 0.35  # seconds to a stride
# A slow frame holds the walk up, and does not make the token jump.
_LONGEST_FRAME = 0.04


class Walk:
    def __init__(self, start: PlayerView, later: Iterator[PlayerView]) -> None:
        """Each view is made only when the walk gets to it."""
        self._later, self._start, self._end = later, start, start
        self._elapsed = self._seconds = 0.0

    def advance(self, seconds: float) -> Stride | None:
        """The next frame, or None once the walk is over. A stride that shows no change takes no time."""
        self._elapsed += min(seconds, _LONGEST_FRAME)
        if self._elapsed >= self._seconds:
            self._elapsed, self._start = self._elapsed - self._seconds, self._end
            seen = (self._start.tokens, self._start.tiles, self._start.zones)
            end = next((view for view in self._later if (view.tokens, view.tiles, view.zones) != seen), None)
            if end is None:
                return None
            stood = {token.id: token.at for token in self._start.tokens}
            feet = max((math.dist(t.at, stood.get(t.id, t.at)) for t in end.tokens), default=0)
            self._end, self._seconds = end, min(max(feet / _FEET_A_SECOND, _BRIEFEST), _LONGEST)
        return Stride(self._start, self._end, self._elapsed / self._seconds)
