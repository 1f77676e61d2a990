"""The DM's changes to a ruleset. Each gives a new source, which is the data that a ruleset is built from."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from mapapp.formats.rules import rulesets
from mapapp.model.dice import DASHES
from mapapp.model.encounter import OptionValue
from mapapp.model.errors import InputError
from mapapp.model.limits import check_length
from mapapp.model.names import quoted
from mapapp.rules.ruleset.ruleset import Ruleset

Source = dict[str, Any]
_MARK = " with house rules"


def changed(ruleset: Ruleset, changes: Mapping[str, Any]) -> Source:
    """A built-in ruleset gets a name of its own with its first change."""
    name = {} if "name" in ruleset.source else {"name": ruleset.book.name.partition(" with ")[0] + _MARK}
    return rulesets.merged({**ruleset.source, **name}, changes)


def restored(ruleset: Ruleset, section: str, keys: Sequence[str]) -> Source:
    """Drops the DM's changes to these entries. With the last change, "with house rules" leaves the name."""
    source = {key: value for key, value in ruleset.source.items() if key != section}
    if rest := {key: value for key, value in ruleset.source.get(section, {}).items() if key not in keys}:
        return source | {section: rest}
    plain = set(source) == {"extends", "name"} and source["name"].endswith(_MARK)
    return {"extends": source["extends"]} if plain and isinstance(source["extends"], str) else source


def inherited(ruleset: Ruleset) -> Ruleset | None:
    """Gives the ruleset that this one extends, without the DM's changes."""
    bases = rulesets.parents(ruleset.source)
    return rulesets.from_source(rulesets.extending(bases, {})) if bases else None


def with_rows(ruleset: Ruleset, key: str, rows: Sequence[Sequence[str]]) -> Source:
    """Replaces a table's rows. Each row is its name and then its cells, as typed."""
    table: dict[str, list[object]] = {}
    for name, *cells in rows:
        if (name := name.strip().translate(DASHES)) in table or not name:
            raise InputError(f"two rows are called {quoted(name)}" if name else "a row needs a name")
        table[name] = [cell_value(cell) for cell in cells]
    return changed(ruleset, {"tables": {key: {"origin": "house", "complete": True, "rows": table}}})


def cell_value(typed: str) -> int | float | str:
    text = typed.strip().translate(DASHES)
    if re.fullmatch(r"[+-]?\d{1,9}", text):
        return int(text)
    return float(text.replace(",", ".")) if re.fullmatch(r"[+-]?\d{0,9}[.,]\d{1,9}", text) else text


def free_modifier_key(ruleset: Ruleset) -> str:
    keys = (f"house_{number}" for number in range(1, len(ruleset.book.modifiers) + 2))
    return next(key for key in keys if key not in ruleset.book.modifiers)


def companions(ruleset: Ruleset) -> dict[str, bool]:
    """Lists the built-in rulesets that add to the same game, and whether this one draws on each."""
    own = rulesets.lineage(rulesets.parents(ruleset.source))
    kin = (name for name in rulesets.built_in() if own and name != own[0] == rulesets.lineage([name])[0])
    return {name: name in own for name in kin}


def drawing_on(ruleset: Ruleset, name: str) -> Source:
    """Adds a built-in ruleset to those extended. Its options come switched off; others are unchanged."""
    own, other = ruleset.book.options, rulesets.load(name, Path()).book.options
    defaults = {
        key: own[key].default if key in own else False
        for key in other
        if key in own or not other[key].choices
    }
    options = {key: {"default": value} for key, value in defaults.items() if value != other[key].default}
    options |= {key: {"default": one.default} for key, one in own.items() if key not in other and one.choices}
    source = changed(ruleset, {"options": options} if options else {})
    return rulesets.extending([*rulesets.parents(source), name], source)


def without(ruleset: Ruleset, name: str) -> Source:
    """Stops extending a built-in ruleset, and drops the DM's changes to what only that ruleset has."""
    root, *others = rulesets.lineage(rulesets.parents(ruleset.source))
    bases = [other for other in others if name not in rulesets.lineage([other])] or [root]
    left, gone = rulesets.from_source(rulesets.extending(bases, {})), rulesets.load(name, Path())
    source = rulesets.extending(bases, ruleset.source)
    for section in ("options", "tables", "modifiers", "weapons", "armor"):
        lost = getattr(gone.book, section).keys() - getattr(left.book, section).keys()
        if kept := {key: value for key, value in source.pop(section, {}).items() if key not in lost}:
            source[section] = kept
    sequences = left.book.options["initiative"].choices
    if source.get("options", {}).get("initiative", {}).get("default", sequences[0]) not in sequences:
        del source["options"]["initiative"]
    return source


def named(ruleset: Ruleset, name: str, options: Mapping[str, OptionValue]) -> Source:
    """Names the ruleset so that it can be kept. The options as they stand become its defaults."""
    if not (name := " ".join(name.split())):
        raise InputError("give the ruleset a name")
    check_length(name)
    differing = {key: {"default": v} for key, v in options.items() if v != ruleset.book.options[key].default}
    return changed(ruleset, {"name": name, **({"options": differing} if differing else {})})
