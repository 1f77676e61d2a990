"""The single figures of a stat block: Armor Class, Hit Dice, movement and the like."""

import re
from collections.abc import Callable
from typing import NamedTuple

from mapapp.model.creatures.sheet import parse_hit_dice
from mapapp.model.dice import parse_dice
from mapapp.model.errors import InputError
from mapapp.model.limits import MOST_CREATURES, check_count
from mapapp.model.space import SIZES
from mapapp.rules.schema.notation import PRINTED_TOTAL, Notation

_WORST_AC = 10
_MORALE_WORDS = {
    "unreliable": 2,
    "unsteady": 5,
    "average": 8,
    "steady": 11,
    "elite": 13,
    "champion": 15,
    "fanatic": 17,
    "fearless": 19,
}
_DIGITS = str.maketrans("IlOoSB", "110058")
_HIT_POINTS = re.compile(
    r"[\s,.&/]*(?:and )?(?:(\d{1,4}) ?@ ?)?(\d{1,5})(?![\d-]|d\d)"
    r"(?: ?hp)?(?: ?[(«]?[x«] ?(\d{1,4})\)?| each)?"
)


class Figure(NamedTuple):
    value: str
    rest: str = ""  # the unread text after the figure
    change: str = ""  # why the value differs from what was printed
    exact: bool = False  # the change is only one of units


def read_figure(key: str, printed: str) -> Figure:
    """Reads the figure for one key, and raises InputError if the text holds none."""
    printed = " ".join(printed.split())
    slip = re.match(r"(?!I [a-z])-?[\dIlOoSB]{1,3}(?![\w'])", printed) if key != "size" else None
    if slip and (mended := slip[0].translate(_DIGITS)) != slip[0] and key != "xp":
        figure = READERS[key](mended + printed[slip.end() :])
        return figure._replace(
            change=f"“{slip[0]}” looks like a misprint of {mended}. {figure.change}".strip()
        )
    return READERS[key](printed)


def as_shown(key: str, cell: str, notation: Notation) -> str:
    """Writes a cell in the DM's notation. The cell itself always holds a descending AC or a THAC0."""
    if key not in ("ac", "thac0") or not notation.ascending or not re.fullmatch(r"-?[0-9]{1,9}", cell):
        return cell
    return notation.ac(int(cell)) if key == "ac" else notation.thac0(int(cell))


def for_ascending(ac: Figure, printed: str, notation: Notation) -> Figure:
    """Rewords an AC's `change` for a ruleset where AC ascends, and so the low figure needs explaining."""
    shown = notation.ac(int(ac.value))
    slip = "".join(re.findall(r"^“.*?misprint of -?\d+\.", ac.change))
    if shown in re.findall(r"\d+", printed.removesuffix(ac.rest)):
        return ac._replace(change=slip)
    change = f"{slip} Descending AC {ac.value} is {shown} ascending."
    # A 10 could be meant either way.
    return ac._replace(change=change, exact=not slip and int(ac.value) < _WORST_AC)


def hit_points(printed: str) -> tuple[list[int], str]:
    """Reads a list such as "7, 6, 5" or "6 (x7), 5 (x2)", and returns it with the text that follows."""
    points: list[int] = []
    end = 0
    while match := _HIT_POINTS.match(printed, end):
        points += [int(match[2])] * int(match[1] or match[3] or 1)
        check_count("hit point totals", len(points), MOST_CREATURES)
        end = match.end()
    return points, printed[end:]


def _found(pattern: str, printed: str) -> re.Match[str]:
    if not (match := re.match(pattern, printed, re.IGNORECASE)):
        raise InputError("no such figure")
    return match


def _ac(printed: str) -> Figure:
    if printed.startswith("["):
        return _ascending(printed)
    match = _found(
        r"(?:AC ?)?([-+]? ?\d{1,9})(?!d\d)(?: ?\[(?:AAC )?(-?\d{1,2})\]| ?[(/](\d\d)\b\)?)?", printed
    )
    first, second = int(match[1].replace(" ", "")), match[2] or match[3]
    rest = printed[match.end() :]
    if match[3] and first + int(second) not in (PRINTED_TOTAL, PRINTED_TOTAL + 1):
        second, rest = None, printed[match.end(1) :]
    if first > _WORST_AC and second and int(second) <= _WORST_AC:
        return Figure(second, rest, f"{first} is taken as the ascending AC, and {second} as the descending.")
    return _ascending(printed) if _WORST_AC < first < 40 else Figure(str(first), rest)


def _ascending(printed: str) -> Figure:
    match = _found(r"(?:AC ?)?\[?\+?(\d{1,2})\]?", printed)
    value = PRINTED_TOTAL - int(match[1])
    return Figure(
        str(value), printed[match.end() :], f"{match[1]} is taken as an ascending AC, so AC {value}."
    )


def _hd(printed: str) -> Figure:
    points = r"(\d{0,2}d\d{1,2}(?:[+-]\d)?|\d-\d{1,2}|\d)"
    if match := re.match(rf"{points} ?(?:hps?|hit points?|points?)\b(?! ?\d)|(1?d[2-7])\b", printed, re.I):
        dice = parse_dice(match[1] or match[2])
        most = dice.faces[-1] + dice.plus
        value = "1/4" if most <= 2 else "1/2" if most <= 6 else "1-1" if most == 7 else "1"
        change = f"{dice} hit points count as {value} Hit Dice."
        return Figure(value, f"({dice} hp){printed[match.end() :]}", change)
    match = _found(
        r"(1/[2-8]|\d{1,3}(?:\.\d{1,3}| 1/2)?)(?:d8)?(?: ?([+-]) ?(\d{1,3})(?!\d|-\d|d\d))?(?![\dd])", printed
    )
    dice_, rest = match[1].replace(" 1/2", ".5"), printed[match.end() :]
    if match[2] == "-" and dice_.isdecimal() and int(match[3]) > int(dice_):
        return Figure(dice_, rest, f"It has from {dice_} to {match[3]} Hit Dice; the least is taken.")
    parse_hit_dice(value := dice_ + (match[2] + match[3] if match[2] else ""))
    return Figure(value, rest)


def _hp(printed: str) -> Figure:
    if match := re.match(r"\d{0,3}d\d{1,3}(?: ?[+-] ?\d{1,3})?|\d{1,3}-\d{1,3}", printed):
        dice = parse_dice(match[0])
        return Figure(str(dice), printed[match.end() :], f"Hit points are rolled on {dice}.")
    points, rest = hit_points(printed)
    if not points:
        raise InputError("no such figure")
    damaged = "«" in printed or re.search(r"[\d)]\. ?\d", printed)
    change = "The list of hit points is misprinted; check it." if damaged else ""
    joint = "/" if len(points) == 2 and re.match(r"\d+ ?/", printed) else ", "  # it may be a wound
    return Figure(joint.join(map(str, points)), rest, change)


def _thac0(printed: str) -> Figure:
    match = _found(r"(-?\d{1,9})(?!d\d)(?: ?\[[-+]?\d{1,2}\])?", printed)
    return Figure(match[1], printed[match.end() :])


def _move(printed: str) -> Figure:
    feet = r"(?: ?(?:'|ft\b\.?|feet))"
    if match := re.match(r"(fl|sw|br|cl|fly|swim|burrow)[a-z]*\.? ?(?=\d)", printed, re.IGNORECASE):
        figure = _move(printed[match.end() :])
        return figure._replace(
            change=f"It does not walk, so “{match[0].strip()}” is its move. {figure.change}"
        )
    if match := re.match(rf"\((\d{{1,3}}){feet}\)", printed):
        rate = round(int(match[1]) * 0.3)
        return Figure(str(rate), printed[match.end() :], f"{match[1]} ft a round is a move of {rate}.", True)
    if re.match(r"nil\b|none\b", printed, re.IGNORECASE):
        return Figure("0")
    match = _found(rf"(\d{{1,9}}(?:\.\d)?)(?!d\d)(\"|{feet})?(?: ?\((\d{{1,3}})(?:\"|{feet})?\))?", printed)
    number, in_feet = float(match[1]), bool(match[2]) and match[2] != '"'
    both = bool(match[3]) and abs(int(match[3]) * 3 - number) <= 1 and (in_feet or number >= 30)
    rest = printed[match.end() if both else max(match.end(1), match.end(2)) :]
    if both or (in_feet and number > 50) or (not match[2] and number >= 60 and number % 30 == 0):
        return Figure(f"{number / 10:g}", rest, f"{number:g} ft a turn is a move of {number / 10:g}.", both)
    if in_feet and number:
        rate = round(number * 0.3)
        return Figure(str(rate), rest, f"{number:g} ft is taken as by the round, which is a move of {rate}.")
    return Figure(match[1], rest)


def _size(printed: str) -> Figure:
    if re.match(r"5\b(?! ?['\"-])", printed):
        return Figure("S", change="“5” looks like a misprint of size S.")
    match = _found(rf"(?:{'|'.join(SIZES.values())}|man-?sized?|[TSMLHG])\b", printed)
    # A creature's length or height, in brackets, does not change its space.
    return Figure(printed[0].upper(), re.sub(r"^ ?\([^)]*\)?", "", printed[match.end() :]))


def _morale(printed: str) -> Figure:
    if match := re.match(r"(?:[a-z -]{0,30}\(?)(\d{1,2})(?: ?- ?\d{1,2})?(?![\d%]|d\d)", printed, re.I):
        return Figure(match[1], printed[match.end() :].removeprefix(")"))
    match = _found(rf"(?:very )?({'|'.join(_MORALE_WORDS)})", printed)
    value = _MORALE_WORDS[match[1].lower()]
    return Figure(str(value), printed[match.end() :], f"“{match[1]}” is taken as a morale of {value}.")


def _xp(printed: str) -> Figure:
    match = _found(r"(?:(?:[A-Z]{1,4}|<?\d{1,2}) ?/ ?(?=\d))?(\d{1,3}(?:[, ]\d{3})+(?!\d)|\d{1,9})", printed)
    return Figure(re.sub(r"\D", "", match[1]), printed[match.end() :])


def _magic_resistance(printed: str) -> Figure:
    match = _found(r"(\d{1,3}) ?%?|nil|none|standard|normal|std", printed)
    return Figure(match[1] or "0", printed[match.end() :])


READERS: dict[str, Callable[[str], Figure]] = {
    "ac": _ac,
    "aac": _ascending,
    "hd": _hd,
    "hp": _hp,
    "thac0": _thac0,
    "move": _move,
    "size": _size,
    "morale": _morale,
    "xp": _xp,
    "magic_resistance": _magic_resistance,
}
