"""What the table is shown of a game."""

import numpy as np

from mapapp.model.fog import TILE
from mapapp.model.view import BLACK
from mapapp.play.table.views import player_view


def shown(session):
    return player_view(session.referee, session.encounter)


def light(session, x, y):
    view = shown(session)
    (column, across), (row, down) = (divmod(int(feet / view.cell), TILE) for feet in (x, y))
    tile = next((t for t in view.tiles if (t.column, t.row) == (column, row) and t.light), None)
    return tile.light[down * TILE + across] if tile else BLACK


def inked(session):
    return np.frombuffer(b"".join(tile.walls for tile in shown(session).tiles), np.float32).reshape(-1, 2, 2)
