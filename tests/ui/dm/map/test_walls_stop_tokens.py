"""Real gestures at a wall, and what the DM is told before letting go."""

import pytest

from mapapp.ui.dm.map.drag_label import describe_drag
from tests.fights import foe, hero, wall
from tests.gestures import CTRL, NO_KEYS, SHIFT, Key, log

MAP = "[map]\nwidth = 70\nheight = 40"


@pytest.fixture
def dm(start):
    dm = start(MAP, wall([30, 0], [30, 40]), hero("Ann", [27.5, 27.5]), foe("Lich", [52.5, 22.5]))
    dm.key(Key.Key_T)
    dm.activate()
    return dm


def on_the_table(dm):
    return [token.id for token in dm.window.table.window.view.tokens]


def label(dm):
    return describe_drag(dm.window.workspace, dm.window.workspace.trial).lines


@pytest.mark.parametrize("keys", [NO_KEYS, SHIFT])
def test_a_drag_shows_where_the_wall_will_stop_it(dm, keys):
    dm.drag("Ann", (12.5, 27.5))
    dm.press("Ann", keys=keys)
    dm.point((42.5, 27.5), keys)
    assert (dm.window.workspace.shown[1].at, label(dm)) == (
        (27.5, 27.5),
        ["30 of 120 ft", "stopped by a wall"],
    )
    dm.release((42.5, 27.5), keys=keys)
    assert (dm["Ann"].at, on_the_table(dm)) == ((27.5, 27.5), [1])


def test_an_arrow_key_and_a_copy_stay_on_their_side(dm):
    dm.click("Ann")
    dm.key(Key.Key_Right)
    assert (dm["Ann"].at, log(dm)) == ((27.5, 27.5), [])
    dm.key(Key.Key_D, CTRL)
    assert (dm["Ann 2"].at, on_the_table(dm)) == ((27.5, 32.5), [1, 3])


@pytest.mark.parametrize("keys", [CTRL, CTRL | SHIFT])
def test_a_token_is_lifted_over_a_wall_after_a_word_of_what_that_will_show(dm, keys):
    dm.press("Ann", keys=keys)
    dm.point((42.5, 27.5), keys)
    assert label(dm)[-1] == "the table will show:\n64 new squares\nLich"
    assert on_the_table(dm) == [1]
    dm.release((42.5, 27.5), keys=keys)
    assert (dm["Ann"].at, on_the_table(dm)) == ((42.5, 27.5), [1, 2])


def test_a_boxed_party_follows_round_a_corner(start):
    corridor = wall([0, 5], [50, 5], [50, 40]), wall([0, 10], [45, 10], [45, 40])
    dm = start(MAP, *corridor, *(hero(name, [37.5 - 5 * n, 7.5]) for n, name in enumerate("ABC")))
    dm.drag((20, 2), (42, 13))
    dm.drag("A", (47.5, 22.5))
    assert [dm[name].at for name in "ABC"] == [(47.5, 22.5), (47.5, 17.5), (47.5, 12.5)]


def test_the_label_does_not_scold_a_party_that_is_exploring(start):
    dm = start("[map]\nwidth = 200\nheight = 40", hero("Ann", [12.5, 12.5]))
    dm.press("Ann")
    dm.point((162.5, 12.5))
    assert label(dm) == ["150 ft"]
    dm.release((162.5, 12.5))
