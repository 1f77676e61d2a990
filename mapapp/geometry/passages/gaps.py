"""The narrow places between walls: doorways, corridors and the room between two pillars."""

import math
from typing import NamedTuple

import numpy as np
import shapely

from mapapp.geometry.base.arrays import Bools, Floats, Ints, counting_up
from mapapp.model.space import CELL_FT

# The walls of a corridor are seldom quite parallel.
_ASKEW = math.radians(12)
_JOINED_FT = 1e-3


class Gaps(NamedTuple):
    ends: Floats
    width: Floats
    at_corner: Bools  # False for the gaps that are spaced out along a corridor


def between(walls: Floats, widest: float) -> Gaps:
    """The lines from wall to wall, up to `widest` long, that sliding along either wall would not shorten."""
    along = walls[:, 1] - walls[:, 0]
    counts = np.ceil(np.hypot(*along.T) / CELL_FT).astype(np.intp)
    wall, rank = np.repeat(np.arange(len(walls)), counts), counting_up(counts)
    step = (along / counts[:, None])[wall]
    near = walls[wall, 0] + step * rank[:, None]
    pieces = np.stack([near, near + step], axis=1)
    points, vertex, facing, spread = _vertices(pieces)
    corner = np.zeros(len(points), dtype=bool)
    corner[vertex[np.stack([rank == 0, rank == counts[wall] - 1], axis=1)]] = True
    least = np.cos(np.maximum(spread + _ASKEW, 0))

    def looks(at: Ints, east: Floats, south: Floats) -> Bools:
        cosine = facing[:, 0].take(at) * east + facing[:, 1].take(at) * south
        # A straight wall has two faces.
        return np.where(spread.take(at) < _ASKEW, np.abs(cosine), cosine) >= least.take(at)

    boxes = shapely.linestrings(np.stack([points - widest, points + widest], axis=1))
    at, piece = shapely.STRtree(np.asarray(shapely.linestrings(pieces))).query(boxes)
    x, y = (near[:, axis].take(piece) - points[:, axis].take(at) for axis in (0, 1))
    dx, dy = step[:, 0].take(piece), step[:, 1].take(piece)
    share = -(x * dx + y * dy) / (dx * dx + dy * dy)
    x, y = x + dx * share.clip(0, 1), y + dy * share.clip(0, 1)
    width = np.sqrt(x * x + y * y)
    keep = np.flatnonzero((width > _JOINED_FT) & (width < widest))
    keep = keep[looks(at[keep], x[keep] / width[keep], y[keep] / width[keep])]
    at, piece, share, x, y, width = (column[keep] for column in (at, piece, share, x, y, width))
    square_on = np.abs(share - 0.5) <= 0.5
    mutual = square_on | looks(vertex[piece, (share > 0.5).astype(np.intp)], -x / width, -y / width)
    ends = np.stack([points[at], points[at] + np.stack([x, y], axis=1)], axis=1)
    return Gaps(ends[mutual], width[mutual], corner[at][mutual])


def _vertices(pieces: Floats) -> tuple[Floats, Ints, Floats, Floats]:
    """The distinct ends of some pieces of wall, and the numbers of each piece's two.

    With each end come the direction in which it juts out, and the angle that is open to either side of that.
    """
    ends = pieces.reshape(-1, 2)
    _, first, vertex = np.unique(ends.round(4) @ (1, 1j), return_index=True, return_inverse=True)
    away = pieces[:, ::-1].reshape(-1, 2) - ends
    angle = np.arctan2(away[:, 1], away[:, 0])
    order = np.lexsort((angle, vertex))
    owner, angle = vertex[order], angle[order]
    last = np.cumsum(np.bincount(owner)) - 1
    following = np.roll(angle, -1)
    following[last] = angle[last + 1 - np.bincount(owner)] + math.tau
    opening = following - angle
    widest = np.lexsort((opening, owner))[last]
    middle = (angle + opening / 2)[widest]
    facing = np.stack([np.cos(middle), np.sin(middle)], axis=1)
    return ends[first], vertex.reshape(-1, 2), facing, (opening[widest] - math.pi) / 2
