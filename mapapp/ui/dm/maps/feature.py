"""Map files and pictures, in and out."""

from mapapp.ui.dm.feature import Feature


class Maps(Feature):
    pass
