"""A creature: its sheet, which seldom changes, and its state in the fight."""

import re
from typing import Literal

from mapapp.model.creatures.ailments import FRESH, SOUND, Age, Ailments, Exertion
from mapapp.model.creatures.footwork import Footwork
from mapapp.model.creatures.guard import Fatigue, Guard
from mapapp.model.creatures.injury import Bleed, Body, Injury, Ruin
from mapapp.model.dice import DASHES
from mapapp.model.errors import InputError
from mapapp.model.names import quoted
from mapapp.model.records import Record, field
from mapapp.model.space import Point, Size

PARTY = "party"
Maneuver = Literal["A", "B", "C", "D", "E"]
Status = Literal["ok", "unconscious", "dying", "dead"]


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


class Timer(Record):
    """Something that ends, or happens, after this many more ends of a round."""

    kind: Literal["condition", "light", "effect", "onset"]
    name: str
    rounds: int
    saved: bool = False  # against the poison whose onset this is
    fragile: bool = False  # the condition also ends when its bearer attacks


class Hold(Record):
    victim: int
    name: str
    rounds: int = 1


class Original(Record):
    """What a creature had before it was fitted to another ruleset."""

    sheet: Sheet
    fitted: Sheet  # what that became, so that later edits can be told from the fitting
    morale_dice: str
    round: int = 0
    conditions: tuple[str, ...] = ()
    timers: tuple[Timer, ...] = ()
    action: str | None = None
    spell: str | None = None
    ammo: tuple[tuple[str, int], ...] = ()
    in_hand: int = 0


class Creature(Record, cache_hash=True):
    id: int
    name: str
    side: str
    at: Point
    sheet: Sheet
    hp: int
    max_hp: int
    facing: float = 0.0
    status: Status = "ok"
    conditions: tuple[str, ...] = ()
    action: str | None = None
    path: tuple[Point, ...] = ()  # where it has been this round, before `at`
    in_hand: int = 0  # counts through its weapons, then its natural attacks
    altitude: float = 0.0
    mount: int | None = None  # a rider has its mount's place, facing, path and altitude
    light: float = 0.0
    hidden: bool = False
    aside: bool = False  # it is elsewhere on the map, and has no part in this fight so far
    spell: str | None = None  # the one that it has declared
    spell_spent: Literal["", "cast", "lost"] = ""
    casting: int = 0  # whole rounds already given to that spell
    spell_due: int = 0  # the segment in which that spell is finished, counted from the start of this round
    strikes: tuple[int, ...] = ()  # what it has attacked with this round
    spent_on: Literal["", "magic", "turning"] = ""  # this round's action, if it was not an attack
    last_struck: int | None = None  # the latest earlier round in which it attacked
    ammo: tuple[tuple[str, int], ...] = ()  # a weapon that is not listed never runs out
    timers: tuple[Timer, ...] = ()
    temporary_damage: float = 0.0
    lasting_damage: int = 0  # what it cannot regenerate
    last_gasp: bool = False  # felled by a simultaneous blow, so it still takes this turn
    injuries: tuple[Injury, ...] = ()
    bleeding: tuple[Bleed, ...] = ()
    ruined: tuple[Ruin, ...] = ()
    aimed: bool = False  # one of its `strikes` was a called shot
    parried: bool = False  # it has had the one parry that goes with that
    climbed: float = 0.0  # feet in this round; below 0 in a dive
    wheeled: float = 0.0  # degrees that it has turned in the air in this round
    hold: Hold | None = None
    turned_by: int | None = None
    has_turned: bool = False
    guard: Guard = field(default_factory=Guard)
    fatigue: Fatigue = field(default_factory=Fatigue)
    ailments: Ailments = SOUND
    exertion: Exertion = FRESH
    detected_by: tuple[str, ...] = ()  # the sides that have found it, invisible, in this fight
    searched: int | None = None  # the latest round in which it tried to find the invisible
    fought: tuple[int, ...] = ()  # the foes in reach with whom it has traded blows
    footwork: Footwork = field(default_factory=Footwork)
    matched: bool = False  # in this round it has struck at a foe who is more than a normal man
    rival: int | None = None  # a caster with whom it strives for control
    stood: int = 0  # morale checks that it has made in this fight
    beaten_earlier: bool = False  # it was out of it when the last fight ended
    quickness: int | None = None  # the Dexterity that was rolled for it in this fight
    acted_at: int | None = None  # the segment of its last action, counted from the fight's start
    mending: int = 0  # rounds towards the next return of temporary damage
    seems_to_face: float | None = None  # on the table, while its first facing points at an unseen foe
    portrait: bytes | None = None  # a small square PNG, JPEG or WebP file
    original: Original | None = None
    seen_as: str | None = None  # all that the table calls it

    @property
    def down(self) -> bool:
        return self.status != "ok" and not self.last_gasp

    @property
    def absent(self) -> bool:
        """It has no turn, and does not count among its side."""
        return self.hidden or self.aside

    def ammo_after_shot(self, kind: str) -> tuple[tuple[str, int], ...]:
        return tuple((own, max(0, left - (own == kind))) for own, left in self.ammo)

    def is_foe_of(self, other: "Creature") -> bool:
        return self.side != other.side


def split_number(name: str) -> tuple[str, str]:
    """Such as ("Orc", "3") for Orc 3, and ("Rath", "") for Rath."""
    stem, _, number = name.rpartition(" ")
    return (stem, number) if stem and number.isdecimal() else (name, "")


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
