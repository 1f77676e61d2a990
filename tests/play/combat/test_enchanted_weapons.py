"""Weapons with powers, and their banes."""

import pytest

from mapapp.formats.rules import rulesets
from mapapp.model.errors import InputError
from tests.dice import hp, one, said, steps, typed
from tests.fights import fight, fight_under, foe, hero, ruling


def bout(weapon, name="Orc", rules="adnd2e", at=7.5, race="human", **keys):
    rath = hero("Rath", [2.5, 2.5], class_="fighter", race=race, weapons=[weapon])
    return fight(f'ruleset = "{rules}"', rath, foe(name, [at, 2.5], **{"hp": 60, "hd": "6", **keys}))


@pytest.mark.parametrize(
    ("weapon", "name", "keys", "plus", "times"),
    [
        ("flame tongue", "Orc", {}, 1, 1),
        ("Flametongue", "Troll", {"regeneration": 3}, 2, 1),
        ("flame tongue", "Giant Eagle", {}, 3, 1),
        ("sword +1, flame tongue", "Thing", {"undead": "wight"}, 4, 1),
        ("frost brand", "Orc", {}, 3, 1),
        ("frost brand", "Hell Hound", {"immune": ["fire"]}, 6, 1),
        ("long sword +1, +3 against trolls", "Troll 2", {}, 3, 1),
        ("long sword +1, +3 against trolls", "Orc", {}, 1, 1),
        ("sword +1 (+2 vs. lycanthropes and ogres, +4 vs wolves)", "Wererat", {}, 2, 1),
        ("sword +1 (+2 vs. lycanthropes and ogres, +4 vs wolves)", "Dire Wolf", {}, 4, 1),
        ("mace +1/+3 vs regenerating creatures", "Thing", {"regeneration": 1}, 3, 1),
        ("mace +1, +2 vs lizard men", "Lizard Man 3", {}, 2, 1),
        ("mace +1, +2 vs lizard men", "Giant Lizard", {}, 1, 1),
        ("mace +1, +2 vs zombies", "Zombie", {}, 2, 1),
        ("mace +1, +2 vs spell users", "Vex", {"class_": "mage"}, 2, 1),
        ("giant slayer", "Hill Giant", {}, 3, 2),
        ("giant slayer", "Ogre", {}, 3, 1),
        ("giant slayer", "Giant Rat", {}, 2, 1),
        ("dragon slayer", "Smoulder", {"kind": "dragon"}, 4, 1),
        ("mace of disruption", "Lich", {"undead": "lich"}, 1, 2),
        ("cursed long sword", "Orc", {}, -1, 1),
        ("long sword -2, cursed", "Orc", {}, -2, 1),
    ],
)
def test_the_plus_and_the_dice_depend_on_the_foe(weapon, name, keys, plus, times):
    blow = ruling(bout(weapon, name, ac=5, **keys), "Rath", name)
    assert (blow.needs, blow.damage.times) == (20 - 5 - plus, times)


def test_a_power_goes_on_any_weapon_and_is_found_by_its_name():
    blow = ruling(bout("flame tongue short sword"), "Rath", "Orc", "flame tongue")
    assert (blow.arm.name, blow.damage.dice.sides) == ("flame tongue short sword +1", 6)


@pytest.mark.parametrize(
    ("race", "name", "plus", "times", "lying"),
    [("dwarf", "Orc", 3, 2, 0), ("dwarf", "Ogre", 3, 3, 0), ("elf", "Ogre", 2, 1, 1)],
)
def test_a_dwarven_thrower_serves_a_dwarf(race, name, plus, times, lying):
    session = bout("dwarven thrower", name, at=22.5, race=race)
    throw = ruling(session, "Rath", name)
    assert (throw.arm.bonus, throw.damage.times) == (plus, times)
    assert len(steps(session, f"attack Rath {name} roll=2").encounter.here.dropped) == lying


def test_a_wound_bleeds_for_ten_rounds():
    assert hp(steps(bout("sword of wounding"), "attack Rath Orc roll=19 damage=4", "wait 30"), "Orc") == 45


@pytest.mark.parametrize(("roll", "dice"), [(19, "6"), (20, "5")])
def test_life_is_stolen_on_a_twenty(roll, dice):
    assert one(steps(bout("sword of life stealing"), f"attack Rath Orc roll={roll}"), "Orc").sheet.hd == dice


def test_venom_calls_for_a_save_on_a_twenty():
    session = bout("dagger of venom")
    typed(session, "attack Rath Orc", 19, 1)
    typed(session, "attack Rath Orc", 20, 1, 20)
    assert (hp(session, "Orc"), "On a natural 20" in said(session)) == (56, True)


@pytest.mark.parametrize(
    ("undead", "dice", "status"), [("ghoul", (), "dead"), ("mummy", (80,), "dead"), ("mummy", (81,), "ok")]
)
def test_disruption(undead, dice, status):
    session = bout("mace of disruption", "Thing", undead=undead)
    typed(session, "attack Rath Thing", 19, 2, *dice)
    assert one(session, "Thing").status == status


@pytest.mark.parametrize("rules", rulesets.built_in())
def test_every_power_strikes_under_every_ruleset(rules):
    for power in bout("club", rules=rules).ruleset.book.enchantments:
        session = steps(bout(power, rules=rules), "attack Rath Orc roll=19 damage=4")
        name = session.ruleset.arm(one(session, "Rath")).name
        assert hp(session, "Orc") < 60
        assert ruling(bout(name, rules=rules), "Rath", "Orc").arm.name == name


def test_mistakes_get_their_causes():
    with pytest.raises(InputError, match='unknown weapon "sord"'):
        bout("flame tongue sord")
    with pytest.raises(InputError, match='did you mean "flame tongue"'):
        bout("flame tonge")
    with pytest.raises(InputError, match=r"whom the \+3 is against"):
        bout("sword +1, +3 vs")
    with pytest.raises(InputError, match=r"enchantments\.odd: unknown effect"):
        fight_under('[enchantments]\nodd = { banes = [{ effect = "nothing much" }] }')
