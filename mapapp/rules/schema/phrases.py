"""A modifier's conditions in plain words, so that a DM can write one without knowing the facts' names."""

from collections.abc import Mapping, Sequence
from typing import Any

from mapapp.model.names import listed
from mapapp.model.records import Record
from mapapp.rules.schema.when import Kind

_COMPARED = {"at_least": "at least", "at_most": "at most", "above": "over", "below": "under"}


class Phrase(Record):
    words: str  # with {} where its number or word goes
    fact: str
    compare: str | None = None  # for a number
    usual: int = 1

    @property
    def caption(self) -> str:
        return self.words.replace("{}", "…")


PHRASES = (
    Phrase("{} or more allies press the target", "allies", "at_least", 2),
    Phrase("the attack is {}", "kind"),
    Phrase("it comes from the {}", "arc"),
    Phrase("the way of attacking is {}", "mode"),
    Phrase("the range is {}", "range_band"),
    Phrase("the target is within {} ft", "distance_ft", "at_most", 30),
    Phrase("cover hides {}% or more", "cover_percent", "at_least", 50),
    Phrase("it is a charge", "charge"),
    Phrase("it is the first attack of the round", "first_attack"),
    Phrase("the weapon is a {}", "weapon.kind"),
    Phrase("the weapon's damage is {}", "weapon.types"),
    Phrase("the attacker has the high ground", "high_ground"),
    Phrase("the attacker has the initiative", "won_initiative"),
    Phrase("the attacker has run {} ft or more", "run_up_ft", "at_least", 10),
    Phrase("the attacker is larger by {} or more", "size_difference", "at_least"),
    *(
        Phrase(f"the {role} {words}", f"{role}.{fact}", compare, usual)
        for role in ("attacker", "target")
        for words, fact, compare, usual in (
            ("is of the party", "party", None, 0),
            ("is a {}", "class", None, 0),
            ("is of the race {}", "race", None, 0),
            ("is of level {} or more", "level", "at_least", 5),
            ("is of size {}", "size", None, 0),
            ("is {}", "conditions", None, 0),
            ("has declared {}", "action", None, 0),
            ("is down to {}% of its hit points", "hp_percent", "at_most", 50),
            ("is mounted", "mounted", None, 0),
            ("is flying", "flying", None, 0),
            ("is undead", "undead", None, 0),
        )
    ),
    Phrase("the target is unaware", "unaware"),
    Phrase("the target's back is to a wall", "back_to_wall"),
)


class Clause(Record):
    phrase: Phrase
    value: int | str | bool = True
    unless: bool = False

    @property
    def when(self) -> dict[str, Any]:
        phrase = self.phrase
        test = {phrase.fact: {phrase.compare: self.value} if phrase.compare else self.value}
        return {"not": test} if self.unless else test

    def __str__(self) -> str:
        words = self.phrase.words.replace("{}", str(self.value))
        return f"unless {words}" if self.unless else words


def usual_clause(phrase: Phrase, kind: Kind, word: str = "") -> Clause:
    """Gives the clause that a phrase starts out as. `word` is the value for a fact that holds free text."""
    if isinstance(kind, type):
        return Clause(phrase, phrase.usual if phrase.compare else True if kind is bool else word)
    return Clause(phrase, next(iter(kind), ""))


def as_when(clauses: Sequence[Clause]) -> dict[str, Any]:
    tests = [clause.when for clause in clauses]
    joined = {key: value for test in tests for key, value in test.items()}
    return joined if len(joined) == len(tests) else {"all": tests}


def as_clauses(when: Mapping[str, Any]) -> list[Clause] | None:
    """Gives None for a condition that the phrases cannot express."""
    found: list[Clause | None] = []
    for key, wanted in when.items():
        if key == "all":
            for clauses in map(as_clauses, wanted):
                found += [None] if clauses is None else clauses
        elif key == "not":
            inner = as_clauses(wanted)
            only = inner[0] if inner and len(inner) == 1 else None
            found.append(only and Clause(only.phrase, only.value, not only.unless))
        else:
            found.append(_clause(key, wanted))
    return None if None in found else [clause for clause in found if clause]


def _clause(fact: str, wanted: object) -> Clause | None:
    for phrase in (one for one in PHRASES if one.fact == fact):
        if isinstance(wanted, bool):
            return Clause(phrase, True, not wanted)
        if isinstance(wanted, str):
            return Clause(phrase, wanted)
        limit = wanted.get(phrase.compare) if isinstance(wanted, dict) and len(wanted) == 1 else None
        if type(limit) is int:
            return Clause(phrase, limit)
    return None


def described(when: Mapping[str, Any]) -> str:
    """Puts any condition into words. A fact that has no phrase goes by its name."""
    return listed(_described(key, wanted) for key, wanted in when.items()) if when else "always"


def _described(key: str, wanted: Any) -> str:
    if key in ("all", "any"):
        return f"({(' and ' if key == 'all' else ' or ').join(map(described, wanted))})"
    if key == "not":
        return f"not ({described(wanted)})"
    either = " or ".join(map(str, wanted)) if isinstance(wanted, list) else wanted
    if (clause := _clause(key, either)) and not clause.unless:
        return str(clause)
    name = key.replace(".", " ").replace("_", " ")
    if isinstance(wanted, dict):
        limits = (
            f"{_COMPARED[word]} {limit}" if word in _COMPARED else _described(word, limit)
            for word, limit in wanted.items()
        )
        return f"{name} {' and '.join(limits)}"
    if isinstance(wanted, bool):
        return name if wanted else f"not {name}"
    return f"{name} is {either}"
