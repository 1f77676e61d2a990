"""A ruleset's tables, weapons and armour as grids of text, and the way back from an edited grid."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

from mapapp.formats.rules import house_rules
from mapapp.formats.rules.house_rules import Source, cell_value
from mapapp.model.dice import parse_dice
from mapapp.model.errors import InputError, located
from mapapp.model.names import capitalized, quoted
from mapapp.model.records import Record
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.ruleset.validation import NOTHING
from mapapp.rules.schema.equipment import Armor, Weapon
from mapapp.rules.schema.tables import Origin, Table

Rows = Sequence[Sequence[str]]
_ATTACK_TABLES = ("thac0", "monster_thac0")


class Grid(Record):
    key: str
    title: str
    origin: Origin
    heads: list[str]
    rows: list[list[str]]
    edited: Callable[[Rows], Source]
    restored: Callable[[], Source] | None  # None while the DM has changed nothing in it
    fixed_rows: bool = False  # sheets name the rows, so none may be renamed or taken out


def grids(ruleset: Ruleset) -> Iterator[Grid]:
    for key, table in ruleset.book.tables.items():
        yield _table(ruleset, key, table)
    book = ruleset.book
    yield _catalogue(ruleset, "weapons", "Weapons", "weapon", book.weapons, _weapon_columns(ruleset))
    yield _catalogue(ruleset, "armor", "Armour", "armour", book.armor, _armor_columns(ruleset))


def _table(ruleset: Ruleset, key: str, table: Table) -> Grid:
    notation, title, heads = ruleset.notation, table.title, [table.by, *table.columns]
    rows = [[name, *map(str, cells)] for name, cells in table.rows.items()]
    ascending = key in _ATTACK_TABLES and notation.ascending
    if table.dice:
        rows = list(_chart_rows(table))
    elif ascending:
        title = capitalized(title.replace("THAC0", notation.attack_name))
        heads = [notation.attack_label if head == "thac0" else head for head in heads]
        rows = [
            [name, *(notation.thac0(table.whole(float(name), c)) for c in table.columns)]
            for name in table.rows
        ]

    if all(re.fullmatch(r"-?\d+(\.\d+)?", row[0]) for row in rows):
        rows.sort(key=lambda row: float(row[0]))  # as they are looked up, wherever one was added

    def edited(typed: Rows) -> Source:
        if table.dice:
            typed = [
                [re.split(r"(?<=\d)\s*[-–]", row[0])[0], *(c or NOTHING for c in row[1:])] for row in typed
            ]
        elif ascending:
            typed = [[name, *map(notation.read, cells)] for name, *cells in typed]
        return house_rules.with_rows(ruleset, key, typed)

    return Grid(key, title, table.origin, heads, rows, edited, _restoring(ruleset, "tables", [key]))


def _chart_rows(chart: Table) -> Iterator[list[str]]:
    """Yields a chart's rows, each headed by all the rolls that it holds for, such as "3–5"."""
    dice = parse_dice(chart.dice or "")
    for start, after in pairwise([*map(int, chart.steps), dice.faces[-1] + dice.plus + 1]):
        cells = (str(chart.entry(start, column)) for column in chart.columns)
        rolls = f"{start}–{after - 1}" if after - start > 1 else str(start)
        yield [rolls, *("" if cell == NOTHING else cell for cell in cells)]


def _restoring(ruleset: Ruleset, section: str, keys: Sequence[str]) -> Callable[[], Source] | None:
    """Only what the ruleset inherits can be put back."""
    own = [key for key in keys if key in ruleset.source.get(section, {})]
    base = house_rules.inherited(ruleset) if own else None
    own = [key for key in own if base and key in getattr(base.book, section)]
    return partial(house_rules.restored, ruleset, section, own) if own else None


class _Column(Record):
    head: str
    shown: Callable[[Any], object]
    keys: Callable[[Any, str], dict[str, object]]  # gives the TOML keys that say what was typed


def _catalogue(
    ruleset: Ruleset,
    section: str,
    title: str,
    by: str,
    entries: Mapping[str, Any],
    columns: Sequence[_Column],
) -> Grid:
    used = [column for column in columns if any(column.shown(entry) != "" for entry in entries.values())]
    rows = [[name, *(str(column.shown(entry)) for column in used)] for name, entry in entries.items()]

    def edited(typed: Rows) -> Source:
        changes: dict[str, dict[str, object]] = {}
        for (name, *before), (_, *after) in zip(rows, typed, strict=True):
            for column, old, new in zip(used, before, after, strict=True):
                if new != old:
                    with located(f"{name}, {column.head}"):
                        changes.setdefault(name, {}).update(column.keys(entries[name], new.strip()))
        return house_rules.changed(ruleset, {section: changes})

    restored = _restoring(ruleset, section, list(entries))
    origin = "house" if restored else ruleset.book.origins.get(section, "ours")
    return Grid(section, title, origin, [by, *(column.head for column in used)], rows, edited, restored, True)


def _number(typed: str) -> int | float:
    if isinstance(value := cell_value(typed.removesuffix("ft") or "0"), str):
        raise InputError(f"{quoted(typed)} is not a number")
    return value


def _weapon_columns(ruleset: Ruleset) -> list[_Column]:
    book = ruleset.book

    def reach(weapon: Weapon) -> str:
        return f"{weapon.reach or book.measures.melee_ft:g} ft" if weapon.melee else ""

    def bands(weapon: Weapon) -> str:
        return "/".join(f"{limit:g}" if limit else "–" for limit in weapon.range or ())

    return [
        _Column("size", lambda w: w.size, lambda w, typed: {"size": typed.upper()}),
        _Column(
            "type", lambda w: "/".join(w.types), lambda w, typed: {"types": re.findall(r"\w+", typed.lower())}
        ),
        _Column("speed", lambda w: w.speed or "", lambda w, typed: {"speed": _number(typed)}),
        _Column("small, medium", lambda w: w.damage[0], lambda w, typed: {"damage": [typed, w.damage[1]]}),
        _Column("large", lambda w: w.damage[1], lambda w, typed: {"damage": [w.damage[0], typed]}),
        _Column(
            "length",
            lambda w: f"{w.length:g} ft" if w.length else "",
            lambda w, typed: {"length": _number(typed)},
        ),
        _Column("reach", reach, lambda w, typed: {"reach": _number(typed)}),
        _Column(
            f"range, {book.attack.range_unit}",
            bands,
            lambda w, typed: {"range": [_number(part.strip(" –-")) for part in typed.split("/")]},
        ),
        _Column("rate", lambda w: w.rate if w.range else "", lambda w, typed: {"rate": typed}),
    ]


def _armor_columns(ruleset: Ruleset) -> list[_Column]:
    def ac(armor: Armor) -> str:
        return ruleset.notation.ac(armor.ac)

    return [
        _Column("AC", ac, lambda armor, typed: {"ac": _number(ruleset.notation.read(typed))}),
        _Column("counts as", lambda armor: armor.type, lambda armor, typed: {"type": typed}),
    ]
