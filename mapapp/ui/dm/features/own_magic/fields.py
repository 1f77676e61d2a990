"""The form's fields, each as a view of a table of encounter text. A field changes only the keys it shows."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, get_args

from mapapp.formats.magic.magic_text import Kind
from mapapp.formats.magic.typed_records import Table
from mapapp.model.area import Shape
from mapapp.model.magic.lasting import Item
from mapapp.model.magic.zones import Look
from mapapp.model.records import Record
from mapapp.play.effects.clock import SPANS
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.ui.dm.actions.harm_actions import THREATS
from mapapp.ui.dm.widgets.form import Field

OTHER = "as in the TOML"  # shown where the table has something that none of the choices says
BONUSES = {"attack": "To hit", "damage": "To damage", "ac": "To AC, + is better", "save": "To saves"}
_PACES = {"as usual": None, "none": 0, "half": 0.5, "half again": 1.5, "double": 2}
_STOPS = {
    "nothing": None,
    "sight": ["sight"],
    "feet": ["feet"],
    "feet and missiles": ["feet", "missiles"],
    "everything": ["feet", "sight", "missiles"],
}
_THREAT_TAGS = {tag for tags in THREATS.values() for tag in tags}


class View(Record):
    field: Field
    keys: tuple[str, ...]  # of the table
    read: Callable[[Table], str] | None  # None for a field that is no part of the table
    write: Callable[[Table, str], None]


def pages(ruleset: Ruleset, kind: Kind) -> dict[str, list[View]]:
    """Gives each page's fields, for a grid of six across."""
    modifiers = [*map(_bonus, BONUSES), _choice("pace", "Move", "pace", _PACES, 2)]
    note = _text("note", "A note for yourself", 6, "what is left for you to judge")
    if kind == "condition":
        own = [name for name, one in ruleset.book.conditions.items() if one.offered]
        return {
            "Condition": [_text("name", "Name", 6, "as in: Orc is dazzled", sorted(own)), *modifiers, note]
        }
    return {
        "What it does": [*_head(kind), *_aim(), *_harm(ruleset, kind), note],
        "What lasts": [*_duration(ruleset), *modifiers, *_zone()],
    }


def _head(kind: Kind) -> list[View]:
    if kind == "power":
        return [_text("name", "Name", 6, "fire breath")]
    if kind == "spell":
        numbers = ("level", "Spell level"), ("time", "Casting time"), ("time_rounds", "or in rounds")
        return [_text("name", "Name", 3), *(_text(key, caption, 1, "0") for key, caption in numbers)]
    kinds = {"by its name": None} | {one: one for one in get_args(Item.__annotations__["kind"])}
    return [
        _text("name", "Name", 3, "potion of vigour"),
        _choice("kind", "Kind", "kind", kinds),
        _text("charges", "Charges", 1, "none"),
        _text("level", "Works at level", 1, str(Item().level)),
    ]


def _aim() -> list[View]:
    areas: dict[str, Table] = {
        "one target": {},
        "a touch": {"delivery": "touch"},
        "its user": {"personal": True},
    }
    areas |= {shape: {"shape": shape} for shape in get_args(Shape)}
    areas["circle round its user"] = {"shape": "circle", "personal": True}
    return [
        _several("shape", "Takes", areas, 2),
        _text("size", "Radius/length, ft"),
        _text("width", "Width, ft", 1, "5"),
        _text("range", "Range, ft", 1, "any"),
        _text("range_per_level", "+ ft a level", 1, "0"),
    ]


def _harm(ruleset: Ruleset, kind: Kind) -> list[View]:
    saves = {"none": None} | {one.label: [key] for key, one in ruleset.book.save_kinds.items()}
    usual = [] if kind == "power" else ["magic"]

    def threat(table: Table) -> str:
        own = _THREAT_TAGS.intersection(table.get("tags", usual))
        return next((caption for caption, tags in THREATS.items() if own == set(tags)), OTHER)

    def set_threat(table: Table, caption: str) -> None:
        tags = [*THREATS[caption], *(tag for tag in table.get("tags", usual) if tag not in _THREAT_TAGS)]
        _set(table, "tags", None if tags == usual else tags)

    return [
        _text("damage", "Damage", 2, "such as 2d6+1/level"),
        _text("type", "Type", 1, "such as fire"),
        _text("heal", "Healing", 2, "such as 1d8"),
        _choice("affects", "In its area", "affects", {"all": None, "friends": "friends", "foes": "foes"}),
        _choice("save", "Save against", "save", saves, 2),
        View(Field("tags", "It is", 2, choices=list(THREATS)), ("tags",), threat, set_threat),
        _tick("half", "A save halves the damage", "half", 2),
        _tick("remote", "A line or cone starts where it is aimed", "remote", 3),
        _tick("shared", "Each die may have its own target", "shared", 3),
    ]


def _duration(ruleset: Ruleset) -> list[View]:
    def conditions(table: Table, text: str) -> None:
        _set(table, "conditions", [name.strip() for name in text.split(",") if name.strip()] or None)

    field = Field("conditions", "Conditions", 2, "none", suggestions=sorted(ruleset.book.conditions))
    return [
        _text("rounds", "Lasts", 2, "until lifted, or such as 1d4+1"),
        _choice("unit", "Counted in", "unit", {span: None if n == 1 else n for span, n in SPANS.items()}),
        _text("rounds_per_level", "+ rounds a level", 1, "0"),
        View(field, ("conditions",), lambda table: ", ".join(table.get("conditions", ())), conditions),
    ]


def _zone() -> list[View]:
    def look(table: Table) -> str:
        return str(table["zone"].get("look", "plain")) if "zone" in table else "no"

    def set_look(table: Table, caption: str) -> None:
        _set(table, "zone", None if caption == "no" else table.get("zone", {}) | {"look": caption})

    field = Field("zone", "Its area stays on the ground", 2, choices=["no", *get_args(Look)])
    return [
        View(field, ("zone",), look, set_look),
        _choice("zone_stops", "There it stops", "zone.stops", _STOPS, 2),
        _tick("zone_difficult", "It is difficult ground", "zone.difficult", 2),
        _tick("zone_enter", "Its damage and save come on entering", "zone.on_enter", 3),
        _tick("zone_stay", "They come again in each round inside", "zone.on_stay", 3),
    ]


def _get(table: Table, path: str) -> Any:
    outer, _, key = path.rpartition(".")
    return (table.get(outer, {}) if outer else table).get(key)


def _set(table: Table, path: str, value: object) -> None:
    outer, _, key = path.rpartition(".")
    if value is not None:
        (table.setdefault(outer, {}) if outer else table)[key] = value
    else:
        (table.get(outer, {}) if outer else table).pop(key, None)


def _number(text: str) -> object:
    """What is not a number is kept as it was typed, for the reader to judge."""
    bare = text.replace("−", "-")
    if re.fullmatch(r"[+-]?\d{1,9}", bare, re.ASCII):
        return int(bare)
    return float(bare) if re.fullmatch(r"\d{0,9}\.\d{1,9}", bare, re.ASCII) else text


def _text(key: str, caption: str, wide: int = 1, empty: str = "", suggestions: Sequence[str] = ()) -> View:
    def write(table: Table, text: str) -> None:
        _set(table, key, (text if key in ("name", "note") else _number(text)) if text else None)

    field = Field(key, caption, wide, empty, suggestions=suggestions)
    return View(field, (key,), lambda table: str(table.get(key, "")), write)


def _tick(key: str, caption: str, path: str, wide: int) -> View:
    return View(
        Field(key, caption, wide, tick=True),
        (path,),
        lambda table: "yes" if _get(table, path) else "",
        lambda table, text: _set(table, path, True if text else None),
    )


def _choice(key: str, caption: str, path: str, values: Mapping[str, object], wide: int = 1) -> View:
    return _several(key, caption, {text: {path: value} for text, value in values.items()}, wide)


def _several(key: str, caption: str, choices: Mapping[str, Table], wide: int) -> View:
    """Each choice sets some keys, and clears those that only the other choices set."""
    paths = tuple(dict.fromkeys(path for keys in choices.values() for path in keys))

    def read(table: Table) -> str:
        fits = (text for text, keys in choices.items() if all(_get(table, p) == keys.get(p) for p in paths))
        return next(fits, OTHER)

    def write(table: Table, text: str) -> None:
        for path in paths:
            _set(table, path, choices[text].get(path))

    return View(Field(key, caption, wide, choices=list(choices)), paths, read, write)


def is_plain(bonus: Table, to: str | None = None) -> bool:
    """Says whether a bonus is one that a field shows: it always holds."""
    return bonus.get("to") in ([to] if to else BONUSES) and not bonus.keys() & {"when", "requires"}


def _bonus(to: str) -> View:
    def found(table: Table) -> Table:
        return next((one for one in table.get("bonuses", ()) if is_plain(one, to)), {})

    def read(table: Table) -> str:
        value = found(table).get("value", "")
        return f"{value:+}" if isinstance(value, int) else str(value)

    def write(table: Table, text: str) -> None:
        bonuses, own = table.setdefault("bonuses", []), found(table)
        if not own:
            bonuses.append(own := {"to": to})
        own["value"] = _number(text)
        _set(table, "bonuses", [one for one in bonuses if one["value"] not in ("", 0)] or None)

    return View(Field(f"to_{to}", BONUSES[to], 1, "+0"), (), read, write)
