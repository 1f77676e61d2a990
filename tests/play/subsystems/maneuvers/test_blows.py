"""Knockdowns, the assault, empty hands, charges and armour."""

import pytest

from mapapp.play.creatures.allowances import waves
from tests.dice import hp, one, rounds, steps, typed
from tests.fights import hero, ruling
from tests.geometry.boards import cell
from tests.play.bouts import to
from tests.play.subsystems.maneuvers.yard import SWORD, TROLL, begun, yard

PLATE = {**SWORD, "armor": "plate mail", "ac": 10}
ALL = "weighted_charges armor_absorbs weapon_knockdowns"


def test_each_point_over_the_number_is_one_off_the_save():
    session = yard("weapon_knockdowns", {"weapons": ["mace"]})
    asked = typed(session, "attack Rath Orc", 15, 1, 10, 18)
    assert asked[2].prompt.endswith("1d10, needs 7")
    assert asked[3].prompt.endswith("needs 19")
    assert one(session, "Orc").conditions == ("prone",)
    rounds(session, 1)
    assert one(session, "Orc").conditions == ()


def test_nobody_knocks_down_one_of_over_twice_their_height():
    halfling = {"size": "S", "weapons": ["mace"]}
    typed(yard("weapon_knockdowns", halfling, TROLL), "attack Rath Orc", 15, 1)
    typed(yard("weapon_knockdowns", {**halfling, "size": "M"}, TROLL), "attack Rath Orc", 15, 1, 8)


@pytest.mark.parametrize(("keys", "blows"), [(SWORD, 2), ({"attacks": ["1d4", "1d4", "1d8"]}, 4)])
def test_an_assault(keys, blows):
    session = begun("assault", {**keys, "action": "assault"})
    assert sum(map(len, waves(session.referee, session.encounter, one(session, "Rath")))) == blows
    assert (ruling(session, "Rath", "Orc").needs, ruling(session, "Rath", "Orc").damage.bonus) == (14, 1)
    assert ruling(session, "Orc", "Rath").needs == 8
    assert ruling(steps(session, "option assault off"), "Orc", "Rath").needs == 10


@pytest.mark.parametrize(
    ("attacker", "target", "needs"),
    [
        (SWORD, {}, 8),
        (SWORD, {"weapons": ["long bow"]}, 8),
        ({"attacks": ["bite 1d4"]}, {}, 8),
        ({}, {}, 10),
        (SWORD, {"shield": True, "ac": 10}, 10),
        (SWORD, {"specialized": ["fists"]}, 10),
        (SWORD, {"attacks": ["bite 1d4"]}, 10),
    ],
)
def test_unarmed_defenders(attacker, target, needs):
    assert ruling(yard("unarmed_defenders", attacker, target), "Rath", "Orc").needs == needs


@pytest.mark.parametrize(("weapon", "absorbed"), [("long sword", 3), ("footman's pick", 1)])
def test_armor_absorbs_and_piercing_halves_it(weapon, absorbed):
    found = ruling(yard("armor_absorbs", {"weapons": [weapon]}, PLATE), "Rath", "Orc")
    assert (found.needs, found.damage.absorbed) == (10, absorbed)


def charged(on, weapon, mounted=False, orc=PLATE):
    rath = {"weapons": [weapon], "action": "charge", "dex": 16} | ({"mount": "Horse"} if mounted else {})
    horse = [hero("Horse", [150, 25], size="L", move=18, facing=90)] * mounted
    return steps(begun(on, rath, orc, *horse, gap=10), f"move Rath {'195,25' if mounted else to(39)}")


@pytest.mark.parametrize(
    ("weapon", "mounted", "needs", "lost", "die"),
    [
        ("long sword", False, 12, 6 + 1 - (3 - 1), "1d10"),
        ("long sword", True, 10, 6 + 1 - (3 - 1), "1d10"),
        ("light lance", False, 12, 6 + 1 - (3 - 1), "1d12"),
        ("light lance", True, 10, (6 - 0) * 2, "1d12"),
    ],
)
def test_charges(weapon, mounted, needs, lost, die):
    session = charged(ALL, weapon, mounted)
    asked = typed(session, "attack Rath Orc", 15, 6, 1)
    assert asked[0].prompt.endswith(f"needs {needs}")
    assert die in asked[2].prompt
    assert hp(session, "Orc") == 40 - lost


def test_with_the_option_off_the_charge_is_the_parents():
    found = ruling(charged("", "light lance", True), "Rath", "Orc")
    assert (found.needs, str(found.damage)) == (8, "1d6×2")


def test_a_charger_is_open_only_in_the_phase_of_the_charge():
    session = charged(ALL, "long sword", orc={"weapons": ["halberd"]})
    assert ruling(session, "Orc", "Rath").needs == 9
    assert ruling(steps(session, "next"), "Orc", "Rath").needs == 12


def test_a_rider_who_is_knocked_down_leaves_the_saddle():
    horse = hero("Horse", [150, 25], size="L")
    session = yard("weapon_knockdowns", {**SWORD, "mount": "Horse"}, SWORD, horse)
    assert one(session, "Orc").at == tuple(cell(31, 5))
    typed(session, "attack Orc Rath", 15, 1, 7, 1)
    assert (one(session, "Rath").mount, one(session, "Rath").conditions) == (None, ("prone",))
