"""The pages of docs/, read for the manual's window: their HTML, the contents, links and search."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token

from mapapp.formats.io import folders
from mapapp.model.records import Record

CONTENTS = "README.md"
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


class Location(Record):
    page: str  # the page's path in docs/
    anchor: str = ""

    def follow(self, link: str) -> "Location":
        path, _, anchor = unquote(link).partition("#")
        beside = posixpath.join(posixpath.dirname(self.page), path)
        return Location(posixpath.normpath(beside) if path else self.page, anchor)


class Section(Record):
    place: Location
    level: int
    heading: str
    text: str


class Page(Record):
    html: str
    sections: tuple[Section, ...]
    links: tuple[str, ...]
    pictures: tuple[str, ...]

    @property
    def title(self) -> str:
        return self.sections[0].heading


class ContentsLine(Record):
    """A line of the contents."""

    part: str
    name: str
    page: str


@cache
def read_page(name: str) -> Page:
    tokens = _parsed(name)
    sections = tuple(_sections(name, tokens))
    headings = (token for token in tokens if token.type == "heading_open")
    for token, section in zip(headings, sections, strict=True):
        token.attrSet("id", section.place.anchor)
    spans = [span for token in tokens for span in token.children or ()]
    return Page(
        _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}),
        sections,
        tuple(str(span.attrs["href"]) for span in spans if span.type == "link_open"),
        tuple(str(span.attrs["src"]) for span in spans if span.type == "image"),
    )


def contents() -> Iterator[ContentsLine]:
    """Yields the link that begins each list item on the first page, under the heading above it."""
    part = ""
    for before, token in pairwise(_parsed(CONTENTS)):
        spans = token.children
        if before.type == "heading_open":
            part = _words(token)
        elif before.level and spans and spans[0].type == "link_open":
            yield ContentsLine(part, spans[1].content, str(spans[0].attrs["href"]))


def word_starts(query: str) -> list[re.Pattern[str]]:
    return [re.compile(rf"(?<![^\W_]){re.escape(word)}", re.IGNORECASE) for word in query.split()]


def search(query: str) -> list[Section]:
    """Finds the sections that have every word. Those with the words in their heading come first."""
    words = word_starts(query)
    found = [
        section
        for entry in (contents() if words else ())
        for section in read_page(entry.page).sections
        if all(word.search(section.heading) or word.search(section.text) for word in words)
    ]
    return sorted(found, key=lambda section: -sum(bool(word.search(section.heading)) for word in words))


def _parsed(name: str) -> list[Token]:
    return _MARKDOWN.parse((folders.MANUAL / name).read_text("utf-8"))


def _sections(name: str, tokens: list[Token]) -> Iterator[Section]:
    starts = [at for at, token in enumerate(tokens) if token.type == "heading_open"]
    seen: Counter[str] = Counter()
    for start, end in pairwise([*starts, len(tokens)]):
        heading, *rest = filter(None, map(_words, tokens[start:end]))
        # Anchors are made as GitHub makes them, so that one link works both there and here.
        slug = re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
        anchor = f"{slug}-{seen[slug]}" if seen[slug] else slug
        seen[slug] += 1
        yield Section(Location(name, anchor), int(tokens[start].tag[1]), heading, " ".join(rest))


def _words(token: Token) -> str:
    if token.children is None:
        return token.content
    shown = (span for span in token.children if span.type != "image")
    return "".join(" " if span.type == "softbreak" else span.content for span in shown)
