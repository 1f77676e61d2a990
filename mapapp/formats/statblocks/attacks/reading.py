"""Printed attacks: those that come together, such as claws and a bite, and the choices between them."""

import re
from itertools import pairwise

from msgspec import Struct, field

from mapapp.formats.statblocks.attacks.blows import DICE, Blow, read_blow
from mapapp.model.dice import Dice
from mapapp.model.errors import InputError
from mapapp.model.records import replace

MOST_BLOWS = 20
_SLIP = re.compile(r"\b[\dIl]{1,2}d[\dIlOS]{1,2}\b|\b[Il]-\d{1,2}\b")
_AMMUNITION = re.compile(r",? (?:and|with|&) \d{1,3} (?:[a-z]+ )?(?:arrows|quarrels|bolts|bullets|stones)")
# These are used in place of a blow, and are read with the creature's other powers.
_POWER = re.compile(
    r"(?: or | ?\+ ?| plus |, | and |/)(?:\d (?:x )?)?"
    r"((?:[a-z]+ )?(?:breath(?: weapon)?|gaze|special|spells?|magic|charm)|hug)"
    r"(?: ?\((?:[^()]*)\))?(?=$|,|/| or )"
)
_SEE = re.compile(r",? ?\(?(?:see|as given) (?:below|description|text)\)?")
_HOW_MANY = re.compile(
    r"(?:^|(?<=, )|(?<= or )|(?<= and ))(?:up to (\d+)|(\d+)(?:(?: or | to |-)\d+|d\d+(?:\+\d)?)|d\d+)"
    r"(?= (?:x )?(?!or |and |plus |by |per )[a-z][a-z /-]*\()"
)
_EACH_ITS_OWN = re.compile(r"\b(\d) (?:x )?([a-z][a-z ]{1,30}) \(([\dd+-]+(?:/[\dd+-]+)+)\)")
_ON_ALL = re.compile(r",? (?:all|each|both) (?:plus|\+|with) ?([a-z][^,]*)$")
_ABILITY_LOST = re.compile(r"(?<=\d) \+ \d (?:points? )?(?:of )?(?=(?:str|dex|con)\w* (?:loss|drain))")
_SOME_DICE = re.compile(r"(?<![\w+-])(\d{1,2})-\d{1,2} (d\d{1,2})\b")
_SHORTHANDS = (
    (r"^(?:varies|variable)$", ""),
    (r"^(\d+) \(([a-z ]+)\) \(", r"\1 \2 ("),  # "2 (fists) (4d6)"
    (r"^(\d+) \((paraly\w+|poison|\w+ drain)\)$", r"\1 touch (\2)"),
    (r"^[a-z]+: (\d[\dd+-]*) [a-z]+: .*", r"\1"),  # "worker: 1-6 warrior: 2-8"
    (r"^(\d [a-z]+), (1 [a-z]+) (\([^()]+ each\))$", r"\1 \3, \2 \3"),
)
_MULTIPLIED = re.compile(r"\b(\d)d(\d{1,2}) ?x ?(10)\b(?! (?:years|ft|feet))")
_TOUCHES = re.compile(
    r"touch|tentacle|tendril|sting|bite|claw|tongue|strike|pseudopod|kiss|antenna|vine|strand"
)
_COUNT_WORDS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "six": "6", "eight": "8"}


class Attacks(Struct):
    choices: list[list[Blow]] = field(default_factory=list)
    rate: str = ""  # such as "3/2"
    repairs: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # where a guess was made
    notes: list[str] = field(default_factory=list)  # where the first of several was taken
    powers: list[str] = field(default_factory=list)  # such as "breath"
    unread: list[str] = field(default_factory=list)
    printed: str = ""  # the whole of what was read
    on_all: str = ""  # what rides on every attack
    together: bool = False  # weapons that are listed are used at once, and not in turn
    wants_weapon: bool = True  # it is said to use one, or nothing at all is said


def read_attacks(number: str, damage: str) -> Attacks:
    """`number` is text such as "3", "2 claws/1 bite", or "2 claws (1d3), bite (1d6)" with no `damage`."""
    attacks, apart = Attacks(), bool(damage)
    worded = re.search(r"[A-Za-z]{3}", _SEE.sub("", number.lower()))
    attacks.printed = " ".join((f"{number}, for {damage}" if worded and apart else damage or number).split())
    if apart and (varying := re.fullmatch(r"([1-9]\d?)(?:-\d{1,2}|d\d{1,2})", number)):
        attacks.notes.append(f"Of “{number}” attacks, {varying[1]} is taken.")
        number = varying[1]
    number, damage = (
        _tidied(number, attacks, True),
        _tidied(damage, attacks, bool(re.match(r"d\d+ [a-z]+s ", damage))),
    )
    attacks.together = bool(damage and re.match("[2-9]", number)) or ") and " in number
    attacks.wants_weapon = "weapon" in number + damage
    if not damage and (two := re.fullmatch(r"([^.()]+ or [^.()]+)\. (\d.*)", number)):
        number, damage = two[1], two[2]  # the dice follow in a sentence of their own
    if not damage and (both := re.fullmatch(r"(\d+) \(([^()]*\d[^()]*)\)", number)):
        number, damage = both[1], both[2]
    if rate := re.match(r"[1-9]/[12]\b(?!/)", number):
        attacks.rate, number = rate[0], ""
    if re.search(r"\b(?:class|level|varies|variable)\b", number) and damage:
        attacks.unread.append(number)
        number = ""
    if damage:
        # Labyrinth Lord names the attacks after their count: "3 (2 claws, bite)".
        number = re.sub(r"(?:^|(?<= or ))(\d+) \(([a-z\d][^()]*[a-z])\)", _spelt_out, number)
    counts = [
        int(count) for count in re.findall(r"(?:^| or )(\d{1,2})(?= ?(?:$|or |\((?!\d*[d-]\d)))", number)
    ]
    counts = counts if re.match(r"\d+ ?(?:$|or |\()", number) else []
    if apart and not damage and not re.search(r"[a-z]{3}", number):
        if counts and counts[0]:
            attacks.remarks.append("Its damage is left to the description; type it in.")
        return attacks
    if not damage and (not counts or DICE.search(number)):
        number, damage, counts = "", number, []
    names = [] if counts else [_blows(choice, Attacks(), True) for choice in _split(number, r"\bor\b")]
    printed = [_blows(choice, attacks) for choice in _split(_AMMUNITION.sub("", damage), r"\bor\b")]
    if paired := _by_name(names, [blow for blows in printed for blow in blows], attacks):
        attacks.choices = paired
    else:
        for place, blows in enumerate(printed):
            named = _named(blows, names[place], attacks) if place < len(names) else blows
            _add(attacks, named, counts[place] if place < len(counts) else None, counts)
        attacks.choices += [blows for blows in names[len(attacks.choices) :] if blows]
    if len(counts) > max(1, len(attacks.choices)):
        attacks.notes.append(f"Of “{number}” attacks, the first is taken.")
    for blows, following in pairwise(attacks.choices):
        # In "club or spear (1d6)" the dice are for both.
        bare = len(blows) == 1 and not (blows[0].dice or blows[0].remark or blows[0].rider)
        # In "2 claws or weapons (1d6) and bite (2d6)" so is the bite, as the weapons have no count.
        if not apart and bare and (len(following) == 1 or blows[0].times > following[0].times):
            if following[1:]:
                following[0] = replace(following[0], times=blows[0].times)
            blows[:] = [replace(blows[0], dice=following[0].dice, rider=following[0].rider), *following[1:]]
    attacks.choices = [[_harmless(blow, len(blows) == 1) for blow in blows] for blows in attacks.choices]
    if each := re.search(r"\dd\d+ ?(?:per|/|x) ?(?:hd|hit di)\w*", damage):
        attacks.remarks.append(f"“{each[0]}” is rolled once; type the whole of it.")
    for blow in attacks.choices[0] if attacks.choices else ():
        if blow.unrolled:
            listed = re.search(r" / |, or |hd:", blow.unrolled)  # one for each size of creature
            said = attacks.notes if listed else attacks.remarks
            said.append(f"Of “{blow.unrolled}”, only the {blow.dice} is rolled.")
    return attacks


def routine(blows: list[Blow]) -> list[str]:
    """Writes blows as the `attacks` of encounter text."""
    return [str(blow) for blow in blows if blow.dice for _ in range(blow.times)][:MOST_BLOWS]


def _tidied(text: str, attacks: Attacks, counting: bool) -> str:
    def mend(match: re.Match[str]) -> str:
        mended = match[0].translate(str.maketrans("IlOS", "1105"))
        if mended != match[0]:
            attacks.repairs.append(f"“{match[0]}” looks like a misprint of {mended}.")
        return mended

    def least(match: re.Match[str]) -> str:
        taken = match[1] or match[2] or "1"
        said = attacks.notes if match[1] or " or " in match[0] else attacks.remarks
        said.append(f"Of “{match[0]}” attacks, {taken} is taken.")
        return taken

    def fewest(match: re.Match[str]) -> str:
        attacks.remarks.append(f"Of “{match[0]}”, {match[1]}{match[2]} is taken.")
        return match[1] + match[2]

    def multiplied(match: re.Match[str]) -> str:
        dice = f"{int(match[1]) * int(match[3])}d{match[2]}"
        attacks.notes.append(f"“{match[0]}” is rolled as {dice}, which has the same range and average.")
        return dice

    text = _SLIP.sub(mend, " ".join(text.split())).strip(" .,;").lower()
    # An attack that is left to the description does not share the dice of the next.
    text = _SEE.sub("", re.sub(r"(?<=[a-z] )\(see below\)(?=,? or )", "(special)", text))
    text = _ABILITY_LOST.sub(" + ", _MULTIPLIED.sub(multiplied, text))
    text = _SOME_DICE.sub(fewest, text.replace("and/or", "or").removeprefix("att "))
    text = re.sub(r"^(\d+) to \d+(?= [a-wyz][a-z]+(?:,|$))", least, text) if counting else text
    for shorthand, written_out in _SHORTHANDS:
        text = re.sub(shorthand, written_out, text)
    if on_all := _ON_ALL.search(text):
        attacks.on_all, text = on_all[1], text[: on_all.start()]
    text = re.sub(rf"\b(?:{'|'.join(_COUNT_WORDS)})(?= [a-z])", lambda word: _COUNT_WORDS[word[0]], text)
    text = _EACH_ITS_OWN.sub(_one_by_one, text).replace(", +", " +")
    text = re.sub(r"\b[a-z]+: (?=\d+ x )|weapon, usually ", "", text)
    text = _HOW_MANY.sub(least, text) if counting and re.search(r"\([^()]*\d", text) else text
    for power in reversed(list(_POWER.finditer(text))):
        before = text[: power.start()]
        if before.count("(") == before.count(")") and not re.search(r"(?:\+|plus) ?(?:\w+ )?charm", power[0]):
            attacks.powers.append(text[power.start(1) : power.end()])
            text = before + text[power.end() :]
    return text


def _one_by_one(match: re.Match[str]) -> str:
    dice = match[3].split("/")
    return ", ".join(f"{match[2]} ({one})" for one in dice) if len(dice) == int(match[1]) else match[0]


def _spelt_out(match: re.Match[str]) -> str:
    count, names = int(match[1]), _blows(match[2], Attacks(), True)
    if re.search(r"\bor\b|\b(?:if|when|per|with|in)\b", match[2]) or not names:
        return match[1]
    # A plural with no number of its own has those that are left over.
    left = count - sum(name.times for name in names)
    plurals = [name for name in names if name.times == 1 and f"{name.name}s" in match[2]]
    if left and (len(plurals) != 1 or left < 0):
        return match[1]
    return ", ".join(f"{name.times + (left if name in plurals else 0)} {name.name}" for name in names)


def _add(attacks: Attacks, blows: list[Blow], count: int | None, counts: list[int]) -> None:
    made = sum(blow.times for blow in blows)
    if max(made, count or 0) > MOST_BLOWS:
        attacks.remarks.append(f"It has {max(made, count or 0)} attacks, and only {MOST_BLOWS} are played.")
    if made > 1 and made in counts:
        attacks.choices.append(blows)
    elif len(blows) > 1 and count == 1:
        attacks.notes.append("It has one attack, so those listed are taken as choices.")
        attacks.choices += [[blow] for blow in blows]
    elif count and made == 1:
        attacks.choices.append([replace(blows[0], times=min(count, MOST_BLOWS))])
    elif blows:
        if count and count != made:
            attacks.remarks.append(f"It has {count} attacks, but damage is printed for {made}.")
        attacks.choices.append(blows)


def _harmless(blow: Blow, alone: bool) -> Blow:
    """A touch with no damage is rolled all the same, for what it carries."""
    meant = alone or blow.times > 1 or blow.rider or blow.remark
    if blow.name == "special":
        return replace(blow, name="touch", dice=Dice(0, 1)) if blow.times > 1 and not blow.dice else blow
    if meant and blow.dice is None and _TOUCHES.search(blow.name):
        return replace(blow, dice=Dice(0, 1), rider=blow.rider or blow.remark)
    return blow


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
    # In "1 claw/kick (1d4)" the strokes part the names of one attack.
    choice = re.sub(r"(?<=[a-z])/(?=[a-z/]+ \(\d)", "-", choice)
    # In "1-2/1 (claws/bite)" the names follow in the same order.
    last = re.fullmatch(r"([\dd+/ -]+) \(([a-z/ ]+)\)", choice)
    if last and 0 < last[1].count("/") == last[2].count("/"):
        pairs = zip(last[1].split("/"), last[2].split("/"), strict=True)
        choice = ", ".join(f"{name} ({dice})" for dice, name in pairs)
    joints = r"/(?! ?(?:r[a-z]*d|turn|day|touch|hit)\b)|[,;]|\band\b|&"
    joints += r"|(?<=_) ?(?:\+|plus) (?=\d x|\d [a-z]|[a-z ]+ _)|(?<=_) (?=\d+ [a-z ]+ _)"
    joints += r"|\+(?= ?\d [a-z])" if counting else ""
    blows = []
    for piece in _split(choice, joints):
        try:
            blow = read_blow(piece, counting)
        except InputError:
            attacks.unread.append(piece)
        else:
            if blow.name or blow.dice:
                blows.append(blow)
            else:
                attacks.unread.append(piece)
    return blows


def _by_name(names: list[list[Blow]], printed: list[Blow], attacks: Attacks) -> list[list[Blow]]:
    """Basic Fantasy counts attacks in one row, and names their dice in another: "1d4 claw, 1d6 bite"."""
    left = [blow for blow in printed if blow.dice]
    if not names or not any(blow.name for blow in left) or any(one.dice for some in names for one in some):
        return []
    choices: list[list[Blow]] = []
    for some in names:
        choices.append([])
        for name in some:
            words = set(name.name.split())
            # An attack that is in two routines has its dice printed once.
            again = [
                one
                for one in printed
                if one.dice and one not in left and (len(choices) > 1 or _shared(words, one.remark))
            ]
            blows = (one for one in (*left, *again) if "breath" in words or "breath" not in one.name)
            alike = (one for one in blows if _shared(words, f"{one.name} {one.rider}"))
            bare = (one for one in left if not one.name and ("weapon" in words or words == {"bite"}))
            if blow := next(alike, None) or next(bare, None):
                left = [one for one in left if one is not blow]
                # In "1d6 + poison bite" the attack's name comes last.
                rider = " ".join(word for word in blow.rider.split() if not _shared(words, word))
                name = replace(blow, name=name.name, times=name.times, rider=rider or name.rider)
            choices[-1].append(name)
    if not any(blow.dice for blow in choices[0]):
        return []
    for blow in left:
        if any(one.name and one.name in f"{blow.name} {blow.rider}" for one in choices[0]):
            attacks.remarks.append(f"It is not clear how many of its attacks are “{blow}”.")
    attacks.powers += [f"{blow.name} {blow.dice}".strip() for blow in left]
    return choices


def _shared(words: set[str], text: str) -> bool:
    """Says whether the text has one of these words, or a part of one, as "sting" is of "stinger"."""
    return any(one == word or (len(one) > 3 and one in word) for one in text.split() for word in words)


def _named(blows: list[Blow], names: list[Blow], attacks: Attacks) -> list[Blow]:
    """Gives the blows their names: "2 claws/1 bite" goes with both "1-3/1-3/1-6" and "1-3/1-6"."""
    if any(name.dice for name in names):
        attacks.choices.append(names)
        return blows
    if len(blows) < sum(blow.times for blow in blows) == sum(name.times for name in names):
        blows = [replace(blow, times=1) for blow in blows for _ in range(blow.times)]
    each = [replace(name, times=1) for name in names for _ in range(name.times)]
    for paired in (each, names):
        if len(paired) == len(blows):
            return [
                replace(
                    blow,
                    name=blow.name or name.name,
                    times=max(blow.times, name.times),
                    rider=blow.rider or name.rider,
                )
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
