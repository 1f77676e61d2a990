"""A poison that a stat block names by its letter, and the attack that carries it."""

import re

from mapapp.formats.statblocks.draft import Draft
from mapapp.model.dice import DASHES
from mapapp.model.names import listed
from mapapp.rules.ruleset.ruleset import Ruleset

_POISON = r"(?:poison|venom)"
_LETTER = re.compile(
    rf"\b(?:type|class)[ -]([a-z])\b\)?(?: [a-z]+)? {_POISON}"
    rf"|{_POISON}[^;.]{{0,30}}?(?<!treasure )\b(?:type|class)[ -]([a-z])\b"
    rf"|{_POISON} ?\(([a-z])[),]"
)
_BONUS = re.compile(r"sav[a-z]*\D{0,24}?([+-]\d)\b|(?<![\dd])([+-]\d)(?: [a-z]+){0,3} sav")
# The last alternative matches the creature's own save against such a poison.
_NOT_BY_A_HIT = re.compile(
    r"\b(?:gaze|breath|spit|spray|cloud|gas|blood|skin|flesh)|^\s*\+\d (?:on |to )?sav"
)
_USUAL_CARRIERS = ("sting", "stinger", "tail", "bite", "fangs")


def lettered_poison(draft: Draft, ruleset: Ruleset, offence: str) -> tuple[list[str], str]:
    """Returns the entries for `on_hit`, and `offence` without the poison, so that it is not read twice."""
    attacks = list(dict.fromkeys(re.findall(r"(?:^|; )(\w+) \d", draft.cells.get("attacks", ""))))
    entries, rest = [], []
    for clause in offence.split(";"):
        found = _LETTER.search(clause)
        effect = f"poison {found[found.lastindex or 0].upper()}" if found else ""
        if found is None or effect not in ruleset.book.effects or _NOT_BY_A_HIT.search(_phrase(found)):
            rest.append(clause)
            continue
        # Whatever is listed beside the poison, such as an energy drain, is still to be read.
        phrase = _phrase(found)
        rest.append(clause.replace(phrase, ""))
        if (bonus := _BONUS.search(clause.translate(DASHES))) and int(bonus[1] or bonus[2]):
            effect += f" {bonus[1] or bonus[2]}"
        named = [name for name in attacks if re.search(rf"\b{re.escape(name)}", phrase)]
        carriers = named or [name for name in _USUAL_CARRIERS if name in attacks][:1]
        entries += [f"{name}: {effect}" for name in carriers] or [effect]
        whose = f"Its {listed(carriers)}" if carriers else "Each of its hits"
        draft.doubt("on_hit", f"{whose} is taken to carry the ruleset's {effect}.")
    return list(dict.fromkeys(entries)), ";".join(rest)


def _phrase(found: re.Match[str]) -> str:
    """Returns the match with the words round it, as far as the nearest commas outside brackets."""
    clause = found.string
    commas = [comma.start() for comma in re.finditer(r",(?![^(]*\))", clause)]
    start = max((at + 1 for at in commas if at < found.start()), default=0)
    return clause[start : min((at for at in commas if at >= found.end()), default=len(clause))]
