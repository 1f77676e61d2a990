"""The DM ends, times, moves and turns a zone, each in one step of undo."""

import pytest

from mapapp.formats.script.steps import run_step
from mapapp.model.errors import InputError
from tests.fights import fight, hero
from tests.zones import Lay, zone


@pytest.fixture
def session():
    session = fight("[map]\nwidth = 80\nheight = 60", hero("Mira", [12.5, 12.5]))
    webs = (zone("web", (x, 40), 10, "square") for x in (20, 50))
    session.do(Lay((*webs, zone("glow", (12.5, 12.5), 10, bearer=1))))
    return session


@pytest.mark.parametrize(
    ("step", "line", "after"),
    [
        ("zone 'web 1' end", "The web is ended by the DM.", ((50, 40), 0, 5)),
        ("zone 'web 1' rounds 12", "The web now has 12 rounds left.", ((20, 40), 0, 12)),
        ("zone 'web 1' rounds none", "The web now has no end.", ((20, 40), 0, None)),
        ("zone 'web 1' move 30,25", "The DM moves the web.", ((30, 25), 0, 5)),
        ("zone 'web 1' turn -30", "The DM turns the web.", ((20, 40), 330, 5)),
    ],
)
def test_each_edit_is_logged_and_undone(session, step, line, after):
    before = session.encounter.here.zones
    run_step(session, step)
    first = session.encounter.here.zones[0]
    assert (first.area.origin, first.area.heading, first.rounds) == after
    assert [entry.text for entry in session.news] == [line]
    session.undo()
    assert session.encounter.here.zones == before


def test_a_zone_that_is_moved_leaves_its_bearer(session):
    run_step(session, "zone glow move 60,20")
    assert session.news[0].text == "The DM moves the glow, which no longer follows Mira."
    assert session.encounter.here.zones[2].follows is None


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ("zone glov end", "glow"),
        ("zone web end", "web 1"),
        ("zone glow turn 45", "round, and cannot be turned"),
        ("zone glow move 500,5", "off the map"),
        ("zone glow rounds 0", "from 1"),
        ("zone glow rounds", "zone NAME rounds N"),
        ("zone glow end 3", "zone NAME end"),
    ],
)
def test_a_mistake_gets_its_cause(session, step, cause):
    with pytest.raises(InputError, match=cause):
        run_step(session, step)
