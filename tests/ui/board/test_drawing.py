import base64
import json

import pytest
from PySide6.QtCore import QBuffer, QIODevice
from PySide6.QtGui import QColor, QImage

from mapapp.formats.games.games import open_game
from mapapp.geometry.base.grid import snap, steps
from mapapp.model.fog import REVEALED
from mapapp.play.sight.exploring import PaintFog
from mapapp.ui.board.looks.styles import STYLES
from mapapp.ui.board.picture import picture_notices
from mapapp.ui.render import rendered
from tests.fights import fight, wall

PAPER = STYLES["ink"].floor


def color(image, x_ft, y_ft, pixels_per_foot=10):
    return image.pixelColor(round(x_ft * pixels_per_foot), round(y_ft * pixels_per_foot)).name()


@pytest.mark.parametrize("look", ["ink", "blue"])
def test_a_map_without_a_picture_has_floor_walls_and_rock(qapp, look):
    room = wall([10, 10], [50, 10], [50, 40], [10, 40], [10, 10])
    image = rendered(fight(f'[map]\nwidth = 60\nheight = 50\nlook = "{look}"', room), "dm", 600, 500)
    seen, style = [color(image, *at) for at in ((37, 27), (32, 10), (2, 2))], STYLES[look]
    assert seen == [style.floor, style.line, style.rock]


def test_a_hut_in_a_field_leaves_the_field_as_floor(qapp):
    hut = wall([10, 10], [25, 10], [25, 25], [10, 25], [10, 10])
    image = rendered(fight('[map]\nwidth = 60\nheight = 50\nlook = "ink"', hut), "dm", 600, 500)
    assert color(image, 42, 42) == color(image, 17, 17) == PAPER


def test_a_picture_is_stretched_over_the_map_whatever_its_own_scale(qapp, tmp_path):
    picture, buffer = QImage(333, 111, QImage.Format.Format_RGB32), QBuffer()
    picture.fill(QColor("red"))
    for x in range(222, 333):
        for y in range(111):
            picture.setPixelColor(x, y, QColor("blue"))
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    picture.save(buffer, "PNG")
    document = {
        "resolution": {"map_size": {"x": 12, "y": 4}},
        "image": base64.b64encode(buffer.data().data()).decode(),
    }
    (tmp_path / "map.uvtt").write_text(json.dumps(document))
    session = open_game(tmp_path / "map.uvtt").session
    session.do(PaintFog(REVEALED))
    for view in ("dm", "table"):
        image = rendered(session, view, 600, 200)
        assert (color(image, 39.5, 12), color(image, 40.5, 12)) == ("#ff0000", "#0000ff")


@pytest.mark.parametrize("grid", ["square", "hex", "hex-flat"])
def test_grid_lines_run_between_the_places_that_tokens_snap_to(qapp, grid):
    session = fight(f'[map]\nwidth = 30\nheight = 30\ngrid = "{grid}"\nfog = "revealed"\nlook = "ink"')
    image, cells = rendered(session, "table", 600, 600), session.encounter.scene.grid
    x, y = snap(cells, (14, 14))
    assert color(image, x, y, 20) == PAPER
    for dx, dy in steps(cells):
        near_edge = {color(image, x + dx * share, y + dy * share, 20) for share in (0.49, 0.5, 0.51)}
        assert near_edge != {PAPER}


def test_every_sample_map_s_picture_can_be_drawn(qapp, sample_maps):
    paths = sorted(sample_maps.glob("*.dd2vtt"))
    assert paths
    for path in paths:
        scene = open_game(path).session.encounter.scene
        assert scene.picture and picture_notices(scene) == []
