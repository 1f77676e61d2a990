"""Setting the party down."""

import math
from itertools import combinations

import pytest

from mapapp.model.errors import InputError
from mapapp.play.roster.party import PlaceParty
from tests.fights import fight, foe, hero, wall

PARTY = fight(*(hero(name, [2.5, 2.5]) for name in "ABCDE")).encounter.creatures
MAP = "[map]\nwidth = 60\nheight = 40\n"


def test_they_line_a_corridor_and_leave_a_foe_its_square():
    session = fight(MAP, wall([0, 5], [60, 5]), foe("Orc", [7.5, 2.5]))
    session.do(PlaceParty(PARTY, (2.5, 2.5)))
    assert [one.at for one in session.encounter.creatures[1:]] == [
        (x + 2.5, 2.5) for x in (0, 10, 15, 20, 25)
    ]
    assert session.depth == 1


def test_a_closet_is_refused_and_nobody_is_placed():
    session = fight(MAP, wall([0, 10], [10, 10], [10, 0]))
    with pytest.raises(InputError, match="no room here for E"):
        session.do(PlaceParty(PARTY, (2.5, 2.5)))
    assert session.encounter.creatures == ()


@pytest.mark.parametrize("grid", ["square", "hex", "none"])
def test_a_horse_gets_its_whole_space(grid):
    horse = fight(hero("Horse", [5, 5], size="L")).encounter.creatures
    session = fight(f'{MAP}grid = "{grid}"')
    session.do(PlaceParty((*PARTY, *horse), (32.5, 22.5)))
    *people, horse = session.encounter.creatures
    assert min(math.dist(one.at, other.at) for one, other in combinations(people, 2)) >= 4.99
    # On hexes it fills the three round a corner, and the next are 10/√3 ft from that corner.
    assert min(math.dist(one.at, horse.at) for one in people) >= (5.77 if grid == "hex" else 7)
    assert max(math.dist(one.at, (32.5, 22.5)) for one in (*people, horse)) < 15


def test_nobody_comes_twice():
    session = fight(MAP, hero("b", [52.5, 32.5]))
    session.do(PlaceParty(PARTY, (12.5, 12.5)))
    assert [one.name for one in session.encounter.creatures] == list("bACDE")
    with pytest.raises(InputError, match="on this map already"):
        session.do(PlaceParty(PARTY, (12.5, 12.5)))
