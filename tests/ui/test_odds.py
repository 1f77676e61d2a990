"""The odds in the window: on the card, as a proposal, by rehearsal and after the fight."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from mapapp.ui.dm.odds import rehearsal_panel
from mapapp.ui.dm.odds.aftermath_dialog import AftermathDialog
from tests.fights import foe, hero, wall
from tests.gestures import CTRL, Key, log, palette

SHIFT = Qt.KeyboardModifier.ShiftModifier
PLAIN = {"thac0": 15, "ac": 5, "weapons": ["dagger"]}  # it hits its like on 10 or more, for 1d4
RATH = hero("Rath", [12.5, 12.5], hp=20, facing=90, **PLAIN)


def orc(x, name="Orc", y=12.5, **keys):
    return foe(name, [x, y], **{"hp": 3, "facing": 270, **PLAIN, **keys})


def table_picture(dm):
    return dm.window.table.window.grab().toImage()


def test_the_card_gives_the_odds_and_plots_them(start):
    dm = start(RATH, orc(17.5, hp=2))
    dm.click("Rath")
    odds = dm.window.panel.card.odds
    assert odds.line.text() == "▸ 41% to drop · mean 1.4"  # 55% to hit, and three faces in four drop it
    dm.key(Key.Key_O, SHIFT)
    assert odds.plot.isVisible()
    assert odds.plot.accessibleDescription() == "0: 45%, 1: 14%, 2: 14%, 3: 14%, 4: 14%"
    dm.click(odds.line)
    assert not odds.plot.isVisible()


def test_the_odds_catch_up_with_a_drag_when_it_pauses(start, qtbot):
    dm = start(RATH, orc(27.5), hero("Anna", [27.5, 17.5]))
    dm.press("Rath")
    dm.point((17.5, 12.5))
    odds = dm.window.panel.card.odds
    qtbot.waitUntil(odds.line.isEnabled)
    # He has moved, so he throws one dagger. It finds Anna half the time, and hits her AC 10 on 5 or more.
    assert odds.friend.text() == "Hits a friend: 40%"
    dm.release((17.5, 12.5))


def test_a_plot_reaches_the_table_only_when_it_is_sent_and_goes_with_the_next_command(start):
    dm = start(RATH, orc(17.5))
    dm.key(Key.Key_T)
    dm.activate()
    dm.click("Rath")
    before = table_picture(dm)
    dm.key(Key.Key_O, SHIFT)
    assert table_picture(dm) == before
    palette(dm, "Show the plot on the table")
    assert table_picture(dm) != before
    dm.key(Key.Key_E)
    assert dm.window.table.feed.poster is None


@pytest.fixture
def proposed(start):
    dm = start(RATH, hero("Anna", [12.5, 22.5], hp=20, facing=90), orc(32.5))
    dm.click("Orc")
    dm.key(Key.Key_Slash)
    return dm


def test_a_proposal_changes_nothing_until_it_is_accepted_and_is_one_step_to_undo(proposed):
    dm, desk = proposed, proposed.window.desk
    assert (desk.shown.named("Orc").at, dm["Orc"].at, desk.session.depth) == ((17.5, 12.5), (32.5, 12.5), 0)
    dm.key(Key.Key_Return)
    assert (dm["Orc"].at, desk.session.depth) == ((17.5, 12.5), 1)
    assert any(line.startswith(("Orc hits Rath", "Orc misses Rath")) for line in log(dm))


def test_a_proposal_is_dropped_by_escape(proposed):
    proposed.key(Key.Key_Escape)
    assert (proposed.window.desk.shown.named("Orc").at, log(proposed)) == ((32.5, 12.5), [])


def test_a_proposed_token_is_dragged_to_another_foe(proposed):
    dm = proposed
    dm.drag((17.5, 12.5), (17.5, 27.5))
    dm.click("Anna")
    dm.key(Key.Key_Return)
    assert dm["Orc"].at == (17.5, 27.5)
    assert any(line.startswith(("Orc hits Anna", "Orc misses Anna")) for line in log(dm))


def test_a_proposal_s_moves_are_taken_without_its_attacks(proposed):
    proposed.key(Key.Key_Return, SHIFT)
    assert (proposed["Orc"].at, proposed["Orc"].strikes) == ((17.5, 12.5), ())


@pytest.mark.parametrize(("modifiers", "opened"), [((), True), ((SHIFT,), False)])
def test_a_proposed_door_is_opened_unless_only_the_moves_are_taken(start, modifiers, opened):
    walls = wall([25, 10], [25, 15], kind="door"), wall([25, 0], [25, 10]), wall([25, 15], [25, 40])
    dm = start(RATH, orc(42.5), "[map]\nwidth = 60\nheight = 40", *walls)
    dm.click("Orc")
    dm.key(Key.Key_Slash)
    dm.key(Key.Key_Return, *modifiers)
    assert (dm["Orc"].at, dm.window.desk.encounter.scene.walls[0].open) == ((27.5, 12.5), opened)


def test_a_rehearsal_runs_beside_the_window_and_one_run_is_watched(start, qtbot, monkeypatch):
    monkeypatch.setattr(rehearsal_panel, "_RUNS", (1, 20, 5000))
    dm = start(RATH, orc(32.5, hp=1, weapons=[], attacks=["bite 0"]))
    game = dm.window.desk.session.state
    dm.key(Key.Key_R, CTRL | SHIFT)
    panel = dm.window.odds.panel
    assert panel.go.text() == "Stop"
    qtbot.waitUntil(lambda: panel.go.text() == "Rehearse", timeout=60_000)
    # Rath could lose only by missing for twenty rounds on end.
    assert panel.wins.accessibleDescription() == "The party 100%, The monsters 0%"
    assert panel.deaths.accessibleDescription() == "Rath 0%"
    assert panel.poster().width() > 1000
    dm.click(panel.watch)
    for _ in range(60):
        dm.key(Key.Key_Right)
    assert dm.window.desk.shown.named("Orc").status == "dead" and "the end" in panel.story.text()
    dm.key(Key.Key_Escape)
    assert dm.window.desk.session.state is game and dm.window.desk.shown is game.encounter
    panel.runs.setCurrentIndex(2)
    palette(dm, "Rehearse the fight")
    dm.click(panel.go)
    dm.click(panel.go)
    assert panel.troupe.finished and len(panel.troupe.outcomes) < 5000


def test_a_rehearsal_needs_two_sides(start):
    dm = start(RATH, wall([0, 0], [5, 0]))
    palette(dm, "Rehearse the fight")
    assert "needs two sides" in dm.window.odds.panel.status.text()


def test_after_the_fight_the_wounds_are_plotted_by_round(start):
    dm = start(RATH, orc(17.5, hp=6))
    for who, damage in (("Rath", 4), ("Orc", 3), ("Rath", 2)):
        dm.key(Key.Key_Space)
        dm.window.desk.select([dm[who].id])
        dm.type(f"15\n{damage}\n")
        while dm.window.desk.encounter.order:
            dm.key(Key.Key_Space)
    palette(dm, "End the fight")
    palette(dm, "After the fight")
    dialog = dm.window.findChild(AftermathDialog)
    plots = dialog.hp, dialog.dealt, dialog.taken
    assert [plot.accessibleDescription() for plot in plots] == ["Rath: 20, 20, 17, 17", "Rath 6", "Rath 3"]
    QTest.keyClick(dialog.side, Key.Key_Down)
    assert [plot.accessibleDescription() for plot in plots] == ["Orc: 6, 2, 2, 0", "Orc 3", "Orc 6"]
    QTest.mouseClick(dialog.send, Qt.MouseButton.LeftButton)
    assert dm.window.table.feed.poster is not None
    dialog.close()
    assert dm.window.table.feed.poster is None
