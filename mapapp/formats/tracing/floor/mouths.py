"""Parts a dungeon from the paper round it, where its entrance is drawn open."""

import numpy as np

from mapapp.formats.tracing import masks
from mapapp.formats.tracing.floor.ruling import Ruling, tally
from mapapp.formats.tracing.sheet import SQUARE
from mapapp.geometry.base.arrays import Bools

_COARSE = 4  # one pixel in this many is looked at, each way
_MOUTHS = (1.2 * SQUARE, 2.2 * SQUARE)  # the widths that are tried
_SMALLEST_BAY = 4 * SQUARE**2


def mouths(paper: Bools, inside: Bools, ruling: Ruling) -> tuple[Bools, Bools]:
    """Gives the cuts across the necks of the surrounding paper, and the bays that lie behind them."""
    off = ~inside[::_COARSE, ::_COARSE]
    pieces = masks.Pieces(masks.shrunk(paper, 2)[::_COARSE, ::_COARSE])
    shore = masks.grown(off, 2) & ~masks.grown(off, 1)
    around = pieces.where(pieces.tally(shore) > 0.4 * np.count_nonzero(shore))
    around |= masks.grown(around, 2) & masks.grown(off, 1)
    cuts, bays = np.zeros_like(off), np.zeros_like(off)
    for width in _MOUTHS:
        radius = width / 2 / _COARSE
        cores = masks.Pieces(masks.shrunk(around | off, radius))
        # An entrance may open on a yard between wings. Like the paper round the map, that is not ruled.
        lined, bare = (tally(cores, points // _COARSE) for points in (ruling.lined, ruling.bare))
        is_sea = ruling.present & (bare > 2 * lined)
        is_sea[cores.labels[0, 0]] = True
        sea = masks.grown(cores.where(is_sea), radius + 2)
        inland = masks.Pieces(around & ~sea)
        behind = inland.where(inland.areas * _COARSE**2 > _SMALLEST_BAY)
        cuts |= masks.grown(behind, 3.5) & sea & masks.grown(~sea, 1.5)
        bays |= behind
    return _enlarged(cuts), _enlarged(bays)


def _enlarged(mask: Bools) -> Bools:
    return mask.repeat(_COARSE, axis=0).repeat(_COARSE, axis=1)
