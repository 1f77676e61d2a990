"""Drawing and editing the map."""

from mapapp.ui.dm.feature import Feature


class Drawing(Feature):
    pass
