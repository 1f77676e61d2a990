"""Many rehearsals added up, each figure with its confidence interval."""

import math
from collections import Counter
from collections.abc import Sequence
from statistics import fmean, stdev

from mapapp.model.encounter import Encounter
from mapapp.model.records import Record
from mapapp.play.analysis.rehearsal import Outcome, sides

_Z = 1.96  # for 95%


class Estimate(Record):
    """A figure with its 95% confidence interval."""

    value: float
    low: float
    high: float


class Tally(Record):
    runs: int
    wins: dict[str, Estimate]
    draws: Estimate
    rounds: Estimate
    lengths: dict[int, float]  # the share of runs that took so many rounds
    deaths: dict[str, Estimate]


def tally(encounter: Encounter, outcomes: Sequence[Outcome]) -> Tally:
    runs, lengths = len(outcomes), [one.rounds for one in outcomes]
    winners = Counter(one.winner for one in outcomes)
    dead = Counter(name for one in outcomes for name in one.dead)
    mean, spread = fmean(lengths or [0]), _Z * stdev(lengths) / math.sqrt(runs) if runs > 1 else 0.0
    return Tally(
        runs,
        {side: _share(winners[side], runs) for side in sides(encounter)},
        _share(winners[None], runs),
        Estimate(mean, max(0.0, mean - spread), mean + spread),
        {rounds: count / runs for rounds, count in sorted(Counter(lengths).items())},
        {one.name: _share(dead[one.name], runs) for one in encounter.creatures if one.status != "dead"},
    )


def _share(count: int, runs: int) -> Estimate:
    """Uses Wilson's interval, which is sound near 0 and 1 too."""
    middle = (count + _Z**2 / 2) / (runs + _Z**2)
    half = _Z * math.sqrt((count * (runs - count) / runs if runs else 0) + _Z**2 / 4) / (runs + _Z**2)
    return Estimate(count / runs if runs else 0.0, max(0.0, middle - half), min(1.0, middle + half))
