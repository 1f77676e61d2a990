"""What the table calls a creature, and the marks by which everyone tells like monsters apart."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from mapapp.model.creatures.creature import PARTY, Creature
from mapapp.model.encounter import Encounter, Sighting

_PLACE = r"(?:(?:in|from|of)\s+)?\b(?:area|room|rm|location|encounter|level|lvl|hex|key|no|nr)\b\.?\s*"
_NUMBER = r"#?\s*\b[a-z]?\d+(?:[a-z]|[-–./+]\d+[a-z]?)*\b"
_BOOKKEEPING = re.compile(
    "|".join(
        [
            r"[(\[{][^)\]}]*\d[^)\]}]*[)\]}]?",  # "(room 4)"
            rf"{_PLACE}(?:{_NUMBER}|(?-i:[A-Z])\b)[.:)]?",  # "Area 7b:"
            # "12.", "#3", "x3" and "3 of 6", but not the number of a "7-headed hydra"
            rf"×?{_NUMBER}(?![- ](?:headed|armed|legged|eyed)\b)"
            r"(?:\s+of\s+\d+)?(?:\s*(?:×|x\b|hd\b|hp\b))?[.:)]?",
            r"(?<=[^\W\d])\d+$",  # "Orc3"
            r"(?<=\s)\(?(?-i:[A-H])\)?$",  # "Orc B"
        ]
    ),
    re.IGNORECASE,
)
_LEFT_OVER = re.compile(r"[(\[{]\s*[)\]}]")


class TableName(NamedTuple):
    kind: str
    mark: int | None = None

    def __str__(self) -> str:
        return self.kind if self.mark is None else f"{self.kind} {self.mark}"


def kind_of(creature: Creature) -> str:
    """What the table calls it, before any mark."""
    return creature.seen_as or (creature.name if creature.side == PARTY else unnumbered(creature.name))


@lru_cache(maxsize=4096)
def unnumbered(name: str) -> str:
    """Such as "Orc" for "Orc 3", "12. Orc" and "Orc (room 4)"."""
    bare = _LEFT_OVER.sub(" ", _BOOKKEEPING.sub(" ", name))
    if bare == name:
        return name
    return " ".join(bare.split()).replace(" ,", ",").strip(" ,:;.#_-–—") or "Creature"


def has_been_met(encounter: Encounter) -> set[int]:
    """Those who have a mark under the name that they now go by."""
    met = ((one, encounter.find(one.creature)) for one in encounter.here.sightings)
    return {who.id for one, who in met if who and kind_of(who).casefold() == one.kind}


def with_newcomers(encounter: Encounter, in_view: Iterable[Creature]) -> tuple[Sighting, ...]:
    """The sightings, with the next mark of its kind for each who has none. No mark is given twice."""
    met = has_been_met(encounter)
    newcomers = [one for one in in_view if one.side != PARTY and one.id not in met]
    if not newcomers:
        return encounter.here.sightings
    sightings, last = list(encounter.here.sightings), {one.kind: one.mark for one in encounter.here.sightings}
    ours = {kind_of(one).casefold() for one in encounter.creatures if one.side == PARTY and not one.hidden}
    for one in newcomers:
        kind = kind_of(one).casefold()
        mark = last.get(kind, 0) + 1
        while f"{kind} {mark}" in ours:  # a hireling may be "Guard 1" already
            mark += 1
        last[kind] = mark
        sightings.append(Sighting(kind, mark, one.id))
    return tuple(sightings)


def table_names(creatures: Iterable[Creature], sightings: tuple[Sighting, ...]) -> dict[int, TableName]:
    """Of the party and those whom it has met. The first of a kind shows no mark until a second is seen."""
    marks = {(one.creature, one.kind): one.mark for one in sightings}
    counts, names = Counter(one.kind for one in sightings), {}
    for one in creatures:
        kind = kind_of(one)
        if one.side == PARTY:
            names[one.id] = TableName(kind)
        elif mark := marks.get((one.id, kind.casefold())):
            names[one.id] = TableName(kind, mark if mark > 1 or counts[kind.casefold()] > 1 else None)
    return names


def other_names(encounter: Encounter) -> dict[str, str]:
    """By true name, what the players call each one whom the DM might mistake for another."""
    names = table_names(encounter.creatures, encounter.here.sightings)
    return {
        one.name: str(name)
        for one in encounter.creatures
        if (name := names.get(one.id)) and (name.mark or one.seen_as) and str(name) != one.name
    }


def with_table_names(text: str, others: Mapping[str, str]) -> str:
    """For the DM's eyes: "Rath hits Orc 3 (“Orc 1”)". `others` comes from `other_names`."""
    if text in others:
        return f"{text} (“{others[text]}”)"
    named = sorted((name for name in others if name in text), key=len, reverse=True)
    if not named:
        return text
    pattern = rf"(?<!\w)(?:{'|'.join(map(re.escape, named))})(?!\w| [\d×])"
    return re.sub(pattern, lambda found: f"{found[0]} (“{others[found[0]]}”)", text)


def both_names(encounter: Encounter, creature: Creature) -> str:
    return with_table_names(creature.name, other_names(encounter))
