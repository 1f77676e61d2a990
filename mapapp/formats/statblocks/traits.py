"""A stat block's saving throws and morale, and what its name says of it."""

import re
from collections.abc import Collection
from functools import lru_cache
from pathlib import Path

from mapapp.formats.rules import rulesets
from mapapp.formats.statblocks.draft import Draft
from mapapp.formats.statblocks.headings import singular_name
from mapapp.model.dice import Dice, parse_dice
from mapapp.rules.ruleset.ruleset import Ruleset

_FIVE_SAVES = ("death", "wand", "petrification", "breath", "spell")


def take_undead(draft: Draft, ruleset: Ruleset) -> None:
    head, _, variety = singular_name(draft.cells.get("name", "")).lower().partition(", ")
    kind = variety if variety in _undead(ruleset) else head.rpartition(" ")[2]
    if kind != "special" and kind in _undead(ruleset):
        draft.cells["undead"] = kind
        draft.doubt("undead", f"By its name it is undead, and is turned as a {kind}.", "note")


@lru_cache(4)
def _undead(ruleset: Ruleset) -> Collection[str]:
    """A ruleset with no table for turning borrows the default's undead, for spells and holy water."""
    tables = ruleset.book.tables
    return (tables if "turning" in tables else rulesets.load(rulesets.DEFAULT, Path()).book.tables)[
        "turning"
    ].rows


def take_saves(draft: Draft, ruleset: Ruleset, printed: str) -> bool:
    """Takes five saves ("D12 W13 P14 B15 S16") or a single one. Returns False for "as a fighter 3"."""
    kinds = list(ruleset.book.save_kinds)
    five = re.match(r"D ?(\d\d?),? W ?(\d\d?),? P ?(\d\d?),? B ?(\d\d?),? S ?(\d\d?)\b", printed)
    if five and set(_FIVE_SAVES) <= set(kinds):
        numbers = dict(zip(_FIVE_SAVES, five.groups(), strict=True))
    elif one := re.match(r"(1?\d|20)(?:$|,? or \d|, \d| \()", printed):
        numbers = dict.fromkeys(kinds, one[1])
    else:
        return False
    draft.cells["saves"] = "; ".join(f"{kind} {number}" for kind, number in numbers.items())
    return True


def rescale_morale(draft: Draft, ruleset: Ruleset, written_for: Dice) -> None:
    """A printed score becomes the one that holds most nearly as often on the ruleset's dice."""
    printed, dice = int(draft.cells["morale"]), parse_dice(ruleset.book.round.morale_dice)
    draft.printed_morale = printed
    score = printed if dice == written_for else _as_likely(written_for, printed, dice)
    if score != printed:
        draft.cells["morale"] = str(score)
        text = f"Morale {printed} is taken as on {written_for}. On {dice}, {score} holds about as often."
        draft.doubt("morale", text, "note")


_as_likely = lru_cache(256)(Dice.as_likely)
