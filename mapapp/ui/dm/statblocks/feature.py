"""Pasted stat blocks, and rosters."""

from mapapp.ui.dm.feature import Feature


class StatBlocks(Feature):
    pass
