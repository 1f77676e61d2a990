import pytest

from tests.play.bouts import ruled
from tests.play.rulesets.swords_wizardry.skirmish import BOW, orc, rath, skirmish

# For each row of a table: its highest level, and the roll that hits AC 0.
PRIESTS = {2: 19, 4: 18, 6: 17, 8: 16, 9: 15, 11: 14, 12: 13, 14: 12, 16: 11, 17: 10, 19: 9, 20: 8}
WARRIORS = {
    2: 19,
    3: 18,
    5: 17,
    6: 16,
    7: 15,
    8: 14,
    9: 13,
    11: 12,
    12: 11,
    14: 10,
    15: 9,
    16: 8,
    18: 7,
    20: 6,
}
OTHERS = {3: 19, 5: 18, 7: 17, 9: 16, 10: 15, 13: 14, 15: 13, 19: 12, 23: 11}
PRIEST_BONUS = (0, 0, 1, 1, 2, 2, 3, 3, 4, 5, 5, 6, 7, 7, 8, 8, 9, 10, 10, 11)
WARRIOR_BONUS = (0, 0, 1, 2, 2, 3, 4, 5, 6, 7, 7, 8, 9, 9, 10, 11, 12, 12, 13, 13)
OTHER_BONUS = (0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 5, 5, 5, 6, 6, 7, 7, 7, 7, 8)
CLASSES = {
    **dict.fromkeys(["cleric", "druid", "monk"], (PRIESTS, PRIEST_BONUS)),
    **dict.fromkeys(["fighter", "paladin", "ranger"], (WARRIORS, WARRIOR_BONUS)),
    **dict.fromkeys(["magic-user", "thief", "assassin"], (OTHERS, OTHER_BONUS)),
}
ARMOR = (9, 8, 5, 0, -9)


def needed(char_class, levels, **options):
    """By level and Armor Class."""
    heroes = (rath(f"L{level}", (5 + 10 * level, 5), class_=char_class, level=level) for level in levels)
    foes = (orc(f"Orc {n}", (10 + 10 * n, 55), ac=ac) for n, ac in enumerate(ARMOR))
    session = skirmish(*heroes, *foes, **options)
    return {
        (level, ac): ruled(session, f"L{level}", f"Orc {n}").needs
        for level in levels
        for n, ac in enumerate(ARMOR)
    }


@pytest.mark.parametrize("char_class", CLASSES)
def test_every_row_of_the_three_tables(char_class):
    table = CLASSES[char_class][0]
    for (level, ac), needs in needed(char_class, range(1, max(table) + 1)).items():
        assert needs == max(1, table[min(top for top in table if top >= level)] - ac), (level, ac)


@pytest.mark.parametrize("char_class", ["cleric", "fighter", "magic-user", "thief"])
def test_the_quick_method_adds_a_bonus_to_reach_the_ascending_armor_class(char_class):
    for (level, ac), needs in needed(char_class, range(1, 21), quick_method=True).items():
        assert needs + CLASSES[char_class][1][level - 1] == 19 - ac, (level, ac)


@pytest.mark.parametrize(("quick", "needs"), [(False, 1 + 4), (True, 10 - 13 + 4)])
def test_the_two_differ_where_a_penalty_falls_on_a_roll_that_the_table_holds_at_1(quick, needs):
    session = skirmish(rath(level=20), orc(conditions=["invisible"]), quick_method=quick)
    assert ruled(session, "Rath", "Orc").needs == needs


@pytest.mark.parametrize(("hd", "needs"), [("1/2", 10), ("1", 9), ("4+3", 6), ("9", 1), ("20", 1)])
def test_a_monster_adds_its_hit_dice(hd, needs):
    assert ruled(skirmish(rath(), orc(hd=hd)), "Orc", "Rath").needs == needs


@pytest.mark.parametrize(("way", "shown"), [("descending", "AC 4"), ("ascending", "AC 15")])
def test_armor_class_is_shown_either_way_up_and_the_roll_is_the_same(way, shown):
    ruling = ruled(skirmish(rath(), orc(armor="chain mail", shield=True), armor_class=way), "Rath", "Orc")
    assert (ruling.numbers[1], ruling.needs) == (shown, 15)


@pytest.mark.parametrize(
    ("sheet", "needs"),
    [
        ({"str": 17}, 8),
        ({"str": 17, "class_": "cleric"}, 10),
        ({"dex": 16}, 10),
        ({"dex": 16, **BOW}, 9),
        ({"dex": 16, "str": 17, **BOW}, 7),
        ({"weapons": ["long sword +2"]}, 8),
        ({"weapons": ["long sword -1"]}, 11),
    ],
)
def test_strength_is_a_fighters_dexterity_is_for_missiles_and_magic_is_anyones(sheet, needs):
    assert ruled(skirmish(rath(**sheet), orc(at=(72.5, 27.5))), "Rath", "Orc").needs == needs
