"""Lengths on the table, as people type them: 1", 25 mm, 9 3/4 in, 24,5 cm."""

import re

from mapapp.model.errors import InputError
from mapapp.model.glass import MM_PER_INCH
from mapapp.model.names import quoted

_UNITS = {"mm": 1.0, "cm": 10.0, "m": 1000.0} | dict.fromkeys(
    ("in", "inch", "inches", '"', "”", "″"), MM_PER_INCH
)
_FRACTIONS = str.maketrans({"½": " 1/2", "¼": " 1/4", "¾": " 3/4", ",": "."})
_LENGTH = re.compile(
    r"(?:(\d{1,5}(?:\.\d{0,6})?|\.\d{1,6})(?![\d/]))?[\s-]*(?:(\d{1,2})/([1-9]\d?))?\s*(\D*)"
)


def millimetres(typed: str, unit: str) -> float:
    """A bare number is in `unit`."""
    match = _LENGTH.fullmatch(typed.translate(_FRACTIONS).strip().lower())
    if not match or not (match[1] or match[2]) or (match[4].rstrip(".") or unit) not in _UNITS:
        raise InputError(f"{quoted(typed)} is not a length; write it like 9.75 in or 248 mm")
    number = float(match[1] or 0) + (int(match[2]) / int(match[3]) if match[2] else 0)
    return number * _UNITS[match[4].rstrip(".") or unit]


def written(length_mm: float, unit: str) -> str:
    return f"{round(length_mm / _UNITS[unit], 2):g} {unit}"
