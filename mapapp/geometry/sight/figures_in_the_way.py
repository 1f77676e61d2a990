"""Creatures that stand across a line of sight."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from mapapp.geometry.base.arrays import Floats
from mapapp.geometry.base.bodies import Body
from mapapp.model.situation import Figure, Measures
from mapapp.model.space import HAIR


class Screen(NamedTuple):
    """One of them, in the frame of its line."""

    line: int
    depth: float
    side: float
    width: float
    top: float

    def meets_the_shot(self, attacker: Body, target: Body) -> bool:
        """Whether it stands in a shot at the middle of the target, and is tall enough to stop it."""
        if abs(self.side) >= self.width / 2:
            return False
        eye, share = attacker.eye, self.depth / math.dist(attacker.at, target.at)
        return self.top > eye + ((target.feet + target.top) / 2 - eye) * share + HAIR


def may_be_screened(attacker: Figure, target: Figure, figures: Iterable[Figure]) -> bool:
    """Most blows are struck with nobody at all near the line, and that is quick to see."""
    ends, pieces = (attacker.at, target.at), (attacker.piece, target.piece)
    length = math.dist(*ends)
    # Whoever is on the line is hardly farther from its two ends than they are from each other.
    return any(
        math.dist(one.at, ends[0]) + math.dist(one.at, ends[1]) < length + one.width
        and one.piece not in pieces
        for one in figures
        if one.standing
    )


def from_one_eye(
    attacker: Figure,
    targets: Sequence[Figure],
    figures: Sequence[Figure],
    centres: Floats,
    body_of: Callable[[Figure], Body],
    measures: Measures,
) -> list[tuple[Screen, Figure]]:
    """The standing figures that are near enough to a line of sight to hide some of its target."""
    span = np.array([target.at for target in targets], dtype=float).reshape(-1, 2) - attacker.at
    length = np.maximum(np.hypot(span[:, 0], span[:, 1]), HAIR)[:, None]
    offset = centres - attacker.at
    depth = span @ offset.T / length
    side = span[:, ::-1] * (-1, 1) @ offset.T / length
    margin = np.array([figure.width / 2 for figure in figures])[None]
    if measures.figures_give_cover:
        margin = margin + np.array([max(t.width / 2, measures.lean_ft) for t in targets])[:, None]
    lines, others = np.nonzero((depth > HAIR) & (depth < length - HAIR) & (np.abs(side) < margin - HAIR))
    eye = body_of(attacker).eye
    found = []
    places = zip(depth[lines, others].tolist(), side[lines, others].tolist(), strict=True)
    for line, n, place in zip(lines.tolist(), others.tolist(), places, strict=True):
        figure, target = figures[n], targets[line]
        body = body_of(figure)
        overhead = body.feet >= max(eye, body_of(target).top)
        if figure.standing and not overhead and figure.piece not in (attacker.piece, target.piece):
            found.append((Screen(line, *place, body.width, body.top), figure))
    return found


def across_lines(
    pairs: Sequence[tuple[Body, Body]], standing: Sequence[Body], lean_ft: float
) -> list[Screen]:
    """The same for lines that need not share an eye. Their targets are all as wide."""
    if not (standing and pairs):
        return []
    table = np.array([(*eye.at, *target.at, max(eye.eye, target.top)) for eye, target in pairs])
    span = table[:, 2:4] - table[:, :2]
    length = np.maximum(np.hypot(*span.T), HAIR)
    east, south = span.T / length
    margin, found = max(pairs[0][1].width / 2, lean_ft), []
    for body in standing:
        x, y = (body.at - table[:, :2]).T
        depth, side = x * east + y * south, y * east - x * south
        between = (depth > HAIR) & (depth < length - HAIR) & (body.feet < table[:, 4])
        for n in np.flatnonzero(between & (np.abs(side) < body.width / 2 + margin - HAIR)).tolist():
            found.append(Screen(n, depth[n], side[n], body.width, body.top))
    return found
