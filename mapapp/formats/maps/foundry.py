"""Foundry VTT scenes of every version, and Dungeon Alchemist's exports, which are the oldest kind."""

import math
from pathlib import Path
from typing import Annotated
from urllib.parse import unquote

from pydantic import Field

from mapapp.formats.io import progress
from mapapp.formats.io.typed_tables import Extent, Number, Whole, validated
from mapapp.formats.maps import importing
from mapapp.formats.maps.importing import Part, Spot, items_under
from mapapp.model.limits import MOST_SEGMENTS, MOST_THINGS, check_count
from mapapp.model.names import quoted
from mapapp.model.scene import Grid, GridKind, Label, Light, Scene, Wall, WallKind
from mapapp.model.space import CELL_FT, FARTHEST_FT, Point

_GRIDS: dict[int, GridKind] = {0: "none", 2: "hex", 3: "hex", 4: "hex-flat", 5: "hex-flat"}
# A metre and a half is how the metric rule books write 5 ft.
_FEET_IN = {"m": 10 / 3, "me": 10 / 3, "mt": 10 / 3, "y": 3.0, "yd": 3.0, "ya": 3.0}
_FEET = ("", "ft", "fe", "fo", "'")
_WIDEST_SQUARE_FT = 50
_LIMITED, _CLEAR = (2, 10), (0, 30, 40)
_OPEN, _LOCKED = 1, 2
_Pixels = Annotated[Number, Field(ge=1)]


class _Grid(Part):
    type: Whole = 1
    size: _Pixels = 100
    distance: Extent | None = None
    units: str | None = None


class _Background(Part):
    src: str | None = None
    offsetX: Number | None = None
    offsetY: Number | None = None


class _Wall(Part):
    c: Annotated[list[Number], Field(min_length=4, max_length=4)]
    move: Whole = 1
    sense: Whole = 1
    sight: Whole | None = None
    door: Whole | None = None
    ds: Whole | None = None

    @property
    def kind(self) -> WallKind | None:
        sight = self.sense if self.sight is None else self.sight
        if self.door:
            return "secret-door" if self.door == 2 else "bars" if self.move and not sight else "door"
        if not self.move:
            return None if sight in _CLEAR else "curtain"
        # Limited walls go round boulders and the like, which can be seen and sheltered behind.
        return "window" if sight in _CLEAR else "low" if sight in _LIMITED else "wall"


class _Glow(Part):
    dim: Number | None = None
    bright: Number | None = None
    color: object = None
    tintColor: object = None
    negative: bool = False


class _Light(_Glow, Spot):
    config: _Glow | None = None
    hidden: bool = False


class _Note(Spot):
    text: str | None = None


class _Scene(Part):
    width: _Pixels
    height: _Pixels
    grid: _Grid
    padding: Annotated[Number, Field(ge=0, le=1)] = 0.25
    background: _Background
    walls: list[_Wall] | None = None
    lights: list[_Light] | None = None
    notes: list[_Note] | None = None


def read_scene(document: dict[str, object], path: Path, notices: list[str]) -> Scene:
    check_count("wall segments", len(items_under(document, "walls")), MOST_SEGMENTS)
    for key in ("lights", "notes"):
        check_count(key, len(items_under(document, key)), MOST_THINGS)
    file = validated(_Scene, _modernised(document))
    kind, square_ft = _GRIDS.get(file.grid.type, "square"), _square_ft(file.grid, notices)
    foot, (left, top) = square_ft / file.grid.size, _corner(file, kind)
    frame = Scene(round(file.width * foot, 6), round(file.height * foot, 6))
    importing.check_size(frame.width, frame.height)
    progress.report("Reading the picture", 0.3)
    named = unquote((file.background.src or "").partition("?")[0])
    picture = importing.picture_beside(path, named, notices)

    def placed(x: float, y: float) -> Point:
        return round((x - left) * foot, 6), round((y - top) * foot, 6)

    walls = [
        Wall(
            (placed(*wall.c[:2]), placed(*wall.c[2:])),
            made,
            open=bool(wall.door) and wall.ds == _OPEN,
            locked=bool(wall.door) and wall.ds == _LOCKED,
        )
        for wall in file.walls or ()
        if (made := wall.kind)
    ]
    lights = []
    for light in file.lights or ():
        glow, at = light.config or light, placed(light.x, light.y)
        radius = max(glow.dim or 0, glow.bright or 0) * square_ft / (file.grid.distance or CELL_FT)
        if radius > 0 and frame.holds(at) and not (light.hidden or glow.negative):
            color = importing.light_color(glow.color or glow.tintColor)
            lights.append(Light(at, min(round(radius, 6), FARTHEST_FT), color))
    notes = (Label(placed(n.x, n.y), importing.note_text(n.text or ""), True) for n in file.notes or ())
    grid = Grid(kind, (round(-left * foot, 6) % CELL_FT, round(-top * foot, 6) % CELL_FT))
    notices += _left_out(document, grid)
    return Scene(
        frame.width,
        frame.height,
        grid,
        walls=importing.sound_walls(walls, frame.width, frame.height),
        lights=tuple(lights),
        picture=picture,
        labels=tuple(note for note in notes if note.text and frame.holds(note.at)),
    )


def _modernised(document: dict[str, object]) -> dict[str, object]:
    """Before version 10, the grid's and the picture's settings lay loose in the scene."""

    def gathered(**keys: str) -> dict[str, object]:
        return {new: document[old] for new, old in keys.items() if document.get(old) not in (None, "")}

    newer = {key: value for key, value in document.items() if value is not None}
    if not isinstance(document["grid"], dict):
        newer["grid"] = gathered(size="grid", type="gridType", distance="gridDistance", units="gridUnits")
    return {"background": gathered(src="img", offsetX="shiftX", offsetY="shiftY")} | newer


def _square_ft(grid: _Grid, notices: list[str]) -> float:
    """A square that is not a whole number of ours would put every token off the picture's lines."""
    unit, distance = (grid.units or "").strip(" .").lower()[:2], grid.distance or CELL_FT
    cells = distance * _FEET_IN.get(unit, float(unit in _FEET)) / CELL_FT
    if 1 <= round(cells) <= _WIDEST_SQUARE_FT / CELL_FT and abs(cells - round(cells)) < 0.02:
        return round(cells) * CELL_FT
    written = f"{distance:g} {grid.units or ''}".strip()
    notices.append(f"a square of {quoted(written)} is taken as 5 ft")
    return CELL_FT


def _corner(file: _Scene, kind: GridKind) -> Point:
    """Returns the picture's top left corner on Foundry's canvas, which is padded by whole cells."""
    size, row = file.grid.size, file.grid.size * math.sqrt(3) / 2
    across, down = (row if kind == "hex-flat" else size), (row if kind == "hex" else size)
    return (
        math.ceil(round(file.width * file.padding / across, 9)) * across - (file.background.offsetX or 0),
        math.ceil(round(file.height * file.padding / down, 9)) * down - (file.background.offsetY or 0),
    )


def _left_out(document: dict[str, object], grid: Grid) -> list[str]:
    said = []
    if others := [key for key in ("tokens", "tiles", "drawings") if items_under(document, key)]:
        said.append(f"its {' and '.join(others)} are left out")
    if grid.hexes:
        said.append("check that the hexes lie on the picture's; Map > Line up the grid (J) moves them")
    return said
