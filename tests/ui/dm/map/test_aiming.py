"""Aiming a bolt that starts at a distance, and sharing out missiles."""

from tests.fights import foe, hero
from tests.gestures import SHIFT, Key, log, palette

MAP = "[map]\nwidth = 140\nheight = 70"
MAGE = hero("Mage", [12.5, 32.5], class_="mage", level=5)
ORC, GNOLL = foe("Orc", [42.5, 32.5], hp=90), foe("Gnoll", [62.5, 32.5], hp=90)


def aiming(start, spell, *more):
    dm = start(MAP, MAGE, ORC, GNOLL, *more)
    dm.click("Mage")
    palette(dm, f"cast {spell}")
    return dm


def cast(dm):
    return [line for line in log(dm) if " casts " in line]


def test_a_bolt_starts_at_the_click_and_so_passes_over_a_friend(start):
    dm = aiming(start, "lightning", hero("Rath", [27.5, 32.5]))
    assert "click where it starts" in dm.window.log.hint.text()
    dm.click("Orc")
    assert cast(dm) == ["Mage casts lightning bolt, catching Orc and Gnoll."]


def test_one_click_sends_every_missile(start):
    dm = aiming(start, "magic missile")
    assert "all 3 · Shift+click: just one" in dm.window.log.hint.text()
    dm.click("Orc")
    assert cast(dm) == ["Mage casts magic missile on Orc."]


def test_shift_sends_one_missile_and_a_plain_click_the_rest(start):
    dm = aiming(start, "magic missile")
    dm.click("Orc", keys=SHIFT)
    assert cast(dm) == [] and "the other 2" in dm.window.log.hint.text()
    dm.click((92.5, 12.5))
    dm.click("Gnoll")
    assert cast(dm) == ["Mage casts magic missile on Orc (1 of 3) and Gnoll (2 of 3)."]
    assert 2 <= 90 - dm["Orc"].hp <= 5 and 4 <= 90 - dm["Gnoll"].hp <= 10


def test_the_last_missile_lets_the_spell_go_even_with_shift(start):
    dm = aiming(start, "magic missile")
    for name in ("Orc", "Gnoll", "Orc"):
        dm.click(name, keys=SHIFT)
    assert cast(dm) == ["Mage casts magic missile on Orc (2 of 3) and Gnoll (1 of 3)."]


def test_escape_forgets_the_missiles_given_so_far(start):
    dm = aiming(start, "magic missile")
    dm.click("Orc", keys=SHIFT)
    dm.key(Key.Key_Escape)
    palette(dm, "cast magic missile")
    dm.click("Gnoll")
    assert cast(dm) == ["Mage casts magic missile on Gnoll."]


def test_missiles_are_shared_from_the_keyboard(start):
    dm = aiming(start, "magic missile")
    for _ in range(7):  # the first press brings the cursor
        dm.key(Key.Key_Right)
    dm.key(Key.Key_Return, SHIFT)
    for _ in range(4):
        dm.key(Key.Key_Right)
    dm.key(Key.Key_Return)
    assert cast(dm) == ["Mage casts magic missile on Orc (1 of 3) and Gnoll (2 of 3)."]
