"""Field types for users' files, and pydantic's complaints in plain words."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    TypeAdapter,
    ValidationError,
    model_validator,
)

from mapapp.model.errors import InputError
from mapapp.model.names import pick, quoted, unknown
from mapapp.model.space import FARTHEST_FT

# Far past anything that a game can reach, and far short of what overflows the geometry.
_LARGEST_NUMBER = 10 * int(FARTHEST_FT)
_DEEPEST = 40
_CAUSES = {
    "missing": "is missing",
    "finite_number": "must be a finite number",
    "float": "must be a number",
    "int": "must be a whole number",
    "bool": "must be true or false",
    "string_type": "must be text in quotes",
    "string_too_short": "must not be empty",
    "string_too_long": "is too long",
    "string_unicode": "has a character that cannot be read",
    "list": "must be a list",
    "tuple": "must be a list",
    "dict": "must be a table",
    "model": "must be a table",
    "dataclass": "must be a table",
}


def shown(value: object) -> str:
    """A value as it stood in the file, so that 4 and "4" can be told apart."""
    if isinstance(value, dict):
        return "a table"
    if value is None or isinstance(value, bool):
        return json.dumps(value)
    return quoted(value) if isinstance(value, str) else quoted(value)[1:-1]


def _no_switch(value: object) -> object:
    if isinstance(value, bool):
        raise InputError(f"must be a number, not {shown(value)}")
    return value


def _two_numbers(value: object) -> object:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise InputError(f"must be a point such as [12.5, 7.5], not {shown(value)}")
    return value


def _as_text(value: object) -> object:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return f"{value:g}" if isinstance(value, float) else str(value)
    return " ".join(value.split()) if isinstance(value, str) else value


def _as_list(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _no_escapes(name: str) -> str:
    # "maps\tomb.dd2vtt" is sound TOML, with a tab in it.
    if re.search(r"[\x00-\x1f]", name):
        raise InputError("a \\ does not keep its meaning in double quotes; write / in its place")
    return name


Number = Annotated[
    float, Field(allow_inf_nan=False, ge=-FARTHEST_FT, le=FARTHEST_FT), BeforeValidator(_no_switch)
]
Whole = Annotated[int, Field(ge=-100_000, le=100_000), BeforeValidator(_no_switch)]
Length = Annotated[Number, Field(ge=0)]
Extent = Annotated[Number, Field(gt=0)]
Place = Annotated[tuple[Number, Number], BeforeValidator(_two_numbers)]
Text = Annotated[str, Field(min_length=1, max_length=200), BeforeValidator(_as_text)]
Texts = Annotated[tuple[Text, ...], BeforeValidator(_as_list)]
FileName = Annotated[str, Field(min_length=1), AfterValidator(_no_escapes)]


def one_of(what: str, names: Iterable[str], aliases: Mapping[str, str] | None = None) -> BeforeValidator:
    """Accept any spelling of these names."""
    meanings = {name: name for name in names} | dict(aliases or {})
    return BeforeValidator(lambda typed: meanings[pick(what, str(typed), meanings)])


class TextTable(BaseModel):
    """A table in a file that a person typed. Its keys are read in any case."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)
    spellings: ClassVar[Mapping[str, str]] = {}

    @model_validator(mode="before")
    @classmethod
    def _plain_keys(cls, table: object) -> object:
        if not isinstance(table, dict):
            return table
        known = [field.alias or name for name, field in cls.model_fields.items()]
        plain = {}
        spelt: dict[str, str] = {}
        for typed, value in table.items():
            key = typed.strip().lower().replace("-", "_").replace(" ", "_")
            key = cls.spellings.get(key, key)
            if key not in known:
                raise InputError(f"{' '.join(typed.split())[:60]}: {unknown('key', typed, known)}")
            if key in plain:
                raise InputError(
                    f"{key}: given both as {quoted(spelt[key])} and as {quoted(typed)}; keep to one"
                )
            plain[key], spelt[key] = value, typed
        return plain


Model = TypeVar("Model", bound=BaseModel)
Shape = TypeVar("Shape")
Trail = tuple[int | str, ...]  # the keys and indexes that lead to a value


def validated(model: type[Model], table: object) -> Model:
    try:
        return model.model_validate(table)
    except ValidationError as error:
        raise complaint(error) from None


def complaint(error: ValidationError, keys: Iterable[str] = ()) -> InputError:
    """The first error, as "key: cause". `keys` are offered in place of an unknown one."""
    first = error.errors(include_url=False)[0]
    return _at(first["loc"], _cause(first, keys))


def _cause(error: Mapping[str, Any], keys: Iterable[str]) -> str:
    kind, context, value = error["type"], error.get("ctx", {}), error["input"]
    if kind == "value_error":
        return str(context["error"])
    if kind == "unexpected_keyword_argument":
        return str(unknown("key", str(error["loc"][-1]), keys))
    if kind == "too_short":
        return f"needs at least {context['min_length']} items"
    if kind == "too_long":
        return f"takes at most {context['max_length']} items"
    if kind.startswith("union_tag"):
        return f"its {context['discriminator']} is missing or unknown".replace("'", '"')
    if kind in ("missing", "string_too_short", "string_too_long", "string_unicode"):
        return _CAUSES[kind]
    bounds = {"ge": "at least", "gt": "more than", "le": "at most", "lt": "less than"}
    limits = (f"must be {words} {context[bound]:g}" for bound, words in bounds.items() if bound in context)
    if kind == "literal_error":
        cause = "must be " + context["expected"].replace("'", '"')
    else:
        cause = next(limits, _CAUSES.get(kind) or _CAUSES.get(kind.split("_")[0], "must be something else"))
    return f"{cause}, not {'a list' if isinstance(value, list) else shown(value)}"


def _at(trail: Trail, cause: str) -> InputError:
    place = ""
    for before, part in zip((0, *trail), trail, strict=False):
        if isinstance(part, int):
            place += f", item {part + 1}"
        else:
            place += (", " if isinstance(before, int) else ".") + " ".join(part.split())[:60]
    return InputError(f"{place[2:]}: {cause}" if place else cause)


def strict_adapter(shape: type[Shape]) -> TypeAdapter[list[Shape]]:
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
    raise _at(trail, _cause(first, _keys_at(schema["items"], trail[:-1], schema["$defs"])))


def _check_values(value: object, trail: Trail, unbounded: set[tuple[str]]) -> None:
    """Plain dataclasses carry no bounds, and pydantic does not look inside a field of type Any."""
    if len(trail) > _DEEPEST:
        raise _at(trail[:3], "the brackets are nested too deeply")
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            if isinstance(key, str) and not key.isascii():
                _check_values(key, trail, unbounded)
            _check_values(inner, (*trail, key), unbounded)
    elif isinstance(value, str):
        if not value.isascii() and re.search("[\ud800-\udfff]", value):
            raise _at(trail, _CAUSES["string_unicode"])
    elif isinstance(value, int | float) and not abs(value) <= _LARGEST_NUMBER and trail not in unbounded:
        raise _at(trail, f"must be from -{_LARGEST_NUMBER} to {_LARGEST_NUMBER}, not {shown(value)}")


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
