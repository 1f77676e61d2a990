import math

import pytest

from mapapp.geometry.board import Board
from mapapp.geometry.queries.free_places import FreePlaces
from mapapp.model.creatures.creature import Creature
from mapapp.model.creatures.sheet import Sheet
from mapapp.model.errors import InputError
from mapapp.model.records import replace
from mapapp.model.scene import Grid, Scene, Wall
from mapapp.play.roster.muster import Muster
from mapapp.play.round.rounds import Next
from tests.fights import fight, foe, hero

ROOM = Wall(((10, 10), (25, 10), (25, 20), (10, 20), (10, 10)))


def places(scene, spot, sizes, standing=()):
    free = FreePlaces(Board(scene), standing)
    return free.around(free.start(spot), sizes)


def test_nine_fill_the_squares_round_the_spot():
    found = places(Scene(100, 100), (51, 51), "M" * 9)
    assert found[0] == (52.5, 52.5)
    assert set(found) == {(x, y) for x in (47.5, 52.5, 57.5) for y in (47.5, 52.5, 57.5)}


def test_a_shut_room_holds_only_its_free_squares():
    found = places(Scene(100, 100, walls=(ROOM,)), (11, 11), "M" * 7, [((17.5, 12.5), "M")])
    assert found[5:] == [None, None]
    assert set(found[:5]) == {(x, y) for x in (12.5, 17.5, 22.5) for y in (12.5, 17.5)} - {(17.5, 12.5)}


def test_a_large_creature_takes_four_squares_and_straddles_no_wall():
    assert places(Scene(100, 100, walls=(ROOM,)), (11, 11), "LLMHMM") == [
        (15, 15),
        None,
        (22.5, 12.5),
        None,
        (22.5, 17.5),
        None,
    ]


def test_a_click_beside_a_wall_that_is_off_the_grid_stays_on_its_side():
    scene = Scene(50, 50, walls=(Wall(((21.5, 0), (21.5, 50))),))
    assert all(x < 21.5 for x, _ in places(scene, (21, 22), "M" * 12))


@pytest.mark.parametrize("kind", ["square", "hex", "hex-flat", "none"])
def test_on_any_grid_they_keep_on_the_map_and_apart(kind):
    scene = Scene(60, 60, grid=Grid(kind))
    found = places(scene, (1, 1), "LHG" + "M" * 20)
    assert all(map(scene.holds, found))
    assert min(math.dist(a, b) for n, a in enumerate(found) for b in found[:n]) > 4.99


def orcs(count):
    orc = Creature(0, "Orc", "monsters", (0, 0), Sheet(hd="1"), 4, 4)
    return tuple(replace(orc, name=f"Orc {n + 1}", at=(22.5 + 5 * n, 2.5)) for n in range(count))


def test_a_group_joins_in_one_step_facing_its_foes_and_goes_on_from_the_numbers_in_use():
    game = fight(hero("Rath", [2.5, 2.5]), foe("Orc 1", [2.5, 42.5]), foe("Orc 2", [7.5, 42.5]))
    game.do(Muster(orcs(3)))
    joined = [(one.id, one.name, one.facing) for one in game.encounter.creatures[3:]]
    assert joined == [(4, "Orc 3", 270), (5, "Orc 4", 270), (6, "Orc 5", 270)]
    assert [entry.text for entry in game.news] == ["Orc ×3 join the monsters."]
    game.undo()
    assert len(game.encounter.creatures) == 3


def test_a_group_joins_the_round_under_way():
    game = fight(hero("Rath", [2.5, 2.5]), foe("Ogre", [2.5, 42.5]))
    game.do(Next(), True)
    game.do(Muster(orcs(3)), True)
    assert {one for slot in game.encounter.order.slots for one in slot.creatures} == {1, 2, 3, 4, 5}


def test_more_than_a_map_holds_are_refused():
    game = fight(hero("Rath", [2.5, 2.5]))
    with pytest.raises(InputError, match="2,001 creatures"):
        game.do(Muster(orcs(2000)))
