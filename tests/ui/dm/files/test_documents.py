import json
import shutil

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from mapapp.formats.games.games import open_game
from mapapp.formats.io import folders
from mapapp.formats.io.settings import load_settings
from tests.fights import hero
from tests.gestures import CTRL, SHIFT, Button, Key, click_row, lines, name_file, palette, verdict
from tests.shell import FIXTURES

Answer = QMessageBox.StandardButton


def answer(which):
    QTest.mouseClick(QApplication.activeModalWidget().button(which), Button.LeftButton)
    QApplication.processEvents()


def open_file(dm, path):
    dm.key(Key.Key_O, CTRL)
    name_file(dm, path)


def test_a_game_is_saved_in_mid_attack_and_goes_on_from_there(dm, tmp_path):
    dm.drag("Hedda", (57.5, 32.5))
    dm.type("9\n")
    assert dm.window.isWindowModified()
    dm.key(Key.Key_S, CTRL)
    name_file(dm, tmp_path / "friday")
    assert dm.window.top.saved.text().startswith("saved at")
    assert load_settings().folder == str(tmp_path.resolve())
    dm.key(Key.Key_N, CTRL)
    assert dm.window.workspace.encounter.creatures == ()
    open_file(dm, tmp_path / "friday.mapapp")
    dm.type("4\n")
    assert dm["Orc chief"].hp == 19 - 7


def test_a_bad_file_is_named_and_the_open_game_stays(dm, tmp_path):
    dm.drag("Hedda", (57.5, 32.5))
    before = dm.window.workspace.session.state
    (tmp_path / "bad.toml").write_text(hero("Rath", [1, 1], weapons=["lnog sword"]))
    open_file(dm, tmp_path / "bad.toml")
    assert dm.window.banner.isVisible()
    assert all(part in dm.window.banner.message.text() for part in ("bad.toml", "line 5", "lnog sword"))
    assert dm.window.workspace.session.state is before


def test_encounter_text_is_never_written_over(dm, tmp_path):
    path, text = tmp_path / "fight.toml", hero("Rath", [12.5, 12.5])
    path.write_text(text)
    open_file(dm, path)
    dm.drag("Rath", (22.5, 12.5))
    dm.key(Key.Key_S, CTRL)
    dm.type("\n")
    assert path.read_text() == text
    assert open_game(folders.games_folder() / "fight.mapapp").session.encounter.named("Rath").at == (
        22.5,
        12.5,
    )


def test_closing_with_changes_asks_first(dm, tmp_path):
    dm.drag("Hedda", (57.5, 32.5))
    dm.window.close()
    answer(Answer.Cancel)
    assert dm.window.isVisible()
    dm.window.close()
    answer(Answer.Save)
    name_file(dm, tmp_path / "late")
    assert (tmp_path / "late.mapapp").exists()


def test_a_save_that_fails_is_told_and_the_window_stays_open(dm, tmp_path):
    (tmp_path / "stick").mkdir()
    dm.key(Key.Key_S, CTRL | SHIFT)
    name_file(dm, tmp_path / "stick" / "game")
    (tmp_path / "stick" / "game.mapapp").unlink()
    (tmp_path / "stick").rmdir()
    dm.drag("Hedda", (57.5, 32.5))
    dm.window.close()
    answer(Answer.Save)
    assert dm.window.isVisible() and dm.window.banner.message.text().startswith("Not saved")
    assert dm.window.isWindowModified()


def test_a_damaged_picture_is_told_and_the_walls_still_open(dm, tmp_path):
    line = [{"x": 1, "y": 1}, {"x": 5, "y": 1}]
    cut_png = "iVBORw0KGgo" + "A" * 401
    document = {"resolution": {"map_size": {"x": 8, "y": 8}}, "line_of_sight": [line], "image": cut_png}
    (tmp_path / "cut.dd2vtt").write_text(json.dumps(document))
    open_file(dm, tmp_path / "cut.dd2vtt")
    assert "picture is damaged" in dm.window.banner.message.text()
    assert len(dm.window.workspace.encounter.scene.walls) == 1


def test_a_fight_on_a_real_map_from_the_file_to_the_table(dm, sample_maps):
    open_file(dm, sample_maps / "lich-tomb.dd2vtt")
    dm.type("a")
    for kind, at in (
        ("Fighter", (117.5, 42.5)),
        ("Cleric", (112.5, 52.5)),
        ("Archer", (77.5, 57.5)),
        ("Orc", (117.5, 52.5)),
    ):
        click_row(dm, dm.window.library.panel.list, kind)
        dm.click(at)
    dm.key(Key.Key_Escape)
    dm.drag("Fighter", (122.5, 52.5))
    assert dm.window.workspace.ruling.summary == "+2 rear, no shield, no DEX: needs 9, 60%"
    assert verdict(dm) == ("9", "60%")
    dm.click("Archer")
    dm.click("Orc 1")
    assert "wholly hides" in dm.window.panel.card.notes.text()
    dm.click((85, 55))
    assert "short range" in dm.window.panel.card.facts.text()
    assert "Fighter 33%" in dm.window.panel.card.crowd.accessibleName()
    dm.drag("Orc 1", (107.5, 47.5), CTRL)
    dm.key(Key.Key_Escape)
    dm.click("Archer")
    assert ("Cover", "−2") in lines(dm), "the door frame hides about a quarter of it"
    dm.key(Key.Key_Z, CTRL)
    dm.click("Fighter")
    dm.type("9\n1\n")
    assert dm["Orc 1"].hp == dm["Orc 1"].max_hp - 2
    dm.type("t")
    assert dm.window.table.window.view.scene.picture == dm.window.workspace.encounter.scene.picture


def test_word_of_the_table_does_not_push_an_unread_error_aside(dm, tmp_path):
    dm.window.documents.open(tmp_path / "gone.toml")
    dm.window.table.said.emit("The table is on tv.")
    assert dm.window.banner.message.text().endswith("no such file\nThe table is on tv.")


def test_a_read_only_game_is_left_alone_and_save_as_is_offered(dm, tmp_path):
    dm.key(Key.Key_S, CTRL)
    name_file(dm, path := tmp_path / "master.mapapp")
    path.chmod(0o444)
    before = path.read_bytes()
    dm.drag("Hedda", (57.5, 32.5))
    dm.key(Key.Key_S, CTRL)
    assert "master.mapapp: the file is read-only" in QApplication.activeModalWidget().text()
    answer(Answer.Save)
    name_file(dm, tmp_path / "copy")
    assert path.read_bytes() == before and not list(tmp_path.glob(".*.tmp"))
    assert open_game(tmp_path / "copy.mapapp").session.encounter.named("Hedda").at == (57.5, 32.5)


@pytest.mark.parametrize(
    ("name", "export", "said"),
    [
        ("cellar.dd2vtt", "export as universal", "made from"),
        ("orcs.csv", "export the roster", "made from"),
        ("notes.txt", "export the log", "not a log"),
    ],
)
def test_an_export_spares_what_went_into_the_game_and_files_of_other_kinds(dm, tmp_path, name, export, said):
    shutil.copy(FIXTURES / "cellar.dd2vtt", tmp_path)
    (tmp_path / "orcs.csv").write_text("name,ac,hd,favourite song\nOrc,6,1,none")
    (tmp_path / "notes.txt").write_text("The duke is the vampire.")
    before = (tmp_path / name).read_bytes()
    open_file(dm, tmp_path / "cellar.dd2vtt")
    palette(dm, "import a roster")
    name_file(dm, tmp_path / "orcs.csv")
    QApplication.activeModalWidget().accept()
    dm.activate()
    dm.click((12.5, 12.5))
    palette(dm, export)
    QApplication.activeModalWidget().setOption(QFileDialog.Option.DontConfirmOverwrite)
    name_file(dm, tmp_path / name)
    assert said in dm.window.banner.message.text() and (tmp_path / name).read_bytes() == before
