"""The format number of a file that mapapp wrote, and the migrations that bring an older file up to date."""

from collections.abc import Callable, Sequence
from typing import Any

from mapapp.formats.io.complaints import shown
from mapapp.model.errors import InputError


class TooNew(InputError):
    """The file was written by a later release, and is not damaged."""


def up_to_date(document: Any, what: str, migrations: Sequence[Callable[[Any], None]]) -> dict[str, Any]:
    """Brings a document to the latest format. The first migration turns format 1 into 2, and so on."""
    version, latest = document.get("format") if isinstance(document, dict) else None, len(migrations) + 1
    if type(version) is not int or version < 1:
        raise InputError(f"not a {what}: it has no format number")
    if version > latest:
        raise TooNew(
            f"saved by a newer mapapp (format {shown(version)}); this one reads up to format {latest}"
        )
    try:
        for migrate in migrations[version - 1 :]:
            migrate(document)
    except (AttributeError, LookupError, TypeError):
        raise InputError(f"it is damaged: its parts are not those of a {what} of format {version}") from None
    return {**document, "format": latest}
