"""A duel that can be solved on paper."""

import pytest

from mapapp.play.analysis.rehearsal import Outcome
from mapapp.play.analysis.tallies import tally
from tests.fights import fight, foe, hero
from tests.play.analysis.rehearsal.stage import MAP, rehearsal

RUNS = 600
# Any hit kills. Ash needs 9 on a d20, and Birch 13.
DUEL = (
    MAP,
    hero("Ash", [12.5, 12.5], hd="1", hp=1, ac=5, thac0=14, attacks=["30"]),
    foe("Birch", [17.5, 12.5], hd="1", hp=1, ac=5, thac0=18, attacks=["30"]),
)
ASH, BIRCH = 12 / 20, 8 / 20
TIE = 1 / 10  # each side rolls a d10, and on a tie both blows fall
FIRST = (1 - TIE) / 2
DECIDED = 1 - (1 - ASH) * (1 - BIRCH)  # in any one round


def wins(own, other):
    """Going first it need only hit. Going second, or at the same moment, it must be missed as well."""
    return (FIRST * own + (FIRST + TIE) * own * (1 - other)) / DECIDED


def holds(estimate, exact):
    return estimate.low <= exact <= estimate.high


def test_the_rehearsal_agrees_with_the_arithmetic():
    session = fight(*DUEL)
    found = tally(session.encounter, [rehearsal(session, run).outcome() for run in range(RUNS)])
    both = TIE * ASH * BIRCH / DECIDED
    assert wins(ASH, BIRCH) + wins(BIRCH, ASH) + both == pytest.approx(1)
    assert holds(found.wins["party"], wins(ASH, BIRCH))
    assert holds(found.wins["monsters"], wins(BIRCH, ASH))
    assert holds(found.draws, both)
    assert holds(found.deaths["Ash"], wins(BIRCH, ASH) + both)
    assert holds(found.deaths["Birch"], wins(ASH, BIRCH) + both)
    assert holds(found.rounds, 1 / DECIDED)  # the mean of a geometric distribution
    assert found.wins["party"].high - found.wins["party"].low < 0.08


def test_a_tally_and_its_intervals():
    outcomes = [Outcome("party", 1, ("Birch",))] * 3 + [Outcome(None, 5, ("Ash", "Birch"))]
    found = tally(fight(*DUEL).encounter, outcomes)
    assert (found.wins["party"].value, found.draws.value, found.deaths["Ash"].value) == (0.75, 0.25, 0.25)
    assert found.lengths == {1: 0.75, 5: 0.25}
    # The mean is 2 and the deviation 2, so the error of the mean of four is 1.
    assert (found.rounds.low, found.rounds.high) == pytest.approx((2 - 1.96, 2 + 1.96))
    # Wilson's interval for none in n ends at z² / (n + z²).
    never = found.wins["monsters"]
    assert (never.low, never.high) == pytest.approx((0, 1.96**2 / (4 + 1.96**2)))
