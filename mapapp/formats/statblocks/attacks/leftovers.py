"""Finds whether anything in a printed line of attacks is neither played nor kept in words."""

import re

from mapapp.formats.statblocks.attacks.blows import DICE, printed_span
from mapapp.formats.statblocks.plurals import singular

# These words say nothing that the attacks do not play.
_IDLE = re.compile(
    r"\b(?:or (?:by |as |per |\d )*weapons?(?: type)?(?! ?\+)|weapons?(?= ?[(:,]| ?\d)|(?<=\()weapons?"
    r"|(?:\w+ )?(?:strength|str)(?: and magical)?(?: bonus)?(?! (?:loss|drain))"
    r"|and|per|the|all|both|plus|each|either|type|damage|dmg|points?|pts|hps?|hit|attacks?|melee|with"
    r"|see|below|description|text|given|usually|typically|none|nil|deals|has|have|armed|just"
    r"|piercing|slashing|blunt|bludgeoning|one|two|three|four|five|six|eight|bonus|due|for|from|class"
    r"|more)\b"
)
_PLUS = re.compile(r"\+ ?(\d+)\b(?! ?x|-| [a-z]+ \()")
_STEM = 4


def has_leftovers(printed: str, kept: str) -> bool:
    """`kept` has the words and dice of everything that was made of the line."""
    printed, kept = printed.lower(), kept.lower()
    if _spans(printed) - _spans(kept) or re.search(r"and/or|\d or \d+ ?hp", printed):
        return True
    if set(_PLUS.findall(DICE.sub("", printed))) - set(_PLUS.findall(kept)):
        return True
    words = re.findall(r"[^\W\d_]{3,}", _IDLE.sub(" ", printed))
    return any(singular(word)[:_STEM] not in kept and word[:_STEM] not in kept for word in words)


def _spans(text: str) -> set[tuple[int, int] | None]:
    return {printed_span(dice) for dice in DICE.findall(text)}
