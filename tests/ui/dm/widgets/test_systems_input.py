"""Input as Qt's qwindowspointerhandler.cpp, qwindowskeymapper.cpp and qnsview_mouse.mm send it."""

import ctypes
from ctypes import wintypes

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QInputDevice, QPointingDevice, QWheelEvent
from PySide6.QtWidgets import QApplication

from mapapp.ui.dm.widgets import mac
from tests.gestures import ALT, CTRL, NO_KEYS, Button, Key

NO_PHASE = Qt.ScrollPhase.NoScrollPhase


def scroll(widget, angle, at_ms=0, keys=NO_KEYS, pixels=(0, 0), phase=NO_PHASE, device=None):
    at, source = QPointF(200, 200), Qt.MouseEventSource.MouseEventNotSynthesized
    device = device or QPointingDevice.primaryPointingDevice()
    event = QWheelEvent(
        at, at, QPoint(*pixels), QPoint(*angle), Button.NoButton, keys, phase, False, source, device
    )
    event.setTimestamp(at_ms)
    QApplication.sendEvent(widget, event)


def test_on_windows_a_touchpad_pans_and_a_wheel_zooms(dm, monkeypatch):
    monkeypatch.setattr(mac, "IS_MAC", False)
    view, before = dm.window.map, dm.pixel("Hedda")
    scale = view.camera.scale
    for at_ms, step in ((1000, -8), (1016, -120), (1032, -32)):
        scroll(view, (0, step), at_ms)
    assert ((dm.pixel("Hedda") - before).toTuple(), view.camera.scale) == ((0, -80), scale)
    # A notch, a fine wheel's quarter, a pinch, and a notch with Alt held.
    turns = [((0, 120), NO_KEYS), ((0, 30), NO_KEYS), ((120, 0), ALT), ((0, 14), CTRL)]
    for number, (angle, keys) in enumerate(turns):
        scroll(view, angle, 2000 + 16 * number, keys)
    assert view.camera.scale == pytest.approx(scale * 1.2 ** (284 / 120))


def test_on_a_mac_the_wheel_still_zooms_once_the_trackpad_has_been_used(dm, monkeypatch):
    monkeypatch.setattr(mac, "IS_MAC", True)
    kind, finger = QInputDevice.DeviceType.TouchPad, QPointingDevice.PointerType.Generic
    shared = QPointingDevice(
        "trackpad or magic mouse", 9, kind, finger, QInputDevice.Capability.PixelScroll, 1, 3
    )
    view, before = dm.window.map, dm.pixel("Hedda")
    scale = view.camera.scale
    scroll(view, (0, -40), pixels=(0, -20), phase=Qt.ScrollPhase.ScrollUpdate, device=shared)
    assert ((dm.pixel("Hedda") - before).toTuple(), view.camera.scale) == ((0, -20), scale)
    scroll(view, (0, 120), pixels=(0, 2), device=shared)
    assert view.camera.scale == pytest.approx(scale * 1.2)


def walk(dm, in_the_middle):
    dm.press("Hedda")
    x, y = dm["Hedda"].at
    dm.point((x, y + 5))
    in_the_middle()
    dm.point((x - 5, y + 5))
    move = dm.window.workspace.trial
    dm.key(Key.Key_Escape)
    dm.release((x - 5, y + 5))
    return move


def test_alt_and_space_set_a_waypoint_and_are_the_system_s_again_after_the_drag(dm):
    hook, answers = dm.window.map.alt_space, []

    def system_keys():
        for key in (0x73, 0x20):  # F4 and Space, in WM_SYSKEYDOWN
            message = wintypes.MSG(message=0x0104, wParam=key)
            answers.append(
                (hook.taken, hook.nativeEventFilter(b"windows_generic_MSG", ctypes.addressof(message))[0])
            )

    assert walk(dm, system_keys) == walk(dm, lambda: dm.key(Key.Key_Space)) != walk(dm, lambda: None)
    assert answers == [(True, False), (True, True)] and not hook.taken


def test_quit_from_the_menu_in_mid_drag_turns_the_creature(dm):
    fired = walk(dm, dm.window.menus.actions["quit"].trigger)
    assert dm.window.isVisible()
    assert fired == walk(dm, lambda: dm.key(Key.Key_Q, CTRL)) != walk(dm, lambda: None)
    dm.window.menus.actions["quit"].trigger()
    assert not dm.window.isVisible()
