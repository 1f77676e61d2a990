import numpy as np
import pytest

from mapapp.formats.games.games import open_game
from mapapp.formats.games.saves import write_save
from mapapp.model.fog import COVERED, EXPLORED, REVEALED, UNKNOWN
from mapapp.model.glass import Framing
from mapapp.model.view import BLACK, BY_HEAT, DAYLIGHT, FAINTEST_LIGHT, REMEMBERED
from mapapp.play.movement.moving import Move
from mapapp.play.scenes.settings import SetDoor, SetWallKind
from mapapp.play.sight.exploring import PaintFog
from tests.fights import fight, foe, hero, table, wall
from tests.geometry.boards import box, section
from tests.play.party_view import inked, light, shown

HERE, BEYOND = (12.5, 22.5), (47.5, 22.5)
RATH, ORC = hero("Rath", HERE, facing=90), foe("Orc", BEYOND, facing=0)
DARK = section("map", light="dark")


def partition(kind="door", **keys):
    """Across the map at x = 30, with wall 0 in its middle."""
    return "\n".join(
        [wall([30, 20], [30, 25], kind=kind, **keys), wall([30, 0], [30, 20]), wall([30, 25], [30, 100])]
    )


def names(session):
    return [session.encounter[token.id].name for token in shown(session).tokens]


@pytest.mark.parametrize(
    ("kind", "keys", "seen"),
    [
        ("wall", {}, False),
        ("door", {}, False),
        ("door", {"open": True}, True),
        ("secret-door", {}, False),
        ("secret-door", {"open": True}, True),
        ("window", {}, True),
        ("low", {}, True),
        ("curtain", {}, False),
    ],
)
def test_what_stops_sight_and_light(kind, keys, seen):
    session = fight(partition(kind, **keys), RATH, ORC)
    assert (light(session, *BEYOND), "Orc" in names(session)) == (DAYLIGHT if seen else BLACK, seen)
    lamp_beyond = fight(DARK, partition(kind, **keys), RATH, table("light", at=[35, 22.5], radius=15))
    assert (light(lamp_beyond, 25, 22.5) >= FAINTEST_LIGHT) == seen


def test_ground_that_was_seen_is_dim_and_empty_and_undo_takes_it_back():
    session = fight(partition(), RATH, ORC)
    before = shown(session)
    session.do(SetDoor(0, True))
    session.do(SetDoor(0, False))
    assert (light(session, *BEYOND), light(session, 47.5, 60), names(session)) == (
        REMEMBERED,
        BLACK,
        ["Rath"],
    )
    session.undo()
    session.undo()
    assert shown(session) == before


def test_a_torch_lights_its_radius_and_infravision_goes_on_beyond():
    session = fight(
        DARK, hero("Rath", HERE, light=15, infravision=30), foe("Orc", [42.5, 22.5]), foe("Imp", [47.5, 42.5])
    )
    near, edge, warm, far = (light(session, 12.5 + feet, 22.5) for feet in (1, 14.5, 29.5, 30.5))
    assert DAYLIGHT > near > edge >= FAINTEST_LIGHT and (warm, far) == (BY_HEAT, BLACK)
    assert names(session) == ["Rath", "Orc"]


def test_a_light_far_off_is_seen_across_the_dark():
    session = fight(DARK, RATH, foe("Orc", [82.5, 22.5], light=10))
    assert (light(session, 50, 22.5), names(session)) == (BLACK, ["Rath", "Orc"])


def test_a_torch_round_the_corner_shows_its_light_and_not_its_bearer():
    session = fight(DARK, partition(open=True), RATH, foe("Orc", [37.5, 7.5], light=30))
    assert light(session, 35, 22.5) >= FAINTEST_LIGHT and names(session) == ["Rath"]


@pytest.mark.parametrize("keys", [{"hp": 0}, {"hidden": True}])
def test_the_fallen_and_the_hidden_see_nothing(keys):
    assert "Orc" not in names(fight(partition(), RATH, ORC, hero("Scout", [42.5, 22.5], **keys)))


def test_thick_smoke_hides_a_creature_and_thin_smoke_does_not():
    seen = [
        names(fight(RATH, ORC, table("terrain", polygon=box(35, 10, 60, 35), concealment=c)))
        for c in (1, 0.5)
    ]
    assert seen == [["Rath"], ["Rath", "Orc"]]


def test_a_token_that_pokes_through_a_wall_stays_unseen():
    assert names(fight(partition("wall"), RATH, foe("Ogre", [30.2, 22.5], size="L"))) == ["Rath"]


def test_a_shoulder_round_a_corner_is_enough():
    assert names(fight(wall([45, 22], [45, 60]), RATH, ORC)) == ["Rath", "Orc"]


def test_a_walk_explores_along_its_way_and_a_placing_does_not():
    for placing, halfway in ((False, REMEMBERED), (True, BLACK)):
        session = fight(DARK, hero("Rath", HERE, light=15))
        session.do(Move((1,), ((87.5, 22.5),), placing=placing))
        assert (light(session, 50, 22.5), light(session, *HERE)) == (halfway, REMEMBERED)


def test_a_token_forced_through_a_room_does_not_see_it():
    session = fight(wall([30, 0], [30, 100]), wall([60, 0], [60, 100]), RATH)
    session.do(Move((1,), ((87.5, 22.5),), through_walls=True))
    assert (light(session, 45, 22.5), light(session, 80, 22.5)) == (BLACK, DAYLIGHT)


def test_a_door_out_of_sight_stays_as_it_was_last_seen():
    session = fight(partition(), wall([0, 50], [30, 50]), RATH)
    session.do(Move((1,), ((12.5, 72.5),), placing=True))
    before = shown(session)
    session.do(SetDoor(0, True))
    assert shown(session) == before and [door.open for door in before.scene.walls] == [False]
    session.do(Move((1,), (HERE,), placing=True))
    assert [door.open for door in shown(session).scene.walls] == [True]


@pytest.mark.parametrize("found_by", [(SetDoor(0, True), SetDoor(0, False)), (SetWallKind(0, "door"),)])
def test_a_secret_door_is_a_wall_until_it_is_found(found_by):
    session = fight(partition("secret-door"), RATH)
    assert shown(session) == shown(fight(wall([30, 0], [30, 100]), RATH))
    for command in found_by:
        session.do(command)
    assert [(door.kind, door.open) for door in shown(session).scene.walls] == [("door", False)]
    assert not (np.abs(inked(session)[..., 1] - 22.5) < 2).any()


def test_the_walls_round_a_seen_room_are_given_and_none_behind_them():
    room = box(10, 10, 40, 30)
    ends = inked(fight(wall(*room, room[0]), wall([40, 20], [70, 20]), wall([40, 10], [70, 10]), RATH))
    assert (ends.min(axis=(0, 1)).tolist(), ends.max(axis=(0, 1)).tolist()) == ([10, 10], [40, 30])
    assert np.hypot(*(ends[:, 1] - ends[:, 0]).T).sum() == pytest.approx(2 * (30 + 20), abs=0.5)


def test_unseen_fixtures_terrain_and_lights_are_absent():
    beyond = (
        wall([60, 10], [60, 15], kind="door"),
        wall([30, 40], [40, 40], kind="window"),
        table("terrain", polygon=box(30, 0, 60, 50), elevation=2),
        table("light", at=[50, 50], radius=30),
    )
    assert shown(fight(partition(), *beyond, RATH, ORC)) == shown(fight(partition(), RATH))


@pytest.mark.parametrize(
    ("state", "looks", "who"), [(REVEALED, DAYLIGHT, ["Rath", "Orc"]), (EXPLORED, REMEMBERED, ["Rath"])]
)
def test_revealing_by_hand(state, looks, who):
    session = fight(partition(), RATH, ORC, foe("Spy", [42.5, 22.5], hidden=True))
    session.do(PaintFog(state, tuple(map(tuple, box(40, 15, 55, 30)))))
    assert (light(session, 40.1, 15.1), light(session, 39.9, 15.1), names(session)) == (looks, BLACK, who)
    session.do(PaintFog(UNKNOWN))
    assert shown(session) == shown(fight(partition(), RATH))


def test_a_door_that_is_made_secret_is_forgotten():
    session = fight(partition(), RATH)
    session.do(SetWallKind(0, "secret-door"))
    assert shown(session) == shown(fight(partition("wall"), RATH))


def test_hiding_by_hand_wins_over_sight_and_takes_a_foot_more_for_the_rim():
    session = fight(RATH, ORC)
    session.do(PaintFog(COVERED, ((47.5, 10), (47.5, 40)), brush_ft=5))
    session.do(Move((1,), ((37.5, 22.5),)))
    assert ([light(session, x, 22.5) for x in (41, 42, 53, 54)], names(session)) == (
        [255, 0, 0, 255],
        ["Rath"],
    )


def test_a_map_with_no_party_shows_nothing_unless_its_text_says_so():
    assert shown(fight(ORC)).tiles == shown(fight(ORC)).tokens == ()
    assert names(fight(section("map", fog="revealed"), ORC)) == ["Orc"]


def test_explored_ground_and_the_camera_are_saved(tmp_path):
    session = fight(partition("secret-door"), RATH, ORC)
    for command in (SetDoor(0, True), SetDoor(0, False), PaintFog(COVERED, ((5, 80),), 5)):
        session.do(command)
    session.framing = Framing((22.5, 37.5), follows=True)
    write_save(session, tmp_path / "game.mapapp")
    again = open_game(tmp_path / "game.mapapp").session
    assert (shown(again), again.framing, light(again, *BEYOND)) == (
        shown(session),
        session.framing,
        REMEMBERED,
    )


def test_one_who_is_left_in_the_rock_sees_no_room():
    rooms = (table("room", polygon=box(*corners)) for corners in ((5, 5, 20, 15), (40, 5, 60, 30)))
    view = shown(fight(*rooms, RATH))
    assert (view.tiles, len(view.tokens)) == ((), 1)
