"""The places that are offered are those to which a move would not be refused."""

import pytest

from mapapp.play.analysis.where_to_stand.destinations import Destinations
from mapapp.play.creatures.wayfinding import walker_of
from mapapp.play.movement.moving import Move
from mapapp.play.subsystems import hooks_of
from tests.dice import one, steps
from tests.fights import fight, foe, hero, wall
from tests.geometry.boards import cell
from tests.play.bouts import FIELD, to

SWORD = {"hp": 40, "weapons": ["long sword"]}


def pursuit():
    parts = hero("Rath", cell(10, 5), **SWORD), hero("Friend", cell(9, 6), **SWORD)
    session = fight(FIELD, *parts, foe("Orc", cell(9, 5), **SWORD))
    return steps(session, "initiative party=1 monsters=9", f"move Rath {to(16)}", "next")


def flight():
    flier = foe("Orc", cell(9, 5), fly=24, maneuver="D", altitude=5, facing=90, **SWORD)
    parts = hero("Rath", cell(2, 5), **SWORD), flier, wall([65, 20], [65, 35])
    return steps(fight('ruleset = "adnd2e-segments"', FIELD, *parts), "initiative Rath=9 monsters=1")


@pytest.mark.parametrize(
    ("game", "barred", "open_"), [(pursuit, (15, 5), (12, 2)), (flight, (6, 5), (11, 5))]
)
def test_no_place_is_offered_that_would_be_refused(game, barred, open_):
    session = game()
    referee, encounter, orc = session.referee, session.encounter, one(session, "Orc")
    hooks, finder = hooks_of(session.ruleset), walker_of(referee, encounter, orc.id).finder
    destinations = Destinations(referee, encounter, orc.id, one(session, "Rath"))
    list(destinations.search(50))
    offered = set(destinations.spots.places) - {orc.at}
    assert tuple(cell(*open_)) in offered and tuple(cell(*barred)) not in offered
    assert not any(destinations.move(place).refusal(referee, encounter, hooks) for place in offered)
    left_out = finder.within(orc.at, 50).keys() - offered - {one.at for one in encounter.creatures}
    assert all(Move((orc.id,), finder.way(orc.at, at)).refusal(referee, encounter, hooks) for at in left_out)
