"""Drawing, freezing and blacking out, by mouse and keys, with the table's pixels as the witness."""

import pytest

from mapapp.formats.games.games import open_game
from mapapp.formats.games.saves import write_save
from mapapp.model.view import BLACK, DAYLIGHT
from mapapp.ui.render import rendered
from tests.fights import foe, hero, table
from tests.geometry.boards import box
from tests.gestures import CTRL, SHIFT, Key, palette
from tests.play.party_view import light

HALL = "[map]\nwidth = 150\nheight = 100", table("room", polygon=box(10, 10, 40, 40))
RATH, PASSAGE = hero("Rath", [22.5, 22.5]), (52.5, 22.5)


def picture(dm):
    return dm.window.table.window.grab().toImage()


def with_table(dm):
    dm.type("t")
    dm.activate()
    return dm


def dig(dm):
    dm.type("d")
    dm.click(dm.window.drawing.tool.panel.kinds["Room"])
    dm.drag((40, 20), (70, 25))


def seal(dm):
    dm.click(dm.window.drawing.tool.panel.kinds["Secret door"])
    dm.click((40, 22.5))


def put_away(dm):
    palette(dm, dm.window.select_tool.name)
    assert dm.window.map.tool is dm.window.select_tool


@pytest.mark.parametrize("cover", ["", "z", "k"])
def test_a_passage_dug_before_its_secret_door_never_shows(start, cover):
    dm = with_table(start(*HALL, RATH, foe("Orc 3", [62.5, 22.5])))
    before = picture(dm)
    dm.type(cover)
    covered = picture(dm)
    dig(dm)
    assert picture(dm) == covered
    seal(dm)
    put_away(dm)
    dm.type(cover)
    assert picture(dm) == before
    dm.key(Key.Key_Z, CTRL)  # the door is gone, and the passage stands open
    assert light(dm.window.workspace.session, *PASSAGE) == DAYLIGHT
    assert picture(dm) == before
    assert dm.window.preview.caption == "Held: the game is half prepared"
    dm.key(Key.Key_Z, CTRL | SHIFT)
    assert (picture(dm), dm.window.workspace.encounter.here.sightings) == (before, ())


def test_an_open_passage_shows_when_the_tool_is_put_away(start):
    dm = with_table(start(*HALL, RATH))
    before = picture(dm)
    dig(dm)
    put_away(dm)
    assert picture(dm) != before
    assert dm.window.workspace.session.depth == 1


def test_a_game_saved_halfway_stays_off_the_table_until_it_is_finished(start, tmp_path):
    dm = start(*HALL, RATH)
    dig(dm)
    write_save(dm.window.workspace.session, tmp_path / "half.mapapp")
    dm.window.workspace.open(open_game(tmp_path / "half.mapapp").session)
    with_table(dm)
    assert dm.window.table.feed.shot.black
    dm.type("d")
    seal(dm)
    put_away(dm)
    assert dm.window.table.feed.shot.black
    dm.click(dm.window.held_table.offer)
    assert not dm.window.table.feed.shot.black
    assert light(dm.window.workspace.session, *PASSAGE) == BLACK


@pytest.mark.parametrize("keys", ["", "zz", "kk", "dv"])
def test_an_undo_into_preparing_holds_the_table_until_the_dm_shows_it(start, keys):
    dm = with_table(start(*HALL, RATH))
    before = picture(dm)
    dig(dm)
    seal(dm)
    put_away(dm)
    dm.key(Key.Key_Z, CTRL)
    dm.type(keys)
    dm.click("Rath")
    dm.key(Key.Key_Left)
    assert dm["Rath"].at == (17.5, 22.5) and picture(dm) == before
    assert dm.window.held_table.isVisible() and dm.window.workspace.encounter.preparing
    dm.click(dm.window.held_table.offer)
    assert picture(dm) != before and not dm.window.held_table.isVisible()
    assert not dm.window.workspace.encounter.preparing


def test_an_undo_out_of_preparing_lets_play_go_on(start):
    dm = start(*HALL, RATH)
    dig(dm)
    seal(dm)
    put_away(dm)
    dm.key(Key.Key_Z, CTRL)
    assert dm.window.held_table.isVisible()
    dm.key(Key.Key_Z, CTRL)
    dm.drag("Rath", (17.5, 22.5))
    assert not (dm.window.held_table.isVisible() or dm.window.workspace.encounter.preparing)


def test_thawing_does_not_show_a_second_game_that_was_saved_halfway(start, tmp_path):
    dm = with_table(start(*HALL, RATH))
    dig(dm)
    write_save(dm.window.workspace.session, tmp_path / "half.mapapp")
    session = open_game(tmp_path / "half.mapapp").session
    image = rendered(session, "table", 60, 40)
    assert {image.pixelColor(x, y).name() for x in range(60) for y in range(40)} == {"#000000"}
    dm.window.workspace.open(session)
    assert dm.window.held_table.heading.text() == "This game is half prepared"
    dm.type("z")
    assert dm.window.table.feed.shot.black and dm.window.held_table.isVisible()


def test_another_tool_straight_after_drawing_is_still_preparing(start):
    dm = with_table(start(*HALL, RATH))
    before = picture(dm)
    dig(dm)
    dm.type("a")
    assert dm.window.map.tool is dm.window.library.tools[0] and picture(dm) == before
    put_away(dm)
    assert picture(dm) != before


def test_a_drawing_stays_off_the_table_when_the_app_itself_goes_back_to_select(start):
    dm = with_table(start(*HALL, RATH))
    before = picture(dm)
    dig(dm)
    dm.type("n")  # selects the next creature
    assert dm.window.map.tool is dm.window.select_tool
    assert picture(dm) == before and dm.window.held_table.isVisible()


def test_seen_as_is_typed_in_the_sheet_and_the_panel_gives_both_names(start):
    dm = start(*HALL, RATH, foe("Vexmoor", [32.5, 22.5]))
    dm.click("Vexmoor")
    dm.window.library.edit_sheet("seen_as")
    dm.type("Old man\n")
    assert [token.initials for token in dm.window.table.feed.view.tokens] == ["Ra", "OM"]
    panel = dm.window.panel
    assert (panel.name.shown, panel.table_name.shown) == ("Vexmoor", "Seen as “Old man”")
    dm.window.pick((dm["Rath"].id,))
    assert not panel.table_name.isVisible()
