"""Creatures that stand across a line of sight."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from mapapp.geometry.base.arrays import Floats
from mapapp.geometry.base.bodies import Body
from mapapp.model.situation import Figure, Measures
from mapapp.model.space import HAIR


class FigureOnLine(NamedTuple):
    """A figure on a line of sight. Its `depth` is measured along the line, and its `side` across it."""

    line: int
    depth: float
    side: float
    width: float
    top: float

    def meets_the_shot(self, attacker: Body, target: Body) -> bool:
        """Whether the figure stands in a shot at the middle of the target, and is tall enough to stop it."""
        if abs(self.side) >= self.width / 2:
            return False
        eye, share = attacker.eye, self.depth / math.dist(attacker.at, target.at)
        return self.top > eye + ((target.feet + target.top) / 2 - eye) * share + HAIR


def may_be_obstructed(attacker: Figure, target: Figure, figures: Iterable[Figure]) -> bool:
    """A quick test of whether any figure is near the line of an attack. For most blows none is."""
    ends, pieces = (attacker.at, target.at), (attacker.piece, target.piece)
    length = math.dist(*ends)
    # Whoever is on the line is hardly farther from its two ends than they are from each other.
    return any(
        math.dist(one.at, ends[0]) + math.dist(one.at, ends[1]) < length + one.width
        and one.piece not in pieces
        for one in figures
        if one.standing
    )


def across_lines(
    lines: Sequence[tuple[Body, Body]],
    figures: Sequence[Figure],
    centres: Floats,
    body_of: Callable[[Figure], Body],
    measures: Measures,
) -> list[tuple[FigureOnLine, Figure]]:
    """The standing figures that are near enough to a line, from an eye to a target, to hide some of it."""
    if not lines:
        return []
    # Every point is measured from the first eye, so that one product tests all the figures on all the lines.
    origin = lines[0][0].at
    ends = np.array([eye.at + target.at for eye, target in lines], dtype=float)
    span, eyes, offset = ends[:, 2:] - ends[:, :2], ends[:, :2] - origin, centres - origin
    length = np.maximum(np.hypot(span[:, 0], span[:, 1]), HAIR)[:, None]
    depth, side = (
        (axis @ offset.T - (axis * eyes).sum(axis=1, keepdims=True)) / length
        for axis in (span, span[:, ::-1] * (-1, 1))
    )
    margin = np.array([figure.width / 2 for figure in figures])[None]
    if measures.figures_give_cover:
        margin = margin + np.array([max(target.width / 2, measures.lean_ft) for _, target in lines])[:, None]
    rows, others = np.nonzero((depth > HAIR) & (depth < length - HAIR) & (np.abs(side) < margin - HAIR))
    bodies = {n: body_of(figures[n]) for n in set(others.tolist()) if figures[n].standing}
    ceilings = {line: max(lines[line][0].eye, lines[line][1].top) for line in set(rows.tolist())}
    places = zip(depth[rows, others].tolist(), side[rows, others].tolist(), strict=True)
    return [
        (FigureOnLine(line, *place, body.width, body.top), figures[n])
        for line, n, place in zip(rows.tolist(), others.tolist(), places, strict=True)
        if (body := bodies.get(n)) and body.feet < ceilings[line]
    ]
