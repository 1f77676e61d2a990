"""The `condition` step of `mapapp play`, which can make a condition as it sets it."""

from mapapp.formats.magic.magic_text import read_magic, written
from mapapp.formats.script.step_words import Words
from mapapp.model.names import folded
from mapapp.model.own_magic import NO_MAGIC
from mapapp.play.engine.context import Command
from mapapp.play.magic.inventing import Invent, WithOwn
from mapapp.play.roster.roster import SetCondition

USAGE = "condition NAME CONDITION [rounds=N] [attack=N] [damage=N] [ac=N] [save=N]"
_MODIFIERS = ("attack", "damage", "ac", "save")


def condition(words: Words) -> Command:
    """Modifiers make a new condition. For a known one, they take the place of its bonuses."""
    ruleset, typed, rounds = words.ruleset, words.plain[1], words.count("rounds", 0, 1) or None
    if words.keys.keys().isdisjoint(_MODIFIERS):
        return SetCondition(words.some(), ruleset.conditions.key(typed), True, rounds)
    known = [one for name, one in ruleset.book.conditions.items() if folded(name) == folded(typed)]
    bonuses = [{"to": to, "value": value} for to in _MODIFIERS if (value := words.count(to))]
    table = (written(NO_MAGIC, known[0]) if known else {}) | {"name": typed, "bonuses": bonuses}
    magic = read_magic(ruleset, [("condition", table)])
    return WithOwn(Invent(magic), SetCondition(words.some(), magic.entries[0].name, True, rounds))
