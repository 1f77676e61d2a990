import math
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mapapp.geometry.board import Board
from mapapp.geometry.paths.pathfinder import Pathfinder
from mapapp.geometry.queries.free_places import FreePlaces
from mapapp.geometry.queries.survey import Survey
from mapapp.model.scene import Grid, Scene, Wall
from mapapp.model.situation import Figure, Measures
from tests.fights import fight, foe, hero, ruling
from tests.geometry.boards import facts, names, off, route, section
from tests.ranks import CORRIDOR, FIELD, FILES, TIGHT, rank

PASSAGE = Scene(80, 50, walls=(Wall(((5, 20), (75, 20), (75, 30), (5, 30), (5, 20))),))
MEASURES = Measures(melee_ft=10, spacing_ft=3)
grids = st.builds(
    Grid, st.sampled_from(["square", "hex", "hex-flat"]), st.sampled_from([(0.0, 0.0), (1.3, 3.1)])
)
points = st.tuples(st.floats(15, 45), st.floats(15, 45))


def in_the_way(session, attacker, target):
    return "".join(names(session, ruling(session, attacker, target).situation.in_the_way))


def battle(gap=2.5):
    """Figures D, E and F stand behind A, B and C, who face X, Y and Z."""
    return fight(TIGHT, FIELD, CORRIDOR, rank("ABC", 30), rank("DEF", 27.5), rank("XYZ", 30 + gap, foe, 270))


def test_a_10_ft_corridor_has_three_files():
    snap = Board(PASSAGE, tight=True).footing.snap
    assert {snap((31, 20 + tenth / 10)) for tenth in range(1, 100)} == {(30, y) for y in FILES}


def test_an_ogre_keeps_to_the_middle_of_the_corridor():
    assert Board(PASSAGE, tight=True).footing.snap((31, 22), "L") == (30, 25)


@given(grids, points)
def test_a_snap_is_near_and_final(grid, at):
    snap = Board(Scene(60, 60, grid=grid), tight=True).footing.snap
    assert math.dist(at, snap(at)) <= math.hypot(1.25, 1.25) + 1e-5
    assert snap(snap(at)) == snap(at)


@given(grids, points)
def test_the_middle_of_a_cell_is_a_place_in_a_rank(grid, at):
    scene = Scene(60, 60, grid=grid)
    middle = Board(scene).footing.snap(at)
    assert Board(scene, tight=True).footing.snap(middle) == pytest.approx(middle, abs=1e-5)


@given(grids, points, st.floats(15, 45))
def test_a_snap_stays_on_its_side_of_a_wall_and_clear_of_it(grid, at, wall_x):
    scene = Scene(60, 60, grid=grid, walls=(Wall(((wall_x, 0), (wall_x, 60))),))
    x, _ = Board(scene, tight=True).footing.snap(at)
    assert abs(x - wall_x) >= 1.24
    assert abs(at[0] - wall_x) < 1e-3 or (x > wall_x) == (at[0] > wall_x)


def test_nine_muster_in_three_ranks_of_three():
    free = FreePlaces(Board(PASSAGE, tight=True), ())
    found = free.around(free.start((40.4, 24.6)), "M" * 9)
    assert set(found) == {(x, y) for x in (37.5, 40, 42.5) for y in FILES}


@given(grids, points, st.text("SML", min_size=2, max_size=8))
def test_those_who_muster_do_not_overlap(grid, at, sizes):
    free = FreePlaces(Board(Scene(60, 60, grid=grid), tight=True), [((30, 30), "M")])
    placed = [*zip(free.around(free.start(at), sizes), sizes, strict=True), ((30, 30), "M")]
    radius = {"S": 1.25, "M": 1.25, "L": 5}
    for (here, one), (there, other) in combinations(placed, 2):
        assert math.dist(here, there) >= radius[one] + radius[other] - 1e-4


def test_the_places_in_reach_fill_every_file():
    mover = Figure(1, "party", (40, 25))
    costs = Pathfinder(Survey(Board(PASSAGE, tight=True), [mover], MEASURES), mover, 2).within((40, 25), 6)
    places = [(x, y) for x in (35, 37.5, 40, 42.5, 45) for y in FILES]
    assert costs == pytest.approx({place: math.dist(place, (40, 25)) for place in places})


def test_a_place_in_reach_round_a_corner_costs_what_the_drag_does():
    mover, scene = Figure(1, "party", (20, 20)), Scene(50, 50, walls=(Wall(((25, 0), (25, 25))),))
    survey = Survey(Board(scene, tight=True), [mover], MEASURES)
    finder = Pathfinder(survey, mover, 2)
    cost = finder.within(mover.at, 30)[30, 20]
    assert cost >= 2 * math.hypot(5, 5)
    assert cost == pytest.approx(survey.route(mover, (mover.at, *finder.way(mover.at, (30, 20)))).length_ft)


@pytest.mark.parametrize(
    ("east", "south", "feet"),
    [(2.5, 0, 5), (5, 5, 5), (7.5, 0, 10), (10, 5, 10), (12.5, 0, 15), (10, 10, 15)],
)
def test_melee_is_measured_as_without_a_grid(east, south, feet):
    found = facts(TIGHT, hero("A", [22.5, 22.5]), foe("B", [22.5 + east, 22.5 + south]))
    assert (found.melee_ft, found.in_reach) == (feet, feet <= 10)


def test_with_the_option_off_squares_are_counted():
    loose = TIGHT, section("options", tight_ranks=False)
    assert facts(*loose, hero("A", [22.5, 22.5]), foe("B", [32.5, 32.5])).melee_ft == 10


@pytest.mark.parametrize(("y", "through"), [(22.5, 0), (22.6, 1), (27.4, 1), (27.5, 0)])
def test_a_defender_blocks_5_ft(y, through):
    found = route([(20, y), (40, y)], TIGHT, FIELD, CORRIDOR, hero("A", [20, y]), foe("B", [30, 25]))
    assert (len(found.through), found.squeezed, found.blocked_by) == (through, False, None)


@pytest.mark.parametrize(("files", "shut"), [([25], False), ([22.5, 27.5], True), (FILES, True)])
def test_it_takes_two_defenders_to_shut_a_10_ft_corridor(files, shut):
    mover = Figure(0, "party", (20, 25))
    foes = [Figure(key, "monsters", (30, y)) for key, y in enumerate(files, 1)]
    survey = Survey(Board(PASSAGE, tight=True), [mover, *foes], MEASURES)
    finder = Pathfinder(survey, mover, 2)
    assert bool(survey.route(mover, (mover.at, *finder.way(mover.at, (40, 25)))).through) == shut
    reached = finder.within(mover.at, 30)
    assert (27.5, 25) in reached and ((40, 25) in reached) != shut


@pytest.mark.parametrize("gap", [2.5, 5, 7.5])
def test_the_first_rank_is_in_the_way_of_the_second_and_not_of_itself(gap):
    session = battle(gap)
    for target in "XYZ":
        assert [in_the_way(session, one, target) for one in "ABC"] == ["", "", ""]
        for one in "DEF":
            assert (way := in_the_way(session, one, target)) and set(way) <= set("ABC")
    assert [in_the_way(session, *pair) for pair in ("DX", "EY", "FZ")] == ["A", "B", "C"]


def test_a_blow_between_two_shoulders_passes_both():
    assert in_the_way(battle(), "E", "X") == "AB"


def test_a_blow_goes_round_one_shoulder():
    # The line passes 2.5 / sqrt(5) = 1.12 ft from B's centre.
    assert (
        in_the_way(fight(TIGHT, hero("A", [20, 20]), hero("B", [22.5, 20]), foe("X", [25, 22.5])), "A", "X")
        == ""
    )


@pytest.mark.parametrize(
    ("keys", "named"),
    [({"size": "S"}, "B"), ({"size": "T"}, ""), ({"conditions": ["prone"]}, ""), ({"altitude": 10}, "")],
)
def test_a_halfling_is_a_first_rank_but_a_cat_is_not(keys, named):
    session = fight(TIGHT, hero("A", [20, 20]), hero("B", [22.5, 20], **keys), foe("X", [25, 20]))
    assert in_the_way(session, "A", "X") == named


@given(st.floats(0, 360), st.floats(2.5, 3), st.floats(2.5, 6), st.integers(-1, 1), st.integers(-1, 1))
def test_ranks_hold_at_any_angle_and_off_the_lattice(heading, apart, gap, file, aim):
    def figure(key, side, ahead, right):
        return Figure(
            key, side, tuple(off(off((30, 30), heading, ahead), heading + 90, right * apart)), reach=10
        )

    first = [figure(key, "party", 0, key - 1) for key in range(3)]
    second, target = figure(3, "party", -apart, file), figure(4, "monsters", gap, aim)
    survey = Survey(Board(Scene(60, 60), tight=True), [*first, second, target], MEASURES)
    assert survey.situation(second, target).in_the_way
    assert not survey.situation(first[1], target).in_the_way


def test_all_within_10_ft_press_and_the_first_rank_comes_first():
    session = battle()
    found = ruling(session, "B", "Y").situation
    assert names(session, found.pressing) == list("ABCDEF")
    assert "".join(session.encounter[key].name for key in found.in_front) == "BACEDF"


def test_a_shot_may_find_anyone_within_10_ft_of_the_target():
    parts = hero("A", [5, 20]), foe("B", [40, 20]), hero("C", [30, 22.5]), hero("D", [27.5, 22.5])
    session = fight(TIGHT, *parts)
    assert names(session, ruling(session, "A", "B").situation.melee) == ["B", "C"]


def test_the_whole_of_the_facing_rank_is_in_front():
    session = battle()
    assert {ruling(session, one, target).situation.arc for one in "ABCDEF" for target in "XYZ"} == {"front"}


def test_a_flier_can_stop_over_a_low_wall():
    board = Board(Scene(50, 50, walls=(Wall(((25, 0), (25, 50)), "low"),)), tight=True)
    for altitude, cost in ((0, None), (10, 5)):
        mover = Figure(1, "party", (20, 20), altitude=altitude)
        assert (
            Pathfinder(Survey(board, [mover], MEASURES), mover, 2).within(mover.at, 10).get((25, 20)) == cost
        )
