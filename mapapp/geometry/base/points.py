"""Points as complex numbers, which halves the work of handling thousands, and quick ways to pair lines."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from mapapp.geometry.base.arrays import Floats, Ints, counted, spans
from mapapp.model.space import HAIR, Point

Spots = NDArray[np.complex128]

_SIDE = 256  # cells, after which the lattice repeats
_MARGIN = 0.01  # of a cell


def spots_of(points: Floats | Sequence[Point]) -> Spots:
    """From an array whose last axis holds x and y."""
    return np.ascontiguousarray(points, dtype=float).view(complex)[..., 0]


def rows_of(spots: Spots) -> Floats:
    return np.ascontiguousarray(spots)[..., None].view(float)


def points_of(spots: Spots) -> list[Point]:
    return list(zip(spots.real.tolist(), spots.imag.tolist(), strict=True))


def to_nearest(spots: Spots, first: Spots, second: Spots) -> Spots:
    """From each spot to the nearest point of its segment."""
    offset, along = first - spots, second - first
    share = -(offset * along.conj()).real / np.maximum((along * along.conj()).real, HAIR * HAIR)
    return np.asarray(offset + along * np.minimum(np.maximum(share, 0), 1))


def in_line_with(aims: Spots, first: Spots, second: Spots, margin: Floats | float) -> tuple[Ints, Ints]:
    """Pairs of a ray from 0 and a segment, for all that lie within a margin, in radians, of each other."""
    headings = np.arctan2(aims.imag, aims.real)
    order, seen = headings.argsort(), second * first.conj()
    headings, turn = headings.take(order), np.arctan2(seen.imag, seen.real)
    margin = np.minimum(margin, math.pi)
    low = np.arctan2(first.imag, first.real) + np.minimum(turn, 0) - margin
    low[low < -math.pi] += math.tau
    twice = np.concatenate([headings, headings + math.tau])
    opens = headings.searchsorted(low)
    counts = np.minimum(twice.searchsorted(low + np.abs(turn) + 2 * margin) - opens, len(aims))
    return np.concatenate([order, order]).take(spans(opens, counts)), np.arange(len(low)).repeat(counts)


class Lattice:
    """Segments filed under small cells, so that a leg is paired only with those that it passes close by."""

    def __init__(self, cell_ft: float) -> None:
        self._scale = 1 / cell_ft
        self._cells = np.zeros(0, dtype=np.uint16)
        self._segments = np.zeros(0, dtype=np.intp)
        self._counts = self._first = np.zeros(_SIDE * _SIDE, dtype=np.intp)

    def add(self, first: Spots, second: Spots, numbered_from: int) -> None:
        middles, steps, segment = _pieces(first * self._scale, second * self._scale)
        # A leg is looked up by the middles of its pieces, which are up to half a cell from where it meets.
        half = np.abs(rows_of(steps.take(segment))) / 2 + 0.5 + _MARGIN
        low, high = (np.floor(rows_of(middles) + way * half).astype(np.intp) for way in (-1, 1))
        across, down = (high - low + 1).T
        piece, rank = np.arange(len(low)).repeat(across * down), counted(across * down)
        row, column = np.divmod(rank, across.take(piece))
        cells = _cell(low[:, 0].take(piece) + column, low[:, 1].take(piece) + row).astype(np.uint16)
        self._counts = self._counts + np.bincount(cells, minlength=_SIDE * _SIDE)
        self._first = self._counts.cumsum() - self._counts
        cells = np.concatenate([self._cells, cells])
        order = cells.argsort(kind="stable")
        self._cells = cells.take(order)
        self._segments = np.concatenate([self._segments, segment.take(piece) + numbered_from]).take(order)

    def beside(self, starts: Spots, ends: Spots) -> tuple[Ints, Ints]:
        """Pairs of a leg and a segment that may touch it. A pair can repeat."""
        middles, _, leg = _pieces(starts * self._scale, ends * self._scale)
        piece, segment = self._filed(middles)
        return leg.take(piece), segment

    def near(self, spots: Spots) -> tuple[Ints, Ints]:
        """Pairs of a spot and a segment that may be within half a cell of it. A pair can repeat."""
        return self._filed(spots * self._scale)

    def _filed(self, scaled: Spots) -> tuple[Ints, Ints]:
        whole = np.floor(scaled.view(float)).astype(np.intp)
        cells = _cell(whole[::2], whole[1::2])
        counts = self._counts.take(cells)
        (busy,) = (counts > 0).nonzero()
        counts = counts.take(busy)
        return busy.repeat(counts), self._segments.take(spans(self._first.take(cells.take(busy)), counts))


def _pieces(starts: Spots, ends: Spots) -> tuple[Spots, Spots, Ints]:
    """The middles of pieces up to 1 long, each line's step, and each piece's line."""
    along = ends - starts
    counts = np.abs(along).astype(np.intp) + 1
    steps, line = along * (1 / counts), np.arange(len(counts)).repeat(counts)
    origins = starts + steps * (counts - counts.cumsum() + 0.5)
    return origins.take(line) + steps.take(line) * np.arange(len(line)), steps, line


def _cell(column: Ints, row: Ints) -> Ints:
    return (column * _SIDE + row) & (_SIDE * _SIDE - 1)
