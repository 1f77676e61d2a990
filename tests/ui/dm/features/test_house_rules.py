"""The rules dialog, by mouse and keys."""

import tomllib

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from mapapp.formats.games.games import open_game
from mapapp.formats.games.saves import write_save
from mapapp.formats.io import folders
from mapapp.ui.dm.features.rules.dialog import RulesDialog
from mapapp.ui.dm.widgets.two_tone import TwoTone
from tests.fights import foe, hero, ruling
from tests.gestures import Key, click_row, palette

LEFT = Qt.MouseButton.LeftButton
SWORD = {"thac0": 20, "hp": 9, "weapons": ["long sword"]}
# Rath has Strength 17, for +1, against AC 6: he needs 13. Two friends press the orc.
FIGHT = (
    hero("Rath", [12.5, 12.5], str="17", **SWORD),
    hero("Anna", [17.5, 7.5], **SWORD),
    hero("Bors", [17.5, 17.5], **SWORD),
    foe("Orc", [17.5, 12.5], facing=270, ac=6, hp=5),
)


@pytest.fixture
def dm(start):
    dm = start(*FIGHT)
    dm.click("Rath")
    yield dm
    for dialog in dm.window.findChildren(RulesDialog):
        dialog.close()


def opened(dm, words):
    palette(dm, f"Rules: {words}")
    dialog = dm.window.findChild(RulesDialog)
    dialog.activateWindow()
    assert QTest.qWaitForWindowActive(dialog)
    return dialog


def needs(dm):
    return int(dm.window.panel.card.needs.text())


def type_into(field, text):
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, text)
    QTest.keyClick(field, Key.Key_Return)


def type_cell(page, row, column, text):
    down = next(n for n in range(page.grid.rowCount()) if page.grid.item(n, 0).text() == row)
    page.grid.scrollToItem(item := page.grid.item(down, column))
    QTest.mouseClick(page.grid.viewport(), LEFT, pos=page.grid.visualItemRect(item).center())
    QTest.keyClick(page.grid, Key.Key_0)
    type_into(QApplication.focusWidget(), text)
    for _ in range(3):  # the editor commits, and then the page amends, each by a posted event
        QApplication.processEvents()


def tick(box):
    QTest.mouseClick(box, LEFT, pos=QPoint(8, box.height() // 2))


def test_every_option_is_listed_with_its_explanation_and_can_be_switched(dm):
    page = opened(dm, "All options").options
    assert set(page.editors) == set(dm.window.workspace.session.ruleset.book.options)
    tick(page.editors["flank_bonus"])
    assert dm.window.workspace.encounter.options == {"flank_bonus": True}
    dm.window.workspace.undo()
    assert not page.editors["flank_bonus"].isChecked()


def test_a_new_modifier_counts_on_the_card_at_once(dm):
    page = opened(dm, "Modifiers").modifiers
    QTest.mouseClick(page.add, LEFT)
    assert needs(dm) == 12
    type_into(page.name, "<b>Ganging up</b>")
    type_into(page.value, "3")
    assert needs(dm) == 10
    assert "<b>Ganging up</b>" in [line.modifier.label for line in dm.window.panel.card.lines]
    type_into(page.rows[0].number, "3")
    assert (needs(dm), page.bearing.text()) == (13, "It does not count for Rath against Orc.")
    QTest.keyClick(page.rows[0].sense, Key.Key_Down)
    assert needs(dm) == 10
    QTest.mouseClick(page.more, LEFT)
    QTest.keyClick(page.rows[1].word, Key.Key_Down)  # from melee to missile
    assert needs(dm) == 13
    QTest.mouseClick(page.restore, LEFT)
    assert dm.window.workspace.session.ruleset.source == {"extends": "adnd2e"}


def test_a_modifier_is_switched_off_by_its_tick(dm):
    page = opened(dm, "Modifiers").modifiers
    QTest.keyClicks(page.list, "Strength")
    QTest.qWait(QApplication.keyboardInputInterval() + 50)
    QTest.keyClick(page.list, Key.Key_Space)
    assert needs(dm) == 14


def test_a_table_is_typed_over_and_put_back(dm):
    dialog = opened(dm, "Tables")
    page = dialog.tables
    click_row(dm, page.list, "Strength")
    type_cell(page, "17", 1, "+4")
    assert (needs(dm), page.origin.text().startswith("A house rule")) == (10, True)
    type_cell(page, "17", 1, "lots")
    assert needs(dm) == 10
    assert 'tables.strength.rows.17, item 1: must be a number, not "lots"' in dialog.verdict.text()
    QTest.mouseClick(page.remove_row, LEFT)  # 17 now reads the row of 16, which has no bonus
    assert needs(dm) == 14
    QTest.mouseClick(page.restore, LEFT)
    assert needs(dm) == 13


def test_a_weapon_s_damage_is_typed_over(dm):
    page = opened(dm, "Tables").tables
    click_row(dm, page.list, "Weapons")
    type_cell(page, "long sword", 4, "2d6")
    assert str(dm.window.workspace.ruling.damage) == "2d6+1"


def test_the_rules_are_kept_for_other_games_and_travel_inside_this_one(dm, start, tmp_path):
    dialog = opened(dm, "Modifiers")
    QTest.mouseClick(dialog.modifiers.add, LEFT)
    type_into(dialog.name, "Thursday's rules")
    kept = folders.own_rulesets() / "thursdays-rules.toml"
    assert tomllib.loads(kept.read_text())["modifiers"]["house_1"]["when"] == {"allies": {"at_least": 2}}
    (folders.own_rulesets() / "broken.toml").write_text("[modifiers")
    other = start(*FIGHT)
    other.click("Rath")
    told = []
    other.window.workspace.told.connect(lambda text, bad: told.append(text))
    palette(other, "Ruleset: broken")
    assert "broken.toml: line 1" in told[-1] and needs(other) == 13
    palette(other, "Ruleset: Thursday")
    assert needs(other) == 12
    write_save(dm.window.workspace.session, tmp_path / "game.mapapp")
    kept.unlink()
    assert ruling(open_game(tmp_path / "game.mapapp").session, "Rath", "Orc").needs == 12


def test_another_ruleset_of_the_same_name_is_replaced_only_when_asked_twice(dm):
    folders.own_rulesets().mkdir(parents=True)
    (kept := folders.own_rulesets() / "mine.toml").write_text("# precious")
    dialog = opened(dm, "All options")
    type_into(dialog.name, "Mine")
    assert (kept.read_text(), dialog.save.text()) == ("# precious", "Replace it")
    QTest.mouseClick(dialog.save, LEFT)
    assert tomllib.loads(kept.read_text()) == {"extends": "adnd2e", "name": "Mine"}


def test_find_narrows_each_page(dm):
    dialog = opened(dm, "all options")
    QTest.keyClicks(dialog.search, "flank")
    assert [name for name, one in dialog.options.editors.items() if one.isVisible()] == ["flank_bonus"]
    dialog.tabs.setCurrentWidget(dialog.tables)
    QTest.keyClicks(dialog.search, "undead turn")
    rows = dialog.tables.list
    assert [rows.item(n).text() for n in range(rows.count()) if not rows.isRowHidden(n)] == ["Turning undead"]
    assert dialog.tables.title.text().startswith("Turning undead")


@pytest.mark.parametrize("name", ["adnd2e", "adnd2e-tactics", "adnd2e-segments", "odnd", "swords-wizardry"])
def test_no_two_rows_of_the_modifiers_look_alike(start, name):
    dm = start(f'ruleset = "{name}"', *FIGHT)
    dialog = opened(dm, "Modifiers")
    rows = dialog.modifiers.list
    names = [rows.item(number).text() for number in range(rows.count())]
    assert len(set(names)) == len(names) > 20 and not any("#" in one for one in names)
    assert max(map(rows.fontMetrics().horizontalAdvance, names)) < rows.width() - 100  # its worth fits too
    dialog.close()


def test_two_house_rules_of_one_name_are_numbered(dm):
    page = opened(dm, "Modifiers").modifiers
    for _ in range(2):
        QTest.mouseClick(page.add, LEFT)
    assert [page.list.item(number).text() for number in (0, 1)] == ["House rule", "House rule #2"]


def test_enter_in_the_name_of_a_built_in_modifier_changes_nothing(dm):
    page, before = opened(dm, "Modifiers").modifiers, dm.window.workspace.session.ruleset
    page.list.setCurrentItem(page.list.findItems("Backstab (to hit)", Qt.MatchFlag.MatchExactly)[0])
    QTest.keyClick(page.name, Key.Key_Return)
    assert dm.window.workspace.session.ruleset is before


def test_a_modifier_whose_option_is_off_says_so(dm):
    dialog = opened(dm, "Modifiers")
    (flank,) = dialog.modifiers.list.findItems("Flank attack", Qt.MatchFlag.MatchExactly)
    assert flank.data(TwoTone.ASIDE) == "option off · +1"
    dialog.close()


def test_a_ruleset_that_was_edited_by_hand_since_is_replaced_only_when_asked_twice(dm):
    dialog, kept = opened(dm, "All options"), folders.own_rulesets() / "mine.toml"
    type_into(dialog.name, "Mine")
    tick(dialog.options.editors["flank_bonus"])
    type_into(dialog.name, "Mine")
    assert "flank_bonus" in kept.read_text()
    kept.write_text(edited := f"# as we agreed\n{kept.read_text()}")
    type_into(dialog.name, "Mine")
    assert (kept.read_text(), dialog.save.text()) == (edited, "Replace it")


def test_a_modifiers_name_and_value_are_taken_whole_or_refused(dm):
    dialog = opened(dm, "All options")
    dialog.tabs.setCurrentWidget(page := dialog.modifiers)
    QTest.mouseClick(page.add, LEFT)
    for field, text in (
        (page.name, "n" * 150),
        (page.value, "25"),
        (page.value, "12345678"),
        (page.name, "m" * 201),
    ):
        type_into(field, text)
    (rule,) = dm.window.workspace.session.ruleset.source["modifiers"].values()
    assert (rule["label"], rule["value"]) == ("n" * 150, 25)
    assert (page.name.text(), page.name.toolTip()) == (
        "m" * 201,
        "This takes 200 characters. Shorten it by 1.",
    )
