"""The file of errors that nobody expected."""

import contextlib
import sys
import time

from mapapp import __version__
from mapapp.formats.io import folders

_LARGEST_LOG = 1 << 20


def log_error(report: str) -> str:
    """Returns a sentence that says where the report went."""
    path = folders.error_log()
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > _LARGEST_LOG:
            path.replace(path.with_suffix(".old.log"))
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            when = time.strftime("%Y-%m-%d %H:%M:%S")
            log.write(f"{when} mapapp {__version__} on {sys.platform}\n{report}\n")
        return f"The details are in {path}."
    return "No log could be written."
