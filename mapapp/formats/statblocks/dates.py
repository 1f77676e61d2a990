"""Cells such as 1-1, 1/2, 2-8 and 18/50, which spreadsheets turn into dates."""

import re
from datetime import date, timedelta

from mapapp.formats.statblocks.draft import Draft

# Months are known by their first letters, in English and the larger languages of Europe.
_MONTHS = (
    "jan|jän|ene|gen",
    "feb|fév|fev",
    "mar|mär|mrz|mrt",
    "apr|avr|abr",
    "may|mai|mag|mei",
    "jun|juin|giu",
    "jul|juil|lug",
    "aug|aoû|ago",
    "sep|set",
    "oct|okt|ott|out",
    "nov",
    "dec|dez|déc|dic",
)
_MONTH = rf"(?:{'|'.join(_MONTHS)})(?:[a-z]?|uary|ruary|ch|il|ust|tember|ober|ember)\.?"
_NAMED = re.compile(
    rf"(?:(\d{{1,2}})\.?[-/ ]?({_MONTH})|({_MONTH})[-/ ]?(?:19|20)?(\d{{1,2}}))(?:,?[-/ ]\d{{2,4}})?",
    re.IGNORECASE,
)
_NUMBERED = re.compile(
    r"(?:\d{4}[-/](\d\d?)[-/](\d\d?)|(\d\d?)[-/.](\d\d?)[-/.](?:19|20)\d\d|(\d\d?)\.(\d\d?)\.)"
    r"(?:[ T][\d:]+(?: [AP]M)?)?"
)
_SHORT_YEAR = re.compile(r"(\d\d?)([-/.])(\d\d?)\2\d\d")
_FIRST_DAY = date(1899, 12, 30)


def recover_from_date(draft: Draft, key: str, text: str) -> str:
    """Recovers what was typed from a date. If that is unclear, the cell is left empty and the DM is asked."""
    if key == "str" and (share := re.fullmatch(r"0[.,]\d{2,}|18:\d\d(?::00)?", text)):
        worked_out = text[0] == "0" and float(share[0].replace(",", "."))
        meant = [f"18/{round(18 / worked_out):02}" if worked_out else f"18/{text[3:5]}"]
    elif key in ("hd", "str", "attacks", "level", "hp", "count", "morale", "attack_rate") and (
        pair := _pair(key, text)
    ):
        wounded = key == "hp" and "class" in draft.cells
        meant = [f"{min(pair)}/{max(pair)}"] if wounded else _meanings(key, *sorted(pair))
    else:
        return text
    if len(meant) == 1:
        draft.doubt(
            key, f"“{text}” looks like a spreadsheet's doing, and is taken as {meant[0]}.", printed=text
        )
        return meant[0]
    hint = f" It may have been {' or '.join(meant)}." if meant else ""
    draft.doubt(
        key, f"“{text}” looks like a date made by a spreadsheet.{hint} Type it again.", "missing", text
    )
    return ""


def _pair(key: str, text: str) -> tuple[int, int] | None:
    """Returns a date's day and month. Which of them was typed first depends on the country."""
    if match := _NAMED.fullmatch(text):
        word = (match[2] or match[3]).lower()
        month = next((n for n, starts in enumerate(_MONTHS, 1) if re.match(starts, word)), None)
        return (int(match[1] or match[4]), month) if month else None
    if match := _NUMBERED.fullmatch(text):
        first, second = filter(None, match.groups())
        return int(first), int(second)
    if key in ("hd", "str") and (match := _SHORT_YEAR.fullmatch(text)):
        return int(match[1]), int(match[3])
    if re.fullmatch(r"[34]\d{4}", text) and key != "hp":
        day = _FIRST_DAY + timedelta(int(text))
        return day.day, day.month
    return None


def _meanings(key: str, low: int, high: int) -> list[str]:
    if key == "hd" and low == 1:
        fraction = [f"1/{high}"] if high <= 8 else []
        return {1: ["1-1"], 2: ["1/2"]}.get(high) or [*fraction, f"{high}+1", f"{high}-1"]
    if key == "hd":
        return [f"{high}+{low}", f"{low}+{high}"]
    if key == "str":
        return [f"18/{low if high == 18 else high:02}"] if 18 in (low, high) else []
    if key in ("level", "attack_rate"):
        return list(dict.fromkeys([f"{high}/{low}", f"{low}/{high}"]))
    return [f"{low}-{high}"] if low < high else []
