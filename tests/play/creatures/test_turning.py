import pytest

from mapapp.model.encounter import replace_here
from mapapp.play.combat.attacking import Attack
from mapapp.play.creatures.facing import Face
from mapapp.play.movement.moving import Move
from tests.fights import fight, foe, hero, ruling
from tests.geometry.boards import cell, section

RATH = hero("Rath", cell(0, 5), facing=0)
BEHIND_THE_ORC = Move((1,), (tuple(cell(4, 5)),))


def orc(**keys):
    return foe("Orc", cell(5, 5), facing=90, **keys)


@pytest.mark.parametrize(
    ("keys", "facing"), [({}, 180), ({"action": "flee"}, 180), ({"action": "withdraw"}, 0)]
)
def test_a_token_faces_its_last_leg_unless_it_withdraws(keys, facing):
    session = fight(hero("Rath", cell(0, 0), facing=0, **keys))
    session.do(Move((1,), (tuple(cell(2, 0)), tuple(cell(2, 2)))))
    assert session.encounter[1].facing == facing


def test_the_dm_can_face_it_any_way():
    session = fight(RATH)
    session.do(Move((1,), (tuple(cell(2, 5)),), facing=200))
    assert session.encounter[1].facing == 200
    session.do(Face(((1, -45),)))
    assert session.encounter[1].facing == 315


def test_an_attacker_turns_to_a_foe_behind_it():
    session = fight(RATH, foe("Orc", cell(0, 6)))
    session.do(Attack(1, 2))
    assert session.encounter[1].facing == 180
    assert session.question is not None


def test_a_free_creature_turns_to_meet_a_foe_and_the_preview_knows_it():
    session = fight(RATH, orc())
    before, preview = session.state, session.preview(BEHIND_THE_ORC)
    assert session.referee.ruling(preview, 1, 2).situation.arc == "front"
    assert session.state is before
    session.do(BEHIND_THE_ORC)
    assert (replace_here(session.encounter, fog=None, sightings=()), session.encounter[2].facing) == (
        preview,
        270,
    )


@pytest.mark.parametrize(
    "parts",
    [
        [RATH, orc(), hero("Tanis", cell(6, 5))],
        [RATH, orc(conditions=["surprised"])],
        [RATH, orc(conditions=["held"])],
        [RATH, orc(), section("options", turn_to_meet=False)],
        [RATH, orc(), section("map", light="dark")],
        [hero("Rath", cell(0, 5), conditions=["invisible"]), orc()],
    ],
    ids=["engaged", "surprised", "held", "option off", "dark", "invisible"],
)
def test_the_rear_is_won_by_numbers_or_by_stealth(parts):
    session = fight(*parts)
    session.do(BEHIND_THE_ORC)
    assert ruling(session, "Rath", "Orc").situation.arc == "rear"


def test_the_dead_hold_nobody():
    session = fight(RATH, orc(), hero("Tanis", cell(6, 5), hp=0))
    session.do(BEHIND_THE_ORC)
    assert session.encounter[2].facing == 270


def test_a_foe_who_stops_short_turns_nobody():
    session = fight(RATH, orc())
    session.do(Move((1,), (tuple(cell(3, 5)),)))
    assert session.encounter[2].facing == 90


def test_a_lone_foe_cannot_circle_to_the_rear():
    session = fight(hero("Rath", cell(6, 5)), orc())
    session.do(Move((1,), (tuple(cell(5, 4)), tuple(cell(4, 5)))))
    assert session.encounter[2].facing == 270
