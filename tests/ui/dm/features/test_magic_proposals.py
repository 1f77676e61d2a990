"""A proposal with magic in it."""

from mapapp.play.round.rounds import Initiative
from tests.fights import foe, hero
from tests.gestures import Key, log


def test_the_turn_of_a_dragon_and_its_mage_is_two_keys(start):
    dm = start(
        hero("Rath", [7.5, 12.5], hp=200),
        foe("Drake", [32.5, 12.5], hd="6", attacks=["bite 1d6"], powers=["fire breath 12d4+6"]),
        foe("Adept", [32.5, 22.5], class_="mage", level=3, spells=["magic missile"]),
    )
    workspace = dm.window.workspace
    workspace.do(Initiative((("monsters", 1), ("party", 10))))
    dm.key(Key.Key_Slash)
    assert not dm.window.map.grab().isNull()
    dm.key(Key.Key_Return)
    assert {"Drake uses fire breath 12d4+6, catching Rath.", "Adept casts magic missile on Rath."} <= set(
        log(dm)
    )
