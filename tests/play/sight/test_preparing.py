"""What the DM does while preparing is not explored, and the party's map stays as the party left it."""

import pytest

from mapapp.formats.games.saves import read_save, write_save
from mapapp.model.fog import REVEALED, UNKNOWN
from mapapp.model.records import replace
from mapapp.model.scene import Label, Room, Scene, Stairs, Terrain, Wall
from mapapp.model.view import BLACK, DAYLIGHT, REMEMBERED
from mapapp.play.movement.moving import Move
from mapapp.play.round.bystanders import SetAside
from mapapp.play.scenes.campaign import AddScene, OpenScene, SetStairs
from mapapp.play.scenes.drawing import Redraw
from mapapp.play.scenes.regridding import Regrid
from mapapp.play.scenes.settings import SetDoor
from mapapp.play.session import LookRound
from mapapp.play.sight.exploring import PaintFog
from mapapp.play.table.views import player_view
from tests.fights import fight, foe, hero, table, wall
from tests.play.party_view import inked, light, shown

FIELD, RATH = "[map]\nwidth = 100\nheight = 60", hero("Rath", [12.5, 12.5])
EAST, HOME = (62.5, 12.5), (12.5, 12.5)


def two_rooms(*more):
    walls = wall([40, 0], [40, 10]), wall([40, 10], [40, 15], kind="door"), wall([40, 15], [40, 60])
    return fight(FIELD, *walls, RATH, *more)


def door(session, is_open):
    return SetDoor(next(n for n, one in enumerate(session.encounter.scene.walls) if one.is_door), is_open)


def draw(*things):
    return Redraw(tuple((None, one) for one in things), "drawing", "draws")


def erase(thing):
    return Redraw(((thing, None),), "erasing", "erases")


def prepare(session, *commands):
    session.preparing = True
    for command in commands:
        session.do(command)
    session.preparing = False
    session.do(LookRound())


def box(left, top, right, bottom):
    return (left, top), (right, top), (right, bottom), (left, bottom)


def test_a_door_opened_a_walk_and_fog_taken_back_leave_no_trace():
    session = two_rooms(foe("Orc", [72.5, 12.5]))
    before = shown(session)
    prepare(
        session,
        door(session, True),
        Move((1,), (EAST,)),
        PaintFog(REVEALED, box(50, 0, 100, 60)),
        PaintFog(UNKNOWN, box(50, 0, 100, 60)),
        AddScene("Cellar", Scene(50, 50)),
        OpenScene("Scene 1"),
        Move((1,), (HOME,), facing=0),
        door(session, False),
    )
    assert (shown(session).tiles, shown(session).scene) == (before.tiles, before.scene)
    assert session.encounter.here.sightings == ()
    assert session.depth == 8


def test_the_party_keeps_what_it_saw_before_and_sees_from_where_it_is_left():
    session = two_rooms(foe("Orc", [72.5, 12.5]))
    prepare(session, door(session, True), Move((1,), (EAST,)), door(session, False))
    assert (light(session, *HOME), light(session, *EAST)) == (REMEMBERED, DAYLIGHT)
    assert [one.creature for one in session.encounter.here.sightings] == [2]


def test_undo_redo_and_a_save_keep_a_half_prepared_game_unseen(tmp_path):
    session = two_rooms()
    prepare(session, door(session, True), door(session, False))
    session.undo()
    again = read_save(write_save(session, tmp_path / "game.mapapp"), None)
    again.begin(preparing=False)
    assert again.encounter.preparing
    again.do(door(again, False))
    session.redo()
    for one in (session, again):
        assert not one.encounter.preparing
        assert light(one, *EAST) == BLACK


@pytest.mark.parametrize("thing", [Room(box(5, 5, 25, 25)), Wall((*box(5, 5, 25, 25), (5, 5)))])
def test_a_dungeon_drawn_round_a_party_is_unexplored(thing):
    session = fight(FIELD, RATH)
    session.begin(preparing=False)
    assert light(session, *EAST) == DAYLIGHT
    prepare(session, draw(thing), draw(Room(box(55, 5, 75, 25))) if isinstance(thing, Room) else draw())
    assert (light(session, *HOME), light(session, *EAST)) == (DAYLIGHT, BLACK)


def after_a_visit_to_the_east():
    session = two_rooms(wall([70, 0], [70, 60]))
    for command in (door(session, True), Move((1,), (EAST,)), Move((1,), (HOME,)), door(session, False)):
        session.do(command)
    return session


def test_a_wall_that_is_erased_and_drawn_again_changes_nothing():
    session = after_a_visit_to_the_east()
    before, old = shown(session), session.encounter.scene.walls[2]
    prepare(session, erase(old), draw(Wall(old.points)))
    assert shown(session) == before


def test_what_is_drawn_on_remembered_ground_shows_only_when_the_party_returns(tmp_path):
    session = after_a_visit_to_the_east()
    before, far_wall = shown(session), session.encounter.scene.walls[-1]
    pit, sign = Terrain(box(50, 30, 60, 40), -10), Label((55, 20), "Altar")
    hatch = Wall(((70, 20), (70, 25)), "door")
    prepare(session, draw(pit, sign, Wall(((45, 45), (65, 45)))), erase(far_wall))
    prepare(session, draw(Wall(((70, 0), (70, 20))), hatch, Wall(((70, 25), (70, 60)))))
    session = read_save(write_save(session, tmp_path / "game.mapapp"), None)
    assert shown(session) == before
    session.do(door(session, True))
    session.do(Move((1,), (EAST,)))
    scene = shown(session).scene
    assert (scene.terrain, scene.labels) == ((replace(pit, elevation=-1),), (sign,))
    assert hatch in scene.walls


def test_monsters_left_out_of_a_fight_are_not_drawn_in_by_a_door_that_is_shut_again():
    session = two_rooms(foe("Orc", [72.5, 12.5]))
    session.do(SetAside((2,), True))
    prepare(session, door(session, True), door(session, False))
    assert session.encounter[2].this_fight.aside
    prepare(session, door(session, True))
    assert not session.encounter[2].this_fight.aside


@pytest.mark.parametrize("corner", [(80, 40), (73.3, 41.7)])
def test_a_passage_dug_from_a_remembered_room_leaves_its_wall_whole(corner):
    rooms = box(5, 5, 25, 25), ((60, 5), (80, 5), corner, (60, 40))
    session = fight(FIELD, *(table("room", polygon=one) for one in rooms), hero("Rath", EAST))
    prepare(session, Move((1,), (HOME,), placing=True))
    before, walls_before = shown(session), inked(session)
    prepare(session, draw(Room(box(70, 20, 95, 25))), draw(Room(box(90, 20, 95, 50))))
    assert light(session, *EAST) == REMEMBERED
    assert [tile.light for tile in shown(session).tiles] == [tile.light for tile in before.tiles]
    assert inked(session) == pytest.approx(walls_before, abs=0.01)


def test_a_new_grid_does_not_show_what_was_drawn_on_remembered_ground():
    session = after_a_visit_to_the_east()
    prepare(session, draw(Label((55, 20), "Altar")), Regrid(4, (0, 0)))
    assert shown(session).scene.labels == ()


@pytest.mark.parametrize("from_below", [False, True])
def test_stairs_built_on_remembered_ground_show_only_when_the_party_returns(from_below):
    session = after_a_visit_to_the_east()
    session.do(AddScene("Below", Scene(50, 50), "Above"))
    if from_below:
        session.do(SetStairs(Stairs((7.5, 7.5), "Above", EAST)))
    session.do(OpenScene("Above"))
    if not from_below:
        session.do(SetStairs(Stairs(EAST, "Below", (7.5, 7.5))))
    assert not player_view(session.referee, session.encounter).scene.stairs
    session.do(door(session, True))
    session.do(Move((1,), ((47.5, EAST[1]),)))
    assert player_view(session.referee, session.encounter).scene.stairs


def test_a_redo_shows_nothing_that_the_party_never_saw():
    session = two_rooms()
    session.preparing = True
    session.do(door(session, True))
    session.undo()
    session.preparing = False
    session.redo()
    assert session.encounter.preparing
