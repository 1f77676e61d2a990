"""Powers whose names carry their own figures, such as "fire breath 4d6 (30 ft cone)" or "hug 2d10"."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any, Literal, TypeVar

from mapapp.model.dice import parse_dice
from mapapp.model.effect import Effect
from mapapp.model.errors import InputError
from mapapp.model.magic.lasting import Lasting
from mapapp.model.records import replace

_Entry = TypeVar("_Entry")
_DICE = re.compile(r"(?<= )(?:\d{1,3}d\d{1,4}(?:[+-]\d{1,3})?|\d{1,3})(?= |$)")
_AREA = re.compile(r" \(([1-9]\d{0,2}) ft (cone|line|circle)\)$")
_SHAPES: Mapping[str, Literal["cone", "line", "circle"]] = {
    "cone": "cone",
    "line": "line",
    "circle": "circle",
}
_CONE_SPREAD, _LINE_FT = 3, 5  # a cone is a third as wide as it is long


class Figured(dict[str, _Entry]):
    """Lists a ruleset's entries, and also finds any of them under a name with other dice."""

    def __init__(self, entries: Mapping[str, _Entry], refigure: Callable[[_Entry, str, str], _Entry | None]):
        super().__init__(entries)
        self._refigure = refigure

    @cached_property
    def _models(self) -> dict[str, _Entry]:
        """The entry with no dice in its name is the model, or else the first that has some."""
        with_dice = {_DICE.sub("#", name, 1): entry for name, entry in reversed(self.items())}
        return with_dice | {f"{name} #": entry for name, entry in self.items()}

    def _made(self, name: object) -> _Entry | None:
        if isinstance(name, str) and (dice := _DICE.search(bare := _AREA.sub("", name))):
            model = self._models.get(_DICE.sub("#", bare, 1))
            with suppress(InputError):
                return None if model is None else self._refigure(model, name, str(parse_dice(dice[0])))
        return None

    def __missing__(self, name: str) -> _Entry:
        if (entry := self._made(name)) is None:
            raise KeyError(name)
        return entry

    def __contains__(self, name: object) -> bool:
        return super().__contains__(name) or self._made(name) is not None

    def get(self, name: str, default: Any = None, /) -> Any:
        return super().get(name) or self._made(name) or default


def effect_with(effect: Effect, name: str, dice: str) -> Effect | None:
    """A spell's dice go by its caster's level, so only a monster's power can be given others."""
    if effect.spell or not (effect.damage or effect.damage_from):
        return None
    effect = replace(effect, name=name, damage=dice, damage_from=None, per_levels=0, plus_per_level=0)
    if area := _AREA.search(name):
        size, shape = int(area[1]), _SHAPES[area[2]]
        width = max(_LINE_FT, round(size / _CONE_SPREAD)) if shape == "cone" else _LINE_FT
        effect = replace(effect, shape=shape, size=size, width=width)
    return effect


def trait_with(trait: Lasting, name: str, dice: str) -> Lasting | None:
    if _AREA.search(name) or not any(one.damage for one in trait.triggers):
        return None
    return replace(trait, triggers=tuple(replace(t, damage=dice) if t.damage else t for t in trait.triggers))
