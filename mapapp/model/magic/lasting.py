"""What a condition, a worn item or a monster's trait does for as long as a creature has it."""

from typing import Any, Literal

from mapapp.model.records import Record, field

# A condition may end as its bearer attacks, takes up a weapon, is let go, disturbed or wounded, or with the
# fight.
Ending = Literal["attack", "wield", "release", "disturbance", "wound", "fight"]
# What a bonus is to. "foes" is their rolls to hit the bearer, and "harm" their damage. "armor" is an Armor
# Class that the bearer has if its own armour is worse. The "cannot"s forbid an attack by or on the bearer.
BonusTo = Literal[
    "attack", "damage", "ac", "armor", "foes", "harm", "save", "initiative", "morale",
    "cannot-attack", "cannot-be-attacked", "half-harm",
]  # fmt: skip
# The end of each round; the bearer's hit in melee; a hit on it in melee; the end of the condition's time.
# Then a foe's coming near it, or seeing it; the end of a round in its hold; an effect of some type on it.
Moment = Literal["round", "hit", "struck", "end", "near", "seen", "holding", "exposed"]
# A use stops one blow or missile; is an image that may be hit in the bearer's place; or soaks up a point.
Ward = Literal["blows", "images", "points"]
PLUS = "plus"  # as a bonus's value: the item's own plus


class Bonus(Record):
    """A positive value adds to the thing named, except that it always improves "ac"."""

    to: BonusTo
    value: int | str = 1  # a number, an amount by the caster's level, or "plus"
    when: dict[str, Any] = field(default_factory=dict)
    requires: dict[str, Any] = field(default_factory=dict)  # where this fails, it is listed but switched off
    otherwise: str = ""
    group: str | None = None  # of a group, only the largest counts
    why: str = ""


class Grants(Record):
    """Figures that replace those on the bearer's sheet where they are better. The lists add to its own."""

    strength: str | None = None
    move: float | None = None
    fly: float | None = None
    infravision: float | None = None
    magic_resistance: int | None = None
    regeneration: int | None = None
    hit_only_by: str | None = None
    sees_invisible: bool = False
    resists: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    weapons: tuple[str, ...] = ()
    hp_per_attack: int = 0  # it has one attack a round for every so many hit points left, as a hydra has
    acts_last: bool = False  # where turns go by the dice alone


class Trigger(Record):
    """An effect at a named moment. It falls on the foe if the moment has one, and else on the bearer."""

    on: Moment
    effect: str
    damage: str | None = None  # in place of the effect's own dice
    attack: str | None = None  # only a hit with the attack of this name
    die: int = 0  # only a hit whose die shows this or more; with `margin`, either will do
    margin: int = 0  # only a hit by this much
    hits: int = 1  # only so many hits on one foe in a round, as with both claws
    within: float = 0.0  # feet, for "near" and "seen"; with 0, any distance
    again: bool = False  # "near" and "seen" come once in each round, and not once in a fight
    type: str = ""  # of damage, for "exposed"


class Lasting(Record):
    name: str = ""  # only the DM's own carry theirs
    bonuses: tuple[Bonus, ...] = ()
    grants: Grants | None = None
    triggers: tuple[Trigger, ...] = ()
    stops_spells: int = 0  # no spell of this level or less touches the bearer
    note: str = ""  # what it does, in a line


class Condition(Lasting):
    badge: str = ""
    icon: str = ""
    can_fight: bool = True
    aware: bool = True
    lying: bool = False
    invisible: bool = False
    unnoticed: bool = False  # nobody turns to meet it
    helpless: bool = False  # it can be slain outright once the fight is over
    can_move: bool = False  # even though it cannot fight
    tempo: float = 1.0  # multiplies movement and attacks
    weakened: bool = False  # halves abilities and movement, and stops healing
    armed: bool = True  # it can use its weapons
    ends: tuple[Ending, ...] = ()
    fire_starts: str | None = None  # the effect that fire sets off
    aliases: tuple[str, ...] = ()
    pace: float = 1.0  # multiplies movement alone; with 0 the bearer cannot leave its place
    blind: bool = False
    casts: bool = True  # it can cast spells
    outlined: bool = False  # it is seen though it is invisible or in the dark
    befriends: bool = False  # it will not attack the side of whoever brought this on
    ward: Ward | None = None  # the effect that gives the condition says how many `uses` it has
    wards_off: tuple[str, ...] = ()  # the types of damage that a ward of points soaks up; with none, all
    # The bearer goes with whoever brought this on, beside it or inside it; or that one clings on.
    hold: Literal["carried", "inside", "clung"] | None = None
    saps: bool = False  # each instance takes its `uses` from the bearer's Strength, or 1
    secret: bool = False  # the table shows it neither on a monster, nor if it is a foe's doing
    offered: bool = True  # the window lists it among the conditions that the DM can set by hand


class Item(Lasting):
    """A magic item. What it has from `Lasting` holds for as long as it is carried."""

    kind: Literal["worn", "potion", "scroll", "wand", "staff", "rod", "ring", "item"] = "worn"
    effects: tuple[str, ...] = ()  # what it can set off, each for one charge
    costly: tuple[str, ...] = ()  # those of them that take two
    level: int = 6  # at which they work
    time: int | None = None  # added to initiative, in place of the figure for its kind
    charges: int | None = None  # of a new one; None for one that is used up whole, or is only worn
    aliases: tuple[str, ...] = ()
