"""The DM's folder of token art, whose pictures are matched to creatures by name.

A picture is found from a token's `Likeness` alone, so the table has none for a name it was not told.
"""

import os
from collections import defaultdict
from functools import cached_property
from itertools import islice
from pathlib import Path

from mapapp.formats.creatures.token_figures import figure_named, words_of
from mapapp.model.errors import InputError
from mapapp.model.view import Likeness
from mapapp.ui.board.tokens.portraits import SUFFIXES, portrait_at

MOST_FILES = 20_000
_DATA = (".json", ".db", ".ldb")
_NOISE = frozenset(("token", "portrait", "copy", "the", "a", "of"))


class ArtFolder:
    """The folder is listed when the first token is drawn, and a picture is read when it is first wanted."""

    def __init__(self, folder: str = "") -> None:
        self.folder = folder
        self.faults: list[str] = []  # of the pictures that could not be read
        self._found: dict[Likeness, bytes | None] = {}
        self._read: dict[Path, bytes | None] = {}

    @cached_property
    def files(self) -> list[Path]:
        listed = self._listed
        return sorted(
            Path(at, name) for at, name in listed if name.lower().endswith(SUFFIXES) and name[0] != "."
        )

    @property
    def is_only_art(self) -> bool:
        """Whether it has pictures, and none of the data that would make it a bestiary or a module."""
        return bool(self.files) and not any(name.lower().endswith(_DATA) for _, name in self._listed)

    @cached_property
    def _listed(self) -> list[tuple[str, str]]:
        """The first `MOST_FILES` entries of the folder and those within it. A folder counts as one."""
        walk = ((folder, name) for folder, _, names in os.walk(self.folder) for name in ("", *names))
        return list(islice(walk, MOST_FILES))

    def picture_for(self, likeness: Likeness) -> bytes | None:
        if not self.folder or likeness.chosen:
            return None
        if likeness not in self._found:
            # A class's picture serves only where the class, and not the name, gives the figure.
            telling = next((clue for clue in likeness.clues if figure_named(clue)), "")
            paths = (path for text in (likeness.name, telling) for path in self._matches(text))
            self._found[likeness] = next(filter(None, map(self._picture, paths)), None)
        return self._found[likeness]

    @cached_property
    def _by_word(self) -> dict[str, list[tuple[Path, frozenset[str]]]]:
        index = defaultdict(list)
        for path in self.files:
            words = _telling_words(path.stem)
            for word in words:
                index[word].append((path, words))
        return index

    def _matches(self, name: str) -> list[Path]:
        """Lists the files that fit, best first: the same words, then fewer, then more, of the same figure."""
        wanted, figure = _telling_words(name), figure_named(name)
        fits = {
            (words > wanted, len(words ^ wanted), path)
            for word in wanted
            for path, words in self._by_word.get(word, ())
            if words == wanted
            or (figure and (words < wanted or words > wanted) and figure_named(path.stem) == figure)
        }
        return [path for *_, path in sorted(fits)]

    def _picture(self, path: Path) -> bytes | None:
        if path not in self._read:
            try:
                self._read[path] = portrait_at(path)
            except InputError as error:
                self._read[path] = None
                self.faults.append(str(error))
        return self._read[path]


_in_use = ArtFolder()


def art_in_use() -> ArtFolder:
    return _in_use


def use_art(folder: str) -> ArtFolder:
    """Makes both screens draw from this folder, or from none if its name is empty."""
    global _in_use
    _in_use = ArtFolder(folder)
    return _in_use


def _telling_words(name: str) -> frozenset[str]:
    return frozenset(words_of(name)) - _NOISE
