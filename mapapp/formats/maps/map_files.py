"""Any map that another program made. A file is judged by what it holds, not by its name."""

from pathlib import Path

from mapapp.formats.io import progress, text
from mapapp.formats.io.files import is_picture
from mapapp.formats.maps.importing import PICTURE_SUFFIXES, files_beside
from mapapp.model import limits
from mapapp.model.errors import InputError
from mapapp.model.names import quoted
from mapapp.model.scene import Scene

UVTT_SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt")
_SCENE_SUFFIXES = (*UVTT_SUFFIXES, ".json")
SUFFIXES = (*_SCENE_SUFFIXES, *PICTURE_SUFFIXES)


def is_map(path: Path, data: bytes) -> bool:
    if is_picture(data) or path.suffix.lower() in SUFFIXES:
        return True
    return text.decode_file(path, data).lstrip().startswith("{")


def read_map(path: Path, data: bytes, notices: list[str]) -> Scene:
    """The scene starts lit, since most maps have no lights or have them painted in."""
    progress.report("Reading the file", 0.0)
    scene = _from_picture(path, data, notices) if is_picture(data) else _from_json(path, data, notices)
    limits.check_scene(scene)
    progress.report("Opening the map", 1.0)
    return scene


def _from_picture(path: Path, data: bytes, notices: list[str]) -> Scene:
    from mapapp.formats.maps.plain_pictures import read_picture

    scene = read_picture(path.stem, data, notices)
    for other in files_beside(path, (path.stem + suffix for suffix in _SCENE_SUFFIXES))[:1]:
        notices.append(f"{quoted(other.name)} lies beside it and may hold its walls; open that to get them")
    return scene


def _from_json(path: Path, data: bytes, notices: list[str]) -> Scene:
    from mapapp.formats.maps import foundry, one_page, uvtt  # on first use, to keep the start quick

    try:
        source = text.decode_file(path, data, notices, "the map")
    except InputError:
        if data and path.suffix.lower() in PICTURE_SUFFIXES:
            source = ""
        else:
            raise
    if path.suffix.lower() in PICTURE_SUFFIXES and not source.lstrip().startswith("{"):
        raise InputError("whatever its name says, this is not a PNG, JPEG or WebP; save it again as one")
    document = text.parse_json(source)
    progress.report("Reading the walls", 0.2)
    if isinstance(document, dict):
        if "resolution" in document:
            return uvtt.read_uvtt(document, path, notices)
        if "rects" in document:
            return one_page.read_dungeon(document, notices)
        if "grid" in document and document.keys() & {"walls", "img", "background"}:
            return foundry.read_scene(document, path, notices)
    raise InputError(
        'not a Universal VTT map, a Foundry scene or a One Page Dungeon: it has no "resolution", '
        'no "grid" with "walls", and no "rects"'
    )
