"""Reading a 64-bit macOS program or library."""

import hashlib
import struct
from collections.abc import Iterator
from pathlib import Path

_THIN, _UNIVERSAL = b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"
_ARCHITECTURES = {0x0100000C: "arm64", 0x01000007: "x86_64"}
_LOAD, _LOAD_WEAK, _REEXPORT, _LOAD_UPWARD, _RPATH = 0xC, 0x80000018, 0x8000001F, 0x80000023, 0x8000001C
_SIGNATURE, _VERSION_MIN, _BUILD_VERSION = 0x1D, 0x24, 0x32
_CODE_DIRECTORY = 0xFADE0C02
_HASHES = {1: "sha1", 2: "sha256", 3: "sha256", 4: "sha384"}


def binaries(folder: Path) -> list[Path]:
    def is_binary(path: Path) -> bool:
        with path.open("rb") as file:
            return file.read(4) in (_THIN, _UNIVERSAL)

    return [
        path
        for path in sorted(folder.rglob("*"))
        if path.is_file() and not path.is_symlink() and is_binary(path)
    ]


def slices(data: bytes) -> dict[str, bytes]:
    """By architecture. Each is a whole binary, with its own signature."""
    if data[:4] == _THIN:
        return {_ARCHITECTURES.get(struct.unpack_from("<I", data, 4)[0], "other"): data}
    entries = [struct.unpack_from(">4I", data, 8 + 20 * n) for n in range(int.from_bytes(data[4:8]))]
    return {_ARCHITECTURES.get(cpu, "other"): data[start : start + size] for cpu, _, start, size in entries}


class Image:
    """One slice."""

    def __init__(self, data: bytes) -> None:
        self._data = data

    def libraries(self) -> list[str]:
        return self._paths(_LOAD, _LOAD_WEAK, _REEXPORT, _LOAD_UPWARD)

    def search_paths(self) -> list[str]:
        return self._paths(_RPATH)

    def oldest_system(self) -> tuple[int, int]:
        packed = [struct.unpack_from("<I", body, 12)[0] for body in self._commands(_BUILD_VERSION)]
        packed += [struct.unpack_from("<I", body, 8)[0] for body in self._commands(_VERSION_MIN)]
        return divmod(int(max(packed, default=0)) >> 8, 256)

    def is_signed(self) -> bool:
        return any(self._commands(_SIGNATURE))

    def signature_holds(self) -> bool:
        """Whether every page has the hash that was signed, which is what the kernel checks."""
        verdicts = []
        for body in self._commands(_SIGNATURE):
            start, size = struct.unpack_from("<II", body, 8)
            blobs = self._data[start : start + size]
            for n in range(int.from_bytes(blobs[8:12])):
                blob = blobs[struct.unpack_from(">I", blobs, 16 + 8 * n)[0] :]
                if int.from_bytes(blob[:4]) == _CODE_DIRECTORY:
                    verdicts.append(self._pages_match(blob, start))
        return bool(verdicts) and all(verdicts)

    def _pages_match(self, directory: bytes, end: int) -> bool:
        hashes, _, _, count, limit, width, kind, _, power = struct.unpack_from(">5I4B", directory, 16)
        page = 1 << power
        found = b"".join(
            hashlib.new(_HASHES[kind], self._data[at : min(at + page, end)]).digest()[:width]
            for at in range(0, end, page)
        )
        return bool(limit == end and found == directory[hashes : hashes + count * width])

    def _paths(self, *kinds: int) -> list[str]:
        bodies = self._commands(*kinds)
        return [body[struct.unpack_from("<I", body, 8)[0] :].split(b"\0")[0].decode() for body in bodies]

    def _commands(self, *kinds: int) -> Iterator[bytes]:
        at = 32
        for _ in range(struct.unpack_from("<I", self._data, 16)[0]):
            kind, size = struct.unpack_from("<II", self._data, at)
            if kind in kinds:
                yield self._data[at : at + size]
            at += size


def libraries(path: Path) -> list[str]:
    """By file name alone, in lower case."""
    images = map(Image, slices(path.read_bytes()).values())
    return [library.rpartition("/")[2].lower() for image in images for library in image.libraries()]
