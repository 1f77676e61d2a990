"""Finds a map's key in the text of a PDF, among its other numbered lists and the keys of its other maps."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise
from statistics import median

from mapapp.formats.adventures.key_monsters import is_roster
from mapapp.formats.dungeon.rooms.pasted_key import INTRODUCTION, read_key
from mapapp.formats.pdf.book import Book
from mapapp.formats.pdf.layout import Line
from mapapp.formats.pdf.prose import prose_of
from mapapp.model.dungeon.room_key import LONGEST_ENTRY, KeyedRoom
from mapapp.model.errors import InputError
from mapapp.model.names import quoted
from mapapp.model.records import Record, replace
from mapapp.model.scene import Label

_HEADING = re.compile(
    r"(?P<word>(?i:room|area) #?|[(\[])?(?P<number>(?P<level>[A-Z]?)(?P<count>\d{1,3})[A-Za-z]?)"
    r"(?:(?P<stop>[.):\]]+| ?[–—-](?!\d))(?: |$|(?=[^\W\d]))| (?=[A-Z\"“‘'])|$)"
)
_SECTION = re.compile(r"[A-Z]\. [A-Z'’ -]{4,}$")
_LIST = re.compile(r"[•▪●■◦]|(?i:monsters?|treasures?) ?:")
_SHIELD = "\N{ZERO WIDTH NON-JOINER}"
_LONGEST_STEP = 3
_PAGES_SEARCHED = 60  # on each side of the map
_USUAL_ENTRY = 250  # in characters; the entries of a table of rumours or wandering monsters are shorter


class _Heading(Record):
    row: int
    number: str
    count: int
    style: tuple[object, ...]
    rest: str


def key_pages(book: Book, page: int, numbers: Collection[str]) -> range:
    """A guess at the pages that hold the key to a map. It is the map's own page if there is no better."""
    pages = range(max(1, page - _PAGES_SEARCHED), min(book.pages, page + _PAGES_SEARCHED) + 1)
    texts = zip(pages, book.words_as_written(pages), strict=True)
    rows = [(number, Line(row.strip())) for number, text in texts for row in text.splitlines()]
    rows = [(number, line) for number, line in rows if re.search(r"[^\W\d]{2}|\.$", line.text)]
    lines = [line for _, line in rows]

    def merit(run: list[_Heading]) -> float:
        away = min(abs(rows[heading.row][0] - page) for heading in run)
        return _merit(run, lines, numbers) / (1 + (away + 5 * bool(away)) / (40 if numbers else 8))

    if not (runs := _runs(lines)):
        return range(page, page + 1)
    best = max(runs, key=merit)
    # The last room may run on over the page.
    usual = (best[-1].row - best[0].row) // max(1, len(best) - 1)
    return range(rows[best[0].row][0], rows[min(len(rows) - 1, best[-1].row + usual)][0] + 1)


def read_pages(typed: str, book: Book) -> list[int]:
    """Reads a list of pages such as "4-7, 12"."""
    pages: list[int] = []
    for part in typed.split(","):
        if not (span := re.fullmatch(r"\s*(\d{1,6})\s*(?:[-–—]\s*(\d{1,6})\s*)?", part)):
            raise InputError(f"write the pages like 4-7, and not {quoted(typed)}")
        first, last = sorted((int(span[1]), int(span[2] or span[1])))
        book.check_page(first)
        book.check_page(last)
        pages += range(first, last + 1)
    return list(dict.fromkeys(pages))


def printed_key(book: Book, pages: Sequence[int], numbers: Sequence[Label]) -> tuple[KeyedRoom, ...]:
    """The rooms of some pages. Where the map has numbers, they place the rooms, and choose among them."""
    lines, spots = prose_of(book, pages), {number.text.casefold(): number.at for number in numbers[::-1]}
    if not (runs := _runs(lines)):
        raise InputError("no numbered rooms were found there")
    run = max(runs, key=lambda run: _merit(run, lines, spots))
    notes, rooms = _paragraphs(lines[: run[0].row]), []
    for heading, end in zip(run, [*(one.row for one in run[1:]), len(lines)], strict=True):
        first = replace(lines[heading.row], text=heading.rest)
        section = next((n for n in range(heading.row + 1, end) if _is_section(lines[n], first)), end)
        paragraphs = _paragraphs([first, *lines[heading.row + 1 : section]])
        notes += [*filter(is_roster, paragraphs[1:]), *_paragraphs(lines[section:end])]
        paragraphs[1:] = [one for one in paragraphs[1:] if not is_roster(one)]
        rooms.append(replace(_room(heading.number, paragraphs), at=spots.get(heading.number.casefold())))
    if placed := [heading.count for heading, room in zip(run, rooms, strict=True) if room.at]:
        rooms = [room for one, room in zip(run, rooms, strict=True) if placed[0] <= one.count <= placed[-1]]
    introduction = [KeyedRoom(INTRODUCTION, text="\n".join(notes)[-LONGEST_ENTRY:])] if notes else []
    return (*introduction, *rooms)


def _runs(lines: Sequence[Line]) -> list[list[_Heading]]:
    """Sorts the lines that begin with a number into rising runs, each printed in one style."""
    runs: list[list[_Heading]] = []
    for row, line in enumerate(lines):
        if not (match := _HEADING.match(line.text)) or not (
            match["stop"] or match["word"] or match.end() < len(line.text)
        ):
            continue
        style = (match["word"] or "").casefold(), match["level"], bool(match["stop"] or match["word"])
        heading = _Heading(row, match["number"], int(match["count"]), style, line.text[match.end() :])
        steps = [
            (max(1, step), age)
            for age, run in enumerate(reversed(runs[-50:]), 1)
            if run[-1].style == style
            and 0 <= (step := heading.count - run[-1].count) <= _LONGEST_STEP
            and (step or heading.number.casefold() > run[-1].number.casefold())
            and abs(lines[run[-1].row].height - line.height) <= 0.2 * line.height
        ]
        runs.append([*(runs.pop(-min(steps)[1]) if steps else ()), heading])
    # "6 Orcs" may be no heading at all, so a bare number needs others to follow it.
    return [run for run in runs if len(run) > (0 if run[0].style[2] else 2)]


def _merit(run: list[_Heading], lines: Sequence[Line], numbers: Collection[str]) -> float:
    """A key has the map's numbers, and long entries."""
    own = {heading.number.casefold() for heading in run}
    lengths = [sum(len(line.text) for line in lines[one.row : after.row]) for one, after in pairwise(run)]
    wordy = min(1.0, median(lengths or [10]) / _USUAL_ENTRY)
    shared = len(own.intersection(numbers))
    return wordy * (shared + shared / len(own) / 2 + min(len(own), 12) / 24)


def _is_section(line: Line, room: Line) -> bool:
    """Whether a line is a heading that stands above the rooms, and so ends this one."""
    return line.opens and (line.height > 1.12 * room.height or bool(_SECTION.match(line.text)))


def _paragraphs(lines: Sequence[Line]) -> list[str]:
    paragraphs: list[str] = []
    for line in lines:
        if not paragraphs or (line.opens and not paragraphs[-1].endswith(",")) or _LIST.match(line.text):
            paragraphs.append(line.text)
        else:
            paragraphs[-1] += f" {line.text}"
    return [re.sub(r"\xad ?", "", paragraph) for paragraph in paragraphs]


def _room(number: str, paragraphs: list[str]) -> KeyedRoom:
    """Reads one room as a pasted one is read. A list within it must not be taken for more rooms."""
    rest = (re.sub(r"^(?=[(\[]?[A-Z]?\d|(?i:room|area) )", _SHIELD, one) for one in paragraphs[1:])
    room = read_key("\n".join([f"{number}. {paragraphs[0]}", *rest])).rooms[0]
    return replace(room, text=room.text.replace(_SHIELD, ""))
