import pytest

from mapapp.model.errors import InputError
from mapapp.play.creatures.allowances import progress
from mapapp.play.creatures.riding import Dismount
from mapapp.play.movement.flying import Fly
from mapapp.play.movement.mounting import Mount
from mapapp.play.movement.moving import Move
from mapapp.play.roster.roster import Remove
from mapapp.play.round.rounds import Initiative
from mapapp.play.scenes.settings import SetDoor
from tests.fights import fight, foe, hero, ruling, wall
from tests.geometry.boards import cell, section
from tests.play.bouts import warnings

RATH = hero("Rath", cell(0, 0), facing=0)


def to(*cells):
    return tuple(tuple(cell(*each)) for each in cells)


def spent(session):
    return progress(session.referee, session.encounter, session.encounter[1]).route.length_ft


def test_a_move_in_parts_costs_the_same_as_the_whole():
    session = fight(section("map", diagonals="5-10-5"), RATH)
    for step, (cost, total) in enumerate([(5, 5), (10, 15), (5, 20), (10, 30)], 1):
        session.do(Move((1,), to((step, step))))
        assert spent(session) == total
        assert f"moves {cost} ft" in session.news[0].text


def test_a_new_round_starts_movement_afresh_and_ends_a_charge():
    session = fight(hero("Rath", cell(5, 0), path=[cell(0, 0)], action="charge"))
    session.do(Initiative(), roll_all=True)
    assert (spent(session), session.encounter[1].this_fight.action, session.encounter.round) == (
        25,
        "charge",
        1,
    )
    session.do(Initiative(), roll_all=True)
    assert (spent(session), session.encounter[1].this_fight.action, session.encounter.round) == (
        0,
        "attack",
        2,
    )


def test_placing_spends_nothing_and_turns_nobody():
    session = fight(RATH, foe("Orc", cell(5, 0), facing=90))
    session.do(Move((1,), to((4, 0)), placing=True))
    assert (spent(session), session.encounter[1].facing, session.encounter[2].facing) == (0, 0, 90)


@pytest.mark.parametrize(
    ("parts", "column", "warned"),
    [
        ([wall([10, 0], [10, 50])], 4, "through a wall"),
        ([foe("Orc", cell(2, 0))], 4, "through Orc"),
        ([section("map", width=200), foe("Orc", cell(0, 9))], 25, "5 ft too far"),
        ([], 21, "off the map"),
    ],
)
def test_a_move_against_the_rules_is_made_and_warned_of(parts, column, warned):
    session = fight(RATH, *parts)
    session.do(Move((1,), to((column, 0)), through_walls=True))
    assert session.encounter[1].at == tuple(cell(column, 0))
    assert warned in warnings(session)


def test_a_full_move_is_no_fault():
    session = fight(section("map", width=200), RATH)
    session.do(Move((1,), to((24, 0))))
    assert (spent(session), warnings(session)) == (120, "")


def test_a_group_keeps_its_formation():
    session = fight(RATH, hero("Ogre", [10, 10], size="L"))
    session.do(Move((1, 2), to((3, 1))))
    assert [creature.at for creature in session.encounter.creatures] == [(17.5, 7.5), (25, 15)]


def test_a_door_changes_the_ruling_and_undo_changes_it_back():
    session = fight(RATH, foe("Orc", cell(1, 0)), wall([5, 0], [5, 5], kind="door"))
    assert not ruling(session, "Rath", "Orc").possible
    session.do(SetDoor(0, True))
    assert ruling(session, "Rath", "Orc").possible
    session.undo()
    assert not ruling(session, "Rath", "Orc").possible


@pytest.fixture
def mounted():
    session = fight(RATH, hero("Horse", [10, 10], size="L", move=18))
    session.do(Mount(1, 2))
    return session


@pytest.mark.parametrize("dragged", [(1,), (2,), (1, 2)])
def test_rider_and_mount_move_as_one(mounted, dragged):
    mounted.do(Move(dragged, ((40, 10),)))
    mounted.do(Fly(dragged, 10))
    assert {(c.at, c.facing, c.altitude) for c in mounted.encounter.creatures} == {((40, 10), 90, 10)}
    assert progress(mounted.referee, mounted.encounter, mounted.encounter[1]).allowed_ft == 180


@pytest.mark.parametrize("command", [Dismount(1), Remove((2,))])
def test_a_rider_steps_down_beside_the_mount(mounted, command):
    mounted.do(command)
    rider = mounted.encounter[1]
    assert (rider.mount, max(abs(along - 10) for along in rider.at)) == (None, 7.5)


@pytest.mark.parametrize("command", [Mount(2, 1), Mount(2, 2)])
def test_a_mount_does_not_ride(mounted, command):
    with pytest.raises(InputError, match="cannot ride"):
        mounted.do(command)


def test_nobody_flies_below_the_ground():
    session = fight(hero("Hawk", cell(0, 0), altitude=5))
    session.do(Fly((1,), -20))
    assert session.encounter[1].altitude == 0


def test_while_exploring_the_count_starts_again_after_a_round_s_move():
    session = fight("[map]\nwidth = 400", hero("Rath", [2.5, 2.5]))
    for x in (102.5, 152.5, 182.5):
        session.do(Move((1,), ((x, 2.5),)))
    assert [entry.text for entry in session.news] == ["Rath moves 30 ft (30 of 120 ft this round)."]
