"""Modifiers: how a ruleset states them, and the labelled records that a ruling carries."""

import math
import operator
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal

from mapapp.model.errors import InputError, located
from mapapp.model.names import pick
from mapapp.model.records import replace
from mapapp.rules.tables import Table
from mapapp.rules.when import Facts, Kind, compile_when, facts_tested

# A positive value always helps the attacker: on "ac" it worsens the target's Armor Class.
AppliesTo = Literal[
    "attack", "ac", "automatic", "advantage", "bar",
    "damage", "multiplier", "half", "absorbed", "real", "maximum", "through", "knockdown", "tie",
]  # fmt: skip
ON_THE_ROLL = ("attack", "ac", "automatic", "advantage")
ON_DAMAGE = ("damage", "multiplier", "half", "absorbed", "real", "maximum", "through", "knockdown")
_WORDS = {"automatic": "hits", "advantage": "2 dice", "bar": "no", "half": "½ dmg", "maximum": "max dmg"}
_UNITS = {"ac": " AC", "damage": " dmg", "absorbed": " dmg", "real": " real", "knockdown": " step"}
Cause = Literal[
    "", "arc", "cover", "concealment", "range", "height", "path", "target_path", "crowd", "target"
]
_REMEMBERED = 2000
_SHORTLISTS = 256
_FACT_IN_TEXT = re.compile(r"\{([^{}]*)\}")


@dataclass(frozen=True, slots=True)
class Modifier:
    id: str
    label: str
    applies_to: AppliesTo
    value: int
    why: str
    brief: str = ""
    cause: Cause = ""  # what to light up on the map
    on_sheet: bool = False  # the player adds it to a called total
    on: bool = True
    by_dm: bool = False
    ascending: bool = False  # on Armor Class, it is shown the other way round
    leaves: str | None = None

    @property
    def helps(self) -> bool:
        return self.value > 0 and self.applies_to not in ("bar", "half")

    @property
    def shown(self) -> str:
        """The value as a DM writes it."""
        if self.applies_to in _WORDS:
            return _WORDS[self.applies_to]
        if self.applies_to in ("multiplier", "through"):
            return f"×{self.value}"
        if self.applies_to == "absorbed" and self.value > 0:
            return f"AR {self.value}"  # it only lowers what armour takes off
        unit = _UNITS.get(self.applies_to, "")
        return signed(-self.value if self.ascending and self.applies_to == "ac" else self.value) + unit


@dataclass(frozen=True, slots=True)
class Added:
    label: str
    value: int
    applies_to: Literal["attack", "damage"] = "attack"


@dataclass(frozen=True, slots=True)
class Overrides:
    """The DM's last word on one attack."""

    off: tuple[str, ...] = ()
    on: tuple[str, ...] = ()
    added: tuple[Added, ...] = ()

    def switched(self, modifier_id: str, on: bool) -> "Overrides":
        """Switching a line back withdraws the override."""
        if modifier_id in (self.off if on else self.on):
            off, forced = (tuple(i for i in ids if i != modifier_id) for ids in (self.off, self.on))
            return replace(self, off=off, on=forced)
        return (
            replace(self, on=(*self.on, modifier_id)) if on else replace(self, off=(*self.off, modifier_id))
        )


@dataclass(frozen=True)
class Value:
    """A fact or a table's cell; then divided and rounded down, added to, multiplied and bounded."""

    fact: str | None = None
    table: str | None = None
    row: str | None = None
    column: str | None = None
    best_of: str | None = None  # a fact that lists columns
    divide: int = 1
    plus: int = 0
    times: int = 1
    least: int | None = None
    most: int | None = None


@dataclass(frozen=True)
class ModifierRule:
    label: str
    why: str = ""
    value: int | Value = 1
    applies_to: AppliesTo = "attack"
    when: dict[str, Any] = field(default_factory=dict)
    requires: dict[str, Any] = field(default_factory=dict)  # where this fails, it is listed but switched off
    otherwise: str = ""
    group: str | None = None  # of a group, only the largest counts
    by_choice: bool = False  # it stands in for others of its group only where it is better
    leaves: str | None = None  # a condition that the target has for the rest of the round, hit or miss
    terrain: bool = False  # it counts towards the ruleset's cap on terrain
    brief: str | None = None
    cause: Cause = ""
    on_sheet: bool = False
    mention_zero: bool = False
    enabled: bool = True


class Compiled:
    """A modifier rule, checked against the facts and tables and ready to run."""

    def __init__(
        self,
        key: str,
        rule: ModifierRule,
        kinds: Mapping[str, Kind],
        tables: Mapping[str, Table],
        ascending: bool,
    ):
        self.id, self.rule, self._ascending = key, rule, ascending
        with located("when"):
            self.applies = compile_when(rule.when, kinds)
        self._clauses = [(key, compile_when({key: v}, kinds)) for key, v in rule.when.items() if key in kinds]
        with located("requires"):
            self._allowed = compile_when(rule.requires, kinds)
        with located("value"):
            self._value = _compile_value(rule.value, kinds, tables)
        self._label, self._why, self._otherwise = (
            _compile_text(text, kinds) for text in (rule.label, rule.why, rule.otherwise or rule.why)
        )
        # A drag asks for a hundred rulings a step, and most of their lines are the same as before.
        self._made: dict[object, Modifier | None] = {}
        self._reads = operator.itemgetter(next(iter(kinds)), *_facts_read(rule, kinds))
        self.applies_by = set(facts_tested(rule.when, kinds))

    def mentions(self, fact: str) -> bool:
        return f"'{fact}'" in repr((self.rule.when, self.rule.requires, self.rule.value))

    def could_apply(self, some_facts: Facts) -> bool:
        return all(holds(some_facts) for fact, holds in self._clauses if fact in some_facts)

    def modifier(self, facts: Facts) -> Modifier | None:
        """None if it comes to nothing."""
        key = (on := self._allowed(facts), self._reads(facts))
        if key not in self._made:
            if len(self._made) > _REMEMBERED:
                self._made.clear()
            self._made[key] = self._make(facts, on)
        return self._made[key]

    def _make(self, facts: Facts, on: bool) -> Modifier | None:
        rule, value = self.rule, self._value(facts)
        if not value and not rule.mention_zero:
            return None
        label = self._label(facts)
        brief = (rule.brief or "{value} " + label.lower()).replace("{value}", signed(value))
        why = self._why(facts) if on else self._otherwise(facts)
        return Modifier(
            self.id,
            label,
            rule.applies_to,
            value,
            why,
            brief,
            rule.cause,
            rule.on_sheet,
            on,
            False,
            self._ascending,
            rule.leaves,
        )


class Shortlist:
    """Some rules, and which of them apply for each set of the facts that they test."""

    def __init__(self, rules: Sequence[Compiled]) -> None:
        self._rules, names = rules, {fact for rule in rules for fact in rule.applies_by}
        self._key: Callable[[Facts], object] = operator.itemgetter(*names) if names else lambda facts: None
        self._applying: dict[object, list[Compiled]] = {}

    def gather(self, facts: Facts, overrides: Overrides, terrain_cap: int) -> list[Modifier]:
        key = self._key(facts)
        if (rules := self._applying.get(key)) is None:
            if len(self._applying) > _REMEMBERED:
                self._applying.clear()
            rules = self._applying[key] = [rule for rule in self._rules if rule.applies(facts)]
        return _combined(rules, facts, overrides, terrain_cap)


class Sieve:
    """Sets aside the rules that some of the facts already rule out. It is always given the same facts."""

    def __init__(self, rules: Sequence[Compiled]) -> None:
        self._rules = rules
        self._tested: list[str] | None = None
        self._left: dict[tuple[object, ...], Shortlist] = {}
        self._shortlist = lru_cache(_SHORTLISTS)(Shortlist)

    def left_by(self, some_facts: Facts) -> Shortlist:
        if self._tested is None:
            self._tested = list(
                {fact for rule in self._rules for fact in rule.applies_by if fact in some_facts}
            )
        key = tuple(map(some_facts.__getitem__, self._tested))
        if (left := self._left.get(key)) is None:
            if len(self._left) >= _SHORTLISTS:
                self._left.clear()
            left = self._left[key] = self._shortlist(
                tuple(rule for rule in self._rules if rule.could_apply(some_facts))
            )
        return left


def gather(
    rules: Iterable[Compiled], facts: Facts, overrides: Overrides, terrain_cap: int = 0
) -> list[Modifier]:
    """Every modifier that bears on an attack. One that is overridden stays in the list, switched off."""
    return _combined([rule for rule in rules if rule.applies(facts)], facts, overrides, terrain_cap)


def _combined(rules: list[Compiled], facts: Facts, overrides: Overrides, terrain_cap: int) -> list[Modifier]:
    found: list[Modifier] = []
    groups: dict[str, list[int]] = {}
    terrain: list[int] = []
    chosen: set[int] = set()
    switched = overrides.off or overrides.on
    for rule in rules:
        if modifier := rule.modifier(facts):
            if rule.rule.group:
                groups.setdefault(rule.rule.group, []).append(len(found))
            if rule.rule.by_choice:
                chosen.add(len(found))
            if rule.rule.terrain:
                terrain.append(len(found))
            found.append(_overruled(modifier, overrides) if switched else modifier)
    for members in groups.values():
        rivals = [n for n in members if found[n].on and not found[n].by_dm]
        if len(rivals) > 1:
            worth = abs if chosen.isdisjoint(rivals) else int
            winner = max((found[n] for n in rivals), key=lambda one: worth(one.value))
            for n in rivals:
                if found[n] is not winner:
                    beaten = replace(found[n], on=False, why=f"does not add to {winner.label.lower()}")
                    found[n] = _overruled(beaten, overrides)
    total = sum(found[n].value for n in terrain if found[n].on) if terrain else 0
    if 0 < terrain_cap < abs(total):
        back, why = (
            (terrain_cap if total > 0 else -terrain_cap) - total,
            f"it counts for {terrain_cap} at most",
        )
        limit = Modifier(
            "terrain_cap", "Limit on terrain", "attack", back, why, f"{signed(back)} terrain limit"
        )
        found.append(_overruled(limit, overrides))
    for number, added in enumerate(overrides.added, 1):
        key, brief = f"dm_{number}", f"{signed(added.value)} {added.label}"
        own = Modifier(key, added.label, added.applies_to, added.value, "the DM's ruling", brief, by_dm=True)
        found.append(replace(own, on=key not in overrides.off))
    return found


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def _overruled(modifier: Modifier, overrides: Overrides) -> Modifier:
    if modifier.id in (overrides.off if modifier.on else overrides.on):
        return replace(modifier, on=not modifier.on, by_dm=True)
    return modifier


def _facts_read(rule: ModifierRule, kinds: Mapping[str, Kind]) -> set[str]:
    """Those on which its value and its words depend."""
    names = _FACT_IN_TEXT.findall(f"{rule.label} {rule.why} {rule.otherwise}")
    if isinstance(value := rule.value, Value):
        names += [value.fact] if value.fact else filter(None, (value.row, value.best_of))
    return {pick("fact", name, kinds) for name in names}


def _compile_value(
    spec: int | Value, kinds: Mapping[str, Kind], tables: Mapping[str, Table]
) -> Callable[[Facts], int]:
    if isinstance(spec, int):
        return lambda facts: spec
    if spec.divide < 1:
        raise InputError("divide must be 1 or more")
    source = _compile_source(spec, kinds, tables)
    least = -math.inf if spec.least is None else spec.least
    most = math.inf if spec.most is None else spec.most

    def value(facts: Facts) -> int:
        values = [(raw // spec.divide + spec.plus) * spec.times for raw in source(facts) if raw is not None]
        return int(min(max(*values, least), most)) if values else 0

    return value


def _compile_source(
    spec: Value, kinds: Mapping[str, Kind], tables: Mapping[str, Table]
) -> Callable[[Facts], list[float | None]]:
    if spec.fact is not None:
        fact = pick("numeric fact", spec.fact, [name for name, kind in kinds.items() if kind is float])
        return lambda facts: [facts[fact]]
    if spec.table is None or spec.row is None or not (spec.column or spec.best_of):
        raise InputError("give a number, a fact, or a table with a row and a column")
    table, row = tables[pick("table", spec.table, tables)], pick("fact", spec.row, kinds)
    if spec.best_of is not None:
        columns = pick("list of columns", spec.best_of, ["weapon.types", "weapon.tags"])
        return lambda facts: [
            table.cell(one, column) for one in _each(facts[row]) for column in facts[columns]
        ]
    column = pick("column", spec.column or "", table.columns)
    return lambda facts: [table.cell(one, column) for one in _each(facts[row])]


def _each(fact: object) -> tuple[object, ...]:
    """A character of several classes reads a row for each, and takes the best."""
    return fact if isinstance(fact, tuple) else (fact,)


def _compile_text(template: str, kinds: Mapping[str, Kind]) -> Callable[[Facts], str]:
    """Fill in each {fact}. It is not str.format, which would let a ruleset reach into objects."""
    parts = _FACT_IN_TEXT.split(template)
    if len(parts) == 1:
        return lambda facts: template
    pairs = [(pick("fact", fact, kinds), text) for fact, text in zip(parts[1::2], parts[2::2], strict=True)]
    return lambda facts: parts[0] + "".join([_spoken(facts[fact]) + text for fact, text in pairs])


def _spoken(value: object) -> str:
    return f"{value:.0f}" if isinstance(value, float) else "/".join(map(str, _each(value)))
