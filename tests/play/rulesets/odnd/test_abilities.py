"""Strength and Dexterity by class. 13 gives 1, 16 gives 2 and 18 gives 3."""

import pytest

from tests.play.bouts import who
from tests.play.rulesets.odnd.field import armed, bonuses, duel, judged

MEDIUM_FT = {"hand axe": 15, "short bow": 75, "great bow": 100}


@pytest.mark.parametrize("name", ["fighter", "ranger", "barbarian", "dwarf", "hobbit", "paladin", "pirate"])
def test_fighters_add_strength(name):
    assert bonuses(judged({"class_": name, "str": 18})) == (3, 3)


@pytest.mark.parametrize(
    ("name", "strength", "dex", "armor", "weapon", "bonus"),
    [
        ("thief", 18, 13, "leather", "long sword", 1),
        ("cleric", 18, 18, "leather", "mace", 1),
        ("elf", 16, 18, "leather", "long sword", 1),
        ("magic-user", 15, 18, "none", "dagger", 0),
        ("fighter", 13, 18, "leather", "long sword", 3),
        ("pirate", 13, 18, "none", "long sword", 3),
        ("fighter", 18, 13, "leather", "long sword", 3),
        ("fighter", 13, 18, "chain mail", "long sword", 1),
        ("fighter", 13, 18, "leather", "two-handed sword", 1),
        ("ranger", 13, 18, "leather", "long sword", 1),
        ("fighter", 5, 10, "plate mail", "long sword", -2),
        ("fighter", 5, 10, "leather", "long sword", 0),
        ("fighter", 8, 3, "leather", "long sword", -1),
    ],
)
def test_melee(name, strength, dex, armor, weapon, bonus):
    assert bonuses(judged(armed(weapon, class_=name, str=strength, dex=dex, armor=armor))) == (bonus, bonus)


@pytest.mark.parametrize(
    ("name", "weapon", "expected"),
    [
        ("fighter", "hand axe", (2, 3)),
        ("thief", "hand axe", (2, 2)),
        ("cleric", "hand axe", (2, 1)),
        ("fighter", "short bow", (2, 2)),
        ("cleric", "short bow", (2, 2)),
        ("fighter", "great bow", (2 + 3, 3)),
    ],
)
def test_missiles(name, weapon, expected):
    assert bonuses(judged(armed(weapon, class_=name, str=18, dex=16), feet=MEDIUM_FT[weapon])) == expected


def test_dexterity_lowers_armor_class_by_its_bonus():
    assert judged({}, {"dex": 18}).needs == 13


@pytest.mark.parametrize(
    ("name", "level", "saves"),
    [
        ("fighter", 3, [12, 13, 14, 15, 16]),
        ("dwarf", 3, [8, 9, 10, 13, 12]),
        ("dwarf", 10, [2, 3, 4, 4, 6]),
        ("halfling", 4, [6, 7, 8, 10, 10]),
        ("elf", 1, [12, 13, 13, 15, 15]),
    ],
)
def test_dwarves_hobbits_and_elves_have_saving_throws_of_their_own(name, level, saves):
    session = duel({"class_": name, "level": level})
    assert list(session.ruleset.of(who(session, "A")).saves.values()) == saves
