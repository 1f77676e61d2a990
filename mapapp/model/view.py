"""What a window draws."""

from dataclasses import dataclass, field

from mapapp.model.scene import Scene
from mapapp.model.space import Point, Size

# How bright a cell looks on the table. Lamplight runs from the faintest up to just under daylight.
BLACK, REMEMBERED, BY_HEAT, FAINTEST_LIGHT, DAYLIGHT = 0, 64, 128, 160, 255


@dataclass(frozen=True, slots=True)
class Token:
    id: int
    initials: str
    side: str
    at: Point
    facing: float
    size: Size
    in_party: bool
    health: float | None  # the share of its hit points that is left, if the viewer may know it
    down: bool = False
    badges: tuple[str, ...] = ()
    altitude: float = 0.0
    riding: bool = False
    ghostly: bool = False  # hidden or invisible
    wounds: str = ""  # in a word
    portrait: bytes | None = field(default=None, repr=False)
    number: str = ""  # its mark, shown over a portrait
    tight: bool = False  # ranks are closer than the grid, so it is drawn small unless it is large
    lit: bool = False  # it carries a light


@dataclass(frozen=True, slots=True)
class Tile:
    """A square of the map as the party knows it."""

    column: int
    row: int
    light: bytes = field(repr=False)  # a brightness for each cell, row by row
    walls: bytes = field(repr=False)  # segments as float32, on a map that has no picture
    blast: bytes = field(repr=False)  # 1 for each cell where the last area effect is seen; empty if none is


@dataclass(frozen=True, slots=True)
class Reach:
    """What the acting character threatens."""

    at: Point
    melee_ft: float  # from its centre; 0 for a weapon that only shoots
    ranges: tuple[tuple[str, float], ...]
    target: Point | None = None
    template: tuple[Point, ...] = ()  # the area that it is aiming
    square: bool = False  # melee is counted in squares


@dataclass(frozen=True, slots=True)
class Shades:
    """Where a creature might stand. Each place has its share of the highest figure among them."""

    danger: bool  # the figures are damage taken, not dealt
    shares: tuple[tuple[Point, float], ...]
    corners: tuple[Point, ...]  # of a place's cell, from its middle
    best: Point | None


@dataclass(frozen=True, slots=True)
class Spotlight:
    """Whose turn it is."""

    title: str = ""  # such as "Round 2"
    now: str = ""
    side: str = ""
    next: str = ""
    acting: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class News:
    """One thing that the party saw happen."""

    text: str
    die: int | None = None
    good: bool | None = None  # for the party
    line: tuple[Point, Point] | None = None


@dataclass(frozen=True, slots=True)
class PlayerView:
    """All that the table screen is told. A secret is absent from it."""

    scene: Scene  # with only the doors, windows and terrain that the party has seen; walls are in the tiles
    cell: float
    tiles: tuple[Tile, ...]
    tokens: tuple[Token, ...]
    spotlight: Spotlight = Spotlight()
    reach: Reach | None = None
    shades: Shades | None = None
