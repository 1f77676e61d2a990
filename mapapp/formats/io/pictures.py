"""Pictures: what their headers say, and their pixels without holding all of them at once.

A game holds only PNG, JPEG and WebP. Any other kind becomes a PNG as it comes in.
"""

import io
import struct
import warnings
import zlib
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from PIL import Image, ImageFile, JpegImagePlugin, PngImagePlugin, WebPImagePlugin

from mapapp.model.errors import InputError
from mapapp.model.limits import MOST_PIXELS_A_SIDE
from mapapp.model.records import Record, by_identity

_ORIENTATION = 0x0112
_BAND_ROWS = 128
_GLANCE_SIDE = 2000
_CHUNK = 1 << 18
_MOST_WEBP_CHUNKS = 16
_JPEG_SCAN, _JPEG_END, _PNG_END = b"\xff\xda", b"\xff\xd9", b"\0\0\0\0IEND"
# For each EXIF orientation: whether rows become columns, and then whether x and y run backwards.
_ORIENTATIONS = {
    2: (False, True, False),
    3: (False, True, True),
    4: (False, False, True),
    5: (True, False, False),
    6: (True, True, False),
    7: (True, True, True),
    8: (True, False, True),
}


class Header(Record):
    format: str
    stored: tuple[int, int]
    # A camera stores a photograph as it lay, and notes how to stand it up.
    swapped: bool = False
    flipped_x: bool = False
    flipped_y: bool = False
    in_bands: bool = False  # it can be decoded a few rows at a time

    @property
    def size(self) -> tuple[int, int]:
        """Gives the width and height once the picture is stood upright."""
        return (self.stored[1], self.stored[0]) if self.swapped else self.stored

    @property
    def upright(self) -> bool:
        return not (self.swapped or self.flipped_x or self.flipped_y)

    @property
    def pixels(self) -> int:
        return self.stored[0] * self.stored[1]


class Damaged(InputError):
    def __init__(self, message: str = "the picture is damaged or cut short") -> None:
        super().__init__(message)


def for_a_map(data: bytes) -> bytes:
    """Gives a picture as a game may hold it, or refuses one that is too large or is cut short."""
    if not data.startswith((b"\x89PNG", b"\xff\xd8", b"RIFF")):
        return _as_png(data)
    kind = header(data).format
    # Only a picture that lacks its proper end is decoded, since some that lack it are whole.
    if kind == "WEBP" and len(data) < 8 + int.from_bytes(data[4:8], "little"):
        raise Damaged
    if kind == "JPEG" and data.rfind(_JPEG_END) < data.rfind(_JPEG_SCAN):
        glance(data)
    if kind == "PNG" and _PNG_END not in data[-_CHUNK:]:
        deque(bands(data), maxlen=0)
    return data


def header(data: bytes) -> Header:
    """No pixel is decoded, so a picture that is too large is refused at once."""
    with _decoding():
        if data.startswith(b"RIFF"):
            return _webp_header(data)
        image = _opened(data)
    check_size(*image.size)
    # Eight bits to a sample, and not interlaced.
    in_bands = image.format == "PNG" and (data[24], data[28]) == (8, 0)
    return Header(
        image.format or "", image.size, *_orientation(image.info.get("exif", b"")), in_bands=in_bands
    )


def check_size(width: int, height: int) -> None:
    if max(width, height) > MOST_PIXELS_A_SIDE:
        raise InputError(
            f"the picture is {width:,} × {height:,} pixels, "
            f"and mapapp takes {MOST_PIXELS_A_SIDE:,} a side; save a smaller copy"
        )


@partial(by_identity, most=1)
def glance(data: bytes) -> Image.Image:
    """Decodes a JPEG small, and not stood upright. The last is remembered, for the grid and the preview."""
    with _decoding():
        image = _opened(data)
        shrink = max(1, max(image.size) // _GLANCE_SIDE)
        image.draft("RGB", (max(1, image.width // shrink), max(1, image.height // shrink)))
        return image.convert("RGB")


def bands(data: bytes) -> Iterator[Image.Image]:
    """Yields the stored rows from the top down, in RGB or RGBA. All bands but the last have one height."""
    with _decoding():
        image = _opened(data)
        for band in _png_bands(data, image) if header(data).in_bands else _cut_up(image):
            if band.mode.startswith("I"):
                band = band.point(lambda value: value / 257)
            mode = "RGBA" if band.has_transparency_data else "RGB"
            yield band if band.mode == mode else band.convert(mode)


@contextmanager
def _decoding() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (OSError, SyntaxError, ValueError, EOFError, struct.error, zlib.error):
        raise Damaged from None
    except (MemoryError, Image.DecompressionBombError):
        raise InputError("the picture is too large for this computer's memory") from None


def _as_png(data: bytes) -> bytes:
    """Converts a BMP, or the first frame or page of a GIF or TIFF."""
    with _decoding(), warnings.catch_warnings(action="ignore"):  # Pillow warns of a TIFF's odd tags
        image: Image.Image = _opened(data)
        check_size(*image.size)
        if image.mode not in ("1", "L", "P", "RGB", "RGBA", "I;16", "I;16B"):
            image = image.convert("RGBA" if image.has_transparency_data else "RGB")
        image.save(png := io.BytesIO(), "PNG", compress_level=1, icc_profile=None)
    return png.getvalue()


def _opened(data: bytes) -> ImageFile.ImageFile:
    """The usual kinds avoid Image.open, whose own limit is lower than ours."""
    if data.startswith(b"\x89PNG"):
        return PngImagePlugin.PngImageFile(io.BytesIO(data))
    if data.startswith(b"RIFF"):
        return WebPImagePlugin.WebPImageFile(io.BytesIO(data))
    if data.startswith(b"\xff\xd8"):
        return JpegImagePlugin.JpegImageFile(io.BytesIO(data))
    return Image.open(io.BytesIO(data), formats=("GIF", "BMP", "TIFF"))


def _webp_header(data: bytes) -> Header:
    """Reads the header by hand, because Pillow sets up a whole decoder to do it and refuses the largest."""
    chunks, at, whole = dict[bytes, memoryview](), 12, memoryview(data)
    while at + 8 <= len(data) and len(chunks) < _MOST_WEBP_CHUNKS:
        kind, length = struct.unpack_from("<4sI", data, at)
        if kind in chunks:
            break
        chunks[kind], at = whole[at + 8 : at + 8 + length], at + 8 + length + length % 2
    if b"VP8X" in chunks:
        width, height = (1 + int.from_bytes(chunks[b"VP8X"][start : start + 3], "little") for start in (4, 7))
    elif b"VP8L" in chunks:
        (bits,) = struct.unpack_from("<I", chunks[b"VP8L"], 1)
        width, height = 1 + (bits & 0x3FFF), 1 + (bits >> 14 & 0x3FFF)
    else:
        width, height = (side & 0x3FFF for side in struct.unpack_from("<HH", chunks.get(b"VP8 ", b""), 6))
    if not (width and height):
        raise Damaged
    check_size(width, height)
    return Header("WEBP", (width, height), *_orientation(bytes(chunks.get(b"EXIF", b""))))


def _orientation(notes: bytes) -> tuple[bool, bool, bool]:
    exif = Image.Exif()
    try:
        exif.load(notes)
        return _ORIENTATIONS[exif[_ORIENTATION]]
    except (KeyError, TypeError, OSError, SyntaxError, ValueError, struct.error):
        return False, False, False


def _cut_up(image: Image.Image) -> Iterator[Image.Image]:
    for top in range(0, image.height, _BAND_ROWS):
        yield image.crop((0, top, image.width, min(image.height, top + _BAND_ROWS)))


def _png_bands(data: bytes, image: Image.Image) -> Iterator[Image.Image]:
    """A row is stored as its difference from the one above, so each band is led by the last one's end."""
    stride = image.width * len(image.getbands()) + 1
    pieces, inflater, above = _png_pieces(data), zlib.decompressobj(), bytes(stride)
    for top in range(0, image.height, _BAND_ROWS):
        rows = min(_BAND_ROWS, image.height - top)
        lines = bytearray(above)
        while wanted := (rows + 1) * stride - len(lines):
            piece = inflater.unconsumed_tail or next(pieces, b"")
            more = inflater.decompress(piece, wanted)
            if not more and (inflater.eof or not piece):
                raise Damaged
            lines += more
        led = Image.frombytes(image.mode, (image.width, rows + 1), zlib.compress(lines, 0), "zip", image.mode)
        above = b"\0" + led.crop((0, rows, image.width, rows + 1)).tobytes()
        band = led.crop((0, 1, image.width, rows + 1))
        if image.palette:
            band.putpalette(image.palette)
        band.info = image.info
        yield band


def _png_pieces(data: bytes) -> Iterator[memoryview]:
    at, whole = 8, memoryview(data)
    while at + 8 <= len(data):
        length, kind = struct.unpack_from(">I4s", data, at)
        if kind == b"IDAT":
            body = whole[at + 8 : at + 8 + length]
            yield from (body[start : start + _CHUNK] for start in range(0, len(body), _CHUNK))
        at += length + 12
