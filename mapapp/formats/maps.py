"""Any map that another program made."""

from pathlib import Path

from mapapp.formats import text, uvtt
from mapapp.formats.files import is_picture
from mapapp.model.errors import InputError
from mapapp.model.scene import Scene

SUFFIXES = uvtt.SUFFIXES


def is_map(path: Path, data: bytes) -> bool:
    if is_picture(data) or path.suffix.lower() in (*SUFFIXES, ".json"):
        return True
    return text.decode(data).lstrip().startswith("{")


def read_map(path: Path, data: bytes, notices: list[str]) -> Scene:
    if is_picture(data):
        raise InputError(f"this is a picture; mapapp opens {', '.join(SUFFIXES)}")
    return uvtt.read_uvtt(text.decode(data), path.parent, notices)
