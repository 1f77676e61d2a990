"""What a spell, a poison, a flask or a monster's touch does."""

from typing import Literal

from msgspec.structs import asdict

from mapapp.model.area import Shape
from mapapp.model.records import Record, replace
from mapapp.model.space import Size


class Variant(Record):
    """The figures that a spell has for one group of casters. What is None stays as the spell gives it."""

    group: str
    level: int | None = None
    time: int | None = None
    range: float | None = None
    save_bonus: int | None = None
    rounds_per_level: int | None = None


class Effect(Record):
    name: str = ""

    # Its dice count once for every `per_levels` of the caster, up to `most` times.
    damage: str | None = None
    heal: str | None = None
    hit_dice: str | None = None  # it takes only this many Hit Dice of creatures, the weakest first
    per_levels: int = 0
    plus_per_level: int = 0
    most: int = 100
    type: str = ""  # of damage, such as "fire"

    save: tuple[str, ...] = ()  # of several kinds, the ruleset's priority picks one
    save_bonus: int = 0
    half: bool = False  # a save halves the damage instead of avoiding everything
    tags: tuple[str, ...] = ()  # see EFFECT_TAGS

    conditions: tuple[str, ...] = ()
    rounds: str | None = None
    rounds_per_level: int = 0
    unit: int = 1  # rounds to each point of `rounds`
    cures: tuple[str, ...] = ()
    drain: int = 0
    kills: bool = False
    then: str | None = None  # an effect that follows at the end of the next round

    only: tuple[str, ...] = ()  # undead, living, a class, a race or a condition
    most_hd: float | None = None
    affects: Literal["all", "friends", "foes"] = "all"

    spell: bool = False
    level: int = 0  # of the spell
    time: int = 0  # added to initiative
    time_rounds: int = 0
    range: float = 0.0
    range_per_level: float = 0.0
    delivery: str | None = None  # a weapon that it must hit with, such as "touch"
    shape: Shape | None = None
    size: float = 0.0
    size_per_level: float = 0.0
    width: float = 5.0
    width_per_level: float = 0.0

    count: str | None = None  # it takes only this many creatures, the nearest its middle first
    few: tuple[int, ...] = ()  # added to the save where it takes just one, two, and so on
    largest: Size | None = None
    then_per_levels: int = 0  # `then` comes for a round with every so many levels
    saved_damage: str | None = None  # what one who saves takes all the same
    onset: str | None = None  # dice, for the wait between the save and the harm
    onset_unit: int = 1
    slows_per_level: int = 0  # rounds that it adds to the onset of a poison
    remote: bool = False  # a line or a cone starts where it is aimed, and runs away from the caster
    shared: bool = False  # each die of its damage is a missile, which may have a target of its own
    most_hd_plus: int = 0  # goes with `most_hd`, as the 1 in 4+1
    variants: tuple[Variant, ...] = ()

    def for_group(self, group: str) -> "Effect":
        """The spell as a caster of this group has it."""
        variant = next((one for one in self.variants if one.group == group), None)
        if variant is None:
            return self
        figures = {key: value for key, value in asdict(variant).items() if value is not None}
        del figures["group"]
        return replace(self, variants=(), **figures)
