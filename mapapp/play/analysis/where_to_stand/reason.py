"""A line of the explanation of the expected damage at a place."""

from typing import NamedTuple

from mapapp.model.space import feet


class Reason(NamedTuple):
    text: str
    points: float | None = None  # this reason's part of the expected damage
    detail: str = ""


def moving(cost_ft: float) -> Reason:
    return Reason(f"Moves {feet(round(cost_ft))}" if cost_ft else "Stays where it is")
