"""Arithmetic on masks, which are pictures whose pixels are true or false."""

import math

import numpy as np
import shapely
from numpy.typing import NDArray

from mapapp.geometry.base.arrays import Bools, Ints, spans

Labels = NDArray[np.int32]  # each pixel holds the number of its piece, or 0


def grown(mask: Bools, radius: float) -> Bools:
    """Adds every pixel that lies within the radius of the mask."""
    result, wide, reach = mask.copy(), mask.copy(), 0
    for down in range(int(radius), -1, -1):
        while reach < int(math.sqrt(radius**2 - down**2)):
            reach += 1
            wide[:, reach:] |= mask[:, :-reach]
            wide[:, :-reach] |= mask[:, reach:]
        result[down:] |= wide[: len(mask) - down]
        result[: len(mask) - down] |= wide[down:]
    return result


def shrunk(mask: Bools, radius: float) -> Bools:
    return ~grown(~mask, radius)


def opened(mask: Bools, radius: float) -> Bools:
    """Keeps the parts in which a disc of this radius fits."""
    return grown(shrunk(mask, radius), radius)


def closed(mask: Bools, radius: float) -> Bools:
    """Fills the gaps in which a disc of this radius does not fit."""
    return shrunk(grown(mask, radius), radius)


def _runs(mask: Bools) -> tuple[Ints, Ints, Ints]:
    """Gives the row, the first column and the column past the last, of each run of true pixels."""
    padded = np.zeros((len(mask), mask.shape[1] + 2), bool)
    padded[:, 1:-1] = mask
    rows, columns = np.divmod(np.flatnonzero(padded[:, 1:] != padded[:, :-1]), mask.shape[1] + 1)
    return rows[::2], columns[::2], columns[1::2]


def groups(count: int, firsts: Ints, seconds: Ints) -> Ints:
    """Gives each of a number of things the lowest number to which the pairs join it."""
    roots = np.arange(count)
    while (apart := roots[firsts] != roots[seconds]).any():
        firsts, seconds = firsts[apart], seconds[apart]
        ones, others = roots[firsts], roots[seconds]
        roots[np.maximum(ones, others)] = np.minimum(ones, others)
        while not np.array_equal(above := roots[roots], roots):
            roots = above
    return roots


def pieces(mask: Bools, corners: bool = False) -> tuple[Labels, int]:
    """Numbers the connected pieces from 1. The count includes the 0 of the background."""
    rows, starts, ends = _runs(mask)
    stride = mask.shape[1] + 2
    starts_at, ends_at = rows * stride + starts, rows * stride + ends
    first = np.searchsorted(ends_at, starts_at + stride - corners, "right")
    counts = np.maximum(np.searchsorted(starts_at, ends_at + stride + corners) - first, 0)
    roots = groups(len(rows), np.arange(len(rows)).repeat(counts), spans(first, counts))
    kept, numbers = np.unique(roots, return_inverse=True)
    labels = np.zeros(mask.shape, np.int32)
    labels[mask] = (numbers + 1).astype(np.int32).repeat(ends - starts)
    return labels, len(kept) + 1


def outlines(mask: Bools) -> list[shapely.Polygon]:
    """Follows the edges of the mask's pixels."""
    padded, lines = np.pad(mask, 1), []
    for turned, view in enumerate((padded, padded.T)):
        for edge in (view[1:] & ~view[:-1], view[:-1] & ~view[1:]):
            rows, starts, ends = _runs(edge)
            points = np.stack([starts - 1, rows, ends - 1, rows], axis=1).reshape(-1, 2, 2)
            lines.append(points[..., ::-1] if turned else points)
    faces = shapely.get_parts(shapely.polygonize(shapely.linestrings(np.concatenate(lines))))
    columns, rows = shapely.get_coordinates(shapely.point_on_surface(faces)).astype(int).T
    return list(faces[mask[rows, columns]])
