"""A group walks its leader's trail."""

import math
import random

import pytest

from mapapp.formats.script.steps import run_step
from mapapp.play.movement.walking import Drag, DragKeys
from tests.fights import fight, foe, hero, wall
from tests.geometry.boards import section
from tests.play.bouts import warnings

MAP = section("map", width=200, height=100)
NAMES = "ABCDEF"
# East from x = 0, and then south from the corner.
NARROW_BEND = wall([0, 5], [50, 5], [50, 60], [45, 60], [45, 10], [0, 10])
WIDE_BEND = wall([0, 5], [55, 5], [55, 90], [45, 90], [45, 15], [0, 15])
# A corridor 5 ft wide joins two halls.
NECK = wall([40, 0], [40, 20], [90, 20], [90, 0]), wall([40, 100], [40, 25], [90, 25], [90, 100])
FILE = [(37.5, 7.5), (32.5, 7.5), (27.5, 7.5)]


def pairs(x, y):
    """Three ranks of two who look east, the leader at the front left."""
    return [(x - 5 * rank, y + 5 * file) for rank in range(3) for file in range(2)]


def party(places, *parts, grid="square", **keys):
    return fight(
        f'{MAP}\ngrid = "{grid}"',
        *parts,
        *(hero(n, list(at), **keys) for n, at in zip(NAMES, places, strict=False)),
    )


def walked(session, *aims):
    for aim in aims:
        run_step(session, f"walk party {aim}")
    return [one.at for one in session.encounter.creatures if one.side == "party"]


def test_in_the_open_the_group_keeps_its_shape_and_each_goes_straight():
    session = party(pairs(22.5, 22.5))
    assert walked(session, "62.5,52.5") == pairs(62.5, 52.5)
    assert all(len(one.this_round.path) == 1 for one in session.encounter.creatures)


def test_a_file_follows_round_a_corner():
    session = party(FILE, NARROW_BEND)
    assert walked(session, "47.5,22.5") == [(47.5, 22.5), (47.5, 17.5), (47.5, 12.5)]
    assert warnings(session) == ""


def test_a_file_can_stop_half_way_round_a_corner_and_go_on():
    session = party(FILE, NARROW_BEND)
    leader, second, third = walked(session, "47.5,12.5")
    assert leader == (47.5, 12.5) and second in ((47.5, 7.5), (42.5, 7.5)) and third == (second[0] - 5, 7.5)
    assert walked(session, "47.5,42.5") == [(47.5, 42.5), (47.5, 37.5), (47.5, 32.5)]


def test_two_files_wheel_round_a_corner_together():
    expected = [(52.5 - 5 * file, 62.5 - 5 * rank) for rank in range(3) for file in range(2)]
    assert walked(party(pairs(32.5, 7.5), WIDE_BEND), "52.5,62.5") == expected


def test_two_files_narrow_to_one_in_their_order():
    assert walked(party(pairs(27.5, 22.5), *NECK), "77.5,22.5") == [(77.5 - 5 * n, 22.5) for n in range(6)]


def test_nobody_strays_into_a_side_passage():
    north = wall([40, 0], [40, 20], [65, 20], [65, 0]), wall([70, 0], [70, 20], [90, 20])
    south = wall([40, 100], [40, 25], [65, 25], [65, 100]), wall([70, 100], [70, 25], [90, 25])
    for x in (72.5, 77.5, 82.5):
        assert walked(party(pairs(27.5, 22.5), *north, *south), f"{x},22.5") == [
            (x - 5 * n, 22.5) for n in range(6)
        ]


def test_the_leader_is_the_first_into_a_passage_wherever_it_stood():
    places = [(22.5, 27.5), (27.5, 27.5), (27.5, 32.5)]
    assert walked(party(places, *NECK), "77.5,22.5") == [(77.5, 22.5), (72.5, 22.5), (67.5, 22.5)]


def test_they_form_up_again_beyond_a_narrow_place():
    session = party(pairs(27.5, 22.5), *NECK)
    assert (walked(session, "122.5,22.5"), warnings(session)) == (pairs(122.5, 22.5), "")


def test_those_who_have_not_reached_the_narrow_place_keep_their_ranks():
    places = walked(party(pairs(37.5, 22.5), *NECK), "42.5,22.5")
    assert places == [(42.5, 22.5), (37.5, 27.5), (37.5, 22.5), (32.5, 27.5), (32.5, 22.5), (27.5, 27.5)]


def test_a_leader_who_doubles_back_in_a_corridor_still_leads():
    session = party(FILE, NARROW_BEND, facing=90)
    assert walked(session, "7.5,7.5") == [(7.5, 7.5), (12.5, 7.5), (17.5, 7.5)]


def test_a_leader_who_doubles_back_into_a_hall_is_not_overtaken():
    session = party([(77.5, 22.5), (72.5, 22.5), (67.5, 22.5), (62.5, 22.5)], *NECK, facing=90)
    assert walked(session, "47.5,22.5") == [(47.5 + 5 * n, 22.5) for n in range(4)]


def test_a_file_that_steps_back_in_a_corridor_keeps_its_order():
    assert walked(party(FILE, NARROW_BEND), "32.5,7.5") == [(x - 5, y) for x, y in FILE]


@pytest.mark.parametrize("grid", ["square", "hex", "none"])
def test_after_any_walks_the_group_is_together_and_nobody_stands_on_another(grid):
    chance, session = random.Random(grid), party(pairs(27.5, 22.5), *NECK, grid=grid)
    for _ in range(25):
        x = session.encounter[1].at[0]
        places = walked(session, f"{x + chance.uniform(-30, 35)},{22.5 + chance.uniform(-12, 12)}")
        gaps = [
            min(math.dist(at, other) for other in places[:n] + places[n + 1 :]) for n, at in enumerate(places)
        ]
        assert min(gaps) > 3.5 and max(gaps) < 12.5


def test_followers_go_by_the_waypoints():
    session = party([(22.5, 22.5), (17.5, 22.5)])
    session.do(Drag(session.referee, session.encounter, (1, 2)).to((62.5, 22.5), ((42.5, 42.5),)))
    assert (42.5, 42.5) in session.encounter[2].this_round.path


def test_one_who_is_walled_off_from_the_leader_stays_behind():
    assert walked(party([(22.5, 7.5), (22.5, 12.5)], NARROW_BEND), "37.5,7.5") == [(37.5, 7.5), (22.5, 12.5)]


def test_one_who_is_too_big_for_the_corridor_waits_at_its_mouth():
    session = fight(MAP, *NECK, hero("A", [32.5, 22.5]), hero("Mammoth", [17.5, 22.5], size="H"))
    leader, mammoth = walked(session, "122.5,22.5")
    assert leader == (122.5, 22.5) and 17.5 < mammoth[0] < 40


def test_a_group_that_is_lifted_into_a_corridor_lands_in_it():
    session = party(pairs(27.5, 22.5), *NECK)
    drag = Drag(session.referee, session.encounter, (1, 2, 3, 4, 5, 6))
    session.do(drag.to((62.5, 22.5), keys=DragKeys(lifted=True)))
    places = {one.at for one in session.encounter.creatures}
    assert len(places) == 6 and all(40 < x < 90 and y == 22.5 for x, y in places)


def test_an_unseen_foe_moves_no_follower_out_of_its_place():
    session = party(pairs(22.5, 22.5), foe("Imp", [57.5, 22.5], hidden=True))
    assert walked(session, "62.5,22.5") == pairs(62.5, 22.5)


@pytest.mark.parametrize(
    ("others", "scolded"),
    [
        ([], False),
        ([foe("Orc", [2.5, 92.5]), wall([0, 80], [200, 80])], False),
        ([foe("Orc", [2.5, 92.5], hidden=True)], False),
        ([foe("Orc", [2.5, 92.5])], True),
    ],
)
def test_nobody_is_scolded_for_going_far_with_no_foe_in_sight(others, scolded):
    session = party(pairs(22.5, 22.5), *others)
    walked(session, "182.5,22.5")
    assert ("40 ft too far" in warnings(session)) == scolded
