"""Reads a document into plain dataclasses, with no key unknown and no value converted."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar

from pydantic import ConfigDict, TypeAdapter, ValidationError

from mapapp.formats.io.complaints import CAUSES, Trail, cause_of, fault_at, shown
from mapapp.model.space import FARTHEST_FT

# Far past anything that a game can reach, and far short of what overflows the geometry.
_LARGEST_NUMBER = 10 * int(FARTHEST_FT)
_DEEPEST = 40
Shape = TypeVar("Shape")


def adapter_for(shape: type[Shape]) -> TypeAdapter[list[Shape]]:
    """For plain dataclasses. They sit in a list, since pydantic gives no settings to a bare dataclass."""
    config = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)
    return TypeAdapter(list[shape], config=config)  # type: ignore[valid-type]


def loaded(adapter: TypeAdapter[list[Shape]], document: object, unbounded: Iterable[str] = ()) -> Shape:
    """Numbers under the `unbounded` keys of the top table may be of any size."""
    _check_values(document, (), {(key,) for key in unbounded})
    try:
        return adapter.validate_json(json.dumps([document], default=str))[0]
    except ValidationError as error:
        found = [(_trail(document, one), one) for one in error.errors(include_url=False)]
    # A key that is misspelt is also missing, or fails a union, and the spelling is what needs mending.
    trail, first = next((one for one in found if one[1]["type"] == "unexpected_keyword_argument"), found[0])
    # Each branch of a union complains. The one that got furthest is the one that was meant.
    rivals = [one for one in found if one[0][: len(trail)] == trail]
    trail, first = max(rivals, key=lambda one: (len(one[0]), one[1]["type"] == "float_type"))
    schema = adapter.json_schema()
    raise fault_at(trail, cause_of(first, _keys_at(schema["items"], trail[:-1], schema["$defs"])))


def _check_values(value: object, trail: Trail, unbounded: set[tuple[str]]) -> None:
    """Plain dataclasses carry no bounds, and pydantic does not look inside a field of type Any."""
    if len(trail) > _DEEPEST:
        raise fault_at(trail[:3], "the brackets are nested too deeply")
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            if isinstance(key, str) and not key.isascii():
                _check_values(key, trail, unbounded)
            _check_values(inner, (*trail, key), unbounded)
    elif isinstance(value, str):
        if not value.isascii() and re.search("[\ud800-\udfff]", value):
            raise fault_at(trail, CAUSES["string_unicode"])
    elif isinstance(value, int | float) and not abs(value) <= _LARGEST_NUMBER and trail not in unbounded:
        raise fault_at(trail, f"must be from -{_LARGEST_NUMBER} to {_LARGEST_NUMBER}, not {shown(value)}")


def _trail(document: Any, error: Mapping[str, Any]) -> Trail:
    """An error's place, less the list around the document and pydantic's names for the branches of unions."""
    trail, parts = [], error["loc"][1:]
    for part in parts:
        indexes = range(len(document)) if isinstance(document, list) else ()
        if part in (document if isinstance(document, dict) else indexes):
            trail.append(part)
            document = document[part]
    return (*trail, parts[-1]) if error["type"] == "missing" else tuple(trail)


def _keys_at(schema: Any, trail: Trail, shapes: Mapping[str, Any]) -> Iterator[str]:
    """The keys that the table at the end of a trail may have."""
    if not isinstance(schema, dict):
        return
    if "$ref" in schema:
        schema = shapes[schema["$ref"].rpartition("/")[2]]
    for branch in (*schema.get("anyOf", ()), *schema.get("oneOf", ())):
        yield from _keys_at(branch, trail, shapes)
    keys = schema.get("properties", {})
    if trail:
        inner = keys.get(trail[0]) or schema.get("items") or schema.get("additionalProperties")
        yield from _keys_at(inner, trail[1:], shapes)
    else:
        yield from keys
