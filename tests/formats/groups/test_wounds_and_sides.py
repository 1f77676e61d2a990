"""Hit points such as 30/38, and the words that people use for sides."""

import pytest

from mapapp.formats.games.games import open_game
from mapapp.formats.groups.sources import checked_groups
from mapapp.formats.rules import rulesets
from tests.shell import run


def read(text, tmp_path):
    groups = checked_groups(text, rulesets.load(rulesets.DEFAULT, tmp_path), roster=True)
    told = [doubt.text for group in groups for doubt in group.doubts]
    return [one for group in groups for one in group.creatures], told


@pytest.mark.parametrize(
    ("cell", "points"),
    [
        *((cell, (30, 38)) for cell in ("30/38", "30 / 38", "30 of 38", "30 (38)", "38/30")),
        ("-3/38", (-3, 38)),
        ("8-May", (5, 8)),
    ],
)
def test_two_figures_are_one_wounded_character(tmp_path, cell, points):
    (brenna,), _ = read(f"Name,HP,Class,Level\nBrenna,{cell},fighter,5", tmp_path)
    assert (brenna.name, (brenna.hp, brenna.max_hp)) == ("Brenna", points)


@pytest.mark.parametrize(("count", "cell", "points"), [("2", "5/7", [5, 7]), ("", "5/7/3", [5, 7, 3])])
def test_a_list_is_still_a_group(tmp_path, count, cell, points):
    orcs, _ = read(f"Name,HP,Count,AC,HD\nOrcs,{cell},{count},6,1", tmp_path)
    assert [(one.hp, one.max_hp) for one in orcs] == [(hp, hp) for hp in points]


@pytest.mark.parametrize(
    ("heading", "points"),
    [("Brenna", [(5, 7)]), ("Guards", [(5, 5), (7, 7)]), ("Guard (2)", [(5, 5), (7, 7)])],
)
def test_in_a_stat_block_the_heading_tells_which(tmp_path, heading, points):
    creatures, _ = read(f"{heading}: AC 2; HD 1; hp 5/7; Dmg 1d8", tmp_path)
    assert [(one.hp, one.max_hp) for one in creatures] == points


TYPED = ["PC", "Players", "player character", "Monster", "MONSTERS", "Bandits", "bandits"]
MEANT = ["party", "party", "party", "monsters", "monsters", "Bandits", "Bandits"]


def test_sides_in_a_roster(tmp_path):
    rows = "".join(f"\nN{n},{side},6,1" for n, side in enumerate(TYPED))
    creatures, told = read("name,side,ac,hd" + rows, tmp_path)
    assert [one.side for one in creatures] == MEANT
    assert [text.split()[0] for text in told if "new side" in text] == ['"Bandits"']


def test_sides_in_encounter_text_and_in_steps(write):
    table = '[[creature]]\nname = "N{0}"\nside = "{1}"\nat = [{0}2.5, 2.5]\nhd = "1"\n'
    path = write("".join(table.format(n, side) for n, side in enumerate(TYPED, 1)))
    opened = open_game(path)
    assert [one.side for one in opened.session.encounter.creatures] == MEANT
    assert len(opened.notices) == 1 and '"Bandits" is a new side' in opened.notices[0]
    assert run("play", path, "--do", "initiative Players=1 Monster=2", "attacks Players")[0] == 0
