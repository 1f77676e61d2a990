"""Reads a document into records, with no key unknown and no value converted, or says just what is wrong."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping
from types import NoneType, UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

import msgspec

from mapapp.formats.io.complaints import CAUSES, Trail, fault_at, must_be, shown
from mapapp.model.errors import InputError
from mapapp.model.names import listed, unknown
from mapapp.model.space import FARTHEST_FT

# Far past anything that a game can reach, and far short of what overflows the geometry.
_LARGEST_NUMBER = 10 * int(FARTHEST_FT)
_DEEPEST = 40
_CAUSE_OF_TYPE = {float: "float", int: "int", bool: "bool", str: "string_type", list: "list", dict: "dict"}
Shape = TypeVar("Shape")


def loaded(
    shape: type[Shape],
    document: object,
    unbounded: Iterable[str] = (),
    within: Trail = (),
    trusted: Container[str] = (),
) -> Shape:
    """Converts the document to that shape. Numbers under the `unbounded` keys may be of any size.

    If the document is part of a larger one, `within` leads to it. Only the shape of its `trusted` keys is
    checked.
    """
    doubted = (
        {key: one for key, one in document.items() if key not in trusted}
        if isinstance(document, dict)
        else document
    )
    _check_values(doubted, within, set(unbounded))
    try:
        return msgspec.convert(document, shape)
    except msgspec.ValidationError:
        # msgspec's own message leaves out the keys of tables, and offers no spelling for an unknown one.
        raise _fault(document, shape, within) from None
    except UnicodeEncodeError:
        raise fault_at(within, f"a key {CAUSES['string_unicode']}") from None


def _check_values(value: object, trail: Trail, unbounded: set[str]) -> None:
    """Checks sizes, depth and characters, since records have no bounds and msgspec skips a field of Any."""
    if len(trail) > _DEEPEST:
        raise fault_at(trail[:3], "the brackets are nested too deeply")
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            if isinstance(key, str) and not key.isascii():
                _check_values(key, trail, unbounded)
            if key not in unbounded:
                _check_values(inner, (*trail, key), unbounded)
    elif isinstance(value, str):
        if not value.isascii() and re.search("[\ud800-\udfff]", value):
            raise fault_at(trail, CAUSES["string_unicode"])
    elif isinstance(value, int | float) and not abs(value) <= _LARGEST_NUMBER:
        raise fault_at(trail, f"must be from -{_LARGEST_NUMBER} to {_LARGEST_NUMBER}, not {shown(value)}")


def _fault(value: Any, shape: Any, trail: Trail) -> InputError:
    """Follows a value that does not fit its shape down to the part that is to blame."""
    if get_origin(shape) in (Union, UnionType):
        branches = [one for one in get_args(shape) if one is not NoneType]
        alike = (one for one in branches if isinstance(value, _plain_type(one)))
        shape = next(alike, float if float in branches else branches[0])
    if get_origin(shape) is Literal:
        choices = listed(map(shown, get_args(shape)), "or")
        return fault_at(trail, must_be(f"must be {choices}", value))
    if (plain := _plain_type(shape)) not in (dict, list) or type(value) is not plain:
        return fault_at(trail, must_be(CAUSES[_CAUSE_OF_TYPE.get(plain, "string_type")], value))
    key: Any
    for key, inner in _parts(value, shape, trail):
        try:
            msgspec.convert(value[key], inner)
        except (KeyError, IndexError):
            return fault_at((*trail, key), CAUSES["missing"])
        except msgspec.ValidationError:
            return _fault(value[key], inner, (*trail, key))
    try:
        msgspec.convert(value, shape)
    except msgspec.ValidationError as error:
        return fault_at(trail, str(error))  # a record's own check of its fields
    raise AssertionError("the value fits its shape")


def _parts(value: Any, shape: Any, trail: Trail) -> Iterator[tuple[int | str, Any]]:
    """Yields the keys or indexes that a table or a list has or must have, each with its shape."""
    shapes = get_args(shape)
    if isinstance(shape, type) and issubclass(shape, msgspec.Struct):
        fields = {field.name: field for field in msgspec.structs.fields(shape)}
        config = shape.__struct_config__
        # A key that is misspelt is also missing, and the spelling is what needs mending.
        for key in (key for key in value if key not in fields and key != config.tag_field):
            if config.forbid_unknown_fields:
                raise fault_at((*trail, key), str(unknown("key", key, fields)))
        yield from ((name, one.type) for name, one in fields.items() if one.required or name in value)
    elif isinstance(value, dict):
        yield from ((key, shapes[1]) for key in value)
    elif shapes[1:] == (...,) or get_origin(shape) not in (tuple, None):
        yield from ((index, shapes[0]) for index in range(len(value)))
    else:
        shapes = shapes or tuple(get_type_hints(shape).values())
        if len(value) > len(shapes):
            raise fault_at(trail, f"takes at most {len(shapes)} items")
        yield from enumerate(shapes)


def _plain_type(shape: Any) -> type:
    """Gives the type that a value of this shape has in JSON or TOML."""
    kind = get_origin(shape) or shape
    if kind is Literal:
        return type(get_args(shape)[0])
    if issubclass(kind, Mapping | msgspec.Struct):
        return dict
    return list if issubclass(kind, tuple | frozenset | list) else kind
