import pytest

from tests.fights import foe, hero, table, wall
from tests.geometry.boards import box, cell, off, route

WALKER = hero("A", cell(0, 4))
EAST = [cell(0, 4), cell(8, 4)]


@pytest.mark.parametrize(
    ("keys", "blocked_by"),
    [
        ({}, "wall"),
        ({"kind": "door"}, "door"),
        ({"kind": "window"}, "window"),
        ({"kind": "low"}, "low wall"),
        ({"kind": "door", "open": True}, None),
        ({"kind": "curtain"}, None),
    ],
)
def test_what_blocks_a_path(keys, blocked_by):
    walked = route(EAST, WALKER, wall([20, 0], [20, 50], **keys))
    assert (walked.length_ft, walked.blocked_by) == (40, blocked_by)


@pytest.mark.parametrize(("kind", "blocked_by"), [("low", None), ("wall", "wall")])
def test_a_flier_clears_only_a_low_wall(kind, blocked_by):
    flier = hero("A", cell(0, 4), altitude=10)
    assert route(EAST, flier, wall([20, 0], [20, 50], kind=kind)).blocked_by == blocked_by


@pytest.mark.parametrize(
    "points",
    [[cell(3, 3), cell(4, 4)], [cell(3, 3), [20, 20], cell(4, 4)], [cell(3, 4), [20, 20], cell(4, 4)]],
    ids=["straight", "with a stop", "turning on the joint"],
)
def test_no_path_slips_through_the_point_where_two_walls_meet(points):
    assert route(points, WALKER, wall([20, 20], [40, 20]), wall([20, 20], [20, 40])).blocked_by


@pytest.mark.parametrize("points", [[cell(3, 4), cell(4, 3)], [cell(3, 4), [20, 20], cell(6, 3)]])
def test_a_path_may_graze_the_outside_of_a_corner(points):
    assert route(points, WALKER, wall([40, 20], [20, 20], [20, 40])).blocked_by is None


def test_a_path_may_turn_round_the_end_of_a_wall():
    assert route([cell(3, 4), [20, 20], cell(4, 4)], WALKER, wall([20, 20], [20, 40])).blocked_by is None


@pytest.mark.parametrize(("size", "space"), [("M", 5), ("L", 10), ("H", 15), ("G", 20)])
@pytest.mark.parametrize(
    ("share", "blocked", "squeezed"), [(1, False, False), (0.5, False, True), (0.4, True, False)]
)
def test_a_creature_squeezes_through_half_its_space_as_difficult_ground(
    size, space, share, blocked, squeezed
):
    half = space * share / 2
    gap = wall([20, 0], [20, 22.5 - half]), wall([20, 22.5 + half], [20, 50])
    walked = route(EAST, hero("A", cell(0, 4), size=size), *gap)
    assert (bool(walked.blocked_by), walked.squeezed, walked.difficult_ft > 0) == (
        blocked,
        squeezed,
        squeezed,
    )


@pytest.mark.parametrize(("altitude", "feet"), [(0, 15), (10, 0)])
def test_difficult_ground_is_measured_for_those_on_foot(altitude, feet):
    mud = table("terrain", polygon=box(10, 0, 25, 50), difficult=True)
    assert route(EAST, hero("A", cell(0, 4), altitude=altitude), mud).difficult_ft == feet


@pytest.mark.parametrize(
    ("other", "crossed"),
    [
        (foe("B", cell(4, 4)), True),
        (foe("B", [20, 25], size="L"), True),
        (foe("B", cell(4, 5)), False),
        (foe("B", cell(4, 4), hp=0), False),
        (foe("B", cell(4, 4), altitude=20), False),
        (hero("B", cell(4, 4)), False),
    ],
    ids=["foe", "large foe", "beside", "dead", "overhead", "friend"],
)
def test_only_a_standing_foes_space_is_crossed(other, crossed):
    assert bool(route(EAST, WALKER, other).through) == crossed


@pytest.mark.parametrize(("degrees", "straight"), [(0, True), (22.5, True), (23, False)])
def test_a_path_is_straight_within_22_and_a_half_degrees(degrees, straight):
    bend = off(cell(0, 4), 90 - degrees, 20)
    assert route([cell(0, 4), bend, off(bend, 90 + degrees, 20)], WALKER).straight == straight
