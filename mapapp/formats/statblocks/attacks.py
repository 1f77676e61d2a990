"""Printed attacks: those that come together, such as claws and a bite, and the choices between them."""

import re

from msgspec import Struct, field

from mapapp.formats.statblocks.plurals import singular
from mapapp.model.dice import Dice, parse_dice
from mapapp.model.errors import InputError
from mapapp.model.records import Record, replace

MOST_BLOWS = 20
_DICE = re.compile(
    r"(?<![a-wyz\d])(?:\d{0,3}d\d{1,4}(?: ?[+-] ?\d{1,3}(?![\dd]| ?x| [a-z]+ \(\d))?"
    r"|\d{1,3} ?- ?\d{1,3}(?: ?\+ ?\d{1,2}(?![\dd]))?)(?![\d'])"
)
_FIXED = re.compile(
    r"(?:^|\(|(?<=[a-z] ))(\d{1,2})(?: ?(?:hp|points?|pts?|damage))?(?= ?(?:$|[()+]|plus|each))"
)
_TIMES = re.compile(
    r"^(\d{1,2}) ?x ?|^(\d{1,2}) (?=[a-z+])|(?<![a-z])x ?(\d{1,2})\b"
    r"|\((\d{1,2}) ?x\)|(?<=s) ?\((\d)\)(?= ?\()"
)
_SLIP = re.compile(r"\b[\dIl]{1,2}d[\dIlOS]{1,2}\b|\b[Il]-\d{1,2}\b")
_AMMUNITION = re.compile(r",? (?:and|with|&) \d{1,3} (?:[a-z]+ )?(?:arrows|quarrels|bolts|bullets|stones)")
_FILLER = re.compile(
    r"\b(?:by|per|as|each|has|have|an?|the|type|damage|dmg|d|hp|points?|pts?|either|all|armed|with|or)\b"
)
# A poison's letter in brackets would pass for the name of the attack.
_POISON_LETTER = re.compile(r"\b(poison|venom) ?\((?:type |class )?([a-z])\)")
_RIDER = re.compile(r"(?:\+|\bplus\b|\band\b|&) ?([a-z][a-z ]*)")


class Blow(Record):
    name: str = ""
    dice: Dice | None = None
    times: int = 1
    bonus: int = 0  # of a magic weapon
    rider: str = ""  # such as "poison"
    remark: str = ""  # the words in the attack's brackets, which may name other weapons

    def __str__(self) -> str:
        return " ".join(filter(None, [self.name, str(self.dice or "")]))


class Attacks(Struct):
    choices: list[list[Blow]] = field(default_factory=list)
    rate: str = ""  # such as "3/2"
    repairs: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)


def read_attacks(number: str, damage: str) -> Attacks:
    """`number` is text such as "3", "2 claws/1 bite", or "2 claws (1d3), bite (1d6)" with no `damage`."""
    attacks = Attacks()
    number, damage = (_mended(" ".join(text.split()), attacks).lower() for text in (number, damage))
    if rate := re.match(r"[1-9]/[12]\b(?!/)", number):
        attacks.rate, number = rate[0], ""
    if re.search(r"\b(?:class|level|see|varies|variable)\b", number) and damage:
        attacks.unread.append(number)
        number = ""
    counts = [
        int(count) for count in re.findall(r"(?:^| or )(\d{1,2})(?= ?(?:$|or |\((?!\d*[d-]\d)))", number)
    ]
    if not damage and not counts:
        number, damage = "", number
    names = [] if counts else [_blows(choice, Attacks(), True) for choice in _split(number, r"\bor\b")]
    for place, choice in enumerate(_split(_AMMUNITION.sub("", damage), r"\bor\b")):
        blows = _blows(choice, attacks)
        count = counts[place] if place < len(counts) else None
        if place < len(names):
            blows = _named(blows, names[place], attacks)
        made = sum(blow.times for blow in blows)
        if max(made, count or 0) > MOST_BLOWS:
            attacks.remarks.append(
                f"It has {max(made, count or 0)} attacks, and only {MOST_BLOWS} are played."
            )
        if len(blows) > 1 and count == 1:
            attacks.remarks.append("It has one attack, so those listed are taken as choices.")
            attacks.choices += [[blow] for blow in blows]
        elif count and made == 1:
            attacks.choices.append([replace(blows[0], times=min(count, MOST_BLOWS))])
        elif blows:
            if count and count != made:
                attacks.remarks.append(f"It has {count} attacks, but damage is printed for {made}.")
            attacks.choices.append(blows)
    attacks.choices += [blows for blows in names[len(attacks.choices) :] if blows]
    if len(counts) > max(1, len(attacks.choices)):
        attacks.remarks.append(f"Of “{number}” attacks, the first is taken.")
    return attacks


def routine(blows: list[Blow]) -> list[str]:
    """Writes blows as the `attacks` of encounter text."""
    return [str(blow) for blow in blows if blow.dice for _ in range(blow.times)][:MOST_BLOWS]


def _mended(text: str, attacks: Attacks) -> str:
    def mend(match: re.Match[str]) -> str:
        mended = match[0].translate(str.maketrans("IlOS", "1105"))
        if mended != match[0]:
            attacks.repairs.append(f"“{match[0]}” looks like a misprint of {mended}.")
        return mended

    return _SLIP.sub(mend, text).strip(" .,;")


def _split(text: str, pattern: str) -> list[str]:
    """Splits the text at each match that is outside closed brackets."""
    masked = text
    for _ in range(3):
        masked = re.sub(r"\([^()]*\)|\[[^\[\]]*\]", lambda match: "_" * len(match[0]), masked)
    edges = [0, *(edge for match in re.finditer(pattern, masked) for edge in match.span()), len(text)]
    pieces = (text[start:end].strip(" ,.") for start, end in zip(edges[::2], edges[1::2], strict=True))
    return [piece for piece in pieces if piece][: 2 * MOST_BLOWS]


def _blows(choice: str, attacks: Attacks, counting: bool = False) -> list[Blow]:
    if choice.startswith("[") and choice.endswith("]"):
        choice = choice[1:-1]
    joints = r"[/,;]|\band\b|&|(?<=_) ?\+ (?=\d x|\d [a-z]|[a-z]+ _)"
    joints += r"|\+(?= ?\d [a-z])" if counting else ""
    blows = []
    for piece in _split(choice, joints):
        try:
            blow = _blow(piece, counting, attacks)
        except InputError:
            attacks.unread.append(piece)
        else:
            if blow.name or blow.dice:
                blows.append(blow)
            else:
                attacks.unread.append(piece)
    return blows


def _blow(piece: str, counting: bool, attacks: Attacks) -> Blow:
    times, dice, piece = 1, None, _POISON_LETTER.sub(r"type \2 \1", piece)
    fixed = _FIXED.match(piece)
    if (many := _TIMES.search(piece)) and (counting or not fixed or not many[2]):
        times = max(1, int(next(filter(None, many.groups()))))
        piece = f"{piece[: many.start()]} {piece[many.end() :]}".strip()
    if found := _DICE.search(piece):
        dice = _dice(found[0])
        # "2-8 (2d4)" says one thing twice, and the dice are the surer.
        if (twice := _DICE.search(piece, found.end())) and "d" not in found[0]:
            other = _dice(twice[0])
            dice = other if _span(other) == _span(dice) else dice
        others = [one for one in _DICE.findall(piece, found.end()) if _span(_dice(one)) != _span(dice)]
        if others:
            attacks.remarks.append(f"Of “{piece}”, only the {dice} is rolled.")
        piece = _DICE.sub(" ", piece)
    elif not counting and (fixed := _FIXED.search(piece)):
        dice, piece = parse_dice(fixed[1]), piece[: fixed.start(1)] + piece[fixed.end() :]
    outside = re.sub(r"[(\[][^)\]]*[)\]]?", " ", piece)
    remark = ", ".join(re.findall(r"[(\[]([^)\]]*)", piece))
    rider = _RIDER.search(outside) or _RIDER.search(remark)
    name, named_in = _name(outside), outside
    if name in ("", "weapon") and remark and not remark.startswith(("see ", "special", "+", "plus ")):
        named_in = re.split(r"[,;]|\bor\b", remark)[0]
        name = _name(named_in) or name
    bonus = re.search(r"\+ ?([1-9])\b(?! ?(?:to|hit|dam|str|vs))", named_in)
    return Blow(name, dice, times, int(bonus[1]) if bonus else 0, rider[1].strip() if rider else "", remark)


def _dice(printed: str) -> Dice:
    if "d" not in printed and "+" in printed:
        span, plus = printed.split("+")
        dice = parse_dice(span)
        return replace(dice, plus=dice.plus + int(plus))
    return parse_dice(printed)


def _span(dice: Dice) -> tuple[int, int]:
    return dice.faces[0] + dice.plus, dice.faces[-1] + dice.plus


def _name(text: str) -> str:
    words = re.findall(
        r"[^\W\d_]+(?:['-][^\W\d_]+)*", _FILLER.sub(" ", _RIDER.sub(" ", re.sub(r"^.*weapon\w*:", "", text)))
    )
    return singular(" ".join(words[:4]))


def _named(blows: list[Blow], names: list[Blow], attacks: Attacks) -> list[Blow]:
    """Gives the blows their names: "2 claws/1 bite" goes with both "1-3/1-3/1-6" and "1-3/1-6"."""
    if any(name.dice for name in names):
        attacks.choices.append(names)
        return blows
    each = [replace(name, times=1) for name in names for _ in range(name.times)]
    for paired in (each, names):
        if len(paired) == len(blows):
            return [
                replace(blow, name=blow.name or name.name, times=max(blow.times, name.times))
                if blow.dice
                else replace(
                    name,
                    name=blow.name if name.name == "weapon" else name.name,
                    rider=blow.rider or blow.name.removesuffix("weapon"),
                )
                for blow, name in zip(blows, paired, strict=True)
            ]
    if names:
        attacks.remarks.append(f"It has {len(each)} attacks, but damage is printed for {len(blows)}.")
    return blows
