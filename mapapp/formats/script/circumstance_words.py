"""The modifiers that the `surprise` and `morale` steps are given."""

import re
from collections.abc import Iterable

from mapapp.formats.script.step_words import Words, whole
from mapapp.model.encounter import Circumstances
from mapapp.model.errors import InputError
from mapapp.model.names import pick, quoted
from mapapp.play.combat.morale import CheckMorale
from mapapp.play.engine.context import Command
from mapapp.play.round.surprise import Surprise
from mapapp.rules.round.circumstances import MORALE, OWN, SURPRISE, listed_in


def surprise(words: Words) -> Command:
    """A die is SIDE=N, and a modifier SIDE:NAME or SIDE:+N."""
    given: dict[str, list[str]] = {}
    dice = []
    for word in words.plain:
        side, colon, modifier = word.rpartition(":")
        if colon and "=" not in modifier:
            given.setdefault(words.side(side), []).append(modifier)
        else:
            dice.append(word)
    return Surprise(
        tuple({words.side(side): die for side, die in words.dice(dice)}.items()),
        tuple((side, _judged(words, SURPRISE, typed)) for side, typed in given.items()),
    )


def morale(words: Words) -> Command:
    typed = words.several("with")
    if "bonus" in words.keys:
        typed.append(str(words.count("bonus")))
    side, roll = words.side(words.plain[0]), words.roll()
    return CheckMorale(side, roll, _judged(words, MORALE, typed) if typed else None)


def _judged(words: Words, table: str, typed: Iterable[str]) -> Circumstances:
    """A row of the table counts once, and the DM's own numbers add up."""
    rows, judged = listed_in(words.ruleset, table), dict[str, int]()
    for word in map(str.strip, typed):
        if re.fullmatch(r"[+-]?\d+", word):
            judged[OWN] = judged.get(OWN, 0) + whole(word, -100)
        elif rows:
            name = pick("modifier", word, rows)
            judged[name] = rows[name]
        else:
            raise InputError(f"{quoted(word)} is not a number, and these rules name no such modifiers")
    return tuple(judged.items())
