"""Text as people and their editors save it, and the TOML and JSON in it."""

import json
import math
import re
import tomllib
from pathlib import Path
from typing import Any

from mapapp.formats.io import file_kinds, folders
from mapapp.model.errors import InputError

# Word processors put these characters in place of the ones that were typed.
_TYPOGRAPHY = str.maketrans(
    {**dict.fromkeys("“”„", '"'), **dict.fromkeys("‘’", "'"), **dict.fromkeys("–−", "-")}
    | {**dict.fromkeys("\u00a0\u202f", " "), **dict.fromkeys("\u200b\ufeff\x1a")}
)
_LISTS = ("creature", "wall", "terrain", "light", "room", "label", "spell", "power", "condition", "item")
# Of the encodings that fit a file, the lowest number wins. The library's own choice garbles some UTF-8.
_ENCODINGS = {"utf_8": 0, "utf_16": 0, "utf_32": 0, "cp1252": 1, "utf_16_le": 2, "utf_16_be": 2}


def decode(data: bytes, notices: list[str] | None = None, what: str = "the file") -> str:
    """Returns a user's file as text. If the file is not Unicode, `notices` gets a note that says so."""
    file_kinds.refuse_other_kinds(data)
    text, encoding = (data.decode(), "utf_8") if data.isascii() and b"\0" not in data else _detected(data)
    if not text or text.isspace():
        raise InputError("the file is empty")
    if encoding == "cp1252" and notices is not None:
        notices.append(
            f"{what} is not Unicode, so it was read as Windows-1252; if letters look wrong, save it as UTF-8"
        )
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def decode_file(path: Path, data: bytes, notices: list[str] | None = None, what: str = "the file") -> str:
    """The demos and rulesets that come with the app are known to be UTF-8, so a launch detects nothing."""
    is_ours = path.is_relative_to(folders.RESOURCES) or path.is_relative_to(folders.RULESETS)
    return data.decode(errors="replace") if is_ours else decode(data, notices, what)


def _detected(data: bytes) -> tuple[str, str]:
    """Gives the text and its encoding."""
    from charset_normalizer import from_bytes  # on first use, to keep the start quick

    fits = from_bytes(
        data, steps=1, threshold=math.inf, cp_isolation=list(_ENCODINGS), preemptive_behaviour=False
    )
    ranked = sorted(fits, key=lambda fit: _ENCODINGS[fit.encoding])
    if (best := next((fit for fit in ranked if _is_text(str(fit), fit.encoding)), None)) is None:
        raise InputError("mapapp does not read this kind of file; if it is text, save it as UTF-8")
    return str(best), best.encoding


def _is_text(text: str, encoding: str) -> bool:
    """Almost any bytes fit UTF-16 with no byte order mark, but only text gives a run of plain letters."""
    return "\0" not in text and (_ENCODINGS[encoding] < 2 or bool(re.search("[ -~]{2}", text)))


def parse_toml(text: str) -> dict[str, Any]:
    try:
        # Without a last newline, any mistake in the last line would look like a file cut short.
        return tomllib.loads(text + "\n")
    except RecursionError:
        raise InputError("the brackets are nested too deeply") from None
    except ValueError as error:
        file_kinds.refuse_markup(text)
        # Text that is pasted from a chat or a bug report keeps its ``` lines.
        if (plain := re.sub(r"(?m)^```\w*[ \t]*$", "", text).translate(_TYPOGRAPHY)) != text:
            return parse_toml(plain)
        raise InputError(_toml_complaint(text, str(error))) from None


def parse_json(text: str | bytes, lines_above: int = 0) -> Any:
    """Files that the app wrote itself are given as bytes, with no `decode`."""
    try:
        return json.loads(text)
    except RecursionError:
        raise InputError("the brackets are nested too deeply") from None
    except json.JSONDecodeError as error:
        file_kinds.refuse_markup(error.doc)
        cut = error.pos >= len(error.doc.rstrip()) or error.msg.startswith("Unterminated")
        cause = "the file is cut short" if cut else f"not valid JSON: {error.msg.lower().removesuffix(' at')}"
        raise InputError(f"line {lines_above + error.lineno}, column {error.colno}: {cause}") from None
    except UnicodeDecodeError:
        raise InputError("this is not UTF-8 text") from None
    except ValueError:
        raise InputError("a number is too long") from None


def line_of(text: str, table: str | None, index: int, key: str | None) -> int | None:
    """Finds the line of a key in the nth TOML table of a name, or else the line of that table's header."""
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
