"""A strategy puts a round in order. This is its interface, and what it is told of each creature."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import IntEnum

from mapapp.model.order import Slot
from mapapp.model.records import Record, field
from mapapp.rules.schema.book import Phase, RoundRules
from mapapp.rules.schema.modifiers import Modifier, signed

_ORDINALS = ("", "second", "third", "fourth", "fifth", "sixth")


class Precedence(IntEnum):
    FIRST = 0
    TOGETHER = 1  # at the same moment as its foe
    BY_INITIATIVE = 2


class Actor(Record):
    id: int
    side: str
    modifiers: tuple[Modifier, ...] = ()
    waves: int = 1  # how many times it acts; 0 for one deep in a long spell
    last: bool = False  # its spell takes the whole round
    tardy: bool = False  # it acts after the rest, whatever the dice
    idle: bool = False  # it cannot act at present
    kind: str = ""  # the same for monsters of one name, and empty for the party
    melee: int = 0  # the same for all who are locked in one fight, and 0 for the rest
    phase: Phase = ""  # the phase of its declared action; a caster's is "spell"
    shoots: bool = False  # it shoots, or seems about to while its magic is a secret
    hides_magic: bool = False
    hasted: bool = False
    precedence: Precedence = Precedence.BY_INITIATIVE
    behind: int = 0  # the first strikes that must come, one after another, before its own
    dexterity: int = 10
    acted: int | None = None  # the segment of its last action; those of earlier rounds are 0 or less
    stage: int = 0  # its phase, where that goes by speed
    stage_why: str = ""
    ties: tuple[Modifier, ...] = ()  # these only settle its place among those with the same total
    natural: bool = False  # it attacks with claws or teeth
    spell_segments: int | None = None  # what is left of its casting time; None if it is not casting
    spell_due: int = 0  # the segment in which a spell from an earlier round is finished

    @property
    def bonus(self) -> int:
        return sum(modifier.value for modifier in self.modifiers)


class Rolled(Record):
    """A round's dice, ready to be put in order."""

    actors: Sequence[Actor]
    dice: Mapping[int, int]  # by creature, for those who have one
    rules: RoundRules
    past: tuple[int, ...] = ()  # the rank of the slot under way
    standing: Sequence[Slot] = ()  # the order so far, once the round has begun

    def total(self, actor: Actor) -> int:
        return self.dice[actor.id] + actor.bonus


def ids(actors: Iterable[Actor]) -> tuple[int, ...]:
    return tuple(actor.id for actor in actors)


def nth_attack(wave: int) -> str:
    return f"{_ORDINALS[wave] if wave < len(_ORDINALS) else 'further'} attack"


def terms(actor: Actor) -> list[str]:
    return [f"{signed(modifier.value)} {modifier.label.lower()}" for modifier in actor.modifiers]


def roll_and_terms(actor: Actor, rolled: Rolled) -> str:
    return ", ".join([f"rolled {rolled.dice[actor.id]}", *terms(actor)])


def die_and_modifiers(actor: Actor, rolled: Rolled) -> str:
    if actor.last:
        return "casting all round"
    return f"{rolled.total(actor)} ({roll_and_terms(actor, rolled)})"


class Strategy(Record):
    roller: Callable[[Actor, RoundRules], str | None]  # those with the same roller share a die
    slots: Callable[[Rolled], list[Slot]]
    counted: Callable[[Sequence[Actor]], list[Actor]] = list  # drops the modifiers that do not count
    told: Callable[[Actor, Rolled], str] = die_and_modifiers
    fluid: bool = False  # what is left of the round is worked out again as it goes on
    running: bool = False  # each action stands by itself, and the end of a round refreshes nothing
    segmented: bool = False  # its slots are numbered by segment
    by_dexterity: bool = False
    by_melee: bool = False  # it needs to know who is locked in which fight
    precedes: bool = False  # charges and long weapons go before the dice
    by_speed: bool = False  # each attack has one place, in a phase that size and speed decide
    tables: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # the tables and columns it reads
