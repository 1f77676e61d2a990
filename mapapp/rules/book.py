"""The shape of a ruleset's TOML."""

from dataclasses import dataclass, field
from typing import Any

from mapapp.model.effect import Effect
from mapapp.model.encounter import OptionValue
from mapapp.model.situation import Measures
from mapapp.rules.equipment import Armor, Shield, Weapon
from mapapp.rules.modifiers import ModifierRule
from mapapp.rules.notation import Notation
from mapapp.rules.tables import Origin, Table


@dataclass(frozen=True)
class AttackRules:
    unarmed: str
    always_hits: int = 20
    always_misses: int = 1
    least_damage: int = 1
    range_unit_ft: float = 1.0
    range_unit: str = "ft"
    two_weapon_groups: tuple[str, ...] = ()
    punch_temporary: float = 0.0
    knockout_rounds: str = "1"
    unarmored_ac: int = 10
    ascending: bool = False  # how Armor Class is shown and typed

    @property
    def notation(self) -> Notation:
        return Notation(self.ascending, self.unarmored_ac + 10)


@dataclass(frozen=True)
class MovementRules:
    feet_per_point: float
    attack_share: float  # how much of its move a creature can make and still attack
    shortest_charge_ft: float
    difficult_cost: float = 1.0


@dataclass(frozen=True)
class RoundRules:
    die: str
    surprise_die: str
    surprised_on: int
    morale_dice: str


@dataclass(frozen=True)
class Sequence:
    label: str
    strategy: str


@dataclass(frozen=True)
class HarmRules:
    massive_damage: int
    massive_save: str
    dead_at: int
    fall_dice: str
    fall_step_ft: float
    most_fall_dice: int
    lasting_types: tuple[str, ...]  # of damage that does not regenerate
    rest_per_day: int
    bed_rest_per_day: int
    rounds_per_day: int


@dataclass(frozen=True)
class TurningRules:
    count: str
    extra: str
    most_commanded: int
    ring_ft: float


@dataclass(frozen=True)
class SaveKind:
    label: str
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True)
class Lamp:
    radius: float
    rounds: int


@dataclass(frozen=True)
class Option:
    label: str
    default: OptionValue
    help: str = ""
    choices: tuple[str, ...] = ()
    # What it changes while it is on; for one with choices, what each of them changes.
    sets: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Action:
    label: str
    pace: float = 1.0
    keeps_facing: bool = False
    attacks: bool = False
    casts: bool = False
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True)
class Condition:
    badge: str
    can_fight: bool = True
    aware: bool = True
    lying: bool = False
    invisible: bool = False
    helpless: bool = False  # it can be slain outright once the fight is over
    can_move: bool = False  # even though it cannot fight
    tempo: float = 1.0  # multiplies movement and attacks
    weakened: bool = False  # halves abilities and movement, and stops healing
    fire_starts: str | None = None  # the effect that fire sets off
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True)
class CharClass:
    group: str
    turns: int | None = None  # it turns undead, at its level plus this
    turnable: int | None = None  # an evil priest turns it, at the priest's level plus this
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True)
class Book:
    name: str
    attack: AttackRules
    movement: MovementRules
    round: RoundRules
    harm: HarmRules
    turning: TurningRules
    sequences: dict[str, Sequence]
    save_kinds: dict[str, SaveKind]  # in order of priority
    measures: Measures = field(default_factory=Measures)
    options: dict[str, Option] = field(default_factory=dict)
    actions: dict[str, Action] = field(default_factory=dict)
    conditions: dict[str, Condition] = field(default_factory=dict)
    classes: dict[str, CharClass] = field(default_factory=dict)
    modifiers: dict[str, ModifierRule] = field(default_factory=dict)
    initiative: dict[str, ModifierRule] = field(default_factory=dict)
    saves: dict[str, ModifierRule] = field(default_factory=dict)
    effects: dict[str, Effect] = field(default_factory=dict)
    spell_lists: dict[str, tuple[str, ...]] = field(default_factory=dict)  # of each group that casts
    lights: dict[str, Lamp] = field(default_factory=dict)
    tables: dict[str, Table] = field(default_factory=dict)
    weapons: dict[str, Weapon] = field(default_factory=dict)
    armor: dict[str, Armor] = field(default_factory=dict)
    shields: dict[str, Shield] = field(default_factory=dict)
    natural_attacks: dict[str, str] = field(default_factory=dict)  # the type of damage that each does
    origins: dict[str, Origin] = field(default_factory=dict)
    outdoors: dict[str, Any] = field(default_factory=dict)  # what changes in a scene that is outdoors
