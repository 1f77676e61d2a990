"""The pages here are made up, in the layout of a bestiary of 2nd edition."""

from mapapp.formats.bestiaries.compendium import read_pages
from mapapp.formats.bestiaries.reading import groups_of
from tests.formats.statblocks.test_styles import RULES, marks, read

ROWS = (
    "Armor Class:\t6\t4\t3\nMovement:\t9\t12\t12\nHit Dice:\t2\t4\t6\nTHAC0:\t19\t17\t15\n"
    "No. of Attacks:\t1\t1\t1\nDamage/Attack:\t1-4\t1-6\t1-8\nSpecial Attacks:\tPoison\tPoison\tPoison\n"
    "XP Value:\t65\t175\t420\n"
)


def test_each_column_has_its_own_part_of_the_description():
    page = (
        f"Newt\n\n2102, 2140\n \tMarsh\tCave\tKing\n{ROWS}\n"
        "Combat: A thick hide gives it Armor Class 3. Its poison is type F.\n\nMarsh and Cave Newts\n\n"
        "Marsh newts have type A poison, with a save at +2. Cave newts have type B poison.\n\n"
        "Sea Newt\n\nThese are immune to cold.\n\nLast Modified: June 10\n"
    )
    assert [(one["name"], one["on_hit"], one["immune"]) for one in read(page)["creatures"]] == [
        ("Newt, Marsh", ["poison A +2"], []),
        ("Newt, Cave", ["poison B"], []),
        ("Newt, King", ["poison F"], []),
    ]


def test_a_dragon_has_the_breath_of_the_age_that_its_armor_class_shows():
    page = (
        "Ember Drake\nArmor Class: -1 (base)\nMovement: 9\nHit Dice: 11 (base)\nTHAC0: 9\n"
        "No. of Attacks: 1\nDamage/Attack: 2-12\nSpecial Attacks: Special\nXP Value: Varies\n\n"
        "Combat: Its breath weapon is a cone of fire 60' long.\n\n"
        "Age\tBody\tTail\tAC\tBreath Weapon\tMR\tXP Value\n1 Hatchling\t1-6\t2-6\t0\t2d6+1\tNil\t2,000\n"
        "2 Young\t6-14\t6-12\t-1\t4d6+2\t15%\t4,000\n3 Adult\t14-30\t12-25\t-2\t6d6+3\t20%\t6,000\n"
    )
    (drake,) = read(page)["creatures"]
    assert drake["powers"] == ["fire breath 4d6+2 (60 ft cone) 3/day"]
    assert (drake["magic_resistance"], drake["xp"]) == (15, 4000)


def test_figures_listed_by_hit_dice_are_of_one_creature():
    page = (
        "COLOSSUS\nFREQUENCY Rare\nNO. ENCOUNTERED 1\nMOVE Depends on HD\nARMOUR CLASS Depends on HD\n"
        "HIT DICE 12-13\nMELEE ATTACKS 1 (See below)\nEXPERIENCE 900\nThey differ as follows:\n"
        "• 12 HD: MV 180ft, AC 3 [17], DAM 5d6\n• 13 HD: MV 150ft, AC 2 [18], DAM 6d6\n"
    )
    (one,) = read(page)["creatures"]
    assert (one["hd"], one["ac"], one["move"], one["attacks"]) == ("12", 3, 18, ["5d6"])


def test_cells_with_only_spaces_between_them():
    page = (
        "Newt\nMarsh Cave\nArmor Class: 6 4\nMovement: 9 12\nHit Dice: Worker: 2 Soldier: 3 5\nTHAC0: 19 15\n"
        "Damage/Attack: 1-4 1-6\nSpecial Defenses: Surprised only on a 1 +1 or better weapon to hit\n"
    )
    assert [(one["hd"], one["hit_only_by"]) for one in read(page)["creatures"]] == [("2", None), ("5", "+1")]
    assert marks(page) == []


def test_creatures_in_a_sentence_with_unlabelled_damage():
    text = "A bog demon (HD7+1 AC2 2d6/2d6) and 2 tengus (AC5 HD4 1d8+3) live here."
    assert [(one["name"], one["attacks"]) for one in read(text)["creatures"]] == [
        ("Bog demon", ["2d6", "2d6"]),
        ("Tengu 1", ["1d8+3"]),
        ("Tengu 2", ["1d8+3"]),
    ]


def test_hit_points_with_boxes_to_tick_and_a_remark_on_two_lines():
    text = (
        "3 Newts: AC 12 (½ damage from blunt \nweapons, too), \nHD 2, #At 1 club, Dam 1d8+1 for strength"
        ", Mv 20', Sv F2\nHP 3 ☐☐☐ 6 ☐☐☐☐☐ ☐\n2 ☐☐\n25. CELLAR: It is empty."
    )
    newts = read(text)["creatures"]
    assert [one["hp"] for one in newts] == [3, 6, 2]
    assert (newts[0]["ac"], newts[0]["resists"], newts[0]["attacks"]) == (8, ["bludgeon"], ["club 1d8+1"])


def test_an_imported_page_gives_each_column_its_section():
    rows = {"Armor Class": "6", "Hit Dice": "2", "Damage/Attack": "1-4", "Special Attacks": "Poison"}
    body = "<p>Combat: Its poison is type F.</p><p>Cave Newt</p><p>Its poison is type B.</p>"
    page = {
        "monster_key": "newt",
        "title": "Newt",
        "statblock": {"Marsh": rows, "Cave": rows},
        "fullBody": body,
    }
    groups = groups_of(read_pages("Newts", [page]), RULES)
    assert [group.creatures[0].sheet.on_hit for group in groups] == [("poison F",), ("poison B",)]
