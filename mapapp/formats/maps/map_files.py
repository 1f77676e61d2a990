"""Any map that another program made. A file is judged by what it holds, not by its name."""

import re
from collections.abc import Callable
from pathlib import Path

from mapapp.formats.io import file_kinds, progress, text
from mapapp.formats.io.files import PICTURE_KINDS, is_picture
from mapapp.formats.maps import foundry_packs
from mapapp.formats.maps.importing import PICTURE_SUFFIXES, files_beside
from mapapp.model import limits
from mapapp.model.encounter import Place
from mapapp.model.errors import InputError
from mapapp.model.names import quoted
from mapapp.model.records import replace
from mapapp.model.scene import Scene
from mapapp.play.sight.bare_pictures import starting_fog

UVTT_SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt")
_SCENE_SUFFIXES = (*UVTT_SUFFIXES, ".json")
SUFFIXES = (*_SCENE_SUFFIXES, ".db", *PICTURE_SUFFIXES)
CHAT_SUFFIX = ".txt"  # Dungeon Alchemist's, though most such files are not maps
_CHAT_COMMAND = re.compile(r"\s*!dungeonalchemist\b", re.IGNORECASE)


def is_map(path: Path, data: bytes) -> bool:
    if is_picture(data) or path.suffix.lower() in SUFFIXES:
        return True
    file_kinds.refuse_by_suffix(path.suffix)
    source = text.decode_file(path, data)
    return bool(re.match(r"\s*(\[\s*)?\{", source)) or is_chat_export(source)


def is_chat_export(source: str) -> bool:
    return bool(_CHAT_COMMAND.match(source))


def holds_chat_export(path: Path) -> bool:
    """Looks only at the start of the file, so that the window can ask."""
    try:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            return is_chat_export(file.read(100))
    except (OSError, ValueError):
        return False


def read_map(path: Path, data: bytes, notices: list[str], scene: str | None = None) -> tuple[Place, ...]:
    """Gives a place for each level of the map, with the one to open first.

    `scene` chooses a scene of a pack, or a level. A pack raises `SeveralScenes` without it.
    Each place starts lit, since most maps have no lights or have them painted in.
    """
    progress.report("Reading the file", 0.0)
    if is_picture(data):
        check_no_choice(scene)
        places = [Place(_from_picture(path, data, notices))]
    else:
        places = _from_json(path, data, notices, scene)
    for place in places:
        limits.check_scene(place.scene)
    progress.report("Opening the map", 1.0)
    return tuple(replace(place, fog=starting_fog(place.scene)) for place in places)


def read_pasted(source: str, notices: list[str]) -> Scene:
    """Reads Dungeon Alchemist's chat command, which comes without its picture."""
    from mapapp.formats.maps import alchemist

    documents = foundry_packs.documents_in(_without_command(source))
    scene = alchemist.read_export(documents[0] if documents else {}, None, notices)
    notices.append("Map > Use a picture under this map adds its picture")
    return scene


def check_no_choice(scene: str | None) -> None:
    if scene is not None:
        raise InputError(f"the scene {quoted(scene)} cannot be chosen: this is not a Foundry scene or pack")


def _from_picture(path: Path, data: bytes, notices: list[str]) -> Scene:
    from mapapp.formats.maps.plain_pictures import read_picture

    scene = read_picture(path.stem, data, notices)
    others = files_beside(path, (path.stem + suffix for suffix in _SCENE_SUFFIXES))
    others += filter(holds_chat_export, files_beside(path, [path.stem + CHAT_SUFFIX]))
    for other in others[:1]:
        notices.append(f"{quoted(other.name)} lies beside it and may hold its walls; open that to get them")
    return scene


def _from_json(path: Path, data: bytes, notices: list[str], scene: str | None) -> list[Place]:
    from mapapp.formats.maps import alchemist, foundry, one_page, uvtt  # on first use, for a quick start

    if data and path.suffix.lower() in PICTURE_SUFFIXES and not re.match(rb"(\xef\xbb\xbf)?\s*\{", data):
        file_kinds.refuse_other_kinds(data)
        file_kinds.refuse_markup(data[:2000].decode(errors="replace"))
        raise InputError(
            f"whatever its name says, this is not a {PICTURE_KINDS}, or it is damaged or cut short"
        )
    documents = foundry_packs.documents_in(_without_command(text.decode_file(path, data, notices, "the map")))
    progress.report("Reading the walls", 0.2)
    readers: dict[str, Callable[[], Scene]] = {
        "resolution": lambda: uvtt.read_uvtt(documents[0], path, notices),
        "rects": lambda: one_page.read_dungeon(documents[0], notices),
        "pixelsPerTile": lambda: alchemist.read_export(documents[0], path, notices),
    }
    for key, read in readers.items():
        if len(documents) == 1 and key in documents[0]:
            check_no_choice(scene)
            return [Place(read())]
    if scenes := foundry_packs.scenes_in(documents):
        return foundry.read_choice(scenes, scene, path, notices)
    if len(documents) > 1:
        raise InputError(f"none of the {len(documents):,} entries of this pack is a scene")
    raise InputError(
        'not a Universal VTT map, a Foundry scene or a One Page Dungeon: it has no "resolution", '
        'no "grid" with "walls", and no "rects"'
    )


def _without_command(source: str) -> str:
    """Blanks a chat command, so that an error's column is still the file's."""
    command = _CHAT_COMMAND.match(source)
    return re.sub(r"\S", " ", command[0]) + source[command.end() :] if command else source
