"""Lets the slow reading of a file report its progress, and be cancelled."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Watcher = Callable[[str, float], None]
_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


class Cancelled(Exception):
    """A watcher raises this to stop the reading."""


def report(doing: str, share: float) -> None:
    """Readers call this between their steps, with a share of the whole from 0 to 1."""
    if watcher := _watcher.get():
        watcher(doing, share)


@contextmanager
def watched(watcher: Watcher) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)
