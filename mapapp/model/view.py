"""What a window draws."""

from typing import Literal

from mapapp.model.dungeon.traps import TrapState
from mapapp.model.magic.elements import Element
from mapapp.model.magic.zones import Look
from mapapp.model.records import Record
from mapapp.model.scene import Scene
from mapapp.model.space import Point, Size

# How bright a cell looks on the table. Lamplight runs from the faintest up to just under daylight.
BLACK, REMEMBERED, BY_HEAT, FAINTEST_LIGHT, DAYLIGHT = 0, 64, 128, 160, 255
# For each word for a monster's wounds, the arc that says no more than the word.
WOUND_ARCS = {"hurt": 0.75, "badly hurt": 0.5, "near death": 0.25}


Lines = tuple[tuple[Point, ...], ...]
Stroke = Literal["blade", "club", "thrust", "claw", "fist", "arrow", "shot"]


class Icon(Record):
    """A badge that is a picture."""

    name: str  # in qtawesome
    letters: str  # drawn if there is no such picture


class Likeness(Record, cache_hash=True):
    """The words from which a token's figure and art are found. With none, it is a question mark."""

    name: str = ""  # without its mark
    clues: tuple[str, ...] = ()  # its name and its class, with the more telling first
    kind: str = ""
    chosen: str = ""  # by the DM


class Token(Record):
    id: int
    initials: str
    side: str
    at: Point
    facing: float
    size: Size
    in_party: bool
    health: float | None  # the share of its hit points that is left, if the viewer may know it
    down: bool = False
    badges: tuple[str | Icon, ...] = ()
    altitude: float = 0.0
    riding: Size | None = None  # the size of its mount
    ghostly: bool = False  # hidden or invisible
    wounds: str = ""  # in a word
    portrait: bytes | None = None
    number: str = ""  # its mark among like monsters
    tight: bool = False  # ranks are closer than the grid, so it is drawn small unless it is large
    lit: bool = False  # it carries a light
    likeness: Likeness = Likeness()


class Member(Record):
    """A character on the players' strip."""

    token: Token
    name: str
    hp: int
    most: int
    status: str  # empty unless it has fallen
    lit: bool
    light_minutes: int | None  # None if its light has no end that it knows of
    effects: tuple[tuple[str, str | Icon], ...]  # each with its badge


class Tile(Record):
    """A square of the map as the party knows it."""

    column: int
    row: int
    light: bytes  # a brightness for each cell, row by row
    walls: bytes  # segments as float32, on a map that has no picture


class Glow(Record):
    """The light of one lamp, on the ground where the party sees it."""

    color: str
    corner: Point
    cell: float
    columns: int
    levels: bytes  # a brightness for each cell, row by row


class ZoneShape(Record):
    """A zone, or the part of one that is seen."""

    look: Look
    rings: Lines  # a ring inside another is a hole
    edges: Lines | None = None  # the stretches of the zone's own rim, if the rings are cut from it
    walled: Lines = ()  # the stretches where walls have stopped it
    name: str = ""


class TrapShape(Record):
    """A trap, or the part of one that is known."""

    rings: Lines
    state: TrapState
    title: str = ""  # for the DM alone


class LyingWeapon(Record):
    at: Point
    shape: Literal["blade", "shaft", "axe", "hammer"]


class Reach(Record):
    """What the acting character threatens."""

    at: Point
    melee_ft: float  # from its centre; 0 for a weapon that only shoots
    ranges: tuple[tuple[str, float], ...]
    target: Point | None = None
    template: tuple[Point, ...] = ()  # the area that it is aiming
    square: bool = False  # melee is counted in squares


class Shades(Record):
    """Where a creature might stand. Each place has its share of the highest figure among them."""

    danger: bool  # the figures are damage taken, not dealt
    shares: tuple[tuple[Point, float], ...]
    corners: tuple[Point, ...]  # of a place's cell, from its middle
    best: Point | None


class Spotlight(Record):
    """Whose turn it is."""

    title: str = ""  # such as "Round 2"
    now: str = ""
    side: str = ""
    next: str = ""
    acting: tuple[int, ...] = ()
    coming: tuple[int, ...] = ()  # those of the party who are next


class News(Record):
    """One thing that the party saw happen."""

    text: str
    die: int | None = None
    good: bool | None = None  # for the party
    line: tuple[Point, Point] | None = None


class Blow(Record):
    """A weapon or a spell on its way."""

    look: Stroke | Element
    start: Point | None  # None if the party does not see where it comes from
    end: Point
    hit: bool = True


class Blast(Record):
    """The part of an effect's area that is seen."""

    element: Element
    rings: Lines
    origin: Point | None = None  # where it spreads from, if that is seen


class Outcome(Record):
    """What one command did to a creature."""

    creature: int
    lost: int = 0
    gained: int = 0
    word: str = ""


class Happenings(Record):
    """All that the party saw of one command."""

    blows: tuple[Blow, ...] = ()
    blasts: tuple[Blast, ...] = ()
    outcomes: tuple[Outcome, ...] = ()


class PlayerView(Record):
    """All that the table screen is told. A secret is absent from it."""

    scene: Scene  # with only the doors, windows and terrain that the party has seen; walls are in the tiles
    cell: float
    tiles: tuple[Tile, ...]
    tokens: tuple[Token, ...]
    spotlight: Spotlight = Spotlight()
    reach: Reach | None = None
    shades: Shades | None = None
    members: tuple[Member, ...] = ()
    zones: tuple[ZoneShape, ...] = ()
    weapons: tuple[LyingWeapon, ...] = ()
    traps: tuple[TrapShape, ...] = ()
    blast: Blast | None = None  # the last area effect, which stays until the next turn
    glows: tuple[Glow, ...] = ()

    @property
    def fog(self) -> tuple[object, ...]:
        """All that the fog is drawn from."""
        return self.cell, self.scene.width, self.scene.height, self.tiles, self.glows
