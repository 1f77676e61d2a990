"""Archives and XML, within limits. Nothing is unpacked to disk, and nothing that they name is fetched."""

import io
import zipfile
import zlib
from collections.abc import Collection
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from mapapp.formats.io import progress
from mapapp.model.errors import InputError, located
from mapapp.model.limits import check_count

LARGEST = 128 << 20  # bytes of XML or JSON, once unpacked
MOST_MEMBERS = 20_000
MOST_TAGS = 5_000_000
DEEPEST = 64
_CHUNK = 1 << 18


def check_size(size: int) -> None:
    if size > LARGEST:
        raise InputError(
            f"it holds {size >> 20:,} MB, and mapapp takes a bestiary of up to {LARGEST >> 20} MB"
        )


def unpacked(data: bytes, names: Collection[str]) -> dict[str, bytes]:
    """Gives those of the named files that a zip archive has at its top. An archive within it stays shut."""
    check_count("files in an archive", data.count(b"PK\x01\x02"), MOST_MEMBERS)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            wanted = [one for one in archive.infolist() if one.filename.lower() in names]
            check_size(sum(one.file_size for one in wanted))
            return {one.filename.lower(): _member(archive, one) for one in wanted}
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError):
        raise InputError("the archive is damaged or cut short; copy or download it again") from None


def parse_xml(data: bytes) -> Element:
    """Gives the elements without their attributes' defaults. A file that declares entities is refused."""
    check_size(len(data))
    check_count("XML tags", data.count(b"<"), MOST_TAGS)
    builder, parser, depth = TreeBuilder(), expat.ParserCreate(), 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        if (depth := depth + 1) > DEEPEST:
            raise InputError(f"line {parser.CurrentLineNumber}: the XML is nested more than {DEEPEST} deep")
        builder.start(tag, attributes)

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(tag)

    def refuse(*_: object) -> None:
        raise InputError(
            f"line {parser.CurrentLineNumber}: it declares an XML entity, which no bestiary needs"
        )

    parser.buffer_text = parser.specified_attributes = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.EntityDeclHandler = builder.data, refuse
    try:
        for at in range(0, len(data), _CHUNK):
            progress.report("Reading the file", 0.5 * at / len(data))
            parser.Parse(data[at : at + _CHUNK], False)
    except expat.ExpatError as error:
        raise InputError(f"line {error.lineno}: not valid XML: {expat.ErrorString(error.code)}") from None
    except InputError:
        raise
    except (LookupError, ValueError):
        raise InputError("its encoding is not known; save it as UTF-8") from None
    try:
        parser.Parse(b"", True)
    except expat.ExpatError as error:
        raise InputError(f"line {error.lineno}: the file is cut short") from None
    return builder.close()


def _member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    with located(member.filename):
        if member.flag_bits & 1:
            raise InputError("it is encrypted; export the NPCs to a module of your own")
        # Only these two are unpacked a piece at a time, so that a false size cannot fill the memory.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError("it is packed in an unusual way; unzip the module, and open this file")
        with archive.open(member) as file:
            return file.read(member.file_size + 1)
