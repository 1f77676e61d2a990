"""The library's panel and the sheet's derived figures."""

import json
import shutil
from pathlib import Path

from PySide6.QtWidgets import QApplication

from mapapp.formats.library.library_file import library_file, read_library
from mapapp.model.creatures.sheet import Sheet
from mapapp.ui.dm.features.library.sheet_pages import sheet_pages
from tests.fights import fight, foe, hero
from tests.gestures import CTRL, Key, click_row, fill, palette, verdict

EMPTY = "[map]\nwidth = 100\nheight = 80"
FIXTURE = Path(__file__).parents[3] / "fixtures" / "library-format-1.json"


def rows(dm):
    found = dm.window.library.panel.list
    return [found.item(number).text() for number in range(found.count())]


def with_fixture():
    library_file().parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(FIXTURE, library_file())


def retype(dm, **values):
    sheet = QApplication.activeModalWidget()
    for key, text in values.items():
        sheet.start_at(key.replace("save_", "save "))
        dm.key(Key.Key_Delete)
        dm.type(text)
    return sheet


def test_type_choose_and_place_monsters_with_their_own_hit_points(start):
    dm = start(EMPTY)
    dm.type("aundead 2")
    assert rows(dm) == ["BESTIARY", "Ghoul", "Heucuva", "Lacedon", "Zombie"]
    for _ in range(3):
        dm.key(Key.Key_Down)
    assert "AC 8 · THAC0 19 · hp rolled" in dm.window.library.panel.figures.text()
    for x in range(12, 42, 5):
        dm.click((x, 12))
    points = [dm[f"Zombie {number}"].max_hp for number in range(1, 7)]
    assert len(set(points)) > 1 and all(2 <= hp <= 16 for hp in points)
    dm.key(Key.Key_Z, CTRL)
    dm.key(Key.Key_Y, CTRL)
    assert dm["Zombie 6"].hp == points[-1]
    dm.key(Key.Key_Z, CTRL)
    dm.click((52, 52))
    assert dm["Zombie 6"].hp == points[-1]
    dm.key(Key.Key_F, CTRL)
    dm.type("giant s\n")
    dm.click((70, 50))
    assert dm["Giant scorpion"].sheet.on_hit == ("sting: poison F",)


def test_a_search_that_finds_nothing_places_nothing(start):
    dm = start(EMPTY)
    dm.type("azzz")
    dm.click((12, 12))
    assert (dm.window.library.panel.name.text(), dm.window.workspace.encounter.creatures) == (
        "Nothing found",
        (),
    )


def test_a_kept_creature_is_there_in_another_game_to_edit_remove_and_bring_back(start):
    first = start(foe("Snag", [12.5, 12.5], hd="3", hp=4, max_hp=19, ac=4))
    first.click("Snag")
    palette(first, "keep in the library")
    first.window.hide()
    dm = start(EMPTY)
    panel = dm.window.library.panel
    dm.type("asnag")
    dm.click(panel.edit)
    fill(dm, ac=2)
    dm.click((22, 22))
    assert (dm["Snag"].hp, dm["Snag"].sheet.ac) == (19, 2)
    dm.click(panel.remove)
    assert "Snag" not in rows(dm) and read_library()["creatures"] == []
    dm.click(panel.take_back)
    assert rows(dm)[:2] == ["MY CREATURES", "Snag"]


def test_an_edit_keeps_what_this_ruleset_lacks(start):
    with_fixture()
    dm = start(EMPTY)
    dm.type("aseverin")
    dm.click(dm.window.library.panel.edit)
    fill(dm, move=6)
    before = json.loads(FIXTURE.read_bytes())["creatures"][1]["creature"]
    assert read_library()["creatures"][1]["creature"] == before | {"move": 6, "hp": 17}


def test_the_party_is_stored_with_its_wounds_and_set_down_with_one_click(start):
    with_fixture()
    first = start(hero("Rath", [2.5, 2.5], hp=7, max_hp=20), hero("Pim", [7.5, 2.5]), foe("Orc", [22.5, 2.5]))
    first.type("a")
    first.click(first.window.library.panel.store)
    first.click(first.window.library.panel.take_back)
    assert rows(first)[:4] == ["MY PARTY", "The whole party", "Ilse", "Mule"]
    first.click(first.window.library.panel.store)
    first.window.hide()
    dm = start(EMPTY)
    dm.type("aparty")
    click_row(dm, dm.window.library.panel.list, "The whole party")
    dm.click((42, 42))
    placed = [(one.name, one.hp, one.max_hp) for one in dm.window.workspace.encounter.creatures]
    assert placed == [("Rath", 7, 20), ("Pim", 4, 4)]
    dm.key(Key.Key_Z, CTRL)
    assert dm.window.workspace.encounter.creatures == ()


def test_with_a_damaged_library_the_bestiary_works_and_a_new_sheet_is_not_lost(start):
    with_fixture()
    library_file().write_text('{"format": 1, "crea')
    dm = start(EMPTY)
    dm.type("a")
    panel = dm.window.library.panel
    assert panel.trouble.isVisible() and "cut short" in panel.trouble.text() and "Orc" in rows(dm)
    dm.click(panel.own)
    fill(dm, name="Gribble", hp=9)
    dm.click((12, 12))
    assert (dm["Gribble"].hp, library_file().read_text()) == (9, '{"format": 1, "crea')


def test_the_sheet_works_out_its_figures_as_the_words_are_completed(start):
    dm = start(hero("Elf", [12.5, 12.5]))
    dm.click("Elf")
    dm.key(Key.Key_F2)
    sheet = retype(
        dm, **{"class": "fighter/mag"}, level="7/6", dex="16", armor="chain m", weapons="staff, dag"
    )
    shown = [field.placeholderText() for field in sheet.figures.fields.values()]
    assert shown == ["3", "14", "3/2", "10", "9", "11", "12", "10"]
    dm.type("\n\n")  # the first takes the completion
    assert dm["Elf"].sheet.weapons == ("staff", "dagger")
    assert dm.window.panel.kind.text() == "fighter/mage 7/6"


def test_an_overruled_figure_is_marked_used_and_can_be_given_back(start):
    dm = start(
        hero("Rath", [12.5, 12.5], class_="fighter", dex=16, save_bonus=1), foe("Orc", [17.5, 12.5], ac=6)
    )
    panel = dm.window.panel
    dm.click("Rath")
    dm.click(panel.tiles["thac0"])
    dm.type("12")
    sheet = retype(dm, ac="2", save_spell="x")
    dm.type("\n")
    assert sheet.verdict.text().startswith("Save: spell: must be a whole number")
    dm.type("9")
    notes = {key: note.text() for key, note in sheet.figures.notes.items() if note.text()}
    assert notes == {"ac": "rules: 8", "thac0": "rules: 20", "save spell": "rules: 17"}
    fill(dm)
    assert (verdict(dm)[0], panel.tiles["ac"].text(), panel.tiles["ac"].overruled) == (str(12 - 6), "2", True)
    assert "DM's spell save 9, not 17" in panel.state.text() and dm["Rath"].sheet.save_bonus == 1
    dm.key(Key.Key_F2)
    retype(dm, ac="", thac0="", save_spell="")
    fill(dm)
    assert "DM's" not in panel.state.text() and verdict(dm)[0] == str(20 - 6)


def test_the_keys_go_back_to_the_map_when_another_tool_is_clicked(start):
    dm = start(hero("Rath", [12.5, 12.5]))
    dm.type("a")
    dm.window.menus.actions[f"tool-{dm.window.tools[0].key}"].trigger()
    dm.type("n")
    assert dm.window.workspace.actor == dm["Rath"]


def test_a_new_characters_side_and_senses_follow_its_class_and_race_unless_they_were_typed(start):
    dm = start(hero("Rath", [2.5, 2.5]))
    dm.key(Key.Key_A)
    dm.click(dm.window.library.panel.own)
    sheet = QApplication.activeModalWidget()
    for key, text in (("move", "9"), ("class", "fighter"), ("race", "Gnome")):
        sheet.start_at(key)
        dm.type(text)
    shown = sheet.values()
    assert [shown[key] for key in ("side", "size", "infravision", "move")] == ["party", "Small", "60", "9"]
    for key, text in (("side", "bandits"), ("class", "thief"), ("race", "human")):
        sheet.start_at(key)
        dm.type(text)
    shown = sheet.values()
    assert [shown[key] for key in ("side", "size", "infravision")] == ["bandits", "Medium", "0"]
    sheet.reject()


def test_an_earlier_party_is_named_found_placed_and_removed(start):
    with_fixture()
    first = start(hero("Rath", [2.5, 2.5], hp=7, max_hp=20, conditions=["slowed"]))
    panel = first.window.library.panel
    first.type("a")
    first.click(panel.store)
    assert "Rath (7 of 20 hp, slowed)" in panel.figures.text()
    assert rows(first)[:5] == ["MY PARTY", "The whole party", "Rath", "EARLIER PARTIES", "Ilse and Mule"]
    click_row(first, panel.list, "Ilse and Mule")
    first.click(panel.edit)
    fill(first, name="Thursday")
    first.window.hide()
    dm = start(EMPTY)
    panel = dm.window.library.panel
    dm.type("athurs")
    assert rows(dm) == ["EARLIER PARTIES", "Thursday"]
    dm.click((42, 42))
    assert [(one.name, one.hp) for one in dm.window.workspace.encounter.creatures] == [
        ("Ilse", 9),
        ("Mule", 14),
    ]
    dm.click(panel.remove)
    assert "Thursday" not in rows(dm)
    dm.click(panel.take_back)
    assert panel.name.text() == "Thursday"


def test_an_edit_of_a_stored_member_keeps_its_state(start):
    dm = start(hero("Rath", [2.5, 2.5], hp=7, max_hp=20, conditions=["slowed"]))
    panel = dm.window.library.panel
    dm.type("a")
    dm.click(panel.store)
    click_row(dm, panel.list, "Rath")
    dm.click(panel.edit)
    fill(dm, name="Rathgar")
    dm.click((22, 2))
    assert (dm["Rathgar"].hp, dm["Rathgar"].conditions, len(read_library()["party"])) == (7, ("slowed",), 1)


def test_the_ghosts_of_a_stored_party_have_their_own_initials(start):
    first = start(hero("Ann", [2.5, 2.5]), hero("Bob", [7.5, 2.5]))
    palette(first, "store the party")
    palette(first, "add a blank scene")
    first.type("aparty")
    click_row(first, first.window.library.panel.list, "The whole party")
    first.point((42, 42))
    assert [token.initials for token in first.window.map.tool.ghosts] == ["An", "Bo"]


def test_the_sheet_suggests_no_spell_that_is_never_offered():
    pages = sheet_pages(fight('ruleset = "odnd"').ruleset, Sheet())
    names = {name for fields in pages.values() for one in fields for name in one.suggestions}
    assert {name for name in names if name.startswith("magic missile")} == {"magic missile"}
