"""A stocked map: those in other rooms sit the fight out."""

import pytest

from mapapp.formats.games import games
from mapapp.ui.dm.core.advance import is_won
from tests.fights import foe, hero, wall
from tests.gestures import CTRL, SHIFT, Key, asked, log, palette, selected

# Two rooms, west and east of a wall with a door in it.
MAP = "[map]\nwidth = 120\nheight = 40", wall([50, 0], [50, 20]), wall([50, 25], [50, 40])
DOOR = wall([50, 20], [50, 25], kind="door")
RATH = hero("Rath", [22.5, 22.5], class_="fighter", level=5, hp=40, weapons=["long sword"])


def orc(number, at):
    return foe(f"Orc {number}", at, hd="1", hp=1, morale=11)


WEST = orc(1, [27.5, 22.5]), orc(2, [27.5, 27.5])
# From Rath's place the open door shows Orc 3. Orc 4 is 15 ft from it, and Orc 5 is 45 ft or more from both.
EAST = orc(3, [62.5, 22.5]), orc(4, [62.5, 37.5]), orc(5, [112.5, 2.5])


def left_out(dm):
    return [one.name for one in dm.window.workspace.encounter.creatures if one.this_fight.aside]


def in_the_order(dm):
    encounter = dm.window.workspace.encounter
    return sorted({encounter[key].name for slot in encounter.order.slots for key in slot.creatures})


@pytest.fixture
def dm(start):
    dm = start(*MAP, DOOR, RATH, *WEST, *EAST)
    dm.key(Key.Key_Space, SHIFT)
    dm.type("1\n9\n")
    return dm


def test_those_behind_a_shut_door_have_no_turn_and_the_log_says_so(dm):
    assert in_the_order(dm) == ["Orc 1", "Orc 2", "Rath"]
    assert log(dm)[0].startswith("Out of sight, and left out of the fight until seen or moved: Orc")
    dm.click("Orc 1")
    dm.click("Orc 1")
    dm.key(Key.Key_A, CTRL)
    assert selected(dm) == ["Orc 1", "Orc 2"]


def test_morale_and_victory_count_only_those_in_the_fight(dm):
    dm.click("Orc 1")
    dm.type("19\n4\n ")
    assert "50% lost" in asked(dm)
    dm.type("2\n")
    dm.key(Key.Key_Escape)
    dm.key(Key.Key_Escape)
    dm.click("Orc 2")
    dm.type("-5\n")
    dm.activate()
    assert is_won(dm.window.workspace.encounter)
    palette(dm, "end the fight")
    assert left_out(dm) == []


def test_an_opened_door_brings_in_whoever_is_seen_with_its_band_and_undo_takes_them_out(dm):
    dm.click((50, 22.5))
    assert (left_out(dm), in_the_order(dm)) == (["Orc 5"], ["Orc 1", "Orc 2", "Orc 3", "Orc 4", "Rath"])
    assert "Now in the fight" in dm.window.banner.message.text()
    dm.key(Key.Key_Z, CTRL)
    assert left_out(dm) == ["Orc 3", "Orc 4", "Orc 5"]


def test_one_that_is_moved_joins(dm):
    dm.drag("Orc 5", (107.5, 2.5))
    assert left_out(dm) == ["Orc 3", "Orc 4"] and "Orc 5" in in_the_order(dm)


def test_the_dm_can_bring_one_in_and_leave_one_out_in_plain_view(dm):
    dm.key(Key.Key_Escape)
    for name in ("Orc 5", "Orc 2"):
        dm.click(name)
        palette(dm, "left out of the fight")
    dm.drag("Rath", (22.5, 17.5))
    assert left_out(dm) == ["Orc 2", "Orc 3", "Orc 4"]
    dm.key(Key.Key_Space)
    assert selected(dm) == ["Orc 1", "Orc 5"]


def test_with_nobody_in_view_the_nearest_band_fights(start):
    dm = start(*MAP, DOOR, RATH, *EAST)
    dm.key(Key.Key_Space)
    assert left_out(dm) == ["Orc 5"]


def test_a_curtain_does_not_part_a_band(start):
    dm = start(MAP[0], wall([50, 0], [50, 40], kind="curtain"), RATH, orc(1, [47.5, 22.5]), *EAST)
    dm.key(Key.Key_Space)
    assert left_out(dm) == ["Orc 5"]


def test_one_with_a_declaration_is_in_the_fight_wherever_it_is(start):
    dm = start(*MAP, DOOR, RATH, *WEST, *EAST)
    dm.click("Orc 5")
    dm.type("p ")
    assert left_out(dm) == ["Orc 3", "Orc 4"]


def test_surprise_catches_only_those_who_are_there(start):
    dm = start(*MAP, DOOR, RATH, *WEST, *EAST)
    palette(dm, "every die")
    palette(dm, "roll surprise")
    dm.type("9\n1\n")
    creatures = dm.window.workspace.encounter.creatures
    assert [one.name for one in creatures if "surprised" in one.conditions] == ["Orc 1", "Orc 2"]


def test_a_game_that_is_launched_in_mid_round_goes_on_where_it_stood(dm, launch, tmp_path):
    games.save_game(dm.window.workspace.session, tmp_path / "night.mapapp")
    again = launch(tmp_path / "night.mapapp")
    view = again.window.map
    assert (selected(again), again.window.top.next.text()) == (["Rath"], "Next to act")
    assert left_out(again) == ["Orc 3", "Orc 4", "Orc 5"]
    assert view.camera.centre == (25, 25) and view.camera.scale > view.width() / 120


def test_a_rehearsal_is_of_the_fight_at_hand_unless_the_other_rooms_are_asked_for(start, qtbot):
    dm = start(*MAP, DOOR, RATH, *WEST, *EAST)
    dm.key(Key.Key_R, CTRL | SHIFT)
    panel = dm.window.odds.panel

    def rehearsed():
        qtbot.waitUntil(lambda: panel.tally is not None, timeout=60_000)
        dm.click(panel.go)
        return sorted(panel.tally.deaths)

    assert rehearsed() == ["Orc 1", "Orc 2", "Rath"] and panel.others.text() == "With the 3 in other rooms"
    panel.others.setFocus()
    dm.key(Key.Key_Space)
    dm.click(panel.go)
    assert len(rehearsed()) == 6 and left_out(dm) == []
