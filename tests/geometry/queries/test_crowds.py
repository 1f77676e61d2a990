import pytest

from tests.fights import fight, foe, hero, ruling, wall
from tests.geometry.boards import cell, names

ARCHER = hero("A", cell(0, 5), weapons=["long bow"])
TARGET = foe("B", cell(8, 5))
RATH = hero("Rath", cell(8, 4))


def crowd(fact, *parts):
    session = fight(*parts)
    return names(session, getattr(ruling(session, "A", "B").situation, fact))


def test_a_melee_is_the_target_and_all_who_stand_next_to_it():
    others = RATH, foe("Friend", cell(9, 6)), foe("Apart", cell(8, 3))
    assert crowd("melee", ARCHER, TARGET, *others) == ["B", "Friend", "Rath"]


def test_friends_alone_make_no_melee():
    assert crowd("melee", ARCHER, TARGET, foe("Friend", cell(9, 5))) == []


@pytest.mark.parametrize("keys", [{"hp": 0}, {"conditions": ["held"]}, {"conditions": ["sleeping"]}])
def test_a_foe_who_cannot_fight_neither_presses_nor_makes_a_melee(keys):
    parts = ARCHER, TARGET, hero("Rath", cell(8, 4), **keys)
    assert crowd("melee", *parts) == crowd("pressing", *parts) == []


@pytest.mark.parametrize("keys", [{"hp": 0}, {"conditions": ["prone"]}])
def test_the_fallen_are_not_struck(keys):
    assert crowd("melee", ARCHER, TARGET, RATH, hero("Tanis", cell(8, 6), **keys)) == ["B", "Rath"]


def test_the_shooter_and_its_mount_are_never_struck():
    rider = hero("Horse", [35, 25], size="L"), hero("A", [35, 25], mount="Horse", weapons=["short bow"])
    assert crowd("melee", *rider, TARGET, RATH) == ["B", "Rath"]


def test_a_figure_that_a_wall_hides_from_the_shot_is_not_struck():
    assert crowd("melee", ARCHER, TARGET, RATH, wall([39, 0], [39, 25])) == ["B"]


def test_a_foe_beyond_a_wall_neither_presses_nor_makes_a_melee():
    parts = ARCHER, TARGET, RATH, wall([30, 25], [60, 25])
    assert crowd("melee", *parts) == crowd("pressing", *parts) == []


def test_foes_press_from_as_far_as_they_reach():
    pike, sword = hero("Pike", cell(11, 5), weapons=["pike"]), hero("Sword", cell(8, 7), weapons=["sword"])
    assert crowd("pressing", ARCHER, TARGET, RATH, pike, sword, foe("Friend", cell(7, 5))) == ["Pike", "Rath"]
