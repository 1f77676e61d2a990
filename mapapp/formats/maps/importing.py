"""What the readers of other programs' maps share."""

import contextlib
import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path, PureWindowsPath

from pydantic import BaseModel, ConfigDict

from mapapp.formats.io import progress
from mapapp.formats.io.files import is_picture, read_bytes
from mapapp.formats.io.typed_tables import Number
from mapapp.geometry.editing import welding
from mapapp.model.errors import InputError
from mapapp.model.limits import is_map_size
from mapapp.model.names import quoted
from mapapp.model.scene import Wall
from mapapp.model.space import CELL_FT, FARTHEST_FT

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
# Outlines miss closing, and doors miss their walls, by up to 0.04 of a cell.
_WELD_FT = 0.05 * CELL_FT


class Part(BaseModel):
    """A part of another program's file. Keys that mapapp has no use for are passed over."""

    model_config = ConfigDict(defer_build=True)


class Spot(Part):
    x: Number
    y: Number


def items_under(document: dict[str, object], *keys: str) -> list[object]:
    """Returns the items of the named lists, so that they can be counted before any slow work."""
    return [item for key in keys if isinstance(items := document.get(key), list) for item in items]


def check_size(width: float, height: float) -> None:
    if not is_map_size(width, height):
        raise InputError(
            f"the map is {width:g} by {height:g} ft, and a side can be 1 to {FARTHEST_FT:,.0f} ft"
        )


def sound_walls(walls: Sequence[Wall], width: float, height: float) -> tuple[Wall, ...]:
    welded = welding.weld(walls, _WELD_FT, lambda done: progress.report("Joining the walls", 0.4 + done / 2))
    return tuple(welding.clip(welded, width, height))


def light_color(argb: object) -> str:
    match = re.fullmatch(r"#?(?:[0-9a-f]{2})?([0-9a-f]{6})", str(argb).lower())
    return f"#{match[1]}" if match else "#ffffff"


def note_text(written: str) -> str:
    """Makes a note into one printable line."""
    return "".join(filter(str.isprintable, " ".join(written.split())))


def files_beside(path: Path, names: Iterable[str]) -> list[Path]:
    """Finds the named files in a map's own folder, in any letter case. Links that lead out are ignored."""
    try:
        folder = path.parent.resolve()
        there = {entry.name.casefold(): Path(entry) for entry in os.scandir(folder)}
        found = (there.get(name.casefold()) for name in names)
        return [one for one in found if one and one.is_file() and one.resolve().parent == folder]
    except (OSError, RuntimeError):
        return []


def picture_beside(path: Path, named: str, notices: list[str]) -> bytes | None:
    """Reads the picture that a map names, or one with the same stem as either, from the map's folder only."""
    name = PureWindowsPath(named).name
    stems = (PureWindowsPath(name).stem, path.stem)
    found = files_beside(path, (name, *(stem + suffix for stem in stems for suffix in PICTURE_SUFFIXES)))
    try:
        if not found:
            raise InputError("it is not in the map's folder")
        data = read_bytes(found[0])
    except InputError as error:
        notices.append(f"the picture {quoted(name or path.stem + '.jpg')} is left out: {error}")
        return None
    return usable_picture(data, notices)


def usable_picture(data: bytes, notices: list[str]) -> bytes | None:
    """Refuses a picture that is too large. A damaged picture is kept, and is reported when it is drawn."""
    if not is_picture(data):
        notices.append("the picture is left out: it is not a PNG, JPEG or WebP")
        return None
    from mapapp.formats.io import pictures

    with contextlib.suppress(pictures.Damaged):
        pictures.header(data)
    return data
