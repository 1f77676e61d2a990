import base64
import io
import json

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QImage
from PySide6.QtWidgets import QApplication

from mapapp.formats.games.games import Opened, new_game, open_game
from mapapp.geometry.editing.rooms import walled
from mapapp.model.encounter import Encounter, Place
from mapapp.model.records import replace
from mapapp.model.scene import Grid, Label, Light, Room, Scene, Wall
from mapapp.ui.board import picture
from mapapp.ui.dm.features.maps.exporting import export
from tests.gestures import ALT, CTRL, SHIFT, Key, name_file, palette
from tests.pictures import encoded, ruled
from tests.shell import FIXTURES

# Squares of 40 pixels that cross at (10, 20). On a scene of 100 by 75 ft they would be 5 ft.
RULED = encoded(ruled(800, 600, 40, (10, 20)))
HALL = Scene(
    40, 30, rooms=(Room(((5, 5), (35, 5), (35, 25), (5, 25))),), lights=(Light((10, 10), 15, "#ff9a00"),)
)


@pytest.fixture
def on(dm):
    def opened(scene):
        dm.window.documents.adopt(Opened(new_game(Encounter(Place(scene)))), None, "Crypt")
        return dm

    return opened


def scene_of(dm):
    return dm.window.workspace.encounter.scene


def settled(qtbot, dm):
    qtbot.waitUntil(lambda: not dm.window.documents.loading.busy)
    return dm.window.banner.message.text()


def drop(dm, data):
    buttons, keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    dm.window.dropEvent(QDropEvent(QPointF(400, 300), Qt.DropAction.CopyAction, data, buttons, keys))


def picture_in(path):
    return Image.open(io.BytesIO(base64.b64decode(json.loads(path.read_text())["image"])))


def test_a_rough_drag_settles_on_the_lines_and_is_one_step(on):
    dm = on(Scene(200, 150, picture=RULED))
    dm.key(Key.Key_J)
    dm.drag((42.9, 44.6), (73.5, 75))
    assert (
        scene_of(dm).width == 200 and "will be 100 by 75 ft" in dm.window.maps.grid_tool.panel.outcome.text()
    )
    dm.type("\n")
    assert (scene_of(dm).width, *scene_of(dm).grid.origin) == pytest.approx((100, 1.25, 2.5), abs=0.12)
    assert dm.window.map.tool is dm.window.tools[0]
    dm.key(Key.Key_Z, CTRL)
    assert scene_of(dm) == Scene(200, 150, picture=RULED)


def test_a_free_drag_over_squares_of_ten_feet(on):
    dm = on(Scene(200, 150, picture=RULED))
    panel = dm.window.maps.grid_tool.panel
    dm.key(Key.Key_J)
    dm.click(panel.counts.buttons[5])
    dm.drag((150, 50), (50, 70), ALT)
    dm.click(panel.feet.buttons[10])
    dm.click(panel.apply)
    assert scene_of(dm).width == pytest.approx(100, abs=0.5)


def test_nudges_by_key_and_by_button(on):
    dm = on(Scene(100, 75, picture=RULED))
    dm.key(Key.Key_J)
    dm.key(Key.Key_Right, SHIFT)
    dm.key(Key.Key_Left)
    dm.click(dm.window.maps.grid_tool.panel.nudges["south"])
    dm.type("\n")
    assert (scene_of(dm).width, scene_of(dm).grid.origin) == (100, (0.45, 0.05))
    dm.key(Key.Key_J)
    dm.type("+\n")
    assert scene_of(dm).width == pytest.approx(99.8, abs=0.01)


def test_the_width_can_be_typed_and_escape_changes_nothing(on):
    dm = on(Scene(100, 75, picture=RULED))
    before = dm.window.map.grab().toImage()
    dm.key(Key.Key_J)
    dm.drag((10, 10), (31, 31))
    assert dm.window.map.grab().toImage() != before
    dm.key(Key.Key_Escape)
    dm.key(Key.Key_J)
    dm.type("\n")
    assert dm.window.workspace.session.depth == 0
    dm.key(Key.Key_J)
    dm.click(dm.window.maps.grid_tool.panel.across)
    dm.key(Key.Key_A, CTRL)
    dm.type("32\n")
    assert (scene_of(dm).width, scene_of(dm).height) == (160, 120)


@pytest.mark.parametrize("how", ["paste", "drop", "file"])
def test_an_image_becomes_a_new_map(qtbot, dm, tmp_path, how):
    data = QMimeData()
    data.setImageData(QImage.fromData(RULED))
    if how == "paste":
        QApplication.clipboard().setImage(QImage.fromData(RULED))
        dm.key(Key.Key_V, CTRL)
        QApplication.clipboard().clear()
    else:
        (tmp_path / "crypt é.png").write_bytes(RULED)
        data.setUrls([QUrl.fromLocalFile(tmp_path / "crypt é.png") if how == "file" else QUrl("x:crypt")])
        drop(dm, data)
    assert "20 × 15 squares" in settled(qtbot, dm)
    assert scene_of(dm).width == pytest.approx(100, abs=0.1) and dm.window.workspace.encounter.creatures == ()


def test_a_picture_is_put_under_the_open_map(qtbot, on, tmp_path):
    dm = on(walled(HALL))
    for name, data, said in (("a.png", b"words", "not a PNG"), ("b.png", RULED, "put under the map")):
        (tmp_path / name).write_bytes(data)
        palette(dm, "use a picture under")
        name_file(dm, tmp_path / name)
        assert said in settled(qtbot, dm)
    assert scene_of(dm) == replace(walled(HALL), picture=RULED)


def test_damage_that_is_found_late_is_told(qtbot, on, monkeypatch):
    dm = on(Scene(100, 75))
    monkeypatch.setattr(picture, "_MOST_PIXELS_AT_ONCE", 1000)
    on(Scene(100, 75, picture=RULED[:-500]))
    qtbot.waitUntil(lambda: "damaged" in dm.window.banner.message.text())


def test_an_export_comes_back_the_same(qtbot, on, tmp_path):
    scene = replace(open_game(FIXTURES / "cellar.dd2vtt").session.encounter.scene, picture=RULED)
    dm = on(scene)
    palette(dm, "export as universal")
    name_file(dm, tmp_path / "out")
    assert "no place for creatures or fog" in settled(qtbot, dm)
    assert open_game(tmp_path / "out.dd2vtt").session.encounter.scene == scene


def test_an_export_never_replaces_another_kind_of_file(qtbot, dm, tmp_path):
    palette(dm, "export as universal")
    name_file(dm, tmp_path / "game.mapapp")
    assert "Not exported" in settled(qtbot, dm) and not (tmp_path / "game.mapapp").exists()


@pytest.mark.parametrize("look", ["stone", "ink"])
def test_a_drawn_map_is_inked_without_its_secrets(dm, tmp_path, look):
    door = Wall(((5, 10), (5, 15)), "door", open=True)
    secrets = {
        "walls": (door, Wall(((15, 5), (20, 5)), "secret-door")),
        "labels": (Label((20, 15), "Trap", True),),
    }
    export(walled(replace(HALL, look=look, walls=(door,))), tmp_path / "plain.dd2vtt")
    export(walled(replace(HALL, look=look, **secrets)), tmp_path / "secret.dd2vtt")
    plain, secret = (
        np.asarray(picture_in(tmp_path / f"{n}.dd2vtt").convert("L")) for n in ("plain", "secret")
    )
    assert plain.shape == (600, 800) and plain[50, 350] != plain[350, 350]
    assert look == "stone" or plain[100, 350] < 80 < 200 < plain[350, 350]
    assert (plain == secret).all() and b"Trap" not in (tmp_path / "secret.dd2vtt").read_bytes()
    back = open_game(tmp_path / "secret.dd2vtt").session.encounter.scene
    assert [wall for wall in back.walls if wall.kind != "wall"] == [replace(door, open=False)]
    assert back.lights == HALL.lights


def test_a_grid_off_the_corner_is_padded_to_whole_squares(dm, tmp_path):
    wall = Wall(((1.25, 2.5), (11.25, 2.5)))
    export(Scene(100, 75, Grid(origin=(1.25, 2.5)), walls=(wall,), picture=RULED), tmp_path / "a.uvtt")
    back = open_game(tmp_path / "a.uvtt").session.encounter.scene
    assert (back.width, back.height, back.grid, back.walls) == (105, 80, Grid(), (Wall(((5, 5), (15, 5))),))
    columns = np.asarray(picture_in(tmp_path / "a.uvtt").convert("L")).mean(axis=0)
    assert len(columns) == 21 * 40 and 380 + np.argmin(columns[380:420]) in (399, 400)


def test_the_table_s_camera_finds_the_map_again_after_a_new_grid(on):
    dm = on(Scene(200, 150, picture=RULED))
    dm.window.table.feed.frame(at=(182.5, 132.5), fit=False)
    dm.key(Key.Key_J)
    dm.drag((42.9, 44.6), (73.5, 75))
    dm.type("\n")
    assert dm.window.table.feed.framing.at == pytest.approx((50, 37.5), abs=2.6)
