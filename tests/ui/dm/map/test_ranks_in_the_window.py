import pytest
from PySide6.QtGui import QColor, QInputDevice
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.fights import foe, hero
from tests.gestures import CTRL, Key, color_at, palette, selected
from tests.pictures import on_the_glass
from tests.ranks import CORRIDOR, FIELD, FILES, TIGHT, rank


@pytest.fixture
def dm(start):
    return start(TIGHT, FIELD, CORRIDOR, rank("ABC", 20, hp=9), foe("Orc", [60, 25], facing=270))


def places(dm, names="ABC"):
    return [dm[name].at for name in names]


def test_rough_drags_form_a_rank_and_a_spearman_strikes_through_it(start):
    men = (hero(name, [10 + 5 * n, 25], weapons=["spear"]) for n, name in enumerate("DCBA"))
    dm = start(TIGHT, FIELD, CORRIDOR, *men, foe("Orc", [42.5, 25], facing=270))
    for name, spot in zip("ABCD", ((40.6, 20.4), (39.3, 25.8), (40.2, 29.5), (37.1, 24.4)), strict=True):
        dm.drag(name, spot)
    assert places(dm, "ABCD") == [*((40, y) for y in FILES), (37.5, 25)]
    dm.click("Orc")
    ruling = dm.window.workspace.ruling
    assert (ruling.attacker.name, ruling.kind, ruling.situation.in_the_way) == ("D", "melee", (dm["B"].id,))


def test_a_rank_marches_by_drag_and_by_arrow_key(dm):
    dm.drag((15, 21), (24, 29))
    dm.drag("A", (32.2, 22.9))
    assert places(dm) == [(32.5, y) for y in FILES]
    dm.key(Key.Key_Right)
    assert places(dm) == [(35, y) for y in FILES]


def test_a_click_picks_the_man_under_it_even_past_the_handle(dm):
    dm.drag("A", (17.5, 25), CTRL)
    dm.click((19.6, 25))
    assert selected(dm) == ["B"]
    dm.click((20, 26.5))
    assert selected(dm) == ["C"]


def test_the_library_places_three_abreast(dm):
    dm.type("azombie")
    for y in (21, 25.5, 29):
        dm.click((40.5, y))
    assert places(dm, [f"Zombie {n}" for n in (1, 2, 3)]) == [(40, y) for y in FILES]


def test_floor_shows_between_the_tokens_of_a_rank_until_the_option_is_off(dm):
    palette(dm, "inked and hatched")

    def is_floor(spot):
        return QColor(color_at(dm, spot)).lightness() > 190

    assert is_floor((18.9, 23.75)) and not is_floor((20, 24.2))
    palette(dm, "rules: tight ranks")
    assert not is_floor((18.9, 23.75))


def test_the_table_draws_them_apart_and_a_finger_moves_one_half_a_square(dm):
    dm.type("t")
    dm.activate()
    palette(dm, "players may move")
    palette(dm, "inked and hatched")
    window, finger = dm.window.table.window, QTest.createTouchDevice(QInputDevice.DeviceType.TouchScreen)
    gap, start, end = (
        on_the_glass(window.optics, at).toPoint() for at in ((18.9, 23.75), (20, 25), (22.9, 24.6))
    )
    assert window.grab().toImage().pixelColor(gap).lightness() > 170
    QTest.touchEvent(window, finger).press(0, start).commit()
    QTest.touchEvent(window, finger).move(0, end).commit()
    QTest.touchEvent(window, finger).release(0, end).commit()
    QApplication.processEvents()
    assert places(dm) == [(20, 22.5), (22.5, 25), (20, 27.5)]
