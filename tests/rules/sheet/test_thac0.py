import pytest

from tests.rules.duels import ruled

TABLE_53 = {
    "cleric": [20, 20, 20, 18, 18, 18, 16, 16, 16, 14, 14, 14, 12, 12, 12, 10, 10, 10, 8, 8],
    "thief": [20, 20, 19, 19, 18, 18, 17, 17, 16, 16, 15, 15, 14, 14, 13, 13, 12, 12, 11, 11],
    "fighter": list(range(20, 0, -1)),
    "mage": [20, 20, 20, 19, 19, 19, 18, 18, 18, 17, 17, 17, 16, 16, 16, 15, 15, 15, 14, 14],
}


def thac0s(char_class, levels):
    return [ruled({"class": char_class, "level": level}).thac0 for level in levels]


@pytest.mark.parametrize("char_class", TABLE_53)
def test_table_53(char_class):
    assert thac0s(char_class, range(1, 21)) == TABLE_53[char_class]


@pytest.mark.parametrize(
    ("char_class", "points", "levels"),
    [("druid", 2, 3), ("bard", 1, 2), ("ranger", 1, 1), ("illusionist", 1, 3)],
)
def test_table_54_carries_on_past_level_20(char_class, points, levels):
    assert thac0s(char_class, range(21, 31)) == [20 - (n - 1) // levels * points for n in range(21, 31)]


@pytest.mark.parametrize(
    ("hd", "thac0"),
    [
        ("1/2", 20),
        ("1-1", 20),
        ("1", 19),
        ("2+2", 19),
        ("2+3", 17),
        ("4+1", 17),
        ("6+6", 13),
        ("9", 11),
        ("16", 5),
        ("20", 5),
    ],
)
def test_monsters_go_by_hit_dice(hd, thac0):
    assert ruled({"hd": hd}).thac0 == thac0


def test_a_thac0_given_outright_wins():
    assert ruled({"class": "fighter", "level": 7, "thac0": 3}).thac0 == 3


def test_example_a_seventh_level_fighter_against_ac_6():
    judged = ruled({"class": "fighter", "level": 7}, {"ac": 6})
    assert (judged.thac0, judged.needs, judged.hit_chance) == (14, 8, 0.65)
    assert (judged.hits(7), judged.hits(8)) == (False, True)


def test_example_the_same_with_strength_and_a_magic_sword():
    rath = {"class": "fighter", "level": 7, "str": "18/80", "weapons": ["long sword +1"]}
    assert ruled(rath, {"ac": 6}).needs == 5


def test_example_a_20_hits_though_23_is_needed_at_minus_3():
    judged = ruled({"str": "3"}, {"ac": -3})
    assert judged.needs == 26
    assert [die for die in range(1, 21) if judged.hits(die)] == [20]


def test_example_a_1_misses_though_3_is_needed_at_plus_4():
    judged = ruled({"thac0": 13, "weapons": ["sword +4"]})
    assert (judged.needs, judged.hits(1), judged.hit_chance) == (-1, False, 0.95)


@pytest.mark.parametrize(
    ("keys", "ac"),
    [
        ({}, 10),
        ({"armor": "chainmail"}, 5),
        ({"armor": "chain mail +1"}, 4),
        ({"armor": "chain mail -1"}, 6),
        ({"armor": "plate mail", "shield": True}, 2),
        ({"armor": "leather", "shield": "shield +2", "dex": 18}, 1),
        ({"dex": 3}, 14),
        ({"ac": 6, "armor": "full plate", "shield": True, "dex": 16}, 4),
    ],
)
def test_armor_class(keys, ac):
    assert ruled({}, keys).ac == ac
