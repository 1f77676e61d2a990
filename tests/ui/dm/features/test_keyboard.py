"""The window with no mouse."""

import math

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from mapapp.geometry.base import grid
from mapapp.model.scene import Grid
from mapapp.ui.dm.features.keyboard.arrow_steps import next_place
from mapapp.ui.dm.features.keyboard.focus import Ring
from tests.fights import foe, hero, wall
from tests.gestures import ALT, CTRL, SHIFT, Key, asked, line, lines, log, palette, selected

MAP = "[map]\nwidth = 100\nheight = 60"
RATH = hero("Rath", [12.5, 22.5], class_="fighter", level=3, hp=20, facing=90, weapons=["long sword"])
ORC = foe("Orc", [42.5, 22.5], hp=40, facing=270)
KEYS = {"<": Key.Key_Left, ">": Key.Key_Right, "^": Key.Key_Up, "v": Key.Key_Down, "\t": Key.Key_Tab}


def go(dm, arrows, held=Qt.KeyboardModifier.NoModifier):
    for arrow in arrows:
        dm.key(KEYS[arrow], held)


def cursor(dm):
    return dm.window.keyboard.cursor.at


def focus(dm):
    return dm.window.focusWidget()


def tab_to(dm, widget):
    for _ in range(60):
        if focus(dm) is widget:
            return
        go(dm, "\t")
    raise AssertionError("Tab never came to it")


def choose(dm, text):
    menu = QApplication.activePopupWidget()
    for _ in menu.actions():
        go(dm, "v")
        if menu.activeAction().text() == text:
            dm.type("\n")
            dm.activate()
            return
    raise AssertionError(f"{text} is not on the menu")


def test_the_cursor_starts_on_the_selected_and_goes_by_cells_strides_and_feet(start):
    dm = start(MAP, RATH)
    dm.type("n.")
    go(dm, ">v")
    assert (cursor(dm), dm["Rath"].at) == ((17.5, 27.5), (12.5, 22.5))
    go(dm, ">", SHIFT)
    go(dm, "^", ALT)
    assert cursor(dm) == (37.5, 26.5)
    go(dm, "<<<", SHIFT)
    assert cursor(dm) == (2.5, 27.5)
    dm.key(Key.Key_Escape)
    go(dm, ">")
    assert (cursor(dm), dm["Rath"].at) == (None, (17.5, 22.5))


@pytest.mark.parametrize("kind", ["hex", "hex-flat"])
@pytest.mark.parametrize("way", [(1, 0), (0, 1)])
def test_on_hexes_it_goes_from_middle_to_middle_keeps_its_line_and_comes_back(kind, way):
    cells = Grid(kind)
    at = first = grid.snap(cells, (20, 20))
    for _ in range(6):
        before, at = at, next_place(cells, at, way, 5)
        assert at == pytest.approx(grid.snap(cells, at)) and math.dist(before, at) == pytest.approx(5)
    assert at[way[0]] == pytest.approx(first[way[0]])
    assert next_place(cells, at, (-way[0], -way[1]), 5) == pytest.approx(before)


def test_a_whole_move_is_one_path_with_a_charge_and_one_step_to_undo(start):
    dm = start(MAP, RATH, ORC)
    dm.type("n. ")
    go(dm, ">>>>>")
    assert (dm["Rath"].at, dm.window.workspace.shown.named("Rath").at) == ((12.5, 22.5), (37.5, 22.5))
    dm.type("c\n")
    assert (dm["Rath"].at, dm["Rath"].this_fight.action, dm.window.workspace.session.depth) == (
        (37.5, 22.5),
        "charge",
        2,
    )
    assert ("Charge", "+2") in lines(dm)
    dm.type(".\n")
    assert any(text.startswith(("Rath hits Orc", "Rath misses Orc")) for text in log(dm))


def test_a_drag_takes_waypoints_is_placed_with_ctrl_and_is_abandoned_by_escape(start):
    dm = start(MAP, RATH)
    dm.type("n. ")
    go(dm, ">>>")
    dm.key(Key.Key_Escape)
    assert (dm.window.workspace.trial, log(dm), cursor(dm)) == (None, [], (27.5, 22.5))
    dm.type("\t ")
    go(dm, ">>>")
    dm.type(" ")
    go(dm, "vvvv")
    dm.type("\n")
    assert log(dm)[-1].startswith("Rath moves 35 ft")
    dm.type(" ")
    go(dm, ">>")
    dm.key(Key.Key_Return, CTRL)
    assert dm["Rath"].at == (37.5, 42.5) and "moves 10" not in log(dm)[-1]


def test_a_large_token_is_carried_by_whole_cells(start):
    dm = start(MAP, foe("Ogre", [20, 20], size="L"))
    dm.type("n. ")
    go(dm, "<^^")
    dm.type("\n")
    assert dm["Ogre"].at == (15, 10)


def test_on_a_huge_map_one_step_is_still_a_drag_and_the_view_follows_the_cursor(start):
    dm = start("[map]\nwidth = 1000\nheight = 1000", RATH)
    dm.type("n. ")
    go(dm, ">")
    dm.type("\n")
    assert dm["Rath"].at == (17.5, 22.5)
    go(dm, ">" * 12, SHIFT)
    assert cursor(dm) == (257.5, 22.5) and dm.window.map.camera.visible().contains(257.5, 22.5)


def test_a_free_attack_takes_enter_back_from_the_cursor(start):
    dm = start(MAP, RATH, foe("Orc", [17.5, 22.5], facing=270))
    dm.type(" ")
    while selected(dm) != ["Rath"]:
        dm.type(" ")
    dm.type(". ")
    go(dm, "v" * 6 + ">" * 12)
    assert dm.window.workspace.provoked == {dm["Orc"].id}
    dm.type("\n")
    assert asked(dm) and cursor(dm) is None


def test_tab_jumps_to_the_nearest_things_and_enter_opens_a_door_and_targets_a_foe(start):
    dm = start(MAP, RATH, ORC, wall([15, 25], [15, 30], kind="door"))
    dm.type("n.\t")
    assert "Cursor: shut door, 15 ft east" in dm.window.map.accessibleDescription()
    dm.type("\n")
    assert dm.window.workspace.encounter.scene.walls[0].open
    dm.type("\t\n")
    assert dm.window.workspace.target == dm["Orc"].id
    assert dm.window.map.accessibleDescription().startswith("Selected: Rath, 20 of 20 hp. Target: Orc")
    dm.type("\n")
    assert selected(dm) == ["Orc"]
    dm.key(Key.Key_Backtab, SHIFT)
    go(dm, "<")
    assert cursor(dm) == (12.5, 27.5)


def test_a_group_is_boxed_and_shift_drops_one(start):
    dm = start(MAP, RATH, hero("Pim", [17.5, 22.5]), hero("Anna", [22.5, 22.5]), ORC)
    assert dm.window.map.accessibleDescription() == "Nobody is selected."
    dm.type("n.")
    go(dm, "<^")
    dm.type(" ")
    go(dm, ">>>>vv")
    dm.type("\n\t")
    assert selected(dm) == ["Rath", "Pim", "Anna"]
    dm.key(Key.Key_Return, SHIFT)
    assert dm.window.map.accessibleDescription().startswith("2 selected: Rath, Pim.")


def test_an_arrow_brings_the_cursor_for_a_spell_and_it_leaves_with_the_spell(start):
    dm = start(MAP, hero("Wren", [12.5, 22.5], class_="mage", level=5), foe("Orc", [52.5, 22.5], hp=100))
    dm.type("n")
    palette(dm, "cast fireball")
    go(dm, ">\t")
    assert cursor(dm) == (52.5, 22.5) and dm.window.workspace.aiming.origin == (52.5, 22.5)
    dm.type("\n")
    assert dm["Orc"].hp < 100 and cursor(dm) is None and dm["Wren"].at == (12.5, 22.5)


def test_the_ruler_measures(start):
    dm = start(MAP, RATH)
    dm.type("nr. ")
    go(dm, ">>>vvvv")
    dm.type("\n")
    assert dm.window.map.tool.reading.startswith("25 ft")


def test_creatures_are_placed_from_the_library_and_from_a_stat_block(start):
    dm = start(MAP, RATH)
    dm.type("n..aogre\n")
    go(dm, ">>>")
    dm.key(Key.Key_Return, SHIFT)
    assert math.dist(dm["Ogre"].at, (22.5, 22.5)) < 4 and dm["Ogre"].hidden
    dm.key(Key.Key_Escape)
    assert cursor(dm) is None and dm.window.map.tool is dm.window.tools[0]
    QApplication.clipboard().setText("Orcs (3): AC 6; MV 9; HD 1; Dmg 1d8")
    dm.key(Key.Key_V, CTRL)
    QApplication.clipboard().clear()
    dm.type("\n")
    dm.activate()
    go(dm, ">vvvv")
    dm.type("\n")
    assert dm["Orc 1"].at == (22.5, 42.5) and len(dm.window.workspace.encounter.creatures) == 5


def test_a_room_a_bent_wall_and_a_note_are_drawn(start):
    dm = start(MAP, RATH)
    dm.type("n.d1")
    go(dm, "<^")
    dm.type(" ")
    go(dm, ">>v", SHIFT)
    dm.type("\n")
    (room,) = dm.window.workspace.encounter.scene.rooms
    assert set(room.polygon) == {(10, 20), (30, 20), (30, 30), (10, 30)}
    dm.type("5")
    for way in "v>v":
        go(dm, way, SHIFT)
        dm.type("\n")
    dm.type(" ")
    assert ((30, 40), (40, 40), (40, 50)) in [one.points for one in dm.window.workspace.encounter.scene.walls]
    dm.type("9\nA trap? Yes.\n")
    assert [one.text for one in dm.window.workspace.encounter.scene.labels] == ["A trap? Yes."]


def test_the_fog_s_panel_is_worked_and_left_without_leaving_the_tool(start):
    dm = start(MAP, RATH, ORC)
    dm.type("n.y")
    dm.key(Key.Key_F6)
    panel = dm.window.map.tool.panel
    for choice in (list(panel.paints.buttons.values())[1], panel.shapes.buttons["polygon"]):
        tab_to(dm, choice)
        dm.type("\n")
    dm.key(Key.Key_Escape)
    dm.window.table.feed.set(watched=True)
    assert len(dm.window.table.feed.view.tokens) == 2
    for way in (">>^", ">>", "vv", "<<"):
        go(dm, way, SHIFT)
        dm.type("\n")
    dm.type(" ")
    assert [token.initials for token in dm.window.table.feed.view.tokens] == ["Ra"]


def test_stairs_are_built_and_taken(start):
    dm = start(MAP, RATH)
    palette(dm, "add a blank scene")
    palette(dm, "build stairs to scene 1")
    go(dm, ">")
    dm.type("\n\n.\n")
    choose(dm, "Take the party to Scene 2")
    assert dm.window.workspace.encounter.name == "Scene 2" and dm["Rath"]


@pytest.mark.parametrize("keys", [(Key.Key_Comma,), (Key.Key_F10, SHIFT), (Key.Key_Menu,)])
def test_the_right_click_menu_opens_on_the_selected_or_at_the_cursor(start, keys):
    dm = start(MAP, RATH, wall([15, 25], [15, 30], kind="secret-door"))
    dm.type("n")
    dm.key(*keys)
    choose(dm, "Hidden from the players")
    assert dm["Rath"].hidden
    dm.type(".\t")
    dm.key(*keys)
    choose(dm, "Reveal it to the players")
    assert dm.window.workspace.encounter.scene.walls[0].found


def test_a_proposed_token_is_dragged(start):
    dm = start(MAP, RATH, foe("Orc", [32.5, 22.5]))
    dm.type("nn/.")
    go(dm, "<<<")
    dm.type(" ")
    go(dm, "v")
    dm.type("\n.")
    dm.key(Key.Key_Return, SHIFT)
    assert dm["Orc"].at == (17.5, 27.5)


def test_ctrl_and_an_arrow_pan_and_the_table_is_centred_at_the_cursor(start):
    dm = start(MAP, RATH)
    go(dm, ">v", CTRL)
    camera = dm.window.map.camera
    assert camera.centre == pytest.approx((50 + 80 / camera.scale, 30 + 80 / camera.scale))
    dm.key(Key.Key_T, SHIFT)
    dm.type("n.")
    go(dm, ">>", SHIFT)
    dm.type(",")
    choose(dm, "Centre the table here")
    assert math.dist(dm.window.table.feed.framing.at, (52.5, 22.5)) < 4


def test_the_mouse_takes_over_when_it_moves_but_not_when_it_is_jogged(start):
    dm = start(MAP, RATH, ORC)
    dm.type("n.")
    dm.point((70, 40))
    dm.point((70.2, 40))
    assert dm.window.map.pointed_at == pytest.approx((12.5, 22.5))
    dm.point((80, 40))
    dm.type(" ")
    assert cursor(dm) is None and dm.window.workspace.encounter.order


def test_f6_goes_round_the_parts_with_a_ring_and_escape_comes_back(dm):
    window = dm.window
    dm.type("n")
    for stop in (
        window.panel.tiles["hp"],
        window.top.strip,
        window.party,
        window.tool_bar.buttons["tool-V"],
        window.log.fold,
    ):
        dm.key(Key.Key_F6)
        assert focus(dm) is stop
        rings = [ring.parent() for ring in window.findChildren(Ring) if ring.isVisible()]
        assert rings == ([] if stop in (window.top.strip, window.party) else [stop])
    dm.key(Key.Key_F6, SHIFT)
    assert focus(dm) is window.tool_bar.buttons["tool-V"]
    dm.key(Key.Key_Escape)
    assert focus(dm) is window.map and selected(dm) == ["Hedda"]


def test_a_dm_with_a_mouse_sees_no_ring(dm):
    dm.click("Hedda")
    dm.type("15\n\n")
    dm.click(dm.window.panel.tiles["hp"])
    dm.key(Key.Key_Escape)
    dm.activate()
    assert dm.window.findChildren(Ring) == []


def test_the_panel_is_gone_through_as_it_is_read_and_its_tiles_and_lines_are_pressed(dm):
    panel = dm.window.panel
    dm.type("n")
    for stop in (*panel.tiles.values(), *panel.arms, panel.card.mode, *panel.card.lines, panel.card.add):
        go(dm, "\t")
        assert focus(dm) is stop
    first = lines(dm)[0]
    tab_to(dm, line(dm, first[0]))
    dm.type("\n")
    assert first not in lines(dm)
    dm.type(" ")
    assert first in lines(dm)
    tab_to(dm, panel.tiles["hp"])
    dm.type("\n9\n")
    assert dm["Hedda"].hp == 9


def test_the_keyboard_goes_home_when_its_button_goes(dm):
    dm.type("n")
    tab_to(dm, dm.window.panel.card.dice.roll)
    dm.key(Key.Key_N, CTRL)
    assert focus(dm) is dm.window.map


def test_a_pill_is_chosen_by_arrows(start):
    dm = start(MAP, RATH, hero("Pim", [17.5, 22.5]), ORC)
    tab_to(dm, dm.window.top.strip)
    go(dm, ">>><")
    assert dm.window.top.strip.accessibleDescription() == "Pim · 4 of 4 hp, 2 of 3"
    dm.type("\n")
    assert selected(dm) == ["Pim"] and focus(dm) is dm.window.map


def test_the_log_starts_at_its_last_line_and_enter_unfolds_one(dm):
    dm.type("n\nl")
    dm.key(Key.Key_F6, SHIFT)
    tree = dm.window.log.tree
    assert tree.currentItem().text(0) == dm.window.workspace.session.log[-1].glossed
    dm.key(Key.Key_Home)
    dm.type("\n")
    assert tree.topLevelItem(0).childCount() and tree.topLevelItem(0).isExpanded()


def test_a_demo_is_opened_from_the_start_page(dm):
    dm.key(Key.Key_Home, CTRL)
    page = dm.window.start_page
    tab_to(dm, page.blank)
    for _ in range(1 + len(page.demos)):
        go(dm, "\t")
    assert focus(dm) is list(page.demos.values())[-1]
    tab_to(dm, next(made for demo, made in page.demos.items() if demo.stem == "lair"))
    QTest.keyClick(focus(dm), Key.Key_Return)
    assert "lair" in dm.window.windowTitle() and focus(dm) is dm.window.map
