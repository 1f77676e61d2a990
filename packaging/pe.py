"""Reading a 64-bit Windows program or library."""

import struct
from collections.abc import Iterator
from pathlib import Path

_WINDOWED = 2


class Image:
    def __init__(self, data: bytes) -> None:
        self._data = data
        header = self._number("I", 0x3C)
        self._optional = header + 24
        table = self._optional + self._number("H", header + 20)
        count = self._number("H", header + 6)
        self._sections = [struct.unpack_from("<III", data, table + 40 * n + 12) for n in range(count)]

    @property
    def opens_console(self) -> bool:
        return self._number("H", self._optional + 68) != _WINDOWED

    def imports(self) -> dict[str, list[str]]:
        """Each library that it loads at once, in lower case, and the functions that it takes by name."""
        found: dict[str, list[str]] = {}
        directory = self._number("I", self._optional + 120)
        while directory and (name := self._number("I", self._offset(directory) + 12)):
            lookups, _, _, _, addresses = struct.unpack_from("<5I", self._data, self._offset(directory))
            found.setdefault(self._text(name).lower(), []).extend(self._functions(lookups or addresses))
            directory += 20
        return found

    def _functions(self, table: int) -> Iterator[str]:
        while entry := self._number("Q", self._offset(table)):
            if not entry >> 63:
                yield self._text(entry + 2)
            table += 8

    def _offset(self, address: int) -> int:
        return next(
            int(at + address - start) for start, size, at in self._sections if 0 <= address - start < size
        )

    def _number(self, kind: str, offset: int) -> int:
        return int(struct.unpack_from(f"<{kind}", self._data, offset)[0])

    def _text(self, address: int) -> str:
        start = self._offset(address)
        return self._data[start : self._data.index(0, start)].decode()


def libraries(path: Path) -> list[str]:
    return list(Image(path.read_bytes()).imports())
