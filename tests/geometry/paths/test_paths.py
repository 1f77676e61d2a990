import math
import random

import pytest

from mapapp.formats.games.games import open_game
from mapapp.geometry.base import grid as grids
from mapapp.geometry.board import Board
from mapapp.geometry.passages import walls_and_gaps
from mapapp.geometry.paths.pathfinder import Pathfinder
from mapapp.geometry.queries.survey import Survey
from mapapp.model.records import replace
from mapapp.model.scene import Grid, Scene, Terrain, Wall
from mapapp.model.situation import Figure, Measures
from mapapp.model.space import SPACE_FT
from tests.geometry.random_boards import random_wall, spot

GRIDS = ["square", "hex", "hex-flat", "none"]
WEST, EAST = (32.5, 52.5), (67.5, 52.5)


def scene(*walls, grid="square", **keys):
    return Scene(100, 100, Grid(grid), walls=walls, **keys)


def patch(left, top, right, bottom, **keys):
    return Terrain(((left, top), (right, top), (right, bottom), (left, bottom)), **keys)


def doorway(top, bottom):
    return Wall(((50, -10), (50, top))), Wall(((50, bottom), (50, 110)))


class Walker:
    def __init__(self, on, start=WEST, others=(), difficult_cost=2, **keys):
        self.start, self.figure = start, Figure(0, "party", start, **keys)
        self.survey = Survey(Board(on), [self.figure, *others], Measures())
        self.finder = Pathfinder(self.survey, self.figure, difficult_cost)

    def way(self, end=EAST):
        return self.finder.way(self.start, end)

    def route(self, end=EAST):
        way = self.way(end)
        assert way[-1] == end
        return self.survey.route(self.figure, (self.start, *way))

    def within(self, feet):
        return self.finder.within(self.start, feet)


def test_a_clear_line_is_the_way():
    assert Walker(scene()).way((71.3, 20.9)) == ((71.3, 20.9),)
    assert Walker(scene()).way(WEST) == (WEST,)


@pytest.mark.parametrize("grid", GRIDS)
def test_a_way_round_a_wall_is_taut(grid):
    walker = Walker(scene(Wall(((50, -10), (50, 70))), grid=grid))
    shortest = 2 * math.hypot(17.5, 17.5)
    assert walker.route().blocked_by is None
    assert shortest - 1e-3 <= walker.route().length_ft <= shortest + 6
    assert len(walker.way()) <= 3


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("size", SPACE_FT)
def test_a_creature_squeezes_through_half_its_space_and_no_less(grid, size):
    half = SPACE_FT[size] / 2
    route = Walker(scene(*doorway(71.3, 71.3 + half), grid=grid), space=size).route()
    assert (route.blocked_by, route.squeezed) == (None, True)
    assert Walker(scene(*doorway(71.3, 70.8 + half), grid=grid), space=size).way() == (EAST,)


@pytest.mark.parametrize("grid", GRIDS)
def test_a_way_follows_a_corridor_with_no_cell_centre_in_it(grid):
    walls = Wall(((35, -10), (35, 67.5), (65, 67.5))), Wall(((35, 110), (35, 72.5), (65, 72.5)))
    route = Walker(scene(*walls, grid=grid)).route()
    assert (route.blocked_by, route.squeezed) == (None, False)


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("size", ["M", "L"])
def test_a_way_goes_through_real_doors_that_straddle_a_grid_line(sample_maps, grid, size):
    tomb = open_game(sample_maps / "lich-tomb.dd2vtt").session.encounter.scene
    opened = replace(tomb, grid=Grid(grid), walls=tuple(replace(wall, open=True) for wall in tomb.walls))
    # Through the doors at (130, 55) and (150, 55).
    start, end = (122.5, 67.5), (157.5, 52.5)
    assert Walker(tomb, start, space=size).route(end).blocked_by
    route = Walker(opened, start, space=size).route(end)
    assert route.blocked_by is None
    assert route.length_ft < math.hypot(7.5, 12.5) + 27.5 + 5


def test_with_no_way_near_enough_the_move_is_left_to_be_forced():
    assert Walker(scene(*doorway(70, 75), Wall(((50, 70), (50, 75)), "door"))).way() == (EAST,)
    # Round the end is 500 ft, and the bound is 3 * 35 + 100.
    assert Walker(Scene(100, 400, walls=(Wall(((50, -10), (50, 300))),))).way() == (EAST,)


def test_a_closed_room_does_not_spoil_the_ways_past_it():
    walker = Walker(scene(Wall(((40, 40), (60, 40), (60, 60), (40, 60), (40, 40)))))
    assert walker.way((52.5, 52.5)) == ((52.5, 52.5),)
    assert walker.route().blocked_by is None


def test_no_way_passes_where_two_walls_meet():
    walker = Walker(scene(Wall(((50, -10), (50, 50))), Wall(((50, 50), (-10, 50)))), (47.5, 47.5))
    assert walker.way((52.5, 52.5)) == ((52.5, 52.5),)
    assert all(x < 50 and y < 50 for x, y in walker.within(60))


def test_a_flier_crosses_low_walls_and_mud_but_goes_round_a_window():
    mud = (patch(40, 40, 60, 60, difficult=True),)
    low, window = (Wall(((50, 40), (50, 60)), kind) for kind in ("low", "window"))
    assert Walker(scene(low, terrain=mud), altitude=5).way() == (EAST,)
    assert Walker(scene(low, terrain=mud), altitude=5).within(35)[EAST] == 35
    for walker in Walker(scene(low)), Walker(scene(window), altitude=5):
        assert len(walker.way()) > 1 and walker.route().blocked_by is None


def test_only_standing_foes_are_walked_round():
    orc = Figure(1, "orcs", (52.5, 52.5))
    walker = Walker(scene(), others=[orc])
    assert len(walker.way()) > 1 and walker.route().through == ()
    assert orc.at not in walker.within(60)
    for other in replace(orc, standing=False), replace(orc, side="party"), replace(orc, altitude=10):
        assert Walker(scene(), others=[other]).way() == (EAST,)


def test_a_way_that_ends_on_a_foe_still_goes_round_the_walls():
    route = Walker(scene(*doorway(70, 75)), others=[Figure(1, "orcs", EAST)]).route()
    assert (route.blocked_by, route.through) == (None, (1,))


def test_difficult_ground_is_avoided_only_where_that_is_cheaper():
    # Straight through is 35 ft with 10 of them in mud, and round it is about 2 * hypot(12.5, 12.5) + 10.
    mud = scene(terrain=(patch(45, 40, 55, 65, difficult=True),))
    assert Walker(mud, difficult_cost=1.5).way() == (EAST,)
    assert Walker(mud, difficult_cost=1.5).within(40)[EAST] == pytest.approx(35 + 5)
    assert Walker(mud, difficult_cost=4).route().difficult_ft == 0


@pytest.mark.parametrize(
    ("diagonals", "cost"),
    [
        ("true", lambda far, near: 5 * math.hypot(far, near)),
        ("5", lambda far, near: 5 * far),
        ("5-10-5", lambda far, near: 5 * (far + near // 2)),
    ],
)
def test_squares_in_reach_follow_the_diagonal_setting(diagonals, cost):
    costs = {
        (52.5 + 5 * x, 52.5 + 5 * y): cost(max(abs(x), abs(y)), min(abs(x), abs(y)))
        for x in range(-9, 10)
        for y in range(-9, 10)
    }
    expected = {place: feet for place, feet in costs.items() if feet <= 40}
    assert Walker(scene(diagonals=diagonals), (52.5, 52.5)).within(40) == pytest.approx(expected)


@pytest.mark.parametrize("grid", ["hex", "hex-flat"])
@pytest.mark.parametrize(("size", "neighbours"), [("M", 6), ("L", 3 + 6)])
def test_hexes_in_reach_are_snapped(grid, size, neighbours):
    places = Walker(scene(grid=grid), grids.snap(Grid(grid), WEST, size), space=size).within(5)
    assert len(places) == 1 + neighbours
    assert all(grids.snap(Grid(grid), place, size) == pytest.approx(place) for place in places)


def test_without_a_grid_the_places_in_reach_are_counted_from_the_start():
    expected = {(2, 41): 0, (7, 41): 5, (2, 36): 5, (2, 46): 5}
    assert Walker(scene(grid="none"), (2, 41)).within(5) == expected


@pytest.mark.parametrize("grid", GRIDS)
@pytest.mark.parametrize("seed", range(6))
def test_a_found_way_is_never_blocked_and_costs_what_was_shown(grid, seed):
    chance = random.Random(seed)
    walls = [random_wall(chance, Grid(grid)) for _ in range(6)]
    on = scene(*walls, grid=grid, terrain=(patch(11, 11, 24, 19, difficult=True),))
    size = "MMMLHG"[seed]
    foes = [Figure(n, "orcs", spot(chance, on.grid, "M")) for n in (1, 2)]
    walker = Walker(on, spot(chance, on.grid, size), foes, space=size)
    for _ in range(8):
        end = spot(chance, on.grid, size)
        assert len(walker.way(end)) == 1 or walker.route(end).blocked_by is None
    places = walker.within(40)
    for place in chance.sample(sorted(places), min(len(places), 8)) if size == "M" else ():
        route = walker.route(place)
        assert route.blocked_by is None
        assert route.length_ft + route.difficult_ft == pytest.approx(places[place], abs=5)


@pytest.mark.parametrize(
    ("points", "altitude", "drop"),
    [
        ([(50, 50), (50, 65)], 0, 25 - 10),
        ([(50, 50), (50, 90)], 0, 25 - 10),
        ([(50, 90), (50, 50)], 0, 0),
        ([(10, 35), (90, 35)], 0, 10),
        ([(10, 10), (35, 35), (10, 35)], 0, 10),
        ([(50, 50), (50, 60)], 0, 0),
        ([(50, 60), (50, 65)], 0, 25 - 10),
        ([(50, 50), (50, 90)], 5, 0),
    ],
    ids=["down", "two ledges", "up", "over", "up and back", "to the brink", "from the brink", "flying"],
)
def test_a_route_knows_the_highest_ledge_that_it_steps_off(points, altitude, drop):
    tower = patch(30, 30, 70, 70, elevation=10), patch(40, 40, 60, 60, elevation=25)
    walker = Walker(scene(terrain=tower), points[0], altitude=altitude)
    assert walker.survey.route(walker.figure, points).drop_ft == drop


def test_a_large_map_measured_by_districts_gives_the_ways_that_it_gives_whole(monkeypatch):
    chance = random.Random(3)
    walls = []
    for _ in range(900):
        x, y = chance.uniform(0, 600), chance.uniform(0, 600)
        walls.append(Wall(((x, y), (x + chance.uniform(-15, 15), y + chance.uniform(-15, 15)))))
    scene, found = Scene(600, 600, walls=tuple(walls)), []
    for few in (10_000, 0):
        monkeypatch.setattr(walls_and_gaps, "_FEW_PANELS", few)
        board, mover = Board(scene), Figure(1, "party", (52.5, 52.5))
        finder = Pathfinder(Survey(board, [mover], Measures()), mover, 2)
        found.append([finder.within(start, 40) for start in ((52.5, 52.5), (302.5, 402.5), (552.5, 97.5))])
    assert found[0] == found[1] and sum(map(len, found[0])) > 200
