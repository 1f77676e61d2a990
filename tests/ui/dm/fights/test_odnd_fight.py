"""The arena, played by mouse and keys with every die typed."""

import pytest

from mapapp.formats.io import folders
from tests.gestures import SHIFT, Key, asked, choose, fill, lines, log, palette, selected, verdict

GUARDS = ["Guard 1", "Guard 2", "Guard 3"]


@pytest.fixture
def dm(start):
    dm = start(folders.DEMO.with_stem("arena").read_text(encoding="utf-8"))
    palette(dm, "every die")
    return dm


def roll(dm, *dice):
    dm.type("".join(f"{die}\n" for die in dice))


def turn(dm):
    return next(pill.phase for pill, _ in dm.window.top.strip.pills() if pill.lit), selected(dm)


def go_on(dm):
    dm.type(" ")
    return turn(dm)


def end_round(dm):
    while dm.window.workspace.encounter.order:
        assert not asked(dm)
        dm.type(" ")


def pick(dm, *names):
    dm.key(Key.Key_Escape)
    dm.key(Key.Key_Escape)
    dm.click(names[0])
    for name in names[1:]:
        dm.click(name, keys=SHIFT)
    assert selected(dm) == list(names)


def notes(dm):
    return dm.window.panel.card.notes.text()


def nothing_was_irregular(dm):
    return not [line for line in log(dm) if "DM allows" in line]


def test_two_rounds_of_four_phases(dm):
    dm.type(" ")
    roll(dm, 5, 6, 2, 2, 2, 2)  # the party, the aurochs, and four kinds of men
    assert turn(dm) == ("Movement", ["Aurochs"])
    assert [pill.phase for pill, _ in dm.window.top.strip.pills()][-1] == "Melee"
    dm.drag("Aurochs", (50, 45))
    assert "Gudrun is set against Aurochs, and strikes first" in notes(dm) and "later phase" in notes(dm)
    assert go_on(dm) == ("Movement", ["Aldith"])
    dm.drag("Aldith", (60, 30))
    assert {("Charge", "+1"), ("Mounted", "+1"), ("Lance in a charge", "×2")} <= set(lines(dm))
    dm.type(" ")
    assert go_on(dm) == ("Missiles", ["Lirael"])
    dm.click("Aurochs")
    assert "cannot stray" in notes(dm)
    roll(dm, 15, 1)
    assert dm["Aurochs"].hp == 20 - (1 + 1 + 2)
    dm.type(" ")
    assert go_on(dm) == ("Spells", ["Morden"])
    dm.type("x")
    dm.click("Aurochs")
    roll(dm, 2)
    assert go_on(dm) == ("First strikes", ["Aldith"])
    dm.click("Pitmaster")
    roll(dm, 9, 4)
    assert dm["Pitmaster"].hp == 18 - (4 * 2 + 2)
    assert selected(dm) == ["Destrier"]
    dm.type("n")
    assert selected(dm) == ["Gudrun"]
    roll(dm, 15, 3)
    assert dm["Aurochs"].hp == 13 - (3 * 2 + 1)
    assert go_on(dm) == ("Melee", ["Aurochs"])
    roll(dm, 12, 4)
    assert dm["Gudrun"].hp == 21 - 4 * 2
    assert go_on(dm) == ("Melee", ["Brand"])
    assert "5 attacks a round against normal men" in notes(dm)
    dm.key(Key.Key_Return, SHIFT)
    roll(dm, 15, 6, 2, 2, 2, 2)
    assert dm["Guard 1"].status == "dead"
    dm.type(" ")
    assert "Morale" in asked(dm)
    roll(dm, 5)
    end_round(dm)

    # Round 2: the monsters win, and Brand runs the gauntlet of the two who are left.
    dm.type(" ")
    roll(dm, 1, 4, 4, 4, 4, 4)
    assert go_on(dm)[0] == "Movement"
    dm.drag("Brand", (32.5, 57.5))
    assert "slip away" in asked(dm)
    roll(dm, 3, 2, 6, 15, 2)
    assert (dm["Brand"].at, dm["Brand"].hp) == ((32.5, 57.5), 29)
    end_round(dm)
    assert dm.window.top.round.text() == "Round 3" and nothing_was_irregular(dm)


def test_two_rounds_of_paired_combat(dm):
    palette(dm, "paired combat")
    dm.drag("Pitmaster", (47.5, 42.5))
    dm.type(" ")
    dice = {"Brand": 2, "Guard": 5, "Gudrun": 1, "Pitmaster": 6}
    while asked(dm):
        roll(dm, next((die for name, die in dice.items() if name in asked(dm)), 3))
    assert turn(dm) == ("Fight 1", GUARDS)
    dm.type("\n")
    roll(dm, 19, 1, 2, 2)
    assert dm["Brand"].hp == 30 and go_on(dm) == ("Fight 1", ["Brand"])
    assert go_on(dm) == ("Fight 2", ["Gudrun"])  # the spear outreaches the sword
    roll(dm, 2)
    assert go_on(dm) == ("Fight 2", ["Pitmaster"])
    assert go_on(dm)[0] == "The unengaged"
    end_round(dm)

    dm.type(" ")
    dice |= {"Brand": 6}
    while asked(dm):
        roll(dm, next((die for name, die in dice.items() if name in asked(dm)), 3))
    assert [turn(dm), go_on(dm)] == [("Fight 1", ["Brand"]), ("Fight 1", GUARDS)]
    assert go_on(dm) == ("Fight 2", ["Pitmaster"])
    roll(dm, 19, 5, 3)  # the dagger hits, for 3 and 2 for Dexterity
    assert dm["Gudrun"].hp == 21 - 5
    end_round(dm)
    assert dm.window.top.round.text() == "Round 3" and nothing_was_irregular(dm)


def test_a_way_to_attack_is_picked_on_the_card(dm):
    dm.click("Brand")
    dm.click("Guard 1")
    dm.click(dm.window.panel.card.mode)
    choose("Disarm")
    dm.activate()
    assert verdict(dm) == ("8", "65%")
    roll(dm, 8, 18)  # 15, and 4 for the levels between them
    assert "disarmed" in dm["Guard 1"].conditions


def test_a_group_grapples_from_its_card_and_the_victim_breaks_loose(dm):
    pick(dm, *GUARDS)
    dm.click(dm.window.panel.group.overbear)
    roll(dm, 19, 19, 2, 9, 9)
    assert "struggling" in dm["Brand"].conditions
    pick(dm, "Brand")
    palette(dm, "break the grapple")
    roll(dm, 7, 11)
    assert "stunned for 4 rounds" in log(dm)[-1]


def test_charts_distance_a_contest_a_unit_and_time(dm):
    palette(dm, "chart reaction")
    roll(dm, 12)
    assert log(dm)[-1] == "Reaction: friendly."
    palette(dm, "distance with surprise")
    roll(dm, 2)
    assert dm.window.workspace.encounter.here.mark.label == "20 ft"
    dm.click("Morden")
    dm.click("Pitmaster")
    palette(dm, "strive")
    roll(dm, 10, 5)
    assert "Morden, not Pitmaster, has control" in log(dm)[-1]
    pick(dm, *GUARDS)
    palette(dm, "form a unit")
    assert (dm["Guard unit"].sheet.unit, dm["Guard unit"].hp) == (3, 4 + 3 + 5)
    palette(dm, "let time pass")
    fill(dm, time=2)
    assert log(dm)[-1].startswith("Time passes")
