"""Telling a PDF from other files, without loading the library that reads it."""

from pathlib import Path

from mapapp.model.errors import InputError

SUFFIX = ".pdf"
_MARK = b"%PDF-"


class NeedsTracing(InputError):
    """A PDF is no map until the DM has chosen a part of it."""

    def __init__(
        self, message: str = "this is a PDF; open it in the window, or make a game of it with mapapp trace"
    ) -> None:
        super().__init__(message)


def is_pdf(path: Path, data: bytes) -> bool:
    """A file that is named as a PDF may have other bytes before its mark."""
    return data.startswith(_MARK) or (path.suffix.lower() == SUFFIX and _MARK in data[:1024])


def check_named_pdf(path: Path, data: bytes) -> None:
    if path.suffix.lower() == SUFFIX and not is_pdf(path, data):
        raise InputError("whatever its name says, this is not a PDF, or it is damaged")
