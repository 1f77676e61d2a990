"""Points held as complex numbers (x + yi), which is quicker for thousands, and ways to find lines nearby."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from mapapp.geometry.base.arrays import Floats, Ints, counting_up, spans
from mapapp.model.space import HAIR, Point

Complexes = NDArray[np.complex128]

_SIDE = 256  # cells; points that are this many cells apart share an entry of the index
_MARGIN = 0.01  # of a cell


def as_complex(points: Floats | Sequence[Point]) -> Complexes:
    """Complex points made from an array whose last axis holds x and y."""
    return np.ascontiguousarray(points, dtype=float).view(complex)[..., 0]


def as_rows(points: Complexes) -> Floats:
    return np.ascontiguousarray(points)[..., None].view(float)


def as_points(points: Complexes) -> list[Point]:
    return list(zip(points.real.tolist(), points.imag.tolist(), strict=True))


def to_nearest(points: Complexes, first: Complexes, second: Complexes) -> Complexes:
    """The offset from each point to the nearest point of its own segment."""
    offset, along = first - points, second - first
    share = -(offset * along.conj()).real / np.maximum((along * along.conj()).real, HAIR * HAIR)
    return np.asarray(offset + along * np.minimum(np.maximum(share, 0), 1))


def in_line_with(
    aims: Complexes, first: Complexes, second: Complexes, margin: Floats | float
) -> tuple[Ints, Ints]:
    """Pairs of a ray from the origin and a segment in its direction, give or take `margin` radians."""
    headings = np.arctan2(aims.imag, aims.real)
    order, seen = headings.argsort(), second * first.conj()
    headings, sweep = headings.take(order), np.arctan2(seen.imag, seen.real)
    margin = np.minimum(margin, math.pi)
    low = np.arctan2(first.imag, first.real) + np.minimum(sweep, 0) - margin
    low[low < -math.pi] += math.tau
    twice = np.concatenate([headings, headings + math.tau])
    opens = headings.searchsorted(low)
    counts = np.minimum(twice.searchsorted(low + np.abs(sweep) + 2 * margin) - opens, len(aims))
    return np.concatenate([order, order]).take(spans(opens, counts)), np.arange(len(low)).repeat(counts)


class SegmentIndex:
    """Segments filed under small cells, so that a leg is paired only with those that it passes close by."""

    def __init__(self, cell_ft: float) -> None:
        self._scale = 1 / cell_ft
        self._cells = np.zeros(0, dtype=np.uint16)
        self._segments = np.zeros(0, dtype=np.intp)
        self._counts = self._first = np.zeros(_SIDE * _SIDE, dtype=np.intp)

    def add(self, first: Complexes, second: Complexes, numbered_from: int) -> None:
        middles, steps, segment = _pieces(first * self._scale, second * self._scale)
        # A leg is looked up by the middles of its pieces, which are up to half a cell from where it meets.
        half = np.abs(as_rows(steps.take(segment))) / 2 + 0.5 + _MARGIN
        low, high = (np.floor(as_rows(middles) + way * half).astype(np.intp) for way in (-1, 1))
        across, down = (high - low + 1).T
        piece, rank = np.arange(len(low)).repeat(across * down), counting_up(across * down)
        row, column = np.divmod(rank, across.take(piece))
        cells = _cell(low[:, 0].take(piece) + column, low[:, 1].take(piece) + row).astype(np.uint16)
        self._counts = self._counts + np.bincount(cells, minlength=_SIDE * _SIDE)
        self._first = self._counts.cumsum() - self._counts
        cells = np.concatenate([self._cells, cells])
        order = cells.argsort(kind="stable")
        self._cells = cells.take(order)
        self._segments = np.concatenate([self._segments, segment.take(piece) + numbered_from]).take(order)

    def beside(self, starts: Complexes, ends: Complexes) -> tuple[Ints, Ints]:
        """Pairs of a leg and a segment that may touch it. A pair can repeat."""
        middles, _, leg = _pieces(starts * self._scale, ends * self._scale)
        piece, segment = self._filed(middles)
        return leg.take(piece), segment

    def near(self, points: Complexes) -> tuple[Ints, Ints]:
        """Pairs of a point and a segment that may be within half a cell of it. A pair can repeat."""
        return self._filed(points * self._scale)

    def _filed(self, scaled: Complexes) -> tuple[Ints, Ints]:
        whole = np.floor(scaled.view(float)).astype(np.intp)
        cells = _cell(whole[::2], whole[1::2])
        counts = self._counts.take(cells)
        (busy,) = (counts > 0).nonzero()
        counts = counts.take(busy)
        return busy.repeat(counts), self._segments.take(spans(self._first.take(cells.take(busy)), counts))


def _pieces(starts: Complexes, ends: Complexes) -> tuple[Complexes, Complexes, Ints]:
    """Cut lines into pieces up to 1 long. Returns the pieces' middles, each line's step, and the owners."""
    along = ends - starts
    counts = np.abs(along).astype(np.intp) + 1
    steps, line = along * (1 / counts), np.arange(len(counts)).repeat(counts)
    origins = starts + steps * (counts - counts.cumsum() + 0.5)
    return origins.take(line) + steps.take(line) * np.arange(len(line)), steps, line


def _cell(column: Ints, row: Ints) -> Ints:
    return (column * _SIDE + row) & (_SIDE * _SIDE - 1)
