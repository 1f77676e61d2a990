"""The Defense Pool, parries and fatigue, in the window."""

from tests.gestures import SHIFT, Key, asked, fill, lines, log, palette
from tests.play.subsystems.defense.yard import orc, rath, rules


def test_a_parry_is_declared_with_a_key_and_its_die_typed(start):
    dm = start(rules("active_defenses"), rath(level=9), orc())
    dm.window.workspace.roller = "players"
    dm.click("Rath")
    dm.key(Key.Key_P, SHIFT)
    assert "1 parry left" in dm.window.panel.state.text()
    dm.key(Key.Key_N)
    dm.click("Rath")
    dm.type("17\n")
    assert asked(dm) == "Rath parries Orc on 8–16"
    dm.type("12\n")
    assert log(dm)[-1] == "Rath parries Orc with the long sword: rolled 12, needed 8–16."
    assert dm["Rath"].hp == 40


def test_the_plan_sets_the_pool_and_its_shares(start):
    dm = start(
        rules("defense_pool", "dex_for_attack"), rath(level=7, dex=17), orc(), orc("Runt", (11, 6), 315)
    )
    dm.click("Rath")
    dm.key(Key.Key_E, SHIFT)
    fill(dm, given_up=1, dex_traded=1, **{f"foe{dm['Orc'].id}": 1})
    assert "pool 8 (limit 4) · 1 DEX to attack" in dm.window.panel.state.text()
    dm.key(Key.Key_N)
    dm.click("Rath")
    assert ("Defense Pool", "−1 AC") in lines(dm)


def test_fatigue_is_shown_and_set_and_offered_only_while_it_is_on(start):
    dm = start(rules("fatigue"), rath(), orc())
    dm.click("Rath")
    palette(dm, "set fatigue")
    fill(dm, level="F", points=3)
    assert "fatigued · 3 of 10 fatigue left · light encumbrance" in dm.window.panel.state.text()
    palette(dm, "rules fatigue")
    assert "fatigue" not in dm.window.menus.actions
    assert "fatigue" not in dm.window.panel.state.text()
