"""The running text of some pages, without their heads, their numbers or the numbers on their maps."""

import re
from collections import Counter
from collections.abc import Sequence

from mapapp.formats.pdf.book import Book
from mapapp.formats.pdf.layout import Line
from mapapp.model.errors import InputError

_SHORT_ROW = 26  # in characters
_SIGN = re.compile(r"[(\[]?[A-Z]?\d{1,3}[A-Za-z]?[.)\]]?|[A-Z]")


class NoText(InputError):
    """The pages are only pictures."""


def is_sign(line: Line) -> bool:
    """Whether a line is a lone number or letter, as on a map."""
    return bool(_SIGN.fullmatch(line.text))


def prose_of(book: Book, numbers: Sequence[int]) -> list[Line]:
    pages = book.lines(numbers)
    if not any(pages):
        where = (
            "it has" if len(numbers) == book.pages else "that page has" if len(numbers) == 1 else "they have"
        )
        raise NoText(f"{where} no text, as happens with a scan; mapapp cannot read words from a picture")
    edges = [_at_the_edges(page) for page in pages]
    repeated = Counter(wording for page in edges for wording in set(map(_wording, page)))
    return [
        line
        for page, edge in zip(pages, edges, strict=True)
        for line in page
        if not (line.alone and is_sign(line)) and not (line in edge and repeated[_wording(line)] > 1)
    ]


def whole_text(data: bytes) -> str:
    """The text of a whole PDF. Wrapped lines are joined, but the short rows of a table are not."""
    book, last, parts = Book(data), Line(""), []
    for line in prose_of(book, range(1, book.pages + 1)):
        gap = line.opens and line.top - last.bottom > line.height / 2
        parts += ["\n\n" if gap else "\n" if line.opens or len(last.text) < _SHORT_ROW else " ", line.text]
        last = line
    return re.sub(r"\xad\s?", "", "".join(parts[1:]))


def _at_the_edges(page: list[Line]) -> list[Line]:
    top, bottom = min((line.top for line in page), default=0), max((line.bottom for line in page), default=0)
    return [
        line for line in page if line.alone and min(line.top - top, bottom - line.bottom) < line.height / 2
    ]


def _wording(line: Line) -> str:
    return re.sub(r"[\d\s]+", "", line.text)
