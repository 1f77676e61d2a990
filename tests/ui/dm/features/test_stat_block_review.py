import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel

from tests.fights import hero, wall

CTRL, LEFT = Qt.KeyboardModifier.ControlModifier, Qt.MouseButton.LeftButton
ORCS = "Orcs (6): AC 6; MV 9; HD 1; hp 8, 7, 6, 5, 4, 3; Dmg 1d8"


@pytest.fixture
def dm(start):
    yield start(hero("Rath", [2.5, 2.5]), wall([50, 50], [60, 50], [60, 60], [50, 60], [50, 50]))
    QApplication.clipboard().clear()


def paste(dm, text):
    QApplication.clipboard().setText(text)
    dm.key(Qt.Key.Key_V, CTRL)
    return dm.window.stat_blocks.review


def drop(dm, data):
    at = QPointF(dm.pixel((30, 30)))
    dm.window.dropEvent(QDropEvent(at, Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier))
    return dm.window.stat_blocks.review


def accept(dm):
    dm.key(Qt.Key.Key_Return)
    assert not dm.window.stat_blocks.review.isVisible()
    dm.activate()


def retype(dm, field, text):
    field.setFocus()
    field.selectAll()
    dm.type(text)


def tick(box):
    QTest.mouseClick(box, LEFT, pos=box.rect().adjusted(8, 0, 0, 0).topLeft() + box.rect().bottomLeft() / 2)


def newcomers(dm):
    return dm.window.workspace.encounter.creatures[1:]


def said(review):
    QApplication.processEvents()
    return " ".join(label.text() for label in review.findChildren(QLabel) if label.isVisible())


def test_paste_enter_and_one_click_place_a_group_as_previewed_and_one_undo_takes_it_back(dm):
    assert paste(dm, ORCS).form.fields["ac"].text() == "6"
    accept(dm)
    dm.point((32, 32))
    previewed = [token.at for token in dm.window.stat_blocks.tool.tokens]
    assert newcomers(dm) == ()
    dm.click((32, 32))
    assert [(one.name, one.hp) for one in newcomers(dm)] == [(f"Orc {n}", 9 - n) for n in range(1, 7)]
    assert [one.at for one in newcomers(dm)] == previewed and len(set(previewed)) == 6
    assert dm.window.map.tool is dm.window.tools[0]
    dm.key(Qt.Key.Key_Z, CTRL)
    assert newcomers(dm) == ()


def test_a_missing_ac_is_asked_for_before_anything_is_placed(dm):
    review = paste(dm, "Newt: HD 2; Dmg 1d4")
    dm.key(Qt.Key.Key_Return)
    assert review.isVisible() and review.focusWidget() is review.form.fields["ac"]
    assert "needs an Armor Class" in said(review)
    dm.type("[15]")
    accept(dm)
    dm.click((32, 32))
    assert dm["Newt"].sheet.ac == 4


def test_the_text_is_read_as_it_is_typed_and_corrections_outlast_it(dm):
    dm.window.menus.actions["stat-block"].trigger()
    review = dm.window.stat_blocks.review
    assert not review.place.isEnabled()
    dm.type("Newt: AC 7; HD 2; THAC0 I9")
    assert "misprint" in said(review)
    assert [mark.cursor.selectedText() for mark in review.text.extraSelections()] == ["I9"]
    retype(dm, review.form.fields["thac0"], "18")
    assert "misprint" not in said(review)
    review.text.setFocus()
    dm.type("; MV 6")
    assert [(one.sheet.thac0, one.sheet.move) for one in review.creatures()] == [(18, 6)]
    dm.key(Qt.Key.Key_Escape)
    assert newcomers(dm) == () and dm.window.map.tool is dm.window.tools[0]


def test_side_hiding_leaving_one_out_and_the_library(dm):
    review = paste(dm, f"<b>Toad</b>: MV 3; hp 2\n{ORCS}")
    review.list.setFocus()
    dm.key(Qt.Key.Key_Space)
    tick(review.hide_them)
    tick(review.keep)
    retype(dm, review.side, "raiders")
    kept = []
    dm.window.workspace.told.connect(lambda text, _: kept.append(text))
    accept(dm)
    dm.click((32, 32))
    assert [(one.side, one.hidden) for one in newcomers(dm)] == [("raiders", True)] * 6
    assert [text for text in kept if text] == ["Orc is kept in the library."]


def test_those_that_do_not_fit_stay_in_hand(dm):
    paste(dm, ORCS)
    accept(dm)
    dm.click((52, 52))
    assert {one.at for one in newcomers(dm)} == {(x, y) for x in (52.5, 57.5) for y in (52.5, 57.5)}
    dm.click((22, 22))
    assert [one.name for one in newcomers(dm)][4:] == ["Orc 5", "Orc 6"]


def test_back_to_the_review_and_escape(dm):
    review = paste(dm, ORCS)
    accept(dm)
    dm.click(dm.window.stat_blocks.tool.back)
    retype(dm, review.form.fields["count"], "2")
    assert review.place.text() == "Place 2"
    accept(dm)
    dm.key(Qt.Key.Key_Escape)
    dm.click((32, 32))
    assert newcomers(dm) == ()


def test_other_text_opens_nothing_and_a_dropped_block_does(dm):
    assert paste(dm, "Buy milk") is None
    data = QMimeData()
    data.setText(ORCS)
    assert drop(dm, data).place.text() == "Place 6"


def test_a_roster_goes_out_by_the_menu_and_comes_back_by_a_drop(dm, tmp_path):
    dm.window.menus.actions["roster-out"].trigger()
    dialog = dm.window.findChild(QFileDialog)
    dialog.fileSelected.emit(str(tmp_path / "la bande.csv"))
    dialog.reject()
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(tmp_path / "la bande.csv"))])
    drop(dm, data)
    accept(dm)
    dm.click((32, 32))
    assert (dm["Rath 2"].side, dm["Rath 2"].sheet) == ("party", dm["Rath"].sheet)


@pytest.mark.parametrize(("encoding", "noted"), [("mac_roman", True), ("utf-8", False)])
def test_the_review_says_when_a_roster_is_not_unicode(dm, tmp_path, encoding, noted):
    (tmp_path / "band.csv").write_text("name,ac,hd\nÉowyn,5,1\n", encoding)
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(tmp_path / "band.csv"))])
    assert ("band.csv: the file is not Unicode" in said(drop(dm, data))) == noted


def test_a_wrong_cell_of_an_imported_roster_is_named_and_can_be_mended(dm, tmp_path):
    (tmp_path / "band.csv").write_text("Name;Class;Armor\nOsk;fighter;chain\nPim;thief;lether\n")
    dm.window.menus.actions["roster-in"].trigger()
    dialog = dm.window.findChild(QFileDialog)
    dialog.reject()
    dialog.fileSelected.emit(str(tmp_path / "band.csv"))
    review = dm.window.stat_blocks.review
    assert 'Row 3, column "Armor"' in said(review)
    dm.type("leather")
    accept(dm)
    dm.click((32, 32))
    assert dm["Pim"].sheet.armor == "leather"


def test_each_kind_of_a_mixed_paste_can_go_to_its_own_room(dm):
    paste(dm, f"{ORCS}\n\nWolves (2): AC 7; HD 3; Dmg 2-5")
    accept(dm)
    dm.key(Qt.Key.Key_G)
    assert dm.window.stat_blocks.tool.which.currentText() == "Only Orc ×6"
    dm.click((22.5, 22.5))
    assert len(dm.window.workspace.encounter.creatures) == 7
    dm.click((52.5, 52.5))
    assert all(50 < feet < 60 for wolf in ("Wolf 1", "Wolf 2") for feet in dm[wolf].at)
    assert dm.window.map.tool is dm.window.tools[0]


def test_a_table_of_several_columns_offers_a_choice_and_its_powers_reach_the_map(dm):
    rows = ["Hen", "\tLesser\tGreater", "Armor Class:\t7\t4", "Movement:\t6\t9, Fl 18 (C)", "Hit Dice:\t1\t4"]
    review = paste(dm, "\n".join([*rows, "Damage/Attack:\t1-2\t2-8", "Special Attacks:\tNil\tParalysis"]))
    assert [group.name for group in review.groups] == ["Hen, Lesser"] and "Tick those" in said(review)
    review.list.setFocus()
    for key in (Qt.Key.Key_Space, Qt.Key.Key_Down, Qt.Key.Key_Space):
        dm.key(key)
    assert review.form.fields["on_hit"].text() == "paralysis"
    accept(dm)
    dm.click((32, 32))
    (hen,) = newcomers(dm)
    assert (hen.name, hen.sheet.ac, hen.sheet.fly, hen.sheet.on_hit) == (
        "Hen, Greater",
        4,
        18,
        ("paralysis",),
    )
