"""Finds flights of steps, whose strokes would otherwise shut a passage."""

import numpy as np

from mapapp.formats.tracing import masks
from mapapp.geometry.base.arrays import Bools

_NARROWEST, _THICKEST, _FARTHEST = 7, 4, 13  # pixels: a step's length and stroke, and the gap to the next
_SHORTEST_FLIGHT = 20


def stairs(ink: Bools, floor: Bools) -> Bools:
    """Gives the ground of the flights that lead from the floor."""
    return _running_down(ink, floor) | _running_down(np.ascontiguousarray(ink.T), floor.T).T


def _running_down(ink: Bools, floor: Bools) -> Bools:
    steps = masks.run_lengths(ink & (masks.run_heights(ink) <= _THICKEST)) >= _NARROWEST
    striped = steps | (masks.run_heights(~steps) <= _FARTHEST)
    flights = masks.Pieces(masks.run_lengths(masks.run_heights(striped) >= _SHORTEST_FLIGHT) >= _NARROWEST)
    found = np.zeros_like(ink)
    for number in np.flatnonzero(flights.widths >= 14):
        rows, columns = flights.box(number)
        middle = (columns.start + columns.stop) // 2
        lane = slice(middle - 4, middle + 4)
        stepped = steps[rows, lane].mean(axis=1) > 0.6
        count = 1 + np.count_nonzero(stepped[1:] & ~stepped[:-1])
        inner = rows, slice(columns.start + 2, columns.stop - 2)
        stray = np.count_nonzero(ink[inner] & ~steps[inner]) / max(1, np.count_nonzero(ink[inner]))
        above, below = floor[max(0, rows.start - 8) : rows.start, lane], floor[rows.stop : rows.stop + 8, lane]
        ends = int(above.any()) + int(below.any()) or int(floor[rows, lane].any())
        wide = flights.widths[number] >= 22
        if stray < 0.2 and (count >= 4 or len(stepped) > 23 and count == 3) and ends >= (1 if wide else 2):
            found[rows, columns] = True
            for beyond in (slice(max(0, rows.start - 8), rows.start), slice(rows.stop, rows.stop + 8)):
                if floor[beyond, lane].any():
                    found[beyond, columns] |= ~ink[beyond, columns]
    return found
