"""What the party knows of a scene: the ground that it has explored, and the doors as it last saw them."""

from mapapp.model.records import Record
from mapapp.model.scene import Label, Scene, Stairs, Terrain, Wall
from mapapp.model.space import Point

TILE = 128  # cells along a side
# What a cell can be. Sight turns the first into the second, and only the DM makes or unmakes the others.
UNKNOWN, EXPLORED, REVEALED, COVERED = range(4)

# The table shows this much past what is known, so that the walls round a room are seen.
RIM_FT = 1.0

_FINEST_FT = 0.25
_MOST_FINE_CELLS, _MOST_CELLS = 1_000_000, 4_200_000


class Things(Record, cache_hash=True):
    """Parts of a map that the table can show."""

    walls: tuple[Wall, ...] = ()
    terrain: tuple[Terrain, ...] = ()
    labels: tuple[Label, ...] = ()
    stairs: tuple[Stairs, ...] = ()


class Fog(Record):
    cell: float  # feet
    # Column, row, and a byte for each cell, deflated and in base64. A tile that is left out is unknown.
    tiles: tuple[tuple[int, int, str], ...] = ()
    doors: tuple[tuple[Point, bool], ...] = ()  # the middle of each, and whether it stood open
    # What the DM has changed on explored ground while preparing, and the party has not seen since.
    drawn: Things = Things()
    erased: Things = Things()


def cell_for(scene: Scene) -> float:
    """The side of a cell of fog. A large map gets coarser cells, and so costs no more than a small one."""
    cell, side = _FINEST_FT, max(scene.width, scene.height)
    area = max(scene.width * scene.height, side * side / 16)
    while area > cell * cell * (_MOST_FINE_CELLS if cell == _FINEST_FT else _MOST_CELLS):
        cell *= 2
    return cell
