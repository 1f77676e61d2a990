from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel

from tests.fights import foe, hero
from tests.gestures import CTRL, SHIFT, Key, click_row, line, lines, palette, verdict

EMPTY = "[map]\nwidth = 100\nheight = 80"


def test_placed_creatures_are_numbered_and_shift_hides_one(start):
    dm = start(EMPTY)
    dm.type("a")
    click_row(dm, dm.window.library.panel.list, "Orc")
    dm.click((12, 12))
    dm.click((22, 12), keys=SHIFT)
    dm.click((12, 12))
    placed = [(c.name, c.at, c.hidden) for c in dm.window.workspace.encounter.creatures]
    assert placed == [("Orc 1", (12.5, 12.5), False), ("Orc 2", (22.5, 12.5), True)]


def test_a_creature_of_the_dm_s_own_is_written_and_placed(start):
    dm = start(EMPTY)
    dm.type("a")
    dm.click(dm.window.library.panel.own)
    dm.type("Troll")
    QApplication.activeModalWidget().start_at("hd")
    dm.type("6+6\n")
    dm.activate()
    dm.click((42, 42))
    assert dm["Troll"].sheet.hd == "6+6" and 6 + 6 <= dm["Troll"].hp <= 6 * 8 + 6


def test_the_sheet_refuses_a_slip_in_place_and_takes_the_mended_word(start):
    dm = start(hero("Rath", [12.5, 12.5], hp=20, weapons=["dagger"]), foe("Orc", [17.5, 12.5], ac=6))
    dm.click("Rath")
    dm.key(Key.Key_F2)
    sheet = QApplication.activeModalWidget()
    sheet.start_at("weapons")
    dm.type("lnog sword\n")
    assert sheet.isVisible() and "long sword" in sheet.verdict.text()
    dm.type("Longsword+2\n")
    dm.activate()
    assert verdict(dm)[0] == str(20 - 6 - 2)
    dm.key(Key.Key_Z, CTRL)
    assert dm["Rath"].sheet.weapons == ("dagger",)


def test_a_click_on_the_hit_points_edits_them_and_can_raise_the_fallen(start):
    dm = start(hero("Rath", [12.5, 12.5], hp=0, max_hp=20))
    dm.click("Rath")
    dm.click(dm.window.panel.tiles["hp"])
    dm.type("7\n")
    assert (dm["Rath"].hp, dm["Rath"].max_hp, dm["Rath"].status) == (7, 20, "ok")


def test_the_movement_rate_is_shown_as_it_now_is(start):
    dm = start(hero("Rath", [12.5, 12.5], move=9, conditions=["slowed"]))
    dm.click("Rath")
    assert dm.window.panel.tiles["move"].text() == "4.5"


def test_an_untouched_sheet_changes_nothing(dm):
    for creature in dm.window.workspace.encounter.creatures:
        dm.window.pick((creature.id,))
        dm.key(Key.Key_F2)
        dm.type("\n")
        dm.activate()
    assert not dm.window.workspace.session.modified


def test_conditions_and_options_come_from_the_palette(start):
    dm = start(hero("Rath", [17.5, 7.5]), foe("Orc", [17.5, 12.5], facing=90))
    dm.click("Orc")
    palette(dm, "prone")
    palette(dm, "flank")
    dm.type("n")
    assert lines(dm) == [("Flank attack", "+1"), ("Target prone", "+4")]


def test_duplicate_and_remove(start):
    dm = start(foe("Orc", [17.5, 12.5]))
    dm.click("Orc")
    dm.key(Key.Key_D, CTRL)
    assert dm["Orc 2"].at == (22.5, 12.5)
    dm.key(Key.Key_Delete)
    assert [creature.name for creature in dm.window.workspace.encounter.creatures] == ["Orc"]


def test_markup_in_a_name_stays_text(start):
    name = "<h1>Orc & co</h1>"
    dm = start(hero("Rath", [12.5, 12.5]), foe(name, [17.5, 12.5], conditions=["prone"]))
    dm.click("Rath")
    assert "&lt;h1&gt;Orc &amp; co" in line(dm, "Target prone").toolTip()
    dm.type("20\n")
    showing = [label for label in dm.window.findChildren(QLabel) if name in label.text()]
    assert len(showing) >= 3
    assert {label.textFormat() for label in showing} == {Qt.TextFormat.PlainText}


def test_long_names_and_a_long_card_still_fit_a_laptop(start):
    weapons = [
        "two-handed bastard sword +5",
        "composite long bow (sheaf arrows)",
        "guisarme-voulge",
        "dagger",
    ]
    conditions = ["prone", "surprised", "off-balance", "invisible", "stunned"]
    dm = start(
        hero("R" * 200, [22.5, 12.5], str="18/00", weapons=weapons, specialized=weapons, altitude=3),
        foe("O" * 200, [17.5, 12.5], facing=270, shield=True, dex=18, action="charge", conditions=conditions),
    )
    dm.click("R" * 200)
    roll = dm.window.panel.card.dice.roll
    assert dm.window.size().toTuple() == (1366, 740)
    assert roll.visibleRegion().boundingRect() == roll.rect() and roll.height() >= roll.sizeHint().height()


def test_the_party_faces_the_first_foe_that_it_can_see_placed(start):
    dm = start(EMPTY, hero("Rath", [12.5, 12.5]))
    dm.type("a")
    click_row(dm, dm.window.library.panel.list, "Orc")
    dm.click((12, 42), keys=SHIFT)
    assert dm["Rath"].facing == 0
    dm.click((42, 12))
    dm.click((7, 12))
    assert dm["Rath"].facing == 90
