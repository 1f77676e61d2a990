"""Amounts that grow with the caster's level, written as a spell's text gives them."""

import re
from functools import lru_cache

from mapapp.model.dice import DASHES, MOST_DICE, Dice, parse_dice
from mapapp.model.errors import InputError
from mapapp.model.names import quoted

_BY_LEVEL = re.compile(
    r"(?:(?P<base>[^()]+)\+)?(?:\((?P<group>[^()]+)\)|(?P<each>[\dd]+))"
    r"(?:/|per)(?P<levels>[1-9]\d?)?(?:levels?|lvls?)(?:above(?P<above>\d\d?))?"
    r"(?:[,(]?max(?:imum)?(?P<most>\d{1,3})\)?)?"
)
_FORMS = '"2d6+1/level", "(1d4+1)/2 levels" or "1d6/level, max 10"'


@lru_cache(1024)
def dice_at(text: str, level: int) -> Dice:
    """Gives the dice for a caster of this level. In "2d6+1/level", only the 1 is multiplied.

    The part that grows counts once for each whole span of levels, or of those `above` some level, and at
    most `max` times. If it stands alone, it counts at least once.
    """
    bare = "".join(text.lower().translate(DASHES).split())
    if not re.search("le?ve?l", bare):
        return parse_dice(text)
    if not (match := _BY_LEVEL.fullmatch(bare)):
        raise InputError(f"{quoted(text)} is not an amount; write it like {_FORMS}")
    base, each = parse_dice(match["base"] or "0"), parse_dice(match["group"] or match["each"])
    if base.count and each.count and base.sides != each.sides:
        raise InputError(f"{quoted(text)} has dice of two sizes; keep to one")
    counted = level - int(match["above"] or 0)
    times = max(counted // int(match["levels"] or 1), 0 if match["base"] else 1)
    grown = each.times(min(times, int(match["most"] or times)))
    sides = grown.sides if grown.count else base.sides
    return Dice(min(MOST_DICE, base.count + grown.count), sides, base.plus + grown.plus)


def number_at(text: str, level: int) -> int:
    """Reads an amount that has no dice, and may be negative, such as "-1/3 levels"."""
    bare = text.translate(DASHES).strip()
    dice = dice_at(bare.lstrip("+-"), level)
    if dice.count:
        raise InputError(f'{quoted(text)} must be a number, such as "2" or "1+1/4 levels", and not dice')
    return -dice.plus if bare.startswith("-") else dice.plus
