"""Tables of wandering monsters, as DMs write them."""

import pytest

from mapapp.formats.creatures import bestiary
from mapapp.formats.dungeon.wandering_names import Names
from mapapp.formats.dungeon.wandering_table import read_table
from mapapp.formats.dungeon.wandering_text import timed
from mapapp.model.dungeon.wandering import Wandering
from mapapp.model.errors import InputError
from tests.shell import refusal, run

NAMES = Names(bestiary.monsters())


def meant(text):
    reading = read_table(text)
    rows = [
        (row.low, row.high, *(f"{one.number} {NAMES.find(one.name).name}" for one in row.groups))
        for row in reading.table.rows
    ]
    return reading.table.dice, rows, [str(one) for one in NAMES.problems(reading)]


@pytest.mark.parametrize(
    "text",
    [
        "1-2 2d4 orcs\n3 3d6 giant rats\n4 1 ogre",
        "1–2: orcs (2d4)\r\n3: giant rats (3d6)\r\n4: an ogre\r\n",
        "Wandering monsters, level 2\n\nd4\tMonster\tNo.\n1-2\tOrc\t2-8\n3\tRat, giant\t3-18\n4\tOgre\t1",
        'Roll,Monster,Number\n1-2,Orc,2d4\n3,"Rat, Giant",3d6\n4,Ogre,1',
        "Roll;Monster;Number\n1-2;Orc;2d4\n3;Giant rats;3d6\n4;Ogre;1",
        "| d4 | Who |\n|---|---|\n| 1-2 | **Orcs** x2d4 |\n| 3 | Giant Rats, 3d6 |\n| 4 | Ogre |",
        "1-2\nOrcs\n2d4\n3\nGiant rats\n3d6\n4\nOgre\n1",
        "1 - 2. 2D4 Orcs arguing\n3. Giant rats (3d6) - AC 7; HD 1/2\n4. Ogre (AC 5, HD 4+1,\nhp 19)",
        "1-2 Orcs 2-8\n3 Giant rats 3-18\n4 Ogre",
        "1-2 2-8 orcs (AC 6; D 1-8)\n3 3-18 giant rats: AC 7, hp 2, D 1-3\n4 Ogre: AC 5, HD 4+1, D 1d10",
        "Monster\tAC\tNo. App.\td4\nOrc\t6\t2d4\t1-2\nGiant rat\t7\t3d6\t3\nOgre\t5\t\t4",
        "d4\tEncounter\td4\tEncounter\n1-2\t2d4 orcs\t3\t3d6 giant rats\n4\tAn ogre\t\t",
        'Roll, Monster, Number\n1-2, Orc, 2d4\n3,"Giant\nrat", 3d6\n4, Ogre, 1',
        "1,2 orcs (2d4)\n3 giant rats (3d6)\n4 ogre",
    ],
)
def test_each_way_of_writing_gives_the_same_table(text):
    assert meant(text) == ("1d4", [(1, 2, "2d4 Orc"), (3, 3, "3d6 Giant rat"), (4, 4, "1 Ogre")], [])


def test_in_a_bare_list_a_leading_number_is_how_many():
    text = "Wandering monsters\n• 1-4 ghouls\n• 3 wolves\n• rust monster\n• 2d6 lizard men and a troll"
    rows = [
        (1, 1, "1d4 Ghoul"),
        (2, 2, "3 Wolf"),
        (3, 3, "1 Rust monster"),
        (4, 4, "2d6 Lizard man", "1 Troll"),
    ]
    assert meant(text) == ("1d4", rows, [])
    assert meant("2 ghouls\n3 wolves\n2d4 orcs\n1d6 rats")[1][:2] == [(1, 1, "2 Ghoul"), (2, 2, "3 Wolf")]
    assert meant("ghouls (1d4)\n3 wolves")[1] == [(1, 1, "1d4 Ghoul"), (2, 2, "3 Wolf")]


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("2-6 orc\n7 ogre\n8-12 troll", "2d6"),
        ("01-50 orc\n51-00 ogre", "1d100"),
        ("1d8\n1-3 orc\n4 ogre", "1d8"),
    ],
)
def test_the_dice_come_from_the_heading_or_the_rows(text, dice):
    assert read_table(text).table.dice == dice


def test_plurals_and_spellings():
    typed = [
        "dwarves",
        "harpies",
        "zombies",
        "lizardmen",
        "grey oozes",
        "violet fungi",
        "ogre magi",
        "bugbear’s",
    ]
    names = [
        "Dwarf warrior",
        "Harpy",
        "Zombie",
        "Lizard man",
        "Gray ooze",
        "Violet fungus",
        "Ogre mage",
        "Bugbear",
    ]
    assert [NAMES.find(one).name for one in typed] == names


def test_a_bad_line_names_its_place_and_nothing_is_lost():
    text = "1-2 2d4 orks\n2-3 goblin chief\nsee the map\n5 0d6 rats\n9-7 ogre\n6"
    reading = read_table(text)
    assert reading.table.text == text
    assert [str(one) for one in NAMES.problems(reading)] == [
        "no row has 4 on 1d5, so such a roll is made again",
        'line 1: unknown monster "orks"; did you mean "Orc"?',
        'line 2: "goblin chief" is taken for "Goblin"',
        "line 2: 2–3 overlaps line 1, which comes first",
        'line 3: "see the map" has no roll before it, and is never rolled',
        'line 4: "0d6" must be 1 to 100 dice of 1 to 1000 sides; one is placed',
        'line 5: "9-7 ogre" needs a roll such as 3 or 1-2, and is never rolled',
        'line 6: "6" names no monster, and is never rolled',
    ]


def test_interval_and_chance():
    read = [timed(Wandering(), *pair) for pair in (("2 turns", "1-2 in 6"), ("hour", "15%"), ("", "1 on d8"))]
    assert [(one.every, one.chance) for one in read] == [(20, (2, 6)), (60, (15, 100)), (None, (1, 8))]
    with pytest.raises(InputError, match=r"chance: .* is no chance"):
        timed(Wandering(), "", "7 in 6")


def test_encounter_text_names_the_line(tmp_path):
    file = tmp_path / "cave.toml"
    file.write_text('[wandering]\ntable = ["1 orc", "2 grue"]\nevery = "3"')
    assert "line 3, wandering: every:" in refusal("play", file, "--do", "wait 1")
    file.write_text('[wandering]\ntable = ["1 orc", "2 grue"]')
    code, _, err = run("play", file, "--do", "wait 1")
    assert code == 0 and 'wandering table, line 2: unknown monster "grue"' in err
