"""Clears pasted text of what copying brings along."""

import re
import unicodedata

from mapapp.model.dice import DASHES

_TYPOGRAPHY = DASHES | str.maketrans(
    {**dict.fromkeys("“”„″", '"'), **dict.fromkeys("‘’′´`", "'"), "×": "x", "✕": "x", "⁄": "/"}
    | {
        **dict.fromkeys("\u200b\u200c\u200d\u2060\ufeff\u00ad"),
        **dict.fromkeys("\f\v\x85\u2028\u2029\r", "\n"),
    }
)


def printable(text: str) -> str:
    """Removes a terminal's colours and other control codes, and joins each accent to its letter."""
    text = re.sub(
        r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff]", " ", re.sub(r"\x1b\[[\d;]*m", "", text)
    )
    return unicodedata.normalize("NFC", text)


def plain(text: str) -> str:
    """Removes the typography, and the marks of tables and emphasis, that copying brings along."""
    text = re.sub(r"\u00ad\s*", "", printable(text).replace("\r\n", "\n"))
    text = re.sub(r"(?<=\d)(?=[¼½¾⅛])", " ", text).translate(_TYPOGRAPHY)
    text = unicodedata.normalize("NFKC", text).translate(_TYPOGRAPHY).replace("''", '"')
    text = text.replace("\t", " ")
    text = re.sub(r"(?m)^[ :-]*+\|[ |:-]*+$\n?", "", re.sub(" +", " ", text))
    text = re.sub(r"(?m)^(?:#{1,6} |[>•▶*] |- (?=\D))|\*{2,}|__|\*(?!AT\b)", "", text.replace("|", " "))
    text = re.sub(r"\n{3,}", "\n\n", re.sub(" ?\n ?", "\n", re.sub(" +", " ", text)))
    return re.sub(r"(?<=[a-z]{2})-\n(?=[a-z]{2})", "", text).strip()
