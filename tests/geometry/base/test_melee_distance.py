import pytest

from tests.fights import foe, hero, table, wall
from tests.geometry.boards import box, cell, facts, hexagon, off, section


@pytest.mark.parametrize(
    ("column", "row", "feet"), [(1, 0, 5), (1, 1, 5), (2, 0, 10), (2, 1, 10), (2, 2, 10), (3, 1, 15)]
)
def test_squares_are_counted_with_diagonals_as_one(column, row, feet):
    situation = facts(hero("A", cell(0, 0)), foe("B", cell(column, row)))
    assert (situation.melee_ft, situation.in_reach) == (feet, feet == 5)


@pytest.mark.parametrize(("size", "space"), [("T", 5), ("S", 5), ("M", 5), ("L", 10), ("H", 15), ("G", 20)])
@pytest.mark.parametrize("gap", [0, 5])
def test_distance_runs_between_the_nearest_squares(size, space, gap):
    corner = 5 + gap + space / 2
    assert facts(hero("A", cell(0, 0)), foe("B", [corner, corner], size=size)).melee_ft == 5 + gap


@pytest.mark.parametrize("spot", [[0.2, 0.2], [4.8, 0.2], [4.8, 4.8]])
@pytest.mark.parametrize(("column", "feet"), [(1, 5), (2, 10)])
def test_a_tiny_creatures_place_in_its_square_changes_nothing(spot, column, feet):
    assert facts(hero("A", spot, size="T"), foe("B", cell(column, 0))).melee_ft == feet


@pytest.mark.parametrize("grid", ["hex", "hex-flat"])
@pytest.mark.parametrize(
    ("q", "r", "hexes"), [(1, 0, 1), (0, 1, 1), (-1, 1, 1), (1, 1, 2), (2, -1, 2), (3, 0, 3), (2, 2, 4)]
)
@pytest.mark.parametrize(("size", "rings"), [("M", 0), ("H", 1)])
def test_hexes_are_counted_from_the_nearest_hex(grid, q, r, hexes, size, rings):
    situation = facts(
        section("map", grid=grid),
        hero("A", hexagon(5, 5, grid), size=size),
        foe("B", hexagon(5 + q, 5 + r, grid)),
    )
    assert situation.melee_ft == 5 * max(1, hexes - rings)


@pytest.mark.parametrize("grid", ["hex", "hex-flat"])
def test_a_large_creature_on_three_hexes_has_nine_neighbours(grid):
    own = [(5, 5), (6, 5), (5, 6)]
    centre = [sum(hexagon(q, r, grid)[axis] for q, r in own) / 3 for axis in (0, 1)]
    around = [(q, r) for q in range(3, 9) for r in range(3, 9) if (q, r) not in own]
    parts = section("map", grid=grid), foe("B", centre, size="L")
    assert sum(facts(*parts, hero("A", hexagon(q, r, grid))).in_reach for q, r in around) == 9


@pytest.mark.parametrize(
    ("size", "apart", "feet"), [("M", 3, 5), ("M", 7.4, 5), ("M", 7.6, 10), ("M", 15, 15), ("G", 14.9, 5)]
)
def test_without_a_grid_it_is_five_feet_and_the_gap(size, apart, feet):
    parts = section("map", grid="none"), hero("A", off([50, 50], 37, apart)), foe("B", [50, 50], size=size)
    assert facts(*parts).melee_ft == feet


@pytest.mark.parametrize(("size", "tall"), [("T", 2), ("S", 4), ("M", 6), ("L", 10), ("H", 18), ("G", 30)])
@pytest.mark.parametrize(("gap", "feet"), [(2.4, 5), (2.6, 10), (10, 15)])
def test_a_flier_is_measured_from_the_top_of_the_body_below(size, tall, gap, feet):
    assert facts(hero("A", cell(5, 5), altitude=tall + gap), foe("B", cell(5, 5), size=size)).melee_ft == feet


def test_the_larger_of_the_level_and_upright_distances_counts():
    assert facts(hero("A", cell(0, 0), altitude=11), foe("B", cell(3, 0))).melee_ft == 15


def test_a_prone_body_is_a_quarter_as_tall():
    assert (
        facts(hero("A", cell(0, 0), altitude=6.5), foe("B", cell(1, 0), conditions=["prone"])).melee_ft == 10
    )


@pytest.mark.parametrize(("weapon", "reach"), [("long sword", 1), ("halberd", 2), ("pike", 3)])
def test_long_weapons_reach_farther(weapon, reach):
    attacker = hero("A", cell(0, 0), weapons=[weapon])
    assert facts(attacker, foe("B", cell(reach, reach))).in_reach
    assert not facts(attacker, foe("B", cell(reach + 1, 0))).in_reach


def test_a_rider_reaches_from_its_mounts_space_and_is_not_on_high_ground():
    situation = facts(hero("Horse", [5, 5], size="L"), hero("A", [5, 5], mount="Horse"), foe("B", cell(2, 2)))
    assert (situation.in_reach, situation.high_ground, situation.height_ft) == (True, False, 0)


@pytest.mark.parametrize(
    ("keys", "barred"),
    [
        ({}, True),
        ({"kind": "door"}, True),
        ({"kind": "secret-door"}, True),
        ({"kind": "door", "open": True}, False),
        ({"kind": "window"}, False),
        ({"kind": "low"}, False),
        ({"kind": "curtain"}, False),
    ],
)
def test_walls_and_shut_doors_stop_melee(keys, barred):
    situation = facts(hero("A", cell(0, 1)), foe("B", cell(1, 1)), wall([5, 0], [5, 20], **keys))
    assert (situation.barred, situation.in_reach) == (barred, not barred)


@pytest.mark.parametrize(
    "walls",
    [[wall([5, 0], [5, 5])], [wall([10, 0], [5, 5]), wall([5, 5], [0, 10])]],
    ids=["jamb", "joint"],
)
def test_no_blow_goes_round_a_jamb_or_through_a_joint(walls):
    assert facts(hero("A", cell(0, 0)), foe("B", cell(1, 1)), *walls).barred


def test_a_large_creature_strikes_through_a_doorway_with_the_square_that_faces_it():
    doorway = wall([10, 0], [10, 10]), wall([10, 15], [10, 30])
    assert facts(hero("A", [5, 10], size="L"), foe("B", cell(2, 2)), *doorway).in_reach
    assert not facts(hero("A", [5, 10], size="L"), foe("B", cell(2, 1)), *doorway).in_reach


@pytest.mark.parametrize(("rise", "high", "low"), [(2.9, False, False), (3, True, False), (-3, False, True)])
def test_high_ground_is_three_feet(rise, high, low):
    dais = table("terrain", polygon=box(0, 0, 5, 5), elevation=rise)
    situation = facts(hero("A", cell(0, 0)), foe("B", cell(1, 0)), dais)
    assert (situation.height_ft, situation.high_ground, situation.low_ground) == (rise, high, low)


def test_altitude_is_counted_from_the_terrain_and_adds_to_missile_distance():
    hill = table("terrain", polygon=box(0, 0, 5, 5), elevation=10)
    situation = facts(hero("A", cell(0, 0), altitude=20), foe("B", cell(8, 0)), hill)
    assert (situation.height_ft, situation.missile_ft, situation.high_ground) == (30, 50, True)
