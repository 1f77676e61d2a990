"""A picture with no walls starts hidden, however it comes in, until the DM chooses how to uncover it."""

import base64
import json

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QMimeData, QUrl
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from mapapp.formats.games.games import Opened, blank_game, new_game, open_game, save_game
from mapapp.model.encounter import Encounter, Place
from mapapp.model.scene import Scene
from mapapp.play.scenes.regridding import Regrid
from mapapp.play.sight.bare_pictures import is_hidden_picture
from mapapp.ui.render import rendered
from tests.fights import foe, hero, wall
from tests.gestures import CTRL, Key, name_file, palette
from tests.pictures import encoded
from tests.ui.dm.features.test_maps import drop, settled

GREEN = encoded(Image.new("RGB", (320, 320), "#00ff00"))
# With the name below it is 80 ft square. The dividing wall has the party on its west.
NAME, DIVIDING = "crypt 16x16.png", [[40, 0], [40, 80]]
CAST = hero("Rath", [2.5, 77.5]) + foe("Orc", [22.5, 42.5]) + foe("Ogre", [62.5, 42.5])


@pytest.fixture
def picture(tmp_path):
    (tmp_path / NAME).write_bytes(GREEN)
    return tmp_path / NAME


@pytest.fixture
def text(picture):
    def written(more=""):
        path = picture.with_name("fight.toml")
        path.write_text(f'[map]\nfile = "{NAME}"\n{more}\n{CAST}')
        return path

    return written


@pytest.fixture
def crypt(dm, text):
    dm.window.documents.open(text())
    return dm


def shows_green(session):
    """The picture's own pure green, however dim. A token's arc of hit points is a paler one."""
    image = rendered(session, "table", 400, 400)
    blue, green, red, _ = np.array(image.constBits(), dtype=int).reshape(-1, 4).T
    return bool((green > 4 * np.maximum(red, blue) + 8).any())


def on_the_table(dm):
    encounter = dm.window.workspace.encounter
    return {encounter[token.id].name for token in dm.window.table.feed.view.tokens}


def offered(dm):
    banner = dm.window.hidden_picture
    buttons = banner.draw, banner.by_hand, banner.show_all, banner.hand_over
    return [button.text() for button in buttons if button.isVisible() and button.isEnabled()]


THREE = ["Draw walls", "Reveal by hand", "Show it all"]


@pytest.mark.parametrize("way", ["opened", "dropped", "pasted", "added as a scene", "put under"])
def test_every_way_in_hides_it_and_offers_the_choice(dm, picture, qtbot, way):
    window, data = dm.window, QMimeData()
    window.documents.adopt(Opened(blank_game()), None, "Blank")
    assert offered(dm) == []
    if way == "dropped":
        data.setUrls([QUrl.fromLocalFile(str(picture))])
        drop(dm, data)
    elif way == "pasted":
        QApplication.clipboard().setImage(QImage.fromData(GREEN))
        dm.key(Key.Key_V, CTRL)
        QApplication.clipboard().clear()
    elif way == "opened":
        window.documents.open(picture)
    else:
        palette(dm, "use a picture under" if way == "put under" else "add a scene from")
        name_file(dm, picture)
    settled(qtbot, dm)
    assert window.workspace.encounter.scene.picture and is_hidden_picture(window.workspace.encounter)
    assert offered(dm) == THREE


def uvtt(lines=(), portals=()):
    return {
        "resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 16, "y": 16}, "pixels_per_grid": 20},
        "line_of_sight": [[{"x": x, "y": y} for x, y in line] for line in lines],
        "portals": [{"bounds": [{"x": x, "y": y} for x, y in ends], "closed": True} for ends in portals],
        "image": base64.b64encode(GREEN).decode(),
    }


def foundry(*walls):
    return {"width": 320, "height": 320, "grid": 20, "padding": 0, "img": NAME, "walls": walls}


@pytest.mark.parametrize(
    ("document", "hidden"),
    [
        (uvtt(), True),
        (uvtt(portals=[[(4, 4), (5, 4)]]), True),
        (uvtt([[(0, 0), (16, 0), (16, 16), (0, 16), (0, 0)]]), True),
        (uvtt([[(8, 0), (8, 16)]]), False),
        (foundry(), True),
        (foundry({"c": [160, 0, 160, 320]}), False),
    ],
    ids=["no walls", "only a door", "only a frame", "a wall", "Foundry", "Foundry with a wall"],
)
def test_another_program_s_map_is_hidden_unless_walls_divide_it(picture, document, hidden):
    path = picture.with_name("scene.json")
    path.write_text(json.dumps(document))
    encounter = open_game(path).session.encounter
    assert encounter.scene.picture and is_hidden_picture(encounter) == hidden


@pytest.mark.parametrize(
    ("more", "shown"),
    [("", False), ('fog = "sight"', True), ('fog = "revealed"', True), (wall(*DIVIDING), True)],
)
def test_encounter_text_hides_it_unless_it_has_walls_or_says_otherwise(qapp, text, more, shown):
    assert shows_green(open_game(text(more)).session) == shown


@pytest.mark.parametrize("side", [1.3, 3.7, 5.0, 6.25, 12.0])
@pytest.mark.parametrize("first_side", [6.25, 5.1])  # 6.25 makes it 64 ft, just two tiles of fog
def test_it_stays_hidden_through_changes_of_grid(qapp, text, first_side, side):
    session = open_game(text()).session
    session.do(Regrid(first_side, (0, 0)))
    session.do(Regrid(side, (1, 1)))
    assert is_hidden_picture(session.encounter) and not shows_green(session)


def test_a_saved_game_keeps_the_fog_that_it_has(tmp_path):
    save_game(new_game(Encounter(Place(Scene(80, 80, picture=GREEN)))), tmp_path / "old.mapapp")
    assert open_game(tmp_path / "old.mapapp").session.encounter.fog is None


def test_the_choice_waits_through_a_move_another_scene_and_a_save(crypt, tmp_path):
    dm = crypt
    dm.drag("Rath", (17.5, 42.5))
    assert dm["Rath"].at == (17.5, 42.5) and on_the_table(dm) == {"Rath"}
    assert not shows_green(dm.window.workspace.session)
    palette(dm, "add a blank scene")
    assert offered(dm) == []
    palette(dm, "scene: fight")
    assert offered(dm) == THREE
    save_game(dm.window.workspace.session, tmp_path / "game.mapapp")
    dm.window.documents.adopt(Opened(blank_game()), None, "Blank")
    dm.window.documents.open(tmp_path / "game.mapapp")
    assert offered(dm) == THREE


def test_walls_uncover_nothing_until_the_dm_is_done(crypt):
    dm, banner = crypt, crypt.window.hidden_picture
    dm.click(banner.draw)
    dm.drag((40, 0.2), (40, 79.8))
    assert dm.window.workspace.encounter.scene.walls and offered(dm) == [
        "Reveal by hand",
        "Done: use the party's sight",
    ]
    dm.key(Key.Key_Escape)
    assert on_the_table(dm) == {"Rath"} and not shows_green(dm.window.workspace.session)
    dm.click(banner.draw)
    dm.click(banner.hand_over)
    assert on_the_table(dm) == {"Rath", "Orc"} and shows_green(dm.window.workspace.session)
    assert offered(dm) == [] and dm.window.map.tool is dm.window.select_tool
    dm.key(Key.Key_Z, CTRL)
    assert on_the_table(dm) == {"Rath"} and banner.hand_over.isVisible()


@pytest.mark.parametrize(
    ("kind", "corners", "is_open", "shown"),
    [
        ("Wall", [(40, 0.2), (40, 79.8)], True, "50% of the picture, with Orc."),
        ("Room", [(10, 35), (50, 75)], False, "25% of the picture, with Orc."),
    ],
)
def test_the_banner_and_the_map_say_what_done_will_show(crypt, kind, corners, is_open, shown):
    dm, banner = crypt, crypt.window.hidden_picture
    dm.drag("Rath", (17.5, 62.5))
    dm.click(banner.draw)
    dm.click(dm.window.drawing.tool.panel.kinds[kind])
    dm.drag(*corners)
    assert banner.advice.text().endswith(shown) and ("not walled in" in banner.heading.text()) == is_open
    foreseen = banner.foreseen
    dm.click(banner.hand_over)
    assert foreseen.tiles == dm.window.table.feed.view.tiles and banner.foreseen is None


def test_revealing_by_hand_shows_what_is_painted_and_ends_the_offer(crypt):
    dm, banner = crypt, crypt.window.hidden_picture
    dm.click(banner.by_hand)
    dm.key(Key.Key_Escape)
    assert offered(dm) == THREE
    dm.click(banner.by_hand)
    dm.drag((60, 42.5), (65, 42.5))
    dm.key(Key.Key_Escape)
    assert on_the_table(dm) == {"Rath", "Ogre"} and offered(dm) == []
    palette(dm, "fog forget all")
    assert on_the_table(dm) == {"Rath"} and offered(dm) == THREE


def test_the_keyboard_reaches_the_buttons_and_shows_it_all(crypt):
    dm = crypt
    dm.key(Key.Key_F6)
    assert dm.window.focusWidget() is dm.window.hidden_picture.trace
    dm.key(Key.Key_Tab)
    dm.key(Key.Key_Tab)
    dm.key(Key.Key_Tab)
    dm.key(Key.Key_Return)
    assert on_the_table(dm) == {"Rath", "Orc", "Ogre"} and offered(dm) == []
    assert dm.window.map.hasFocus()
