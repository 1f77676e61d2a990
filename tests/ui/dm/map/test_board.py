import math

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QNativeGestureEvent, QPointingDevice
from PySide6.QtWidgets import QApplication

from mapapp.ui.dm.map.markup import handle_at
from tests.fights import foe, hero, wall
from tests.gestures import ALT, CTRL, NO_KEYS, SHIFT, Button, Key, choose, log, palette, wheel

RATH = hero("Rath", [22.5, 22.5], facing=0)
HORSE = hero("Horse", [35, 25], size="L", move=18, facing=90)


@pytest.fixture
def dm(start):
    return start(RATH, HORSE, foe("Orc", [72.5, 72.5]), wall([50, 50], [50, 55], kind="door"))


@pytest.mark.parametrize(
    ("size", "start_at", "lands"),
    [("T", 12.5, 42.5), ("M", 12.5, 42.5), ("L", 15, 45), ("H", 17.5, 42.5), ("G", 20, 45)],
)
def test_each_size_snaps_to_whole_squares(start, size, start_at, lands):
    dm = start(hero("It", [start_at, start_at], size=size))
    dm.drag("It", (43.5, 43.5))
    assert dm["It"].at == (lands, lands)


@pytest.mark.parametrize("grid", ["pointed", "flat"])
def test_on_hexes_a_token_snaps_and_steps_by_five_feet(dm, grid):
    palette(dm, f"grid hexes {grid}")
    dm.drag("Rath", (21, 61))
    landed = dm["Rath"].at
    assert math.dist(landed, (21, 61)) < 5 / math.sqrt(3) + 0.2
    dm.key(Key.Key_Up)
    assert math.dist(dm["Rath"].at, landed) == pytest.approx(5, abs=1e-4)


def test_alt_or_a_gridless_map_lets_a_token_stand_anywhere(dm):
    dm.drag("Rath", (21, 61), ALT)
    assert dm["Rath"].at == pytest.approx((21, 61), abs=0.3)
    palette(dm, "no grid")
    dm.drag("Rath", (39, 84))
    assert dm["Rath"].at == pytest.approx((39, 84), abs=0.3)


def test_a_drag_with_a_waypoint_is_one_undo_step(dm):
    before = dm["Rath"]
    dm.press("Rath")
    dm.point((22.5, 62.5))
    dm.key(Key.Key_Space)
    dm.point((52.5, 62.5))
    dm.release((52.5, 62.5))
    assert (dm["Rath"].facing, dm.window.workspace.encounter.round) == (90, 0)
    assert "moved 70 of 120 ft" in dm.window.panel.state.text()
    dm.key(Key.Key_Z, CTRL)
    assert dm["Rath"] == before
    dm.key(Key.Key_Z, CTRL | SHIFT)
    assert dm["Rath"].at == (52.5, 62.5)


def test_escape_abandons_a_drag(dm):
    dm.press("Rath")
    dm.point((22.5, 62.5))
    dm.key(Key.Key_Escape)
    dm.release((22.5, 62.5))
    assert dm["Rath"].at == (22.5, 22.5) and log(dm) == []


def test_ctrl_places_a_token_and_a_new_round_gives_the_move_back(dm):
    dm.drag("Rath", (22.5, 62.5), CTRL)
    assert (dm["Rath"].at, dm["Rath"].facing, dm["Rath"].this_round.path) == ((22.5, 62.5), 0, ())
    dm.drag("Rath", (22.5, 72.5))
    dm.key(Key.Key_Space)
    assert "moved 0 of" in dm.window.panel.state.text() and dm.window.workspace.encounter.round == 1


def test_facing_by_key_wheel_and_handle(dm):
    dm.click("Rath")
    dm.type("eeq")
    assert dm["Rath"].facing == 45
    wheel(dm, "Rath", (0, -120), SHIFT)
    assert dm["Rath"].facing == 90
    camera = dm.window.map.camera
    dm.drag(camera.to_map(handle_at(dm.window.workspace, camera)), (11, 32))
    assert (dm["Rath"].facing, dm["Rath"].at) == (225, (22.5, 22.5))


def test_a_group_is_selected_by_a_band_and_moves_in_formation(dm):
    dm.drag((10, 10), (45, 35))
    dm.drag("Rath", (22.5, 42.5))
    assert (dm["Rath"].at, dm["Horse"].at, dm["Orc"].at) == ((22.5, 42.5), (35, 45), (72.5, 72.5))
    dm.click("Horse", keys=SHIFT)
    assert dm.window.workspace.selection == (dm["Rath"].id,)


def test_a_rider_moves_with_the_mount_and_on_its_legs(dm):
    dm.click("Rath")
    dm.type("m")
    dm.drag((38.5, 25), (38.5, 75))
    assert dm["Rath"].at == dm["Horse"].at == (35, 75)
    assert "moved 50 of 180 ft" in dm.window.panel.state.text()
    dm.type("m")
    assert dm["Rath"].mount is None and 5 < math.dist(dm["Rath"].at, (35, 75)) < 11


def test_a_flier_climbs_and_lands(dm):
    dm.click("Rath")
    for key in (Key.Key_PageUp, Key.Key_PageUp, Key.Key_PageDown):
        dm.key(key)
    assert dm["Rath"].altitude == 5 and "flying at 5 ft" in dm.window.panel.state.text()


def test_a_door_opens_on_a_click_and_can_become_a_window(dm):
    def door():
        return dm.window.workspace.encounter.scene.walls[0]

    dm.click((50, 52.5))
    assert door().open
    dm.key(Key.Key_Z, CTRL)
    assert not door().open
    dm.click((50, 52.5), Button.RightButton)
    choose("Make it a window")
    assert door().kind == "window"


def test_the_ruler_measures_a_path_and_the_straight_line(dm):
    dm.type("r")
    dm.press((2.5, 42.5))
    dm.point((2.5, 78.5))
    dm.key(Key.Key_Space)
    dm.release((62.5, 77.5))
    # 35 ft down and 60 across; the hypotenuse is 69.5 ft.
    assert dm.window.map.tool.reading == "95 ft · 69 ft straight · 23.2 yards"
    assert log(dm) == []


def test_the_wheel_zooms_about_the_pointer_and_f_fits_again(dm):
    view, before = dm.window.map, dm.pixel("Orc")
    fitted = view.camera
    wheel(dm, "Orc", (0, 240))
    assert view.camera.scale == pytest.approx(fitted.scale * 1.2**2)
    assert (dm.pixel("Orc") - before).manhattanLength() <= 2
    dm.type("f")
    assert view.camera == fitted


def test_two_fingers_pan_and_a_pinch_zooms(dm):
    view, before = dm.window.map, dm.pixel("Orc")
    scale = view.camera.scale
    wheel(dm, "Orc", (60, -40), pixels=(30, -20), phase=Qt.ScrollPhase.ScrollUpdate)
    assert ((dm.pixel("Orc") - before).toTuple(), view.camera.scale) == ((30, -20), scale)
    at, zoom = QPointF(200, 200), Qt.NativeGestureType.ZoomNativeGesture
    pinch = QNativeGestureEvent(zoom, QPointingDevice.primaryPointingDevice(), 2, at, at, at, 0.25, QPointF())
    QApplication.sendEvent(view, pinch)
    assert view.camera.scale == pytest.approx(scale * 1.25)


def test_the_right_button_drags_the_map_and_opens_no_menu(dm):
    before, scale = dm.pixel("Orc"), dm.window.map.camera.scale
    dm.press((60, 30), Button.RightButton)
    dm.point((70, 30))
    dm.release((60, 30), Button.RightButton, NO_KEYS)
    assert (dm.pixel("Orc") - before).x() == pytest.approx(10 * scale, abs=2)
    assert QApplication.activePopupWidget() is None


def test_a_flame_marks_whoever_carries_a_light(dm):
    def has_flame():
        dm.key(Key.Key_Escape)
        seen, at = dm.window.grab().toImage(), dm.pixel("Rath")
        near = ((at.x() + x, at.y() + y) for x in range(-25, 1) for y in range(-50, 1))
        return any(seen.pixelColor(*pixel).name() == "#f08a24" for pixel in near)

    wheel(dm, "Rath", (0, 600))
    assert not has_flame()
    dm.click("Rath")
    palette(dm, "light a torch")
    assert has_flame()
