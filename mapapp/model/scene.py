"""The ground that a fight is fought on."""

from itertools import compress, count
from operator import is_not
from typing import Literal

from mapapp.model.records import Record, field, replace
from mapapp.model.space import Point

GridKind = Literal["square", "hex", "hex-flat", "none"]
WallKind = Literal["wall", "door", "secret-door", "window", "low", "curtain"]
Diagonals = Literal["true", "5-10-5", "5"]

WALL_NAMES: dict[WallKind, str] = {
    "wall": "wall",
    "door": "door",
    "secret-door": "secret door",
    "window": "window",
    "low": "low wall",
    "curtain": "curtain",
}
OPENINGS: tuple[WallKind, ...] = ("door", "secret-door", "window", "curtain")


class Grid(Record):
    """A grid of cells 5 ft across. The kind "hex" has pointed tops."""

    kind: GridKind = "square"
    origin: Point = (0.0, 0.0)

    @property
    def hexes(self) -> bool:
        return self.kind in ("hex", "hex-flat")

    @property
    def or_squares(self) -> "Grid":
        """This grid, or squares on a map that has none."""
        return Grid() if self.kind == "none" else self


class Wall(Record):
    points: tuple[Point, ...]
    kind: WallKind = "wall"
    open: bool = False
    height: float = 3.0  # of a low wall; the others reach the ceiling
    of_rooms: bool = False  # it is made from the scene's rooms, and made again when they change

    @property
    def is_door(self) -> bool:
        return self.kind in ("door", "secret-door")

    @property
    def stands_open(self) -> bool:
        return self.open and self.is_door

    @property
    def middle(self) -> Point:
        (ax, ay), (bx, by) = self.points[0], self.points[-1]
        return (ax + bx) / 2, (ay + by) / 2


class Terrain(Record):
    polygon: tuple[Point, ...]
    elevation: float = 0.0
    difficult: bool = False
    concealment: float = 0.0


class Light(Record):
    at: Point
    radius: float
    color: str = "#ffffff"


class Room(Record):
    """A room, corridor or cave. All the rooms of a scene merge into one floor."""

    polygon: tuple[Point, ...]
    rock: bool = False  # a pillar, or anything else that is taken out of the floor


class Label(Record):
    at: Point
    text: str
    secret: bool = False  # a note for the DM


class Stairs(Record):
    at: Point
    scene: str  # the name of the scene that they lead to
    arrives: Point


class Scene(Record):
    width: float
    height: float
    grid: Grid = field(default_factory=Grid)
    diagonals: Diagonals = "true"
    dark: bool = False
    outdoors: bool = False
    walls: tuple[Wall, ...] = ()
    terrain: tuple[Terrain, ...] = ()
    lights: tuple[Light, ...] = ()
    # A PNG, JPEG or WebP file, stretched over the whole scene.
    picture: bytes | None = None
    rooms: tuple[Room, ...] = ()
    labels: tuple[Label, ...] = ()
    stairs: tuple[Stairs, ...] = ()

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] <= self.width and 0 <= point[1] <= self.height


def doors_moved(before: Scene, after: Scene) -> list[Wall] | None:
    """The doors that were opened or shut, or None if anything else differs."""
    if len(before.walls) != len(after.walls) or replace(before, walls=after.walls) != after:
        return None
    moved = []
    for number in compress(count(), map(is_not, before.walls, after.walls)):
        old, new = before.walls[number], after.walls[number]
        if replace(old, open=new.open) != new:
            return None
        if old.open != new.open:
            moved.append(new)
    return moved
