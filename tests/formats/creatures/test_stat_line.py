import pytest

from mapapp.formats.creatures.stat_line import read_stat_line
from mapapp.model.errors import InputError

ORC = {
    "ac": "6",
    "move": "9",
    "hd": "1",
    "hp": "5",
    "thac0": "19",
    "attacks": ["1d8"],
    "size": "M",
    "morale": "11",
}
LINE = "AC 6; MV 9; HD 1; hp 5; THAC0 19; #AT 1; Dmg 1d8; SZ M; ML 11"


@pytest.mark.parametrize(
    "line",
    [
        LINE,
        LINE.lower(),
        LINE.replace(";", ","),
        LINE.replace(";", ""),
        LINE.replace("; ", "\n"),
        LINE.replace("; ", ";").replace("AC ", "AC").replace("hp ", "hp"),
        f"Orcs (4): {LINE}; AL LE.",
        "AC: 6 (10); MV: 9, Sw 3; HD: 1 (5 hp); THACO: 19; Dmg: 1d8; SZ: M (6'); ML: Steady (11-12)",
        'Armor Class 6; Movement 9"; Hit Dice 1 (hp 5); THAC0 19; Damage 1d8; Size Medium; Morale 11',
    ],
)
def test_one_orc_in_many_hands(line):
    assert read_stat_line(line) == (ORC, [])


@pytest.mark.parametrize(
    ("tail", "keys"),
    [
        ("AL LE; XP 15.", {"xp": "15"}),
        ("XP 1,400", {"xp": "1400"}),
        ("MR 25%", {"magic_resistance": "25"}),
        ("MR Nil", {"magic_resistance": "0"}),
    ],
)
def test_experience_and_magic_resistance(tail, keys):
    assert read_stat_line(f"Orcs (4): {LINE}; {tail}") == (ORC | keys, [])


@pytest.mark.parametrize(
    ("line", "keys"),
    [
        ("AC –2; HD 4+1", {"ac": "-2", "hd": "4+1"}),
        ("AC 5 (AC 7 without shield)", {"ac": "5"}),
        ("Dmg 1-4/1-4/2d6+1", {"attacks": ["1d4", "1d4", "2d6+1"]}),
        ("Dmg d4, d6", {"attacks": ["1d4", "1d6"]}),
        ("Dmg 1d4 x2", {"attacks": ["1d4", "1d4"]}),
        ("#AT 2; Dmg 1d4", {"attacks": ["1d4", "1d4"]}),
        ("Dmg 1d8 (axe)", {"attacks": ["axe 1d8"]}),
        ("hp 5, 4, 3", {"hp": "5"}),
    ],
)
def test_values(line, keys):
    assert read_stat_line(line) == (keys, [])


@pytest.mark.parametrize(
    "part", ["Dmg by weapon", "Dmg 0d0", "HD 1-4 hp", "hp 1d8", "MV 120' (40')", "MV 30 ft", "Save F1"]
)
def test_what_cannot_be_read_is_handed_back_and_not_guessed(part):
    assert read_stat_line(f"AC 6; {part}; ML 7") == ({"ac": "6", "morale": "7"}, [part])


def test_a_second_choice_of_attack_is_handed_back_and_not_added_to_the_first():
    assert read_stat_line("Dmg 1d3/1d3 or 2d6") == ({"attacks": ["1d3", "1d3"]}, ["or 2d6"])


@pytest.mark.parametrize("line", ["", "a big orc", "AL CE"])
def test_a_line_with_no_statistics(line):
    with pytest.raises(InputError, match="no statistics"):
        read_stat_line(line)
