"""What a plot is given, and a way to make one without importing pyqtgraph before it is needed."""

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from mapapp.ui.dm.plots.plots import Plot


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


def new_plot(name: str, scale: float = 1.0, background: str = "well") -> "Plot":
    from mapapp.ui.dm.plots.plots import Plot

    return Plot(name, scale, background)


def percent(chance: float) -> str:
    """Only what is certain is 0% or 100%."""
    if 1e-12 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-12 else f"{chance:.0%}"
