"""Splits the text of a room key by its numbers. It needs no ruleset and no map."""

import re
import unicodedata

from mapapp.model.dungeon.room_key import KeyedRoom
from mapapp.model.limits import check_length
from mapapp.model.records import Record

INTRODUCTION = "Notes"  # the number of the entry for whatever stands before the first room
_MOST_CHARACTERS = 2_000_000
_LONGEST_TITLE, _MOST_TITLE_WORDS = 60, 7
_NUMBER = r"(?P<number>[A-Z]?[0-9]{1,3}[A-Za-z]?)"
_HEADINGS = (
    re.compile(rf"(?i:room|area) #?{_NUMBER}(?: ?[.):–—-]+ ?| *\t| (?=[A-Z])|$)"),
    re.compile(rf"[(\[]?{_NUMBER}(?:[.):\]]+(?:\s|$|(?=[^\W\d]))| *\t| [–—-]+ (?!\d)|[–—](?=[^\W\d]))"),
    re.compile(rf"{_NUMBER} (?=[A-Z][A-Z'’ -]{{3,}}(?:[.:]|$))"),
)
_MARKS = re.compile(r"^#{1,6} |\*\*|__")
_LABEL = re.compile(
    r"(?:^(?:[-*•] )?|(?<=[.!?;)] ))[*_]{0,2}(monsters?|treasures?)[*_]{0,2} ?:[*_]{0,2} ?", re.I
)
_BULLET = re.compile(r"[-*•–]\s+")
_SHORT_FORMS = "".join(rf"(?<!\b{word})" for word in ("St", "Mr", "Dr", "Mt", "vs", "Mrs"))
_FULL_STOP = re.compile(rf"{_SHORT_FORMS}\.(?:\s+|$)")
_BETWEEN = re.compile(
    r"\s*(?:;|(?<!\d),(?!\s*(?:\+|worth\b|valued\b|each\b|AC\b))|,(?=\s+(?!\+))(?<=\d,)"
    r"|(?<=[a-z)]) (?:and|&|plus) (?=\d|an? ))\s*(?:and\s+)?",
    re.IGNORECASE,
)


class PastedKey(Record):
    rooms: tuple[KeyedRoom, ...]
    lines: tuple[int, ...]  # on which each room begins
    doubts: tuple[str, ...]


def read_key(text: str) -> PastedKey:
    """Every word is kept: a line that begins no room is part of the room above it."""
    check_length(text, _MOST_CHARACTERS)
    entries: dict[str, tuple[int, str, list[str]]] = {}
    body: list[str] = []
    introduction, current, doubts = body, INTRODUCTION, []
    listing = 0  # the last number of a list within a room's text
    for count, line in enumerate(map(_plain, text.splitlines()), 1):
        bare = _MARKS.sub("", line).strip()
        heading = next(filter(None, (form.match(bare) for form in _HEADINGS)), None)
        if heading is None:
            listing = listing if line else 0
            body.append(line)
            continue
        number = heading["number"]
        seen = entries.get(number.casefold())
        if entries and number == str(listing + 1) and (listing or seen or body[-1].endswith(":")):
            if not listing:
                doubts.append(f"line {count}: a list that starts at 1 is kept in the text of room {current}")
            listing += 1
        elif seen:
            doubts.append(
                f"line {count}: room {number} began on line {seen[0]}; this stays in room {current}"
            )
        else:
            body, current, listing = [bare[heading.end() :].strip()], number, 0
            entries[number.casefold()] = count, number, body
            continue
        body.append(line)
    found = [(line, _room(number, lines)) for line, number, lines in entries.values()]
    if before := "\n".join(introduction).strip():
        found.insert(0, (1, KeyedRoom(INTRODUCTION, text=before)))
        if not entries:
            doubts.append('line 1: no room was found; begin each with its number, as in "1. Guardroom."')
    return PastedKey(tuple(room for _, room in found), tuple(line for line, _ in found), tuple(doubts))


def split_list(text: str) -> tuple[str, ...]:
    """Splits at lines, semicolons and commas, but not within brackets, "1,200 gp" or "a cup, worth 5 gp"."""
    parts = []
    for line in text.splitlines():
        start = 0
        for joint in _BETWEEN.finditer(masked := _masked(line := " ".join(line.split()))):
            parts.append(line[start : joint.start()])
            start = joint.end()
        parts.append(line[start : len(masked)])
    return tuple(part for part in (one.strip().removesuffix(".") for one in parts) if part)


def _masked(line: str) -> str:
    return re.sub(r"\([^()]*\)", lambda inside: f"({'_' * (len(inside[0]) - 2)})", line)


def _plain(line: str) -> str:
    """Makes every kind of space a plain one, and drops the characters that cannot be seen."""
    if not (line.isascii() and line.isprintable()):
        line = re.sub(r"\x1b\[[\d;]*m", "", line)  # a terminal's colours
        kinds = ((one, unicodedata.category(one)) for one in unicodedata.normalize("NFC", line))
        line = "".join(
            " " if kind == "Zs" else one
            for one, kind in kinds
            if one in "\t\u200c\u200d" or kind not in ("Cc", "Cf", "Cs")
        )
    return re.sub(" {2,}", " ", line).strip()


def _room(number: str, lines: list[str]) -> KeyedRoom:
    title, lines[0] = _titled(lines[0])
    text: list[str] = []
    lists: dict[str, list[str]] = {"m": [], "t": []}
    open_list: list[str] | None = None  # the list that the next line may add to
    for line in lines:
        bullet = _BULLET.match(line)
        if open_list is not None and not _LABEL.match(line):
            if bullet:
                open_list.append(line[bullet.end() :])
                continue
            if line and open_list and open_list[-1].endswith((",", ";", " and")):
                open_list[-1] += f" {line}"
                continue
        prose, *labelled = _LABEL.split(line)
        kept, open_list = [prose], None
        for label, words in zip(labelled[::2], labelled[1::2], strict=True):
            stop = _FULL_STOP.search(_masked(words))
            listed, rest = (words[: stop.start()], words[stop.end() :]) if stop else (words, "")
            own = lists[label[0].lower()]
            if listed.strip().lower() not in ("", "none", "nil", "-", "—"):
                own.append(listed.strip())
            kept.append(rest)
            open_list = None if stop else own
        if (joined := " ".join(filter(None, map(str.strip, kept)))) or not labelled:
            text.append(joined)
    monsters, treasure = (split_list("\n".join(lists[key])) for key in "mt")
    return KeyedRoom(number, title, re.sub(r"\n{3,}", "\n\n", "\n".join(text)).strip(), monsters, treasure)


def _titled(line: str) -> tuple[str, str]:
    """A room's first few words are its title, if they end at a stop, a colon, a dash or the line's end."""
    end = re.search(rf"{_FULL_STOP.pattern}|:(?:\s+|$)|\t+| [–—-]+ |$", line)
    title = line[: end.start()].strip() if end else line
    if (
        end is None
        or _LABEL.match(line)
        or len(title) > _LONGEST_TITLE
        or title.count(" ") >= _MOST_TITLE_WORDS
    ):
        return "", line
    return title, line[end.end() :].strip()
