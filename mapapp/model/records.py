"""Immutable records, which all of the game's data is made of."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar, dataclass_transform

from msgspec import Struct, field, structs

from mapapp.model.remembering import by_identity

if TYPE_CHECKING:
    from dataclasses import replace  # the type checker checks this one's keywords
else:
    from msgspec.structs import replace

__all__ = ["Record", "by_identity", "field", "part_replacer", "replace"]

_copy: Callable[..., Any] = structs.replace
_Record = TypeVar("_Record")
_Fields = ParamSpec("_Fields")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Record(Struct, frozen=True, forbid_unknown_fields=True):
    """A frozen class with named fields, like a dataclass but many times quicker to define and to copy.

    `replace(record, name=value)` gives a changed copy.
    """


def part_replacer(
    whole: type[_Record], name: str, part: Callable[_Fields, object]
) -> Callable[Concatenate[_Record, _Fields], _Record]:
    """Makes a function like `replace` for the fields of one part of a record. The classes give its types."""

    def replace_in_part(record: _Record, /, *_: _Fields.args, **changes: _Fields.kwargs) -> _Record:
        old = getattr(record, name)
        new = _copy(old, **changes)
        # An equal copy would only defeat the caches that go by identity.
        changed: _Record = record if new == old else _copy(record, **{name: new})
        return changed

    return replace_in_part
