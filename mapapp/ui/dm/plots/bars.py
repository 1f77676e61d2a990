"""What a plot is given. This module does not import pyqtgraph, which is slow to load."""

from typing import NamedTuple


class Bar(NamedTuple):
    name: str
    value: float
    text: str
    ink: str
    interval: tuple[float, float] | None = None


class Series(NamedTuple):
    name: str
    values: tuple[int, ...]
    ink: str


def percent(chance: float) -> str:
    """Only what is certain is 0% or 100%."""
    if 1e-12 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-12 else f"{chance:.0%}"
