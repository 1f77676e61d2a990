"""The one error that users see."""

import copy
from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Something that a user gave us is wrong. The message is one plain line: the place, then the cause."""


@contextmanager
def located(place: object) -> Iterator[None]:
    """Put a place in front of any InputError raised inside."""
    try:
        yield
    except InputError as error:
        placed = copy.copy(error)  # it keeps whatever else the error carries
        placed.args = (f"{place}: {error}",)
        raise placed from None
