"""The two usual sides, and the other words that people write for them."""

from mapapp.model.creatures.creature import PARTY
from mapapp.model.names import folded, quoted

MONSTERS = "monsters"
_WORDS = {PARTY: ("party", "pc", "player", "playercharacter", "character"), MONSTERS: ("monster",)}
_USUAL = {
    article + word + plural: side
    for side, words in _WORDS.items()
    for word in words
    for article in ("", "the")
    for plural in ("", "s")
}


def side_meant(typed: str) -> str:
    return _USUAL.get(folded(typed), typed)


def new_side_notice(side: str) -> str | None:
    """A third side fights everyone, which must not come of a slip in silence."""
    if side in _WORDS:
        return None
    return f'{quoted(side)} is a new side, and a foe of every other; the usual two are "party" and "monsters"'
