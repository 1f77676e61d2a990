"""Tables 51 and 52, the rear, the flank and the parry."""

import pytest

from tests.rules.duels import lines, ruled

GUARDED = {"armor": "chain mail", "shield": True, "dex": 16}  # AC 2
TABLE_52 = {
    "banded mail": (2, 0, 1),
    "brigandine": (1, 1, 0),
    "chain mail": (2, 0, -2),
    "bronze chain mail": (2, 0, -2),
    "field plate": (3, 1, 0),
    "full plate": (4, 3, 0),
    "leather": (0, -2, 0),
    "padded": (0, -2, 0),
    "hide": (0, -2, 0),
    "plate mail": (3, 0, 0),
    "plate mail +2": (3, 0, 0),
    "ring mail": (1, 1, 0),
    "scale mail": (0, 1, 0),
    "splint mail": (0, 1, 2),
    "studded leather": (2, 1, 0),
}


@pytest.mark.parametrize(
    ("conditions", "bonus"),
    [
        (["invisible"], -4),
        (["off-balance"], 2),
        (["stunned"], 4),
        (["prone"], 4),
        (["stunned", "prone"], 4),
        (["surprised"], 1),
        (["surprised", "prone"], 5),
    ],
)
def test_the_defenders_state(conditions, bonus):
    assert ruled({}, {"conditions": conditions}).needs == 10 - bonus


@pytest.mark.parametrize("condition", ["sleeping", "held", "paralyzed"])
def test_the_helpless_are_always_hit(condition):
    assert ruled({}, {"ac": -10, "conditions": [condition]}).hit_chance == 1


def test_higher_ground_helps_and_lower_ground_costs_nothing():
    assert ruled({"altitude": 3}).needs == 9
    assert ruled({}, {"altitude": 3}).needs == 10


def test_the_rear_gives_two_and_takes_away_shield_and_dexterity():
    judged = ruled({"class": "fighter", "level": 5}, GUARDED, arc="rear")
    assert judged.summary == "+2 rear, no shield, no DEX: needs 9, 60%"
    assert all(modifier.why for modifier in judged.modifiers)


def test_a_clumsy_defender_keeps_its_penalty_from_behind():
    assert ruled({}, {"dex": 5}, arc="rear").needs == 20 - 12 - 2


@pytest.mark.parametrize(
    ("arc", "on", "needs"), [("flank", False, 18), ("flank", True, 17), ("rear", True, 13)]
)
def test_the_flank_bonus_is_an_option(arc, on, needs):
    assert ruled({}, GUARDED, arc=arc, flank_bonus=on).needs == needs


def armor_penalty(attacker, target):
    return ruled(attacker, target, weapon_vs_armor=True).needs - ruled(attacker, target).needs


@pytest.mark.parametrize("armor", TABLE_52)
def test_table_52_is_added_to_thac0(armor):
    found = [armor_penalty({"weapons": [weapon]}, {"armor": armor}) for weapon in ("sword", "spear", "mace")]
    assert tuple(found) == TABLE_52[armor]


@pytest.mark.parametrize(("armor", "penalty"), [("full plate", 3), ("scale mail", 0), ("leather", -2)])
def test_a_halberd_is_used_in_its_better_way(armor, penalty):
    assert armor_penalty({"weapons": ["halberd"]}, {"armor": armor}) == penalty


@pytest.mark.parametrize(("attack", "penalty"), [("claw 1d4", 2), ("bite 1d6", 0), ("tail 1d8", -2)])
def test_natural_weapons_have_types(attack, penalty):
    assert armor_penalty({"weapons": [], "attacks": [attack]}, {"armor": "chain mail"}) == penalty


def test_natural_armor_has_none():
    assert armor_penalty({}, {"ac": 5}) == 0


@pytest.mark.parametrize(
    ("char_class", "level", "bonus"), [("mage", 6, 3), ("fighter", 6, 4), ("thief", 7, 3), ("fighter", 1, 1)]
)
def test_example_parrying(char_class, level, bonus):
    assert ruled({}, {"class": char_class, "level": level, "action": "parry"}).needs == 10 + bonus


@pytest.mark.parametrize(
    ("weapon", "keys", "left"),
    [
        ("sword", {"arc": "rear"}, {"rear": 2}),
        ("sword", {"arc": "flank"}, {}),
        ("sword", {"parrying": False}, {}),
        ("long bow", {"feet": 30}, {}),
    ],
)
def test_a_parry_meets_only_melee_from_the_front(weapon, keys, left):
    assert (
        lines(ruled({"weapons": [weapon]}, {"class": "fighter", "level": 6, "action": "parry"}, **keys))
        == left
    )


@pytest.mark.parametrize("char_class", ["fighter", "mage"])
def test_the_stunned_do_not_parry(char_class):
    parrying = {"class": char_class, "level": 6, "action": "parry", "conditions": ["stunned"]}
    assert ruled({}, parrying).needs == 10 - 4
