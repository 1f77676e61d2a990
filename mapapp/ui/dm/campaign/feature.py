"""Several scenes, and the stairs between them."""

from mapapp.ui.dm.feature import Feature


class Campaign(Feature):
    pass
