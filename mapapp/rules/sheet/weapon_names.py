"""Reads a weapon as a sheet writes it: "flame tongue short sword", or "long sword +1, +3 against trolls"."""

import re
from difflib import get_close_matches

from mapapp.model.errors import InputError, located
from mapapp.model.names import exactly, folded, quoted, unknown
from mapapp.model.records import Record
from mapapp.rules.schema.book import Book
from mapapp.rules.schema.equipment import (
    Bane,
    Catalogue,
    Enchantment,
    Weapon,
    split_bonus,
    split_make,
    with_bonus,
)

_AGAINST = re.compile(r"[/,;(\s]+(?:and\s+)?\+\s*(\d{1,2})\s*(?:vs?\b\.?|versus\b|against\b)", re.IGNORECASE)
_OR = re.compile(r"[,/&]|\b(?:and|or)\b", re.IGNORECASE)
_LONGEST, _CLOSE = 300, 0.8


class Written(Record):
    kind: str
    plus: int = 0
    makes: tuple[str, ...] = ()
    enchantment: str | None = None
    banes: tuple[Bane, ...] = ()  # those that are spelt out

    @property
    def name(self) -> str:
        power = self.enchantment or ""
        words = (
            (*self.makes, self.kind, power) if power.startswith("of ") else (power, *self.makes, self.kind)
        )
        banes = "".join(f"/+{bane.plus} vs {' and '.join(bane.against)}" for bane in self.banes)
        return with_bonus(" ".join(filter(None, words)), self.plus) + banes


class WeaponNames:
    def __init__(self, book: Book, weapons: Catalogue[Weapon]) -> None:
        self._book, self._weapons = book, weapons
        names = [(name, key) for key, one in book.enchantments.items() for name in (key, *one.aliases)]
        self._powers = sorted(names, key=lambda pair: -len(pair[0]))
        for key, enchantment in book.enchantments.items():
            with located(f"enchantments.{key}"):
                self._check(enchantment)

    def read(self, typed: str) -> Written:
        name, *clauses = _AGAINST.split(typed) if len(typed) <= _LONGEST else [typed]
        banes = tuple(map(_bane, clauses[::2], clauses[1::2]))
        name, makes = split_make(name)
        name, plus = split_bonus(name)
        try:
            return Written(self._weapons.key(name), plus, makes, None, banes)
        except InputError:
            for alias, key in self._powers:
                rest, found = re.subn(_pattern(alias), " ", name, count=1, flags=re.IGNORECASE)
                if found:
                    power = self._book.enchantments[key]
                    rest = re.sub(r"\bof\s*$", "", rest.strip(" ,()")).strip()
                    plus = -abs(plus) if power.plus < 0 else plus
                    return Written(
                        self._weapons.key(rest or power.weapon), plus or power.plus, makes, key, banes
                    )
            known = self._weapons.entries
            names = [*known, *(alias for one in known.values() for alias in one.aliases)]
            if get_close_matches(name.lower(), names, 1, _CLOSE):
                raise
            powers = [
                f"{one.weapon} {key}" if key.startswith("of ") else key
                for key, one in self._book.enchantments.items()
            ]
            if get_close_matches(name.lower(), powers, 1, _CLOSE):
                raise unknown("weapon", name, powers) from None
            raise

    def _check(self, enchantment: Enchantment) -> None:
        self._weapons.key(enchantment.weapon)
        for bane in enchantment.banes:
            if bane.effect:
                exactly("effect", bane.effect, self._book.effects)
            if not (1 <= bane.times <= 10 and 1 <= bane.chance <= 100):
                raise InputError("banes: times must be from 1 to 10, and chance from 1 to 100")


def _pattern(name: str) -> str:
    return r"\b" + r"[\s-]*".join(map(re.escape, name.split())) + r"\b"


def _bane(plus: str, whom: str) -> Bane:
    kinds = tuple(" ".join(one.lower().strip(" .()").split()) for one in _OR.split(whom) if folded(one))
    if not kinds:
        raise InputError(f"say whom the +{plus} is against, as in {quoted(f'+{plus} vs trolls')}")
    return Bane(kinds, int(plus))
