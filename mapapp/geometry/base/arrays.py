"""The kinds of array that geometry passes round, and runs of numbers made without a loop."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]


def spans(first: Ints | int, counts: Ints) -> Ints:
    """Runs of numbers, each from its first and as long as its count, end to end."""
    shifts: Ints = (first + counts - counts.cumsum()).repeat(counts)
    return shifts + np.arange(len(shifts))


def counted(counts: Ints) -> Ints:
    """0 to n-1 for each count n, end to end."""
    return spans(0, counts)
