"""A [[spell]] table: a spell, breath or trap of the DM's own. The form in the window is read the same way."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from mapapp.formats.io.typed_tables import Length, Text, Texts, TextTable, Whole, one_of, validated
from mapapp.model.area import Shape
from mapapp.model.effect import EFFECT_TAGS, Effect
from mapapp.model.errors import located
from mapapp.model.names import folded, pick
from mapapp.model.records import replace
from mapapp.model.space import Size
from mapapp.rules.ruleset.magic_checks import check_effect
from mapapp.rules.ruleset.ruleset import Ruleset

_Affected = Literal["all", "friends", "foes"]
Count = Annotated[Whole, Field(ge=0)]


class _Spell(TextTable):
    name: Text
    damage: Text | None = None
    heal: Text | None = None
    hit_dice: Text | None = None
    per_levels: Count = 0
    plus_per_level: Whole = 0
    most: Count = 100
    type: Text | None = None
    save: Texts = ()
    save_bonus: Whole = 0
    half: bool = False
    tags: Texts = ("magic",)
    conditions: Texts = ()
    rounds: Text | None = None
    rounds_per_level: Count = 0
    unit: Count = 1
    cures: Texts = ()
    drain: Count = 0
    kills: bool = False
    then: Text | None = None
    only: Texts = ()
    most_hd: Length | None = None
    affects: Annotated[_Affected, one_of("affects", get_args(_Affected))] = "all"
    spell: bool = True
    level: Count = 0
    time: Count = 0
    time_rounds: Count = 0
    range: Length = 0
    range_per_level: Length = 0
    delivery: Text | None = None
    shape: Annotated[Shape, one_of("shape", get_args(Shape))] | None = None
    size: Length = 0
    size_per_level: Length = 0
    width: Length = 5
    width_per_level: Length = 0
    count: Text | None = None
    few: tuple[Whole, ...] = ()
    largest: Annotated[Size, one_of("size", get_args(Size))] | None = None
    then_per_levels: Count = 0
    saved_damage: Text | None = None
    onset: Text | None = None
    onset_unit: Count = 1
    slows_per_level: Count = 0
    remote: bool = False
    shared: bool = False
    most_hd_plus: Whole = 0


def read_spell(ruleset: Ruleset, table: object) -> Effect:
    typed = validated(_Spell, table)
    spell = Effect(**{name: getattr(typed, name) for name in _Spell.model_fields})
    with located("save"):
        save = tuple(ruleset.save_kinds.key(kind) for kind in typed.save)
    with located("conditions"):
        conditions = tuple(ruleset.conditions.key(name) for name in typed.conditions)
    with located("cures"):
        cures = tuple(ruleset.conditions.key(name) for name in typed.cures)
    with located("tags"):
        tags = tuple(pick("tag", tag, EFFECT_TAGS) for tag in typed.tags)
    # A spell called "Fireball" replaces the ruleset's fireball, and does not stand beside it.
    name = next((key for key in ruleset.book.effects if folded(key) == folded(typed.name)), typed.name)
    spell = replace(spell, name=name, save=save, conditions=conditions, cures=cures, tags=tags)
    spell = replace(spell, type=(typed.type or "").lower(), only=tuple(word.lower() for word in typed.only))
    check_effect(ruleset.book, spell)
    return spell
