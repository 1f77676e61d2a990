"""One frame of the table."""

from typing import NamedTuple

from PySide6.QtGui import QImage

from mapapp.model.glass import Framing, Showing
from mapapp.model.records import Record, replace
from mapapp.model.space import Point
from mapapp.model.view import Happenings, News, PlayerView, Token
from mapapp.ui.table.overlay.handout import Handout


class Stride(NamedTuple):
    """A stride is part of the way from one moment of a walk to the next."""

    start: PlayerView
    end: PlayerView
    share: float

    def tokens(self) -> list[tuple[Token, float]]:
        """Returns each token with its opacity. A token fades as it steps into or out of sight."""
        before, shown = {token.id: token for token in self.start.tokens}, []
        for token in self.end.tokens:
            old = before.pop(token.id, None)
            if old is None:
                shown.append((token, self.share))
            elif old.at == token.at:
                shown.append((old, 1.0))
            else:
                x, y = (a + (b - a) * self.share for a, b in zip(old.at, token.at, strict=True))
                shown.append((replace(token, at=(x, y)), 1.0))
        return shown + [(token, 1 - self.share) for token in before.values()]


class TableFrame(Record):
    view: PlayerView
    framing: Framing
    showing: Showing
    news: tuple[News, ...] = ()
    pings: tuple[tuple[Point, float], ...] = ()  # each with the share of its life that has passed
    stride: Stride | None = None
    handout: Handout | None = None
    black: bool = False
    pattern: bool = False  # the grid for setting up the display is shown in place of the map
    poster: QImage | None = None  # a plot that the DM has sent, shown over the map
    happenings: tuple[Happenings, ...] = ()  # of the last few commands; a window plays each once

    @property
    def tokens(self) -> tuple[Token, ...]:
        """The tokens where they are drawn, which in a walk is on their way."""
        return tuple(token for token, _ in self.stride.tokens()) if self.stride else self.view.tokens
