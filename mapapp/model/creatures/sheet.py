"""A creature's sheet: what is written down about it, and seldom changes."""

import re
from typing import Literal, get_args

from mapapp.model.creatures.ailments import Age
from mapapp.model.creatures.injury import Body
from mapapp.model.dice import DASHES
from mapapp.model.errors import InputError
from mapapp.model.names import quoted
from mapapp.model.records import Record
from mapapp.model.space import Size

Maneuver = Literal["A", "B", "C", "D", "E"]
CreatureKind = Literal[
    "humanoid", "giant", "animal", "insect", "plant", "ooze", "dragon", "monster", "undead", "construct",
    "elemental", "fiend",
]  # fmt: skip
NATURES = ("living", "person", "evil", *get_args(CreatureKind))


class Sheet(Record, cache_hash=True):
    """What is written down about a creature. Whatever is None, the ruleset works out or does without."""

    size: Size = "M"
    char_class: str | None = None  # or several, as "fighter/mage"
    level: int = 1  # in its first class
    race: str | None = None
    hd: str | None = None
    strength: str = "10"
    dexterity: int = 10
    constitution: int = 10
    intelligence: int = 10
    wisdom: int = 10
    charisma: int = 10
    armor: str | None = None
    shield: str | None = None
    ac: int | None = None  # with armour and shield, before Dexterity
    thac0: int | None = None
    move: float = 12.0
    weapons: tuple[str, ...] = ()
    attacks: tuple[str, ...] = ()
    proficient: tuple[str, ...] | None = None  # None: with everything
    specialized: tuple[str, ...] = ()
    reach: float | None = None  # of its natural attacks
    height: float | None = None
    all_round: bool = False  # has no flank or rear
    infravision: float = 0.0
    morale: int | None = None
    undead: str | None = None
    off_hand: str | None = None
    evil: bool = False
    legs: int = 2
    body: Body | None = None  # for the charts of critical hits
    healer: bool = False  # has the healing proficiency
    fly: float | None = None  # its movement rate in the air
    maneuver: Maneuver | None = None
    save_bonus: int = 0
    magic_resistance: int = 0
    regeneration: int = 0
    hit_only_by: str | None = None  # "silver", or the least plus
    resists: tuple[str, ...] = ()  # types of damage that it halves
    immune: tuple[str, ...] = ()  # types of damage, conditions or effects
    on_hit: tuple[str, ...] = ()  # effects, each perhaps after the attack that carries it: "sting: ..."
    on_touch: tuple[str, ...] = ()
    special: str | None = None
    xp: int | None = None
    age: Age = "adult"
    spells_a_day: int = 0  # with 0 they are not counted
    keen_senses: bool = False
    other_levels: tuple[int, ...] = ()  # in its other classes; with none, they are the same as the first
    saves: tuple[str, ...] = ()  # in place of the table's, such as "spell 12"
    attack_rate: str | None = None  # melee attacks a round, such as "3/2"
    sees_invisible: bool = False
    surprises: int | None = None  # the most that its foes can roll and be surprised
    surprised_on: int | None = None
    mastery: tuple[str, ...] = ()  # weapons
    styles: tuple[str, ...] = ()
    endurance: int = 0
    load: float = 0.0  # pounds carried
    half_suit: bool = False  # it wears half a suit of armour or less, and is trained in it
    special_hit: tuple[str, ...] = ()  # effects of a hit whose die shows `special_on` or more
    special_on: int = 20
    interval: int | None = None  # segments between its actions
    unit: int = 1  # how many fight as this one token
    dexterity_given: bool = False  # a monster's 10 was written down, and is not just the default
    kind: CreatureKind | None = None  # for the spells that tell them apart
    # Per cent, with every adjustment made, in place of the ruleset's chance.
    open_locks: int | None = None
    hear_noise: int | None = None
    figure: str | None = None  # on its token, in place of the one that its name gives


def parse_strength(text: str) -> float:
    """A score as a number that sorts: 18/80 is 18.080, and 18/00 is 18.100."""
    match = re.fullmatch(r"(\d{1,2})(?:[/(](\d\d|100)%?\)?)?", "".join(text.split()))
    if not match or not 1 <= int(match[1]) <= 25 or (match[2] and match[1] != "18"):
        raise InputError(f'{quoted(text)} is not a Strength score; write 1 to 25, or "18/01" to "18/00"')
    return int(match[1]) + ((int(match[2]) or 100) / 1000 if match[2] else 0)


def parse_hit_dice(text: str) -> tuple[float, int]:
    """The dice and the points added to them: "4+1" is (4, 1), and "1/2" is (0.5, 0)."""
    bare = "".join(text.translate(DASHES).replace("½", "1/2").replace("¼", "1/4").split()).rstrip("*")
    if match := re.fullmatch(r"1/([2-8])", bare):
        return 1 / int(match[1]), 0
    if (match := re.fullmatch(r"(\d{1,3}(?:\.\d{1,3})?)([+-]\d{1,3})?", bare)) and float(match[1]) > 0:
        return float(match[1]), int(match[2] or 0)
    raise InputError(f'{quoted(text)} is not a number of Hit Dice; write it like "3", "4+1", "1-1" or "1/2"')


def nature(sheet: Sheet) -> tuple[str, ...]:
    """The words by which magic tells creatures apart.

    With no kind given, whatever lives, has two legs and is no larger than a man is taken for a person.
    """
    undead = sheet.undead is not None or sheet.kind == "undead"
    living = not undead and sheet.kind != "construct"
    manlike = sheet.kind == "humanoid" if sheet.kind else sheet.legs == 2
    words = {
        "undead": undead,
        "living": living,
        "person": living and manlike and sheet.size in ("T", "S", "M"),
        "evil": sheet.evil or undead or sheet.kind == "fiend",
    }
    return tuple(dict.fromkeys([*filter(words.get, words), *filter(None, [sheet.kind])]))
