"""A waiting spear, and a thief in the shadows, in the window."""

from tests.dice import steps
from tests.gestures import asked, palette
from tests.play.bouts import FIELD, to
from tests.play.combat.test_earned_blows import BOAR, SET, ours, theirs


def test_the_card_offers_a_waiting_spear_its_blow(start):
    dm = start("\n".join([FIELD, ours("Ada", 10, **SET), theirs("Boar", 16, **BOAR)]))
    palette(dm, "every die")
    steps(dm.window.workspace.session, "initiative party=1 monsters=9", "next", f"move Boar {to(11)}")
    dm.click("Boar")
    dm.click("Ada")
    dm.type("12\n")
    assert "Ada is set against Boar" in asked(dm)


def test_a_thief_hides_in_shadows_from_the_menu(start):
    dm = start("\n".join(['ruleset = "swords-wizardry"', FIELD, ours("Tam", 10, class_="thief", level=3)]))
    palette(dm, "every die")
    dm.click("Tam")
    palette(dm, "hide in shadows")
    assert "20 or less" in asked(dm)
    dm.type("20\n")
    assert dm.window.workspace.encounter.named("Tam").conditions == ("hiding",)
