import pytest

from tests.fights import foe, hero, wall
from tests.gestures import CTRL, SHIFT, Button, Key, choose, color_at
from tests.pictures import on_the_glass


@pytest.fixture
def dm(start):
    """A map with no walls, hidden by hand."""
    driver = start(hero("Rath", [12.5, 12.5]), foe("Orc", [52.5, 32.5]), foe("Imp", [52.5, 72.5]))
    driver.type("t")
    driver.activate()
    driver.type("y")
    driver.click(driver.window.map.tool.panel.whole[3])
    assert seen(driver) == ["Ra"]
    return driver


def seen(dm):
    return [token.initials for token in dm.window.table.window.view.tokens]


def test_the_brush_reveals_as_one_step_and_shift_hides(dm):
    shaded = color_at(dm, (46, 32))
    dm.drag((30, 32), (60, 32))
    assert seen(dm) == ["Ra", "Or"]
    dm.point((5, 95))
    assert color_at(dm, (46, 32)) != shaded
    dm.click((52, 32), keys=SHIFT)
    assert seen(dm) == ["Ra"]
    dm.key(Key.Key_Z, CTRL)
    assert seen(dm) == ["Ra", "Or"]


def test_a_rectangle_snaps_to_the_grid(dm):
    dm.click(dm.window.map.tool.panel.shapes.buttons["rectangle"])
    dm.drag((41, 61), (53, 73.4))
    table = dm.window.table.window
    inside, outside = (
        table.grab().toImage().pixelColor(on_the_glass(table.optics, at).toPoint())
        for at in ((41, 61), (37, 61))
    )
    assert seen(dm) == ["Ra", "Im"] and inside.lightness() > 100 and outside.name() == "#000000"


@pytest.mark.parametrize("ending", ["first corner", "enter", "escape"])
def test_a_polygon_closes_on_its_first_corner_or_with_enter(dm, ending):
    dm.click(dm.window.map.tool.panel.shapes.buttons["polygon"])
    for corner in ((30, 20), (80, 20), (50, 50)):
        dm.click(corner)
    if ending == "first corner":
        dm.click((30, 20))
    else:
        dm.key(Key.Key_Return if ending == "enter" else Key.Key_Escape)
    assert seen(dm) == (["Ra"] if ending == "escape" else ["Ra", "Or"])


def test_a_right_click_reveals_a_secret_door(start):
    dm = start(hero("Rath", [12.5, 12.5]), wall([30, 10], [30, 15], kind="secret-door"))
    dm.type("t")
    dm.activate()
    assert dm.window.table.window.view.scene.walls == ()
    dm.click((30, 12.5), Button.RightButton)
    choose("Reveal it to the players")
    assert [wall.kind for wall in dm.window.table.window.view.scene.walls] == ["door"]
