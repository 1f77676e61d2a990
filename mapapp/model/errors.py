"""The one error that users see."""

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
        raise type(error)(f"{place}: {error}") from None
