"""The tour of docs/first-fight.md, step by step."""

from tests.gestures import Key, lines, palette, verdict


def test_the_tour_shows_every_modifier_that_it_promises(dm):
    def shows(*wanted):
        assert set(wanted) <= set(lines(dm)), lines(dm)

    dm.click("Hedda")
    shows(("Target prone", "+4"), ("Strength 17", "+1"), ("Specialist", "+1"), ("Specialist", "+2 dmg"))
    dm.drag("Hedda", (57.5, 32.5))
    shows(("Rear attack", "+2"), ("No shield", "+1 AC"), ("No Dexterity bonus", "+1 AC"))
    assert verdict(dm) == ("9", "60%")

    dm.click("Wren")
    dm.click("Orc chief")
    shows(("Cover", "−2"), ("Dexterity 17", "+2"))
    assert "Hedda 33%" in dm.window.panel.card.crowd.accessibleName()
    dm.click("Orc 4")
    shows(("Point-blank", "+2"))

    dm.click("Pim")
    shows(("High ground", "+1"), ("Target surprised", "+1"))
    dm.click("Orc 2")
    shows(("Medium range", "−2"), ("Concealment", "−2"))
    dm.click("Orc 1")
    shows(("Long range", "−5"), ("Cover", "−4"))
    dm.click("Shaman")
    assert ("Target unseen", "−4") in lines(dm)
    dm.type("ww")
    shows(("Not proficient", "−3"))

    dm.drag("Aldith", (55, 45))
    dm.type("c")
    dm.click("Ogre")
    shows(("Charge", "+2"), ("Lance in a charge", "×2"), ("Strength 18/40", "+1"))
    dm.key(Key.Key_Escape)
    dm.key(Key.Key_Escape)
    dm.click("Orc 3")
    dm.click("Aldith")
    shows(("Set against a charge", "×2"), ("Target charging", "+1 AC"))

    palette(dm, "rules flank")
    palette(dm, "rules weapon type")
    dm.key(Key.Key_Escape)
    dm.key(Key.Key_Escape)
    dm.drag("Osric", (52.5, 27.5))
    dm.click("Orc chief")
    shows(("Flank attack", "+1"), ("Weapon against armour", "+2"), ("Magic weapon", "+1"))
