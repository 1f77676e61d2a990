"""Immutable records, which all of the game's data is made of."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar, dataclass_transform

from msgspec import Struct, field

if TYPE_CHECKING:
    from dataclasses import replace  # the type checker checks this one's keywords
else:
    from msgspec.structs import replace

__all__ = ["Record", "by_identity", "field", "replace"]

_Record = TypeVar("_Record")
_Answer = TypeVar("_Answer")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Record(Struct, frozen=True, forbid_unknown_fields=True):
    """A frozen class with named fields, like a dataclass but many times quicker to define and to copy.

    `replace(record, name=value)` gives a changed copy.
    """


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
