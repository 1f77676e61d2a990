"""What the map gives to an attack."""

import pytest

from tests.fights import table, wall
from tests.play.bouts import play, ruled
from tests.play.rulesets.odnd.field import X, Y, armed, at, bonuses, duel, enemy, field, friend, judged

GUARDED = {"armor": "chain mail", "shield": True, "dex": 16}  # AC 5, less 1 and 2
RING = [(-5, 0), (-5, -5), (-5, 5), (0, -5), (0, 5), (5, 0), (5, -5), (5, 5)]


def surrounded(count, b=None, *parts, **keys):
    return field(
        *(friend(f"A{n}", *spot, **keys) for n, spot in enumerate(RING[:count])),
        enemy("B", 0, **(b or {})),
        *parts,
    )


@pytest.mark.parametrize(("arc", "needs"), [("front", 19 - 2), ("flank", 19 - 5 - 1), ("rear", 19 - 5 - 2)])
def test_flank_and_rear_take_away_shield_and_dexterity(arc, needs):
    assert judged({}, GUARDED, arc=arc).needs == needs


@pytest.mark.parametrize(
    ("condition", "arc", "needs"),
    [
        ("at-rest", "front", 19 - 4),
        ("stunned", "front", 19 - 5),
        ("surprised", "front", 19 - 5 - 2),
        ("surprised", "flank", 19 - 5 - 2),
        ("surprised", "rear", 19 - 5 - 4),
    ],
)
def test_a_target_at_rest_or_surprised(condition, arc, needs):
    assert judged({}, {**GUARDED, "conditions": [condition]}, arc=arc).needs == needs


def test_a_clumsy_target_is_no_better_off_for_being_flanked():
    assert judged({}, {"dex": 3}, arc="flank").needs == 19 - 12 - 1


@pytest.mark.parametrize(("count", "needs"), [(2, 10), (3, 9)])
def test_more_than_two_attackers(count, needs):
    assert ruled(surrounded(count), "A0", "B").needs == needs


def test_a_back_to_the_wall_cancels_that():
    assert ruled(surrounded(3, {}, wall(at(2.5, -20), at(2.5, 20))), "A0", "B").needs == 10


def test_a_shield_meets_two_attackers_only():
    session = surrounded(3, {"shield": True})
    assert sorted(ruled(session, f"A{n}", "B").needs for n in range(3)) == [9, 10, 10]


@pytest.mark.parametrize(
    ("size", "weapon", "room"),
    [("M", "long sword", 6), ("S", "long sword", 4), ("M", "battle axe", 4), ("M", "spear", 8)],
)
def test_how_many_can_surround(size, weapon, room):
    session = surrounded(8, {"size": size}, weapons=[weapon])
    assert sum(ruled(session, f"A{n}", "B").possible for n in range(8)) == room


def test_more_can_surround_a_larger_creature():
    spots = [(x, y) for x in (-5, 0, 5, 10) for y in (-5, 10)]
    session = field(*(friend(f"A{n}", *spot) for n, spot in enumerate(spots)), enemy("B", 2.5, 2.5, size="L"))
    assert all(ruled(session, f"A{n}", "B").possible for n in range(8))


def test_high_ground_is_one_either_way():
    ledge = table("terrain", polygon=[[0, 0], [X - 2.5, 0], [X - 2.5, 100], [0, 100]], elevation=4)
    session = duel({}, {}, ledge)
    assert (ruled(session, "A", "B").needs, ruled(session, "B", "A").needs) == (9, 11)


@pytest.mark.parametrize(
    ("weapon", "down", "up"),
    [("long sword", 9, 11), ("spear", 10, 10), ("pike", 10, 10), ("halberd", 10, 10)],
)
def test_a_rider_against_one_on_foot(weapon, down, up):
    horse = friend("Horse", -7.5, 2.5, size="L")
    session = duel({"mount": "Horse"}, armed(weapon), horse)
    assert (ruled(session, "A", "B").needs, ruled(session, "B", "A").needs) == (down, up)


@pytest.mark.parametrize(("height", "penalty"), [(1.5, -2), (3, -4), (4.5, -6)])
def test_cover(height, penalty):
    low = wall(at(-2.5, -20), at(-2.5, 20), kind="low", height=height)
    assert bonuses(judged(armed("short bow"), {}, low, feet=75))[0] == penalty


@pytest.mark.parametrize(
    ("feet", "outdoors", "bonus"),
    [(50, False, 1), (55, False, 0), (100, False, 0), (105, False, -1), (150, True, 1), (305, True, -1)],
)
def test_range_is_in_feet_indoors_and_in_yards_outdoors(feet, outdoors, bonus):
    assert bonuses(judged(armed("short bow"), feet=feet, outdoors=outdoors))[0] == bonus


@pytest.mark.parametrize(
    ("who", "weapon", "safe"),
    [
        ({"class_": "elf"}, "long bow", True),
        ({"class_": "fighter", "race": "elf"}, "javelin", True),
        ({"class_": "hobbit"}, "sling", True),
        ({"class_": "thief", "race": "halfling"}, "dagger", True),
        ({"class_": "hobbit"}, "short bow", False),
        ({"class_": "fighter"}, "long bow", False),
    ],
)
def test_who_shoots_safely_into_a_melee(who, weapon, safe):
    ruling = judged(armed(weapon, **who), {}, friend("C", 0, 5, size="S"), feet=25)
    assert [chance for _, chance in ruling.struck] == ([1] if safe else [0.5, 0.5])


def test_an_obstacle_keeps_two_out_of_melee():
    assert not judged({}, {}, wall([X - 2.5, Y - 20], [X - 2.5, Y + 20])).possible


@pytest.mark.parametrize(("weapon", "possible"), [("whip", True), ("long sword", False)])
def test_a_whip_reaches_ten_feet(weapon, possible):
    assert judged(armed(weapon), feet=10).possible == possible


@pytest.mark.parametrize(("weapon", "possible"), [("dagger", True), ("long sword", False)])
def test_only_a_small_weapon_serves_in_a_tight_place(weapon, possible):
    assert ruled(play(duel(armed(weapon)), "condition A confined"), "A", "B").possible == possible
