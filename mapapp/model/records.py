"""Immutable records are copied and looked up thousands of times in a drag or a rehearsal."""

import dataclasses
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, TypeVar

__all__ = ["by_identity", "replace"]

_Record = TypeVar("_Record")
_Answer = TypeVar("_Answer")


def by_identity(work_out: Callable[[_Record], _Answer], most: int = 4096) -> Callable[[_Record], _Answer]:
    """Remembers the answer for each object, and so never hashes or compares its fields."""
    known: dict[int, tuple[_Record, _Answer]] = {}  # it holds the record, so that its id is not used again

    def answer(record: _Record) -> _Answer:
        found = known.get(id(record))
        if found is None:
            if len(known) >= most:
                known.clear()
            found = known[id(record)] = record, work_out(record)
        return found[1]

    return answer


@cache
def _copied_fields(kind: type) -> frozenset[str]:
    """None of them, if only its constructor can make one."""
    plain = not hasattr(kind, "__slots__") and not hasattr(kind, "__post_init__")
    return frozenset(field.name for field in dataclasses.fields(kind) if plain)


if TYPE_CHECKING:
    from dataclasses import replace  # whose keywords are checked
else:

    def replace(record, /, **changes):
        """`dataclasses.replace`, but quick for a record without slots, which is kept if nothing changes."""
        names = _copied_fields(type(record))
        if not names or not names.issuperset(changes):
            return dataclasses.replace(record, **changes)
        old = record.__dict__
        for name, value in changes.items():
            if old[name] is not value:
                break
        else:
            return record
        new = old | changes
        if len(new) > len(names):
            for cached in new.keys() - names:
                del new[cached]
        copy = object.__new__(type(record))
        object.__setattr__(copy, "__dict__", new)
        return copy
