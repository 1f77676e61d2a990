"""What a tight rank stops: the blows of those behind it, and foes who would slip through it."""

import math
from collections.abc import Iterable

import numpy as np
import shapely

from mapapp.geometry.base.arrays import Floats, Ints
from mapapp.geometry.board import Board
from mapapp.model.situation import Figure
from mapapp.model.space import HAIR

# A blow goes round a shoulder that juts this far into its line, so a neighbour in the rank is no hindrance.
_SHOULDER_FT = 0.25
# Two comrades with no more than this between their bodies are a closed rank.
_CLOSED_FT = 0.75
# A body that is farther than this from a line closes no rank across it.
_FARTHEST_FT = _CLOSED_FT + _SHOULDER_FT + 10 * HAIR
# A figure that is this much farther along a blow's line than another stands in the next rank.
_RANK_FT = 2.0
# A path keeps this far from the point where the ground that two foes block meets.
SEAM_FT = 0.5


def between(board: Board, attacker: Figure, target: Figure, others: Iterable[Figure]) -> list[Figure]:
    """The figures that a blow must pass through, the nearest first."""
    # Facing is left out, or a man could lose his next blow by turning to strike this one.
    (x, y), length = attacker.at, math.dist(attacker.at, target.at)
    if length < HAIR:
        return []
    east, south = (target.at[0] - x) / length, (target.at[1] - y) / length
    beside: list[tuple[Figure, float]] = []  # each with how far its centre is to the right of the line
    for other in others:
        dx, dy = other.at[0] - x, other.at[1] - y
        side = dy * east - dx * south
        close = abs(side) < other.width / 2 + _FARTHEST_FT and HAIR < dx * east + dy * south < length - HAIR
        if close and _at_the_height(board, attacker, target, other):
            beside.append((other, side))
    found = [one for one, side in beside if _on_the_line(one, side)]
    clear = [(one, side) for one, side in beside if one not in found]
    found += [one for one, side in clear if any(_close_up(one, side, *other) for other in clear)]
    return sorted(found, key=lambda one: (round(math.dist(one.at, attacker.at), 6), one.id))


def in_depth(attacker: Figure, target: Figure, figures: Iterable[Figure]) -> tuple[tuple[int, ...], ...]:
    """Sorts the figures that a blow passes into ranks, the nearest first. Those abreast are one rank."""
    (x, y), length = attacker.at, max(HAIR, math.dist(attacker.at, target.at))
    east, south = (target.at[0] - x) / length, (target.at[1] - y) / length
    found: list[list[int]] = []
    front = -math.inf
    for depth, key in sorted(((one.at[0] - x) * east + (one.at[1] - y) * south, one.id) for one in figures):
        if depth - front >= _RANK_FT:
            found.append([])
            front = depth
        found[-1].append(key)
    return tuple(map(tuple, found))


def seams(centres: Floats, radii: Floats) -> tuple[Ints, Floats]:
    """The pairs of circles that just touch, and where they do. A path must not slip through those points."""
    points = np.asarray(shapely.points(centres))
    farthest = 2 * (radii.max(initial=0) + SEAM_FT)
    first, second = shapely.STRtree(points).query(points, predicate="dwithin", distance=farthest)
    span = centres[second] - centres[first]
    apart = np.hypot(*span.T)
    gap = apart - radii[first] - radii[second]
    meet = (first < second) & (np.abs(gap) < 2 * SEAM_FT)
    share = (radii[first] + gap / 2)[meet] / apart[meet]
    return np.stack([first, second], axis=1)[meet], centres[first[meet]] + span[meet] * share[:, None]


def _on_the_line(figure: Figure, side: float) -> bool:
    return abs(side) < figure.width / 2 - _SHOULDER_FT - HAIR


def _close_up(figure: Figure, side: float, other: Figure, other_side: float) -> bool:
    gap = abs(side - other_side) - (figure.width + other.width) / 2
    return figure.side == other.side and side * other_side < 0 and gap <= _CLOSED_FT + HAIR


def _at_the_height(board: Board, attacker: Figure, target: Figure, other: Figure) -> bool:
    """Whether a figure stands at the height of a blow. A man strikes over a rat, but not over a halfling."""
    if not other.standing or other.piece in (attacker.piece, target.piece):
        return False
    own, theirs, body = board.body(attacker), board.body(target), board.body(other)
    return body.top > max((own.feet + own.top) / 2, theirs.feet) and body.feet < max(own.eye, theirs.top)
