from mapapp.geometry.editing.welding import clip, weld
from mapapp.model.scene import Wall
from tests.fights import foe, hero, wall
from tests.geometry.boards import facts


def test_a_hairline_gap_in_a_pillar_is_closed():
    (pillar,) = weld([Wall(((0, 0), (5, 0), (5, 5), (0, 5), (0, 0.05)))], 0.2)
    assert pillar.points[0] == pillar.points[-1]
    assert len(pillar.points) == 5


def test_sight_that_leaked_through_a_gap_is_stopped():
    walls = [Wall(((20, 0), (20, 22.45))), Wall(((20, 22.55), (20, 50)))]
    pair = hero("A", [2.5, 22.5]), foe("B", [42.5, 22.5])
    assert facts(*pair, *(wall(*each.points) for each in walls)).cover < 1
    assert facts(*pair, *(wall(*each.points) for each in weld(walls, 0.2))).cover == 1


def test_an_end_just_short_of_a_wall_is_carried_onto_it():
    long, stub = weld([Wall(((0, 0), (20, 0))), Wall(((10, 0.1), (10, 10)))], 0.2)
    assert (long.points, stub.points) == (((0, 0), (20, 0)), ((10, 0), (10, 10)))


def test_a_door_moves_to_its_wall():
    jamb, door = weld([Wall(((0, 0), (10, 0))), Wall(((10.1, 0.1), (15, 0)), "door")], 0.2)
    assert jamb.points[-1] == door.points[0] == (10, 0)


def test_an_arrow_slit_stays_open():
    walls = [Wall(((0, 0), (10, 0))), Wall(((10.5, 0), (20, 0)))]
    assert weld(walls, 0.2) == walls


def test_a_wall_of_no_length_is_dropped():
    assert weld([Wall(((1, 1), (1, 1)))], 0.2) == weld([], 0.2) == []


def test_walls_are_cut_at_the_edge_of_the_map():
    walls = [Wall(((5, 5), (15, 5), (15, 8), (5, 8))), Wall(((20, 0), (30, 0))), Wall(((0, 0), (10, 0)))]
    assert [each.points for each in clip(walls, 10, 10)] == [
        ((5, 5), (10, 5)),
        ((10, 8), (5, 8)),
        ((0, 0), (10, 0)),
    ]
