"""Cuts pasted text into stat blocks, and each block into its labelled parts."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct, field

from mapapp.model.limits import MOST_CREATURES, check_count

# No statistic is longer, and the readers' patterns need look no further.
LONGEST_VALUE = 600
_STACK = 5
_SLIP_SIGHT = 3  # a misprinted label is known by so many of the characters after it
_PROSE = 250  # so many characters with no label in them are a description
# Each field has labels that are not English words, and then labels that are.
_LABELS = {
    "ac": (r"ac|armou?r class", ""),
    "aac": (r"aac|ascending ac|ascending armou?r class", ""),
    "hd": (r"hd|hit dice|hit die", ""),
    "hp": (r"hps?|hit points|htk", "hits"),
    "thac0": (r"th ?ac ?[0oø]|to hit ac ?0|to hit armou?r class 0", ""),
    "move": (r"mv|movement rate", "movement|move|speed"),
    "number": (
        r"melee attacks?|# ?att?(?:acks)?|#atks?|n[or]\.? of attacks|number of attacks|atks?|att",
        "attacks?|at",
    ),
    "damage": (r"dmg|d/a|damage ?/ ?attacks?|damage per attack", "damage|dam|dg|d"),
    "missiles": (r"missile attacks?|ranged attacks?", ""),
    "gear": ("", "weapons?|equipment|gear|possessions"),
    "items": (r"magic(?:al)? items?|special equipment", "items"),
    "senses": ("", "senses"),
    "size": (r"sz", "size"),
    "morale": (r"ml", "morale|mor"),
    "xp": (
        r"xp value|x\.p\. value|xpv|xp|x\.p\.|(?:cl|hde|challenge level|level) ?/ ?x\.?p\.?(?: value)?",
        "exp|experience(?: points)?",
    ),
    "magic_resistance": (r"mr|magic resistance", ""),
    "special attacks": (r"sa|special attacks?", ""),
    "special defences": (r"sd|special defen[sc]es?", ""),
    "special": (r"sq|special abilities", "special|spec|notes?|sp"),
    "spells": (
        r"spells (?:memori[sz]ed|prepared|carried|known)|(?:memori[sz]ed|prepared|wizard|priest|cleric) spells",
        "spells",
    ),
    "save": (r"sv|sav|saving throws?|save as", "saves?"),
    "class": ("", "class"),
    "level": (r"lvl|lv", "level"),
    "scores": (r"str|dx|dex", "strength"),
    # These labels are often printed, but nothing in a fight depends on them.
    "unused alignment": (r"al", "alignment|align"),
    "unused intelligence": (r"[il]nt", "intelligence|in"),
    "unused appearing": (r"n[or]\.? appearing|number appearing|no\. encountered|no\. enc\.?|#app?|#enc|na", ""),
    "unused treasure": (r"treasure type|hoard class|tt", "treasure|loot"),
    "unused lair": (r"% in lair|lair chance|lair probability", ""),
    "unused frequency": ("", "frequency"),
    "unused climate": (r"climate ?/ ?terrain", ""),
    "unused organization": ("", "organi[sz]ation"),
    "unused activity": (r"activity cycle", ""),
    "unused diet": ("", "diet"),
    "unused psionics": (r"psionic ability", ""),
    "unused modes": (r"attack ?/ ?defen[sc]e modes", ""),
}
# A scanner misreads labels in these ways.
_SLIPS = {
    "move": r"MY(?= ?\d)",
    "number": r"(?:[n*«=]|ff|[tI]t)AT(?= ?[\dIl])",
    "size": r"(?:S2|5Z|52)(?= [TSMLHG5](?![\w+-]))",
    "damage": r"Drng|Dmq|Omg(?= [\dIl])",
}
_FIGURES = ("ac", "aac", "hd", "hp", "thac0", "move", "xp", "level", "scores")
_CORE = ("ac", "hd", "hp", "thac0", "move", "number", "damage")
_ALL = [
    (name, kind, pattern)
    for name, (plain, words) in _LABELS.items()
    for kind, patterns in (("plain", plain), ("word", words))
    for pattern in re.findall(r"(?:\([^()]*\)|[^|])+", patterns)
]
_ALL = sorted(_ALL, key=lambda label: -len(label[2])) + [(n, "slip", f"(?-i:{p})") for n, p in _SLIPS.items()]
_PATTERNS = [re.sub(r" (?!\?)", r"\\s", pattern) for _, _, pattern in _ALL]


def _by_first_letter(patterns: list[str]) -> str:
    """Joins the patterns so that only those which begin with the letter in hand are tried."""
    groups: dict[str, list[str]] = {}
    for one in patterns:
        groups.setdefault(one[0] if one[0].isalpha() and one[1:2] != "?" else "", []).append(one)
    return "|".join(
        [*groups.pop(""), *(f"{first}(?:{'|'.join(one[1:] for one in all_)})" for first, all_ in groups.items())]
    )


_LABEL = re.compile(rf"(?<![\w'/#])(?:{_by_first_letter(_PATTERNS)})(?![a-z'])", re.IGNORECASE)
_WHICH = re.compile(rf"(?:{'|'.join(f'({one})' for one in _PATTERNS)})(?![a-z'])", re.IGNORECASE)
_JOINT = re.compile(r"(?:\.(?=\s*[\d:-]))?[ \t]*([:=]?)\s*")
_NUMBER = re.compile(r"[-+\[(<]? ?\d|[IlOS]{1,2}\b|[Il]?d\d|[Il][\dd]")
_LEADING_DICE = re.compile(r"(?<=[(:] |.\()(\d{1,2}(?:[+-]\d)?) ?HD,? (?=AC)")
_HEADED = re.compile(r"(?:\n|[.;] )[^\n;:]{2,80}:\s*$|\n\n[^\n;:.]{2,50}\n+$")


class Part(NamedTuple):
    label: str
    value: str
    slip: bool = False  # the label was misprinted

    def __str__(self) -> str:
        return " ".join(f"{self.label} {self.value}".split())


class Block(Struct):
    lead: str  # the text before the block's first label
    parts: dict[str, Part] = field(default_factory=dict)
    in_rows: bool = False  # each statistic begins a line


class _Mark(NamedTuple):
    field: str
    label: str
    start: int
    end: int
    slip: bool
    row: bool  # it begins a line, with a capital
    colon: bool


@lru_cache(1024)
def _named(label: str) -> tuple[str, str]:
    """Returns the field that a label is for, and the kind of label that it is."""
    which = _WHICH.match(label)
    assert which and which.lastindex
    return _ALL[which.lastindex - 1][:2]


def row_label(line: str) -> tuple[str, str, str] | None:
    """Returns the field, the label and the rest of a line that begins with a label."""
    if not line[:1].isupper() or not (match := _LABEL.match(line)):
        return None
    rest = line[match.end() :]
    if rest[:1] not in ("", ":", "\t") and not match[0].isupper() and not re.match(r" -?\d", rest):
        return None
    return _named(line[: match.end() + _SLIP_SIGHT])[0], match[0], rest.removeprefix(":")


def columns_to_rows(text: str) -> str:
    """Puts a table back in rows, if a PDF gave it as a column of labels and then a column of values."""
    lines, rows, start = text.split("\n"), [], 0
    while start < len(lines):
        end = start
        while end < len(lines) and _LABEL.fullmatch(lines[end].removesuffix(":")):
            end += 1
        first = end + (lines[end : end + 1] == [""])
        values = lines[first : first + end - start]
        if end - start >= _STACK and len(values) == end - start and all(values):
            rows += [
                f"{label.removesuffix(':')}: {value}"
                for label, value in zip(lines[start:end], values, strict=True)
            ]
            start = first + len(values)
        else:
            rows += lines[start : end + 1]
            start = end + 1
    return "\n".join(rows)


def cut(text: str, several: bool = True) -> list[Block]:
    """Cuts plain text into blocks. A block's last value ends where the next block's heading begins."""
    text, marks = _unbracketed(text := _LEADING_DICE.sub(r"HD \1 ", text), list(_marks(text)))
    runs = _runs(text, list(_outside_prose(text, marks)) if several else marks, several)
    blocks, lead = [], text[: runs[0][0].start] if runs else ""
    for run, following in zip(runs, [*runs[1:], None], strict=False):
        block = Block(lead, in_rows=len(run) > 3 and all(mark.row for mark in run))
        ends = [*(mark.start for mark in run[1:]), following[0].start if following else len(text)]
        for mark, end in zip(run, ends, strict=True):
            value = text[mark.end : end]
            if following and mark is run[-1]:
                value, lead = _split_gap(value, block.in_rows and not mark.field.startswith(("spe", "gear", "items")))
            block.parts[mark.field] = Part(mark.label, value.strip(" \n,;"), mark.slip)
        blocks.append(block)
    return blocks


def _marks(text: str) -> Iterator[_Mark]:
    taken, last, seen = -1, "", set[str]()
    for match in _LABEL.finditer(text):
        joint = _JOINT.match(text, match.end())
        assert joint
        name, kind = _named(text[match.start() : match.end() + _SLIP_SIGHT])
        before = text[max(0, match.start() - 2) : match.start()].rstrip(" ")[-1:] or "\n"
        after = text[joint.end() : joint.end() + 12]
        # "Armor Class: AC 5" has one label, but an empty row may stand above a full one.
        within = match.start() == taken and before != "\n"
        # Among ability scores, "Int 12" and "D 15" are scores too, and not labels.
        score = (last, name) == ("scores", "unused intelligence")
        score = score or (match[0] == "D" and bool(re.match(r"\d+[,;]? Co? \d", after)))
        if within or score or after[:1] in ";,).]" or _is_a_word(text, match, joint, name, last, seen):
            continue
        if _is_label(name, kind, match[0], before, joint, after):
            taken, last, seen = joint.end(), name, {name} if name in seen else seen | {name}
            row = before == "\n" and not match[0][0].islower()
            label = " ".join(match[0].split())
            yield _Mark(name, label, match.start(), taken, kind == "slip", row, bool(joint[1]))


def _is_a_word(text: str, match: re.Match[str], joint: re.Match[str], name: str, last: str, seen: set[str]) -> bool:
    """Says whether what looks like a label is part of a value or a name, going by the label before it."""
    before, after = text[max(0, match.start() - 8) : match.start()], text[joint.end() : joint.end() + 12]
    if name == "gear" and not joint[1]:
        return last in ("number", "damage")  # as in "bite (1d3), weapon (1d6)"
    if name == "hd" and name in seen and last in ("hd", "thac0", "xp", "morale", "damage", "save", "special"):
        # Figures may be listed by Hit Dice, as in "3 HD: 17" and "HD 7 (10/1400); HD 8".
        counted = re.search(r"(?:[\n:,;(] ?|or |[)\dA-Z] )\d[\d+-]* ?$", before) and last != "damage"
        return bool(counted and not re.match(r"[\d+/-]+[;,] ", after)) or bool(re.match(r"\d+ \(\w+/", after))
    if name == "hp" and last == "hd" and re.search(r"\d $", before) and not joint[1]:
        return not after[:1].isdecimal()  # as in "Hit Dice: 100 hp (21 HD)"
    if name == "level":
        return last.startswith("spe") or bool(re.search(r"(?:st|nd|rd|th)[ -]$", before))
    if last in ("special", "special attacks", "special defences") and not joint[1]:
        if name in ("magic_resistance", "spells", "hp", "damage", "number", "move", "save", "morale"):
            return not match[0].isupper() and not (before[-1:] == "\n" and match[0].istitle()) and (
                name in ("magic_resistance", "spells") or not (match[0][0].isupper() and "; " in before[-2:])
            ) and match[0] not in ("hp", "Dmg", "Atk", "Att", "#At")
    # In "Crawling Treasure: HD 7", the name ends with a word that is elsewhere a label.
    named = joint[1] and match[0].istitle() and re.search(r"[a-z,] $", before)
    return bool(named and re.match(r"(?:AC|HD|HP|hp)\b", after) and name != "ac")


def _outside_prose(text: str, marks: list[_Mark]) -> Iterator[_Mark]:
    """Leaves out the labels that a description happens to use."""
    rows, last, closed = 0, None, False
    for number, mark in enumerate(marks):
        near = [one for one in marks[number : number + 6] if one.start - mark.start < 150]
        fields = {one.field for one in near}
        line = (len(fields.intersection(_CORE)) >= 3 or fields >= {"ac", "hd"}) and _is_list(text, near)
        table = len(near) >= 3 and all(one.row for one in near[:3]) and _is_next_row(text, near)
        far = last is None or mark.start - last.end > _PROSE
        if last and (far or closed):
            heads = mark.row and mark.field.startswith(("spe", "gear", "items", "number", "damage"))
            if ((table or line) and not heads) or (not closed and _is_list(text, near)):
                rows, closed = 0, False
            elif not (mark.row and _belongs_under(mark, far, closed)):
                continue
        elif rows >= 3 and not mark.row:
            if line and not any(one.row for one in near):
                rows = 0
            elif not (mark.colon and mark.label[0].isupper() and mark.field != "hd"):
                continue
        rows = rows + 1 if mark.row else rows if rows >= 3 else 0
        closed = closed or (rows >= 6 and mark.field == "xp")
        last = mark
        yield mark


def _belongs_under(mark: _Mark, far: bool, closed: bool) -> bool:
    """Says whether a label that stands apart from the statistics is still one of them."""
    if mark.field.startswith("unused"):
        return not far
    return mark.colon and (not closed or mark.field.startswith(("spe", "gear", "items", "magic")))


def _is_next_row(text: str, marks: list[_Mark]) -> bool:
    return text.count("\n", marks[0].end, marks[1].start) <= 2 and marks[0].field != marks[1].field


def _is_list(text: str, marks: list[_Mark]) -> bool:
    """Says whether two labels follow each other as statistics do, with a short figure between them."""
    if len(marks) < 2 or marks[0].field == marks[1].field:
        return False
    gap = text[marks[0].end : marks[1].start]
    return len(gap) < 60 and not re.search(r"[a-z]{2} [a-z]+ [a-z]|[a-z] $|\. [A-Z]", re.sub(r"\(.*\)", "", gap))


def _is_label(name: str, kind: str, label: str, before: str, joint: re.Match[str], after: str) -> bool:
    """Says whether these words label a statistic here, going by the character before and the text after."""
    opens, figure = before in "\n;,.(", bool(_NUMBER.match(after))
    if joint[1] or kind == "slip":
        return kind != "word" or opens or label[0].isupper()
    if name == "spells":
        return label[0].isupper() and opens and bool(re.match(r"\([^()]*\):", joint.string[joint.end() :][:60]))
    if kind == "plain":
        wordy = name not in _FIGURES and (not label.islower() or (name == "size" and after[1:2] in " ;,"))
        return figure or wordy or before == ";" or (before in "\n," and not label.islower())
    if len(label) <= 2:
        spaced = bool(joint[0]) or before == ";"
        return (
            (label.isupper() or before == ";")
            and (opens or before.isdigit())
            and spaced
            and (figure or after[:2] == "by")
        )
    if name in ("scores", "level"):
        return figure and (before == ";" or (opens and label[0].isupper()))
    if label[0].isupper():
        # At the start of a line or a sentence, a label may be an ordinary word.
        row = (label.isupper() and name in ("move", "xp", "senses")) or name in ("size", "morale", "save", "damage", "number") or (
            name.startswith("unused") and label != "Treasure"
        )
        figure = figure or (name == "move" and bool(re.match(r"\(?(?:fly|swim|burrow) \d", after, re.I)))
        return figure or before in ";," or (before == "\n" and row)
    return before == ";" or (before in "\n," and figure)


def _unbracketed(text: str, marks: list[_Mark]) -> tuple[str, list[_Mark]]:
    """Drops the brackets round a whole block. Labels in any other brackets belong to a remark."""
    fields = {mark.start: mark for mark in marks}
    open_: list[tuple[int, int]] = []
    kept: list[_Mark] = []
    settled, letters = 0, list(text)
    for place in sorted({*fields, *(match.start() for match in re.finditer(r"[()\[\]]", text))}):
        if place in fields:
            kept.append(fields[place])
        elif text[place] in "([":
            open_.append((place, len(kept)))
        elif open_:
            start, first = open_.pop()
            if place - start > 3 * LONGEST_VALUE or first < settled:
                continue
            inside = {mark.field for mark in kept[first:]}.intersection(_CORE)
            if len(inside) >= 3 or (inside in ({"ac", "hp"}, {"ac", "hd"}) and _is_alone(kept, first, start)):
                settled = len(kept)
                if re.fullmatch(r"\s*|[^;]{1,40}[,;:]\s*", text[start + 1 : kept[first].start]):
                    letters[start], letters[place] = ":", "\n"
            elif place - start < 120:
                del kept[first:]
    return "".join(letters), kept


def _is_alone(marks: list[_Mark], first: int, start: int) -> bool:
    """Says whether a bracket stands in a sentence, and not among the statistics of another creature."""
    return first == 0 or start - marks[first - 1].end > 80


def _runs(text: str, marks: list[_Mark], several: bool) -> list[list[_Mark]]:
    """Groups labels into blocks. A repeated label begins a new block only if more labels follow it."""
    runs: list[list[_Mark]] = [[]]
    for number, mark in enumerate(marks):
        run, coming = runs[-1], marks[number : number + 14]
        seen = {one.field for one in run}
        if run and several:
            gap = text[max(run[-1].end, mark.start - 100) : mark.start]
            headed = bool(_HEADED.search(gap))
            apart = headed or mark.start - run[-1].end > _PROSE or _is_titled(text, run[-1], mark)
            if len(seen.intersection(_CORE)) < 2 and apart and not seen.intersection(("ac", "hd")):
                run.clear()  # a stray label in the prose above
                seen.clear()
            elif _begins(text, coming, seen, headed or mark.field == run[0].field):
                check_count("stat blocks", len(runs) + 1, MOST_CREATURES)
                runs.append([mark])
                continue
        if mark.field not in seen:
            run.append(mark)
    return [run for run in runs if run]


def _is_titled(text: str, last: _Mark, mark: _Mark) -> bool:
    """Says whether a table begins here, under a title, after a label in the middle of a line."""
    return mark.row and not last.row and text.count("\n", last.end, mark.start) >= 2


def _begins(text: str, coming: list[_Mark], seen: set[str], likely: bool) -> bool:
    first = coming[0]
    if len(coming) < 2 or len(seen) < 2 or not (likely or (first.field in seen and first.field in _CORE)):
        return False
    gap = text[first.end : coming[1].start]
    if len(gap) > 160 or _HEADED.search(gap) or coming[1].field == first.field:
        return False
    again = {mark.field for mark in coming} & seen
    return len(again.intersection(_CORE)) >= 2 or (likely and first.field in again and first.field in _CORE)


def _split_gap(gap: str, one_line: bool) -> tuple[str, str]:
    """Splits the text between two blocks into the first's last value and the second's heading."""
    body = gap.rstrip()
    first = r"\n\n|\n(?=[A-Z][^\n:;]{1,50}:$)|(?<=[.)])\n(?=[A-Z][^\n:;.]{1,50}\n)"
    first += r"|(?<=\.)\n(?![^\n:]*evel)(?=[A-Z][\w ]{2,30}: )"
    first = r"(?<![,/;])\n(?=[A-Z\n](?![\w -]{0,20}: ?\d))" if one_line else first
    for pattern in (first, r"(?<=[.;])\n", r"\n(?![a-z(])", r"\n", r"\.\s+", r";\s*(?=[^;]*$)"):
        if match := re.search(pattern, body[:LONGEST_VALUE]):
            return gap[: match.start()], gap[match.end() :]
    match = re.match(r"\S+ (?=[A-Z].*:$)", body[:LONGEST_VALUE])
    return (gap[: match.end()], gap[match.end() :]) if match else (gap, "")
