"""Magic on doors, and the doors that a rehearsal leaves alone."""

import pytest

from mapapp.model.errors import InputError
from mapapp.play.analysis.rehearsal import Rehearsal, staged
from tests.dice import said, steps, warnings
from tests.fights import fight_under, hero
from tests.play.dungeon.test_doors import ORC, RATH, door, hall
from tests.reopening import reopened

MIRA = hero("Mira", [12.5, 12.5], class_="mage", level=5, hp=9)


def test_hold_portal_lasts_a_round_a_level(tmp_path):
    session = steps(hall(MIRA, open=True), "cast Mira 'hold portal' 20,12", "wait 4")
    session = steps(reopened(session, tmp_path), "door 20,12 open")
    assert warnings(session) == ["The door at 20, 12 is held by hold portal, so cannot be opened."]
    assert door(steps(session, "wait 1", "door 20,12 open")).open


@pytest.mark.parametrize("rules", ["adnd2e", "odnd", "swords-wizardry"])
def test_knock_opens_a_door_and_only_passes_a_wizard_lock(rules):
    session = hall(MIRA, rules=rules, locked=True, barred=True)
    steps(session, "cast Mira 'wizard lock' 20,12", "cast Mira knock 20,12")
    assert (door(session).open, door(session).fastenings) == (True, ("held by wizard lock",))
    assert not door(steps(session, "door 20,12 close", "door 20,12 open")).open
    assert door(steps(session, "door 20,12 open by=Mira")).open
    assert not door(steps(session, "cast Mira 'dispel magic' 18,12")).seal


def test_knock_finds_no_secret_door():
    session = steps(hall(MIRA, kind="secret-door"), "cast Mira knock 20,12", "cast Mira knock")
    assert not door(session).open
    assert said(session).count("No known door") == 2


@pytest.mark.parametrize(("keys", "meet"), [({}, True), ({"locked": True}, False), ({"barred": True}, False)])
def test_a_rehearsal_opens_no_fastened_door(keys, meet):
    session = hall(RATH, ORC, **keys)
    assert bool(Rehearsal(session.referee, staged(session.encounter), 1, 0).outcome().winner) == meet


def test_a_ruleset_must_have_the_tables_that_its_doors_name():
    with pytest.raises(InputError, match=r"doors: listen: .*ears"):
        fight_under('[doors.listen]\ntables = ["ears"]', RATH)
