"""Cuts pasted text into stat blocks, and each block into its labelled parts."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct, field

from mapapp.model.limits import MOST_CREATURES, check_count

# No statistic is longer, and the readers' patterns need look no further.
LONGEST_VALUE = 600
_STACK = 5
# Each field has labels that are not English words, and then labels that are.
_LABELS = {
    "ac": (r"ac|armou?r class", ""),
    "aac": (r"aac|ascending ac|ascending armou?r class", ""),
    "hd": (r"hd|hit dice|hit die", ""),
    "hp": (r"hps?|hit points|htk", "hits"),
    "thac0": (r"th ?ac ?[0oø]|to hit ac ?0|to hit armou?r class 0", ""),
    "move": (r"mv|movement rate", "movement|move|speed"),
    "number": (
        r"# ?att?(?:acks)?|#atks?|n[or]\.? of attacks|number of attacks|atks?|att",
        "attacks?|at",
    ),
    "damage": (r"dmg|d/a|damage ?/ ?attacks?|damage per attack", "damage|dam|dg|d"),
    "gear": ("", "weapons?|equipment|gear|possessions"),
    "size": (r"sz", "size"),
    "morale": (r"ml", "morale|mor"),
    "xp": (
        r"xp value|x\.p\. value|xpv|xp|x\.p\.|(?:cl|hde|challenge level|level) ?/ ?x\.?p\.?(?: value)?",
        "exp",
    ),
    "magic_resistance": (r"mr|magic resistance", ""),
    "special attacks": (r"sa|special attacks?", ""),
    "special defences": (r"sd|special defen[sc]es?", ""),
    "special": (r"sq|special abilities", "special|spec|notes?|sp"),
    "spells": ("", "spells"),
    "save": (r"sv|sav|saving throws?|save as", "saves?"),
    "class": ("", "class"),
    "level": (r"lvl|lv", "level"),
    "scores": (r"str|dx|dex", "strength"),
    # These labels are often printed, but nothing in a fight depends on them.
    "unused alignment": (r"al", "alignment|align"),
    "unused intelligence": (r"[il]nt", "intelligence|in"),
    "unused appearing": (r"n[or]\.? appearing|number appearing|no\. enc\.?|#app?|#enc|na", ""),
    "unused treasure": (r"treasure type|hoard class|tt", "treasure"),
    "unused lair": (r"% in lair", ""),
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
_LABEL = re.compile(
    rf"(?<![\w'/#])(?:{'|'.join(f'(?:{one})' for one in _PATTERNS)})(?![a-z'])", re.IGNORECASE
)
_WHICH = re.compile(rf"(?:{'|'.join(f'({one})' for one in _PATTERNS)})(?![a-z'])", re.IGNORECASE)
_JOINT = re.compile(r"(?:\.(?=\s*[\d:-]))?[ \t]*([:=]?)\s*")
_NUMBER = re.compile(r"[-+\[(<]? ?\d|[IlOS]{1,2}\b|[Il]?d\d|[Il][\dd]")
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


class _Mark(NamedTuple):
    field: str
    label: str
    start: int
    end: int
    slip: bool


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
    text, marks = _unbracketed(text, list(_marks(text)))
    runs = _runs(text, marks, several)
    blocks, lead = [], text[: runs[0][0].start] if runs else ""
    for run, following in zip(runs, [*runs[1:], None], strict=False):
        block = Block(lead)
        ends = [*(mark.start for mark in run[1:]), following[0].start if following else len(text)]
        for mark, end in zip(run, ends, strict=True):
            value = text[mark.end : end]
            if following and mark is run[-1]:
                value, lead = _split_gap(value)
            block.parts[mark.field] = Part(mark.label, value.strip(" \n,;"), mark.slip)
        blocks.append(block)
    return blocks


def _marks(text: str) -> Iterator[_Mark]:
    taken, last = -1, ""
    for match in _LABEL.finditer(text):
        which, joint = _WHICH.match(text, match.start()), _JOINT.match(text, match.end())
        assert which and which.lastindex and joint
        name, kind, _ = _ALL[which.lastindex - 1]
        before = text[max(0, match.start() - 2) : match.start()].rstrip(" ")[-1:] or "\n"
        after = text[joint.end() : joint.end() + 12]
        # "Armor Class: AC 5" has one label, but an empty row may stand above a full one.
        within = match.start() == taken and before != "\n"
        # Among ability scores, "Int 12" and "D 15" are scores too, and not labels.
        score = (last, name) == ("scores", "unused intelligence")
        score = score or (match[0] == "D" and bool(re.match(r"\d+[,;]? Co? \d", after)))
        if not (within or score or after[:1] in ";,).") and _is_label(
            name, kind, match[0], before, joint, after
        ):
            taken, last = joint.end(), name
            yield _Mark(name, " ".join(match[0].split()), match.start(), taken, kind == "slip")


def _is_label(name: str, kind: str, label: str, before: str, joint: re.Match[str], after: str) -> bool:
    """Says whether these words label a statistic here, going by the character before and the text after."""
    opens, figure = before in "\n;,.(", bool(_NUMBER.match(after))
    if joint[1] or kind == "slip":
        return kind != "word" or opens or label[0].isupper()
    if name == "spells":
        return False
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
        row = name in ("size", "morale", "save", "damage", "number") or (
            name.startswith("unused") and label != "Treasure"
        )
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
            if len({mark.field for mark in kept[first:]}.intersection(_CORE)) >= 3:
                settled = len(kept)
                if re.fullmatch(r"\s*|[^;]{1,40}[,;:]\s*", text[start + 1 : kept[first].start]):
                    letters[start], letters[place] = ":", "\n"
            elif place - start < 120:
                del kept[first:]
    return "".join(letters), kept


def _runs(text: str, marks: list[_Mark], several: bool) -> list[list[_Mark]]:
    """Groups labels into blocks. A repeated label begins a new block only if more labels follow it."""
    runs: list[list[_Mark]] = [[]]
    for number, mark in enumerate(marks):
        run, coming = runs[-1], marks[number : number + 14]
        seen = {one.field for one in run}
        if run and several:
            gap = text[max(run[-1].end, mark.start - 100) : mark.start]
            headed = bool(_HEADED.search(gap))
            if len(seen.intersection(_CORE)) < 2 and headed and not seen.intersection(("ac", "hd")):
                run.clear()  # a stray label in the prose above
                seen.clear()
            elif _begins(text, coming, seen, headed or mark.field == run[0].field):
                check_count("stat blocks", len(runs) + 1, MOST_CREATURES)
                runs.append([mark])
                continue
        if mark.field not in seen:
            run.append(mark)
    return [run for run in runs if run]


def _begins(text: str, coming: list[_Mark], seen: set[str], likely: bool) -> bool:
    first = coming[0]
    if len(coming) < 2 or len(seen) < 2 or not (likely or (first.field in seen and first.field in _CORE)):
        return False
    gap = text[first.end : coming[1].start]
    if len(gap) > 160 or _HEADED.search(gap) or coming[1].field == first.field:
        return False
    again = {mark.field for mark in coming} & seen
    return len(again.intersection(_CORE)) >= 2 or (likely and first.field in again and first.field in _CORE)


def _split_gap(gap: str) -> tuple[str, str]:
    """Splits the text between two blocks into the first's last value and the second's heading."""
    body = gap.rstrip()
    for pattern in (r"\n\n", r"(?<=[.;])\n", r"\n(?![a-z(])", r"\n", r"\.\s+", r";\s*(?=[^;]*$)"):
        if match := re.search(pattern, body[:LONGEST_VALUE]):
            return gap[: match.start()], gap[match.end() :]
    match = re.match(r"\S+ (?=[A-Z].*:$)", body[:LONGEST_VALUE])
    return (gap[: match.end()], gap[match.end() :]) if match else (gap, "")
