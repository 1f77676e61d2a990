"""Choosing a token's figure, and giving pictures to many tokens at once."""

from PySide6.QtCore import QMimeData, QUrl
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from mapapp.formats.io.settings import load_settings
from mapapp.model.records import replace
from mapapp.play.roster.roster import Add
from mapapp.ui.dm.features.library.token_art import TokenArt
from tests.fights import foe, hero
from tests.gestures import CTRL, SHIFT, Button, Key, color_at, fill
from tests.portraits import MAGENTA, picture
from tests.ui.dm.features.test_portraits import drop, file_data

ROOM = "[map]\nwidth = 40\nheight = 20"
BAND = (
    hero("Rath", [7.5, 12.5]),
    foe("Orc 1", [17.5, 12.5]),
    foe("Orc 2", [22.5, 12.5]),
    foe("Orc chief", [27.5, 12.5]),
)


def portrayed(dm):
    return [one.name for one in dm.window.workspace.encounter.creatures if one.portrait]


def test_one_picture_serves_a_kind_and_its_newcomers_or_else_the_selection(start, tmp_path):
    dm, mime = start(ROOM, *BAND), file_data(tmp_path / "face.png", picture())
    drop(dm.window, dm.pixel("Orc 2"), mime)
    assert portrayed(dm) == ["Orc 1", "Orc 2"]
    dm.window.workspace.do(Add(replace(dm["Orc 1"], at=(32.5, 2.5), portrait=None)))
    assert portrayed(dm) == ["Orc 1", "Orc 2", "Orc 3"]
    dm.key(Key.Key_Z, CTRL)
    dm.key(Key.Key_Z, CTRL)
    assert portrayed(dm) == []
    dm.click("Orc 1")
    dm.click("Orc chief", keys=SHIFT)
    drop(dm.window, dm.pixel("Orc chief"), mime)
    assert portrayed(dm) == ["Orc 1", "Orc chief"]


def test_a_dropped_folder_is_matched_and_remembered(start, tmp_path, art):
    dm, mime = start(ROOM, *BAND), QMimeData()
    (folder := tmp_path / "art").mkdir()
    mime.setUrls([QUrl.fromLocalFile(str(folder))])
    (folder / "orc.png").write_bytes(picture())
    (folder / "orc.json").write_text("{}")
    (feature,) = (one for one in dm.window.features if isinstance(one, TokenArt))
    assert not feature.drop(mime, None)  # it is left for the reader of bestiaries
    (folder / "orc.json").unlink()
    drop(dm.window, dm.pixel((32.5, 2.5)), mime)
    assert color_at(dm, "Orc 2") == MAGENTA != color_at(dm, "Rath")
    assert load_settings().token_art == str(folder)


def test_the_sheet_picks_a_figure_and_takes_it_back(start):
    dm = start(ROOM, *BAND)
    dm.click("Orc 1")
    for typed, expected in (("blue dragon", "blue dragon"), ("trol", "troll"), ("", None)):
        dm.key(Key.Key_F2)
        sheet = QApplication.activeModalWidget()
        QTest.mouseClick(sheet.pick, Button.LeftButton)
        search = QApplication.activeModalWidget().search
        QTest.keyClicks(search, typed)
        QTest.keyClick(search, Key.Key_Return)
        sheet.activateWindow()
        QApplication.processEvents()
        fill(dm)
        assert dm["Orc 1"].sheet.figure == expected
