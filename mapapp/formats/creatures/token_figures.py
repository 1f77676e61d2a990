"""Which figure stands for a creature on its token, found from the words of its name."""

import difflib
import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from typing import Any, NamedTuple

from mapapp.formats.io import folders
from mapapp.formats.statblocks.plurals import singular
from mapapp.model.names import folded, unknown
from mapapp.model.view import Likeness

FOLDER = folders.RESOURCES / "figures"
_LONGEST_PHRASE = 3
_SHORTEST_ENDING = 4
_CALLING, _CREATURE = 0, 1

Words = tuple[str, ...]


class TokenFigure(NamedTuple):
    name: str
    tint: str = ""  # with none, it has its own colour
    crowned: bool = False


def figure_names() -> list[str]:
    """Lists every figure, with the callings first."""
    book = _book()
    return [*(name for name in book["callings"] if name not in book["creatures"]), *book["creatures"]]


def glyphs() -> Mapping[str, list[str]]:
    """Gives the icon's name and the colour of each figure that comes from a font."""
    found: Mapping[str, list[str]] = _book()["glyphs"]
    return found


@lru_cache(maxsize=1024)
def figure_for(likeness: Likeness) -> TokenFigure:
    """Tries the DM's choice, the clues, a name that is nearly known, and the creature's kind, in turn."""
    for text in (likeness.chosen, *likeness.clues):
        if name := figure_named(text):
            return _dressed(name, text)
    name = _nearly_named(likeness.name) or figure_named(likeness.kind) or "unknown"
    return _dressed(name, likeness.name)


def figure_named(text: str) -> str | None:
    """Finds the figure that a name calls for. What follows a comma or "of" counts only if the rest fails."""
    known = _phrases()
    if whole := known.get(words_of(text)):
        return whole[0]
    for part in (re.split(r",| of | with | on ", text, maxsplit=1)[0], text):
        words = words_of(re.sub(r"\w+['’]s (?=\w)", "", part))
        found = [(known[run][1], end, len(run), known[run][0]) for end, run in _runs(words) if run in known]
        if found:
            return max(found)[-1]
    return None


def checked_figure(text: str) -> str:
    """Returns what was typed for a figure, or raises an error if it names none."""
    if figure_named(text) is None:
        raise unknown("figure", text, figure_names())
    return text


def words_of(text: str) -> Words:
    """Splits a name into singular words without case or accents. "HillGiants_02" has two."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|['’]s\b", " ", text)
    return tuple(map(_plain, re.findall(r"[^\W\d_]+", spaced)))


@lru_cache(maxsize=4096)
def _plain(word: str) -> str:
    word = folded(word)
    return singular(word) if word.endswith(("s", "en", "ice")) else word


def _runs(words: Words) -> Iterator[tuple[int, Words]]:
    for end in range(1, len(words) + 1):
        for start in range(max(0, end - _LONGEST_PHRASE), end):
            yield end, words[start:end]


def _nearly_named(text: str) -> str | None:
    """Finds the wolf in "Direwolf", and the skeleton in "Skelton"."""
    known = {phrase[0]: name for phrase, (name, _) in _phrases().items() if len(phrase) == 1}
    for word in reversed(words_of(text)):
        endings = (word[start:] for start in range(3, len(word) - _SHORTEST_ENDING + 1))
        near = [one for one in endings if one in known] or difflib.get_close_matches(word, known, 1, 0.87)
        if near:
            return known[near[0]]
    return None


def _dressed(name: str, text: str) -> TokenFigure:
    words, book = set(words_of(text)), _book()
    tint = next((tint for tint, listed in book["tints"].items() if words & set(words_of(listed))), "")
    return TokenFigure(
        name, tint, name in book["creatures"] and not words.isdisjoint(words_of(book["crowned"]))
    )


@cache
def _phrases() -> Mapping[Words, tuple[str, int]]:
    """Gives the figure and the weight of every word and phrase."""
    return {
        words_of(phrase): (name, weight)
        for weight, table in ((_CALLING, "callings"), (_CREATURE, "creatures"))
        for name, listed in _book()[table].items()
        for phrase in (name, *listed.split(","))
        if phrase
    }


@cache
def _book() -> dict[str, Any]:
    return tomllib.loads((FOLDER / "words.toml").read_text("utf-8"))
