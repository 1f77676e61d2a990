"""The few special abilities that a sheet can play by itself, found in the words of a stat block."""

import re
from collections.abc import Collection
from pathlib import Path

from mapapp.formats.rules import rulesets
from mapapp.formats.statblocks.draft import Draft
from mapapp.formats.statblocks.headings import singular_name
from mapapp.formats.statblocks.poisons import lettered_poison
from mapapp.model.dice import Dice, parse_dice
from mapapp.model.names import listed
from mapapp.rules.ruleset.ruleset import Ruleset

_MAGIC_TO_HIT = re.compile(
    r"\+ ?([1-5]) (?:or better )?(?:magic(?:al)? )?(?:weapons? )?(?:or better )?"
    r"(?:needed |required )?to (?:be )?hit"
    r"|(?:hit only|only (?:be )?(?:hit|harmed)) by [a-z ]{0,20}(?:\+ ?([1-5])|magic|silver)"
    r"|(?:magic(?:al)?|silver) weapons? (?:needed |required )?to hit|immune to non-?magic(?:al)? weapons"
)
_FIVE_SAVES = ("death", "wand", "petrification", "breath", "spell")
_ON_HIT = {
    "double energy drain": r"drains? (?:2|two) levels|(?:level|energy) drain \((?:2|two)",
    "energy drain": r"(?:energy|level) drain|drains? (?:1|one|a) level",
    "paralysis": r"paraly[sz]",
}
_SPECIAL_HITS = {
    "hug": r"\bhugs?\b",
    "swallow": r"\bswallow",
    "knockdown": r"\bknocks?\b[a-z ]{0,20}down|knockdown",
}


def add_traits(draft: Draft, ruleset: Ruleset, offence: str, defence: str) -> None:
    cells, defence = draft.cells, defence.lower()
    found = _MAGIC_TO_HIT.search(defence)
    if found and re.search("weapon|better|only", found[0]):
        cells["hit_only_by"] = "silver" if "silver" in defence else f"+{found[1] or found[2] or 1}"
        draft.doubt(
            "hit_only_by", f"It is taken to be hurt only by {cells['hit_only_by']} or better.", "note"
        )
    if found := re.search(r"regenerat\w* \(?(\d{1,2}) ?(?:hp|hit points?|points?)? ?(?:/|per|a) ?r", defence):
        cells["regeneration"] = found[1]
        draft.doubt("regeneration", f"It is taken to regenerate {found[1]} hit points a round.", "note")
    offence = re.sub(r"(?:immun|resist|unaffected)[^;]*", "", offence.lower())
    poison, offence = lettered_poison(draft, ruleset, offence)
    offence = re.sub(r"\+\d (?:on |to )?sav[^;]*", "", offence)
    for effect, pattern in _ON_HIT.items():
        if effect in ruleset.book.effects and re.search(pattern, offence):
            carriers = {
                name for name, rider in re.findall(r"(\w+): ([^;]*)", offence) if re.search(pattern, rider)
            }
            if carriers := carriers & set(re.findall(r"(?:^|; )(\w+) \d", cells.get("attacks", ""))):
                cells["on_hit"] = "; ".join(f"{name}: {effect}" for name in sorted(carriers))
                draft.doubt(
                    "on_hit", f"Its {listed(sorted(carriers))} is taken to carry the ruleset's {effect}."
                )
            elif not re.search("gaze|breath|ray|spell|cone", offence):
                cells["on_hit"] = effect
                draft.doubt("on_hit", f"Each of its hits is taken to carry the ruleset's {effect}.")
            break
    if poison:
        cells["on_hit"] = "; ".join(filter(None, [cells.get("on_hit"), *poison]))
    specials = [name for name, pattern in _SPECIAL_HITS.items() if re.search(pattern, offence)]
    if ruleset.uses("special_hit") and (known := [name for name in specials if name in ruleset.book.effects]):
        cells["special_hit"] = "; ".join(known)
        draft.doubt("special_hit", f"A natural 20 is taken to bring the ruleset's {listed(known)}.")
    kind = singular_name(cells.get("name", "")).lower().partition(",")[0].rpartition(" ")[2]
    if kind != "special" and kind in _undead(ruleset):
        cells["undead"] = kind
        draft.doubt("undead", f"By its name it is undead, and is turned as a {kind}.", "note")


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
    elif re.fullmatch(r"1?\d|20", printed):
        numbers = dict.fromkeys(kinds, printed)
    else:
        return False
    draft.cells["saves"] = "; ".join(f"{kind} {number}" for kind, number in numbers.items())
    return True


def rescale_morale(draft: Draft, ruleset: Ruleset, written_for: Dice) -> None:
    """A printed score becomes the one that holds most nearly as often on the ruleset's dice."""
    printed, dice = int(draft.cells["morale"]), parse_dice(ruleset.book.round.morale_dice)
    draft.printed_morale = printed
    score = printed if dice == written_for else written_for.as_likely(printed, dice)
    if score != printed:
        draft.cells["morale"] = str(score)
        draft.doubt(
            "morale",
            f"Morale {printed} is taken as on {written_for}. On {dice}, {score} holds about as often.",
        )
