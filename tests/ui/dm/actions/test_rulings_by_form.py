"""The forms in which the DM judges what the map cannot see."""

import pytest
from PySide6.QtWidgets import QApplication

from mapapp.ui.dm.panels.state_in_words import standing
from tests.fights import foe, hero
from tests.gestures import Key, asked, fill, log, palette

RATH = hero("Rath", [12.5, 12.5], class_="fighter", hp=10)
ORCS = [foe(f"Orc {n}", [32.5, 2.5 + 5 * n], hd="1", hp=4, morale=11) for n in range(1, 5)]


def test_a_ticked_circumstance_changes_one_sides_surprise(start):
    dm = start(RATH, *ORCS)
    palette(dm, "every die")
    palette(dm, "surprise with modifiers")
    fill(dm, **{"tick0-3": True, "bonus0": -1})  # panicked, −2
    assert asked(dm) == "Surprise: the party are surprised on 6 or less"
    dm.type("6\n")
    assert asked(dm) == "Surprise: the monsters are surprised on 3 or less"
    dm.type("4\n")
    assert "The party are surprised." in log(dm)


def test_a_morale_check_that_is_waiting_can_be_given_modifiers(start):
    dm = start(RATH, *ORCS)
    palette(dm, "every die")
    dm.click("Orc 1")
    dm.type("-")
    fill(dm, amount=4)
    dm.type(" 1\n9\n ")
    assert "9 or less" in asked(dm)  # 11, and −2 for a quarter lost
    palette(dm, "morale with modifiers")
    fill(dm, **{"tick0-1": True})  # defending home, +3
    assert "12 or less" in asked(dm)
    dm.type("12\n")
    assert asked(dm) is None and "The monsters check morale, rolling 12: they hold." in log(dm)


def test_an_items_save_needs_nobody_selected(start):
    dm = start(RATH)
    palette(dm, "item's save")
    fill(dm, material="glass", against="cold", roll=5)
    assert log(dm)[-1] == "The glass fails to save against cold: rolled 5, needed 6."


@pytest.mark.parametrize(("save", "needs"), [("paralysis", 14), ("breath", 17 - 4 - 2)])
def test_dexterity_and_magic_armour_help_against_a_blast_and_not_against_poison(start, save, needs):
    dm = start(hero("Rath", [12.5, 12.5], class_="fighter", hp=10, dex=18, armor="chain mail +2"))
    palette(dm, "every die")
    dm.click("Rath")
    dm.type("-")
    fill(dm, amount=4, save=save)
    assert asked(dm).endswith(f"needs {needs}")


def test_a_poison_is_explained_as_it_is_picked_and_its_onset_shows_on_the_panel(start):
    dm = start(RATH)
    palette(dm, "every die")
    dm.click("Rath")
    palette(dm, "poison or drain")
    form = QApplication.activeModalWidget()
    assert form.verdict.text() == "At once: death. On a save, nothing."
    dm.type("poison b")
    assert form.verdict.text() == "After 2d6 rounds: 20 damage. On a save, 1d3 damage."
    fill(dm)
    dm.type("1\n7\n")
    assert "poison B in 7 rounds" in standing(dm.window.workspace, dm["Rath"])


def test_a_poison_that_works_by_degrees_is_not_said_to_kill_at_once(start):
    dm = start('ruleset = "adnd2e-segments"', RATH)
    dm.click("Rath")
    palette(dm, "poison or drain")
    assert QApplication.activeModalWidget().verdict.text().startswith("By degrees: death.")
    dm.key(Key.Key_Escape)
