"""The text of a key, and its lines of monsters and treasure."""

import pytest

from mapapp.formats.dungeon.rooms.contents import read_band, read_treasure
from mapapp.formats.dungeon.rooms.key_text import doubts
from mapapp.formats.dungeon.rooms.pasted_key import read_key, split_list
from mapapp.model.dungeon.room_key import KeyedRoom
from mapapp.model.dungeon.takings import Lot
from mapapp.model.errors import InputError
from tests.fights import fight

KEY = """Doors open inward.
1. Landing. Wet steps, 10 ft wide and
20 ft long.
**2. Guardroom.** Dice. Monsters: 2d4 orcs, 2 blorps. They sleep.
Treasure:
- 1,200 sp and 3 gp
- a cup, worth 5 gp

12a) St. Orla's Niche: Levers:
1. opens the pit
2. rings a bell
3. does nothing

Room 3 - Well
2. Again.
"""


@pytest.fixture(scope="module")
def rules():
    return fight("").ruleset


@pytest.mark.parametrize("text", [KEY, "\ufeff" + KEY.replace("\n", " \r\n").replace(" ", "\u00a0")])
def test_a_key_is_split_by_its_numbers_and_keeps_every_line(rules, text):
    pasted = read_key(text)
    assert pasted.rooms == (
        KeyedRoom("Notes", "", "Doors open inward."),
        KeyedRoom("1", "Landing", "Wet steps, 10 ft wide and\n20 ft long."),
        KeyedRoom(
            "2",
            "Guardroom",
            "Dice. They sleep.",
            ("2d4 orcs", "2 blorps"),
            ("1,200 sp", "3 gp", "a cup, worth 5 gp"),
        ),
        KeyedRoom("12a", "St. Orla's Niche", "Levers:\n1. opens the pit\n2. rings a bell\n3. does nothing"),
        KeyedRoom("3", "Well", "2. Again."),
    )
    assert [doubt.split(":")[0] for doubt in doubts(rules, pasted)] == [
        "line 10",
        "line 15",
        "line 4, room 2",
    ]


def test_a_list_is_not_split_within_one_thing():
    parts = ("1,200 sp", "sword +1, +3 against trolls", "2 gems (red, 5 gp)", "bow and arrows")
    assert split_list(", ".join(parts)) == parts


def test_lines_of_treasure(rules):
    lots = {
        "1 200 silver pieces": Lot("sp", 1200),
        "a sack of 30gp": Lot("gp", 30),
        "2d6x10 cp": Lot("cp", 120),
        "4 gems (10 gp each)": Lot("gems", 4, 40),
        "2 gems worth 100 gp": Lot("gems", 2, 100),
        "2 100 gp gems": Lot("gems", 2, 200),
        "50 gp gem": Lot("gem", 1, 50),
        "gold ring (worth 25 sp) under a rug": Lot("gold ring", 1, 2.5),
    }
    assert {line: read_treasure(rules, line) for line in lots} == lots
    items = {"5 gold rings": 5, "50 ft of rope": 1, "wand of fire (12)": 12, "potion of healing (50 gp)": 1}
    assert {line: read_treasure(rules, line).left for line in items} == items
    for doubtful in ("1.200 gp", "300", "300 gp 200 sp", "-5 gp", "5000000 gp", "1.5 gp"):
        with pytest.raises(InputError):
            read_treasure(rules, doubtful)


def test_lines_of_monsters(rules):
    lines = ("three wolves", "Orcs (2-8)", "3 orcs (hp 4, 5, 2)", "a cultist (AC 7, HD 1, hp 6, D 1d6)")
    bands = [read_band(rules, line) for line in lines]
    assert [(str(band.count), band.model.name, band.hp) for band in bands] == [
        ("3", "Wolf 1", ()),
        ("2d4", "Orc 1", ()),
        ("3", "Orc 1", (4, 5, 2)),
        ("1", "Cultist", (6,)),
    ]
