"""Judges which regions are floor."""

import numpy as np

from mapapp.formats.tracing.floor.regions import Regions
from mapapp.formats.tracing.floor.ruling import Ruling, tally
from mapapp.formats.tracing.sheet import SQUARE, Sheet
from mapapp.geometry.base.arrays import Bools

_RAGGED, _SMOOTH = (
    0.33,
    0.84,
)  # a pocket in hatching has more fringe than the one, and less wall than the other
_STIPPLED, _WRITTEN_ON = 0.2, 0.07  # shares of ink


class Verdict:
    """Each array has an entry for each region. `doored` says which of them have a plain door."""

    def __init__(self, sheet: Sheet, regions: Regions, ruling: Ruling, doored: Bools) -> None:
        areas, frame, backing = regions.pieces.areas, regions.frame, regions.backing
        lined, bare = tally(regions.pieces, ruling.lined), tally(regions.pieces, ruling.bare)
        ruled = ruling.present & (lined >= 2) & (lined > bare)
        ragged = (regions.fringe > _RAGGED) & (regions.smoothness < _SMOOTH)
        # Where hatching never fades into bare paper it leaves no pockets, and a clean region is floor.
        fading = (ragged & (areas > 5 * SQUARE**2)).any()
        ragged &= fading | (regions.inkiness > 0.04) | (regions.smoothness < 0.6)
        ragged |= (regions.inkiness > 0.11) & (regions.smoothness < _SMOOTH) & (regions.fringe > 0.2)
        ragged &= ~(doored & (areas < 4 * SQUARE**2) & (regions.fringe < 0.7))
        whole_frame = 2 * sum(sheet.inside.shape) - 8 * SQUARE
        around = frame > max(0.5 * frame.sum(), 0.25 * whole_frame)
        around &= ragged | (backing < 0.5) | (frame > 0.55 * whole_frame)
        open_edged = (frame > 5 * SQUARE) & (backing < 0.3)
        self.outside = around | open_edged | ((frame > 0) & ragged)
        only_floor_is_ruled = ruling.present and lined[self.outside].sum() <= bare[self.outside].sum()
        if only_floor_is_ruled:
            self.outside &= ~ruled
            ragged &= ~(ruled & (lined >= 6))
        floor = ~self.outside & ~ragged & (regions.inkiness < _STIPPLED) & (areas > 0)
        unruled = only_floor_is_ruled & (bare >= 2) & (lined < 0.25 * bare)
        # On a line map there is only more paper behind a wall.
        self.solid_rock = bool((backing * regions.edge)[floor].sum() > 0.3 * regions.edge[floor].sum())
        doubtful = (
            fading
            & ~doored
            & ~self.outside
            & ~ruled
            & (np.abs(regions.fringe - _RAGGED) < 0.1)
            & (regions.smoothness < _SMOOTH)
        )
        if self.solid_rock:
            # A box of notes has no rock behind its frame, and no room beside it.
            floor &= ~(
                unruled
                & (
                    (regions.inkiness > _WRITTEN_ON) & (areas > 4 * SQUARE**2) & (backing < 0.7)
                    | (frame > 2 * SQUARE)
                )
            )
            backed = (
                floor
                & (backing > 0.45)
                & ((areas > 0.8 * SQUARE**2) | doored | (frame > 0) | (not self.outside.any()))
            )
            for _ in range(3):
                backed |= floor & regions.beside(backed) & ~unruled
            floor &= (
                backed
                | (ruled & (lined > 4 * bare) & (regions.inkiness < _WRITTEN_ON))
                | regions.beside(backed)
                | (not backed.any())
            )
        elif only_floor_is_ruled:
            floor &= ~unruled & (regions.pieces.shares(ruling.blank) < 0.5)
        elif self.outside.any():
            signs = doored | (regions.inkiness * areas > 40) | regions.beside(self.outside)
            doubtful |= floor & ~signs
            floor &= signs
        if self.outside.any():
            # A bay in the surrounding paper is a dungeon with its door open, or only a gap between two wings.
            walled = self.solid_rock & (backing > 0.6) & (regions.fringe < 0.2) & ~unruled
            bays = regions.is_bay & ~(floor & (walled | (only_floor_is_ruled & ruled)))
            floor &= ~bays
            doubtful &= ~bays
            self.outside |= bays
        self.floor = floor & (areas > 0.25 * SQUARE**2)
        self.doubtful = doubtful & (areas > SQUARE**2)
