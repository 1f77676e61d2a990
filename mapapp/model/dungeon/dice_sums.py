"""Any dice that a DM may ask for, such as 2d6+1d4-1, d%, 3d6x10 and (1d4+1)x100."""

import re
from collections.abc import Sequence

from mapapp.model.dice import DASHES, Dice, parse_dice
from mapapp.model.errors import InputError
from mapapp.model.names import quoted
from mapapp.model.records import Record

MOST_TERMS, MOST_TIMES = 20, 100_000
_SIGNS = str.maketrans(dict.fromkeys("*×", "x"))
_TIMES = r"(?:x(\d{1,3}(?:,000)?|\d{4,9}))?"
_TERM = re.compile(rf"([+-])(\d{{0,6}}d\d{{1,6}}|\d{{1,4}}){_TIMES}")
_BRACKETED = re.compile(rf"\((.+)\){_TIMES}")


class Term(Record):
    dice: Dice  # a plain number has no dice
    times: int = 1  # below 0 it is taken away

    def __str__(self) -> str:
        return f"{'-' if self.times < 0 else '+'}{self.dice}" + _times(abs(self.times))


class DiceSum(Record):
    terms: tuple[Term, ...]
    times: int = 1

    @property
    def dice(self) -> list[Dice]:
        return [term.dice for term in self.terms if term.dice.count]

    def total(self, shown: Sequence[int]) -> int:
        """The result, given what each of its `dice` shows."""
        rolls = iter(shown)
        return self.times * sum(
            (next(rolls) if one.dice.count else one.dice.plus) * one.times for one in self.terms
        )

    def __str__(self) -> str:
        bare = "".join(map(str, self.terms)).removeprefix("+")
        return bare if self.times == 1 else f"({bare}){_times(self.times)}"


def _times(number: int) -> str:
    return "" if number == 1 else f"x{number}"


def parse_sum(text: str) -> DiceSum:
    """A multiplier binds to the term before it, or to a whole sum in brackets."""
    wrong = InputError(f"{quoted(text)} is not a dice roll; write it like 3d6, 2d6+1d4-1, d% or 3d6x10")
    bare = "".join(text.lower().translate(DASHES).translate(_SIGNS).split()).replace("d%", "d100")
    if re.search(r"\d\s+[\dd]", text.lower()):  # "2d6 3" is not 2d63
        raise wrong
    whole = _BRACKETED.fullmatch(bare)
    bare = whole[1] if whole else bare
    matches = [
        _TERM.fullmatch(part) for part in re.findall(r"[+-][^+-]*", bare if bare[:1] in "+-" else f"+{bare}")
    ]
    if len(matches) > MOST_TERMS:
        raise InputError(f"a roll may have at most {MOST_TERMS} parts")
    terms = tuple(Term(parse_dice(one[2]), _multiplier(one[3]) * int(f"{one[1]}1")) for one in matches if one)
    found = DiceSum(terms, _multiplier(whole[2]) if whole else 1)
    if not (all(matches) and found.dice):
        raise wrong
    return found


def _multiplier(typed: str | None) -> int:
    if not 1 <= (times := int((typed or "1").replace(",", ""))) <= MOST_TIMES:
        raise InputError(f"dice can be multiplied by 1 to {MOST_TIMES:,}, not {typed}")
    return times
