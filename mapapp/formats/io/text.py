"""Text as people and their editors save it, and the TOML and JSON in it."""

import codecs
import json
import re
import tomllib
from typing import Any

from mapapp.model.errors import InputError

# What word processors put in place of what was typed.
_TYPOGRAPHY = str.maketrans(
    {**dict.fromkeys("“”„", '"'), **dict.fromkeys("‘’", "'"), **dict.fromkeys("–−", "-")}
    | {**dict.fromkeys("\u00a0\u202f", " "), **dict.fromkeys("\u200b\ufeff\x1a")}
)
_LISTS = ("creature", "wall", "terrain", "light", "room", "label")
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(data: bytes) -> str:
    encodings = [encoding for mark, encoding in _MARKS if data.startswith(mark)][:1]
    if not encodings and 0 in data[:2]:
        encodings = ["utf-16-le" if data[0] else "utf-16-be"]
    for encoding in encodings or ("utf-8-sig", "cp1252"):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if not text.strip():
            raise InputError("the file is empty")
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise InputError("this is not a text file")


def parse_toml(text: str) -> dict[str, Any]:
    try:
        # Without a last newline, any mistake in the last line would look like a file cut short.
        return tomllib.loads(text + "\n")
    except RecursionError:
        raise InputError("the brackets are nested too deeply") from None
    except ValueError as error:
        # Text that is pasted from a chat or a bug report keeps its ``` lines.
        if (plain := re.sub(r"(?m)^```\w*[ \t]*$", "", text).translate(_TYPOGRAPHY)) != text:
            return parse_toml(plain)
        raise InputError(_toml_complaint(text, str(error))) from None


def parse_json(text: str) -> Any:
    try:
        return json.loads(text)
    except RecursionError:
        raise InputError("the brackets are nested too deeply") from None
    except json.JSONDecodeError as error:
        cut = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        cause = "the file is cut short" if cut else f"not valid JSON: {error.msg.lower().removesuffix(' at')}"
        raise InputError(f"line {error.lineno}, column {error.colno}: {cause}") from None
    except ValueError:
        raise InputError("a number is too long") from None


def line_of(text: str, table: str | None, index: int, key: str | None) -> int | None:
    """The line of a key in the nth table of a name, or failing that the line of that table's header."""
    seen, header, inside = -1, None, table is None
    for number, line in enumerate(text.split("\n"), 1):
        if heading := re.match(r"\s*\[\[?\s*([A-Za-z_]+)\s*\]", line):
            inside = heading[1].lower().removesuffix("s") == (table or "").removesuffix("s")
            seen += inside
            inside = inside and seen == index
            header = number if inside else header
            if table is None and heading[1].lower() == key:
                return number
        elif inside and key and re.match(rf"\s*\"?{re.escape(key)}\"?\s*=", line, re.IGNORECASE):
            return number
    return header


def _toml_complaint(text: str, message: str) -> str:
    lines = text.rstrip("\n").split("\n")
    if match := re.fullmatch(r"(.*) \(at line (\d+), column (\d+)\)", message, re.DOTALL):
        line = lines[min(int(match[2]), len(lines)) - 1]
        cause = match[1][0].lower() + match[1][1:]
        if cause == "cannot overwrite a value":
            cause = "this key is given twice, or a [[header]] is missing above it"
        elif re.search(r"(illegal|invalid) character '\\n'", cause):
            cause = "a quote is not closed"
        elif twice := re.fullmatch(r"cannot declare \((.*?),?\) twice", cause):
            name = ".".join(re.findall(r"'(.*?)'", twice[1]))
            cause = f"[{name}] is given twice"
            cause += f"; write [[{name}]] above each" if name in _LISTS else ""
        elif "\\" in line and re.search("escape|hex value", cause):
            cause = "a \\ does not keep its meaning in double quotes; write / in its place"
        elif re.search(r"=\s*[^\"'\[\s]*[^\W\d_]|=\s*\d+[/+]", line) and '"' not in line:
            cause += "; text goes in quotes, and true and false in lower case"
        return f"line {match[2]}, column {match[3]}: not valid TOML: {cause}"
    if "end of document" in message:
        return f"line {len(lines)}: the file is cut short, or a quote or bracket is not closed"
    return f"not valid TOML: {message[:80]}"
