"""The arithmetic of chances. Each outcome is a whole number."""

from collections.abc import Callable, Iterable, Mapping

Chances = Mapping[int, float]
NOTHING: Chances = {0: 1.0}


def mixed(parts: Iterable[tuple[float, Chances]]) -> Chances:
    """Combines cases of which exactly one happens, each with the chance given."""
    total: dict[int, float] = {}
    for share, chances in parts:
        for outcome, chance in chances.items() if share else ():
            total[outcome] = total.get(outcome, 0.0) + share * chance
    return total


def mapped(chances: Chances, change: Callable[[int], int]) -> Chances:
    return mixed((chance, {change(outcome): 1.0}) for outcome, chance in chances.items())


def summed(parts: Iterable[Chances]) -> Chances:
    """Gives the chances of the total of several independent outcomes."""
    total = NOTHING
    for part in parts:
        total = mixed((chance, {own + more: c for own, c in total.items()}) for more, chance in part.items())
    return total


def mean(chances: Chances) -> float:
    return sum(outcome * chance for outcome, chance in chances.items())


def at_least(chances: Chances, least: int) -> float:
    return min(1.0, sum(chance for outcome, chance in chances.items() if outcome >= least))
