"""Packs of scenes, levels and Dungeon Alchemist's export, as they come into the window."""

import json

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication

from tests.gestures import CTRL, Key, name_file, palette

TOWER = {
    "name": "Tower",
    "grid": {"size": 100},
    "width": 600,
    "height": 500,
    "levels": [{"_id": "a", "name": "Hall"}, {"_id": "b", "name": "Roof"}],
    "lights": [{"x": 400, "y": 400, "config": {"dim": 10, "negative": True}}],
}
CRYPT = {"name": "Crypt", "grid": 100, "width": 800, "height": 500, "walls": []}
CHAT = '!dungeonalchemist {"pixelsPerTile": 150, "grid": "4 3", "walls": [{"wallSection": "0 150 450 150"}]}'


@pytest.fixture
def pack(tmp_path):
    (path := tmp_path / "scenes.db").write_text(f"{json.dumps(TOWER)}\n{json.dumps(CRYPT)}\n")
    return path


def game(qtbot, dm):
    qtbot.waitUntil(lambda: not dm.window.documents.loading.busy)
    return dm.window.workspace.encounter


def choose(qtbot, dm, typed):
    qtbot.waitUntil(lambda: not dm.window.documents.loading.busy)
    finder = QApplication.activeModalWidget().finder
    assert [(row.name, row.aside) for row in finder.found] == [
        ("Crypt", "no walls"),
        ("Tower", "2 levels, no walls"),
    ]
    dm.type(f"{typed}\n")
    return game(qtbot, dm)


def test_a_pack_offers_its_scenes(qtbot, dm, pack):
    dm.key(Key.Key_O, CTRL)
    name_file(dm, pack)
    assert choose(qtbot, dm, "cry").scene.width == 40 and dm.window.documents.name == "Crypt"


def test_a_scene_is_added_with_its_levels_in_one_step(qtbot, dm, pack):
    palette(dm, "add a scene from")
    name_file(dm, pack)
    encounter = choose(qtbot, dm, "tow")
    assert (encounter.name, len(encounter.places), len(encounter.here.zones)) == ("Hall", 3, 1)
    dm.activate()
    dm.key(Key.Key_Z, CTRL)
    assert len(dm.window.workspace.encounter.places) == 1


def test_alchemists_export_is_dropped(qtbot, dm, tmp_path):
    (tmp_path / "inn.txt").write_text(CHAT)
    (data := QMimeData()).setUrls([QUrl.fromLocalFile(tmp_path / name) for name in ("inn.jpg", "inn.txt")])
    buttons, keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    dm.window.dropEvent(QDropEvent(QPointF(400, 300), Qt.DropAction.CopyAction, data, buttons, keys))
    assert game(qtbot, dm).scene.walls[0].points == ((0, 5), (15, 5))


def test_alchemists_export_is_pasted(qtbot, dm):
    QApplication.clipboard().setText(CHAT)
    dm.key(Key.Key_V, CTRL)
    assert game(qtbot, dm).scene.walls[0].points == ((0, 5), (15, 5))
