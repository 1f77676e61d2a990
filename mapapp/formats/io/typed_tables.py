"""Checks the tables that a DM types, forgiving case, spelling and missing quotes."""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated, ClassVar, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

from mapapp.formats.io.complaints import complaint, shown
from mapapp.model.errors import InputError
from mapapp.model.limits import LONGEST_LABEL, LONGEST_TEXT
from mapapp.model.names import pick, quoted, unknown
from mapapp.model.space import FARTHEST_FT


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
TypedPoint = Annotated[tuple[Number, Number], BeforeValidator(_two_numbers)]
Text = Annotated[str, Field(min_length=1, max_length=LONGEST_TEXT), BeforeValidator(_as_text)]
Note = Annotated[str, Field(min_length=1, max_length=LONGEST_LABEL), BeforeValidator(_as_text)]
Texts = Annotated[tuple[Text, ...], BeforeValidator(_as_list)]
FileName = Annotated[str, Field(min_length=1), AfterValidator(_no_escapes)]


def one_of(what: str, names: Iterable[str], aliases: Mapping[str, str] | None = None) -> BeforeValidator:
    """Accepts any spelling of these names."""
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


def validated(model: type[Model], table: object) -> Model:
    try:
        return model.model_validate(table)
    except ValidationError as error:
        raise complaint(error) from None
