import pytest

from tests.fights import foe, hero, table, wall
from tests.geometry.boards import cell, facts, section

DARK = section("map", light="dark")
TARGET = foe("B", cell(6, 0))


@pytest.mark.parametrize(
    ("keys", "unseen"),
    [
        ({}, "in darkness"),
        ({"light": 30}, ""),
        ({"light": 29}, "in darkness"),
        ({"infravision": 30}, ""),
        ({"infravision": 29}, "in darkness"),
    ],
)
def test_a_target_thirty_feet_off_in_the_dark(keys, unseen):
    assert facts(DARK, hero("A", cell(0, 0), **keys), TARGET).unseen == unseen


def test_a_torch_shows_its_bearer_to_those_beyond_its_light():
    situation = facts(DARK, hero("A", cell(0, 0), light=15), TARGET)
    assert (situation.sees_target, situation.seen_by_target) == (False, True)


@pytest.mark.parametrize(
    ("kind", "lit"), [("wall", False), ("curtain", False), ("window", True), ("low", True)]
)
def test_what_stops_a_lamp(kind, lit):
    lamp = table("light", at=cell(6, 3), radius=20)
    assert (
        facts(DARK, hero("A", cell(0, 0)), TARGET, lamp, wall([20, 10], [50, 10], kind=kind)).sees_target
        == lit
    )


def test_no_light_shows_the_invisible():
    attacker = hero("A", cell(0, 0), light=60, infravision=60)
    assert facts(attacker, foe("B", cell(1, 0), conditions=["invisible"])).unseen == "invisible"
