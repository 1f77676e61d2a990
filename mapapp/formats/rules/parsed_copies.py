"""TOML is slow to parse, so each built-in ruleset has a copy in the user's cache that is quick to read."""

import contextlib
import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from msgspec import DecodeError, msgpack

from mapapp import __version__
from mapapp.formats.io import folders
from mapapp.formats.io.files import read_bytes, write_atomically
from mapapp.model.errors import InputError


def read(folder: Path, parse: Callable[[], dict[str, Any]]) -> dict[str, Any]:
    """The copy is used only if neither it nor any file of the folder has changed since it was made."""
    sources = [read_bytes(file) for file in sorted(folder.glob("**/*.toml"))]
    copy = folders.cache() / f"{folder.name}.msgpack"

    def seal(body: bytes) -> bytes:
        return hashlib.sha256(msgpack.encode([__version__, sources, body])).digest()

    with contextlib.suppress(OSError, DecodeError):
        stamp, body = msgpack.decode(copy.read_bytes(), type=tuple[bytes, bytes])
        if stamp == seal(body):
            return msgpack.decode(body, type=dict[str, Any])
    body = msgpack.encode(document := parse())
    with contextlib.suppress(OSError, InputError):  # without a copy the next start is only slower
        copy.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(copy, msgpack.encode([seal(body), body]))
    return document
