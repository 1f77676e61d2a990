"""Writing, opening and removing magic of the DM's own, and finding it in a later game."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QTabBar

from mapapp.formats.library.library_file import library_file
from mapapp.formats.library.stored_magic import stored_magic
from mapapp.play.table.views import player_view
from tests.fights import foe, hero, table
from tests.gestures import fill, lines, palette
from tests.reopening import reopened

CTRL = Qt.KeyboardModifier.ControlModifier
MIRA = hero("Mira", [12.5, 12.5], class_="mage", level=4, hp=5, max_hp=20, weapons=["dagger"])
ORC = foe("Orc", [17.5, 12.5], hd="1", ac=6, hp=30, attacks=["1d8"])


def opened(dm, words):
    palette(dm, words)
    return QApplication.activeModalWidget()


def reopen(dm, name, action="open or remove"):
    palette(dm, action)
    dm.type(f"{name}\n")
    QApplication.processEvents()
    return QApplication.activeModalWidget()


def put(dm, form, **values):
    for key, text in values.items():
        form.start_at(key)
        dm.type(str(text))


def turn_to(form, caption):
    bar = form.findChild(QTabBar)
    number = next(n for n in range(bar.count()) if bar.tabText(n) == caption)
    QTest.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.tabRect(number).center())


def add_toml(dm, form, line):
    turn_to(form, "TOML")
    form.toml.setFocus()
    dm.key(Qt.Key.Key_End, CTRL)
    dm.type(line)


def press(dm, button):
    QTest.mouseClick(button, Qt.MouseButton.LeftButton)
    if not QApplication.activeModalWidget():
        dm.activate()


def test_the_fields_and_the_toml_keep_in_step(start):
    dm = start(MIRA, ORC)
    form = opened(dm, "write a spell")
    put(dm, form, name="sting", damage="2d6+1/level", to_attack=-1)
    assert "At level 6: 2d6+6 damage" in form.verdict.text()
    assert 'damage = "2d6+1/level"' in form.toml.toPlainText()
    add_toml(dm, form, "range = 40\nmost_hd = 4")
    turn_to(form, "What it does")
    assert (form.values()["range"], form.values()["to_attack"]) == ("40", "-1")
    assert "More in the TOML: most_hd" in form.verdict.text()
    fill(dm, level=2)
    spell = dm.window.workspace.encounter.spells[0]
    assert (spell.level, spell.range, spell.most_hd, spell.conditions) == (2, 40, 4, ("under sting",))


def test_a_mistake_is_shown_in_place_and_nothing_is_lost(start):
    dm = start(MIRA)
    form = opened(dm, "write a power")
    fill(dm, name="<b>spit</b>", conditions="zzprne", damage="2d")
    assert form.verdict.text().startswith('Conditions: unknown condition "zzprne"; did you mean "prone"?')
    assert form.fields["conditions"].hasFocus()
    fill(dm, conditions="prone")
    assert form.verdict.text().startswith("Damage: ")
    put(dm, form, damage="2d4")
    add_toml(dm, form, "hlaf = true")
    turn_to(form, "What it does")
    assert form.toml.isVisible()
    assert form.verdict.text() == 'line 5: hlaf: unknown key "hlaf"; did you mean "half"?'
    dm.key(Qt.Key.Key_Home)
    dm.type("# ")
    dm.key(Qt.Key.Key_Return, CTRL)
    assert [(one.name, one.damage) for one in stored_magic()[0].magic.entries] == [("<b>spit</b>", "2d4")]


def test_a_condition_shows_on_the_card_is_secret_and_is_offered_again(start):
    dm = start(MIRA, ORC)
    dm.click("Orc")
    form = opened(dm, "another condition")
    press(dm, form.icons["mdi6.snail"])
    fill(dm, name="sluggish", rounds=3, to_attack=-2)
    session = dm.window.workspace.session
    assert (dm["Orc"].timers[0].name, session.depth) == ("sluggish", 1)
    assert session.encounter.conditions[0].icon == "mdi6.snail"
    dm.click("Mira")
    assert any("Sluggish" in str(one) for one in lines(dm))
    view = repr(player_view(session.referee, session.encounter))
    assert "snail" not in view
    later = start(MIRA)
    later.click("Mira")
    palette(later, "condition sluggish")
    assert later["Mira"].conditions == ("sluggish",)
    reopened(later.window.workspace.session)


def test_a_known_name_brings_its_figures(start):
    dm = start('[[condition]]\nname = "sad"\nbonuses = { attack = -1 }', ORC)
    before = dm.window.workspace.encounter.conditions
    for name in ("Sad", "prone"):
        dm.click("Orc")
        palette(dm, "another condition")
        fill(dm, name=name, rounds=2)
    assert (dm["Orc"].conditions, dm.window.workspace.encounter.conditions) == (("prone", "sad"), before)


def test_a_later_game_takes_only_what_is_used(start):
    dm = start(MIRA)
    for kind, keys in (
        ("a spell", {"name": "zot", "damage": 4, "to_ac": -1}),
        ("a spell", {"name": "unused"}),
        ("an item", {"name": "potion of vigour", "heal": 5}),
    ):
        palette(dm, f"write {kind}")
        fill(dm, **keys)
    dm = start('ruleset = "odnd"', MIRA, ORC.replace("17.5", "42.5"))
    workspace = dm.window.workspace
    assert not workspace.encounter.spells
    dm.click("Mira")
    palette(dm, "cast zot")
    dm.point("Orc")
    dm.click("Orc")
    assert (dm["Orc"].hp, dm["Orc"].conditions, workspace.session.depth) == (26, ("under zot",), 1)
    palette(dm, "give it an item")
    fill(dm, item="potion of vigour")
    assert [one.name for one in workspace.encounter.spells] == ["zot", "potion of vigour"]
    library_file().unlink()
    reopened(workspace.session)


def test_a_library_creature_brings_its_magic(start):
    toad = foe("Zog", [17.5, 12.5], attacks=["bite 1"], on_hit="slime", items=["slime charm"])
    magic = table("power", name="slime", pace=0.5), '[[item]]\nname = "slime charm"\nbonuses = { ac = 1 }'
    dm = start(*magic, toad)
    dm.click("Zog")
    palette(dm, "keep in the library")
    dm = start(MIRA)
    palette(dm, "search the library")
    dm.type("Zog\n")
    dm.point((22.5, 12.5))
    dm.click((22.5, 12.5))
    game = reopened(dm.window.workspace.session).encounter
    assert (dm["Zog"].sheet.on_hit, len(game.spells), len(game.conditions), len(game.items)) == (
        ("slime",),
        1,
        1,
        1,
    )


def test_a_stored_party_brings_its_magic(start):
    dm = start(table("condition", name="sad"), f'{MIRA}conditions = "sad"')
    palette(dm, "store the party")
    dm = start(ORC)
    palette(dm, "search the library")
    dm.type("my party\n")
    dm.point((32.5, 12.5))
    dm.click((32.5, 12.5))
    assert dm["Mira"].conditions == ("sad",)
    reopened(dm.window.workspace.session)


def test_an_entry_in_use_is_edited_and_removed_in_one_step_each(start):
    hymn = '[[spell]]\nname = "hymn"\nbonuses = { attack = 1 }'
    dm = start(hymn, f'{MIRA}conditions = "under hymn"\nspells = "hymn"', ORC)
    dm.click("Mira")
    dm.click("Orc")
    assert reopen(dm, "hymn").values()["to_attack"] == "+1"
    fill(dm, name="anthem", to_attack=3)
    assert (dm["Mira"].conditions, dm["Mira"].kit.spells[0].name) == (("under anthem",), "anthem")
    press(dm, reopen(dm, "anthem").removal)
    assert (dm["Mira"].conditions, stored_magic()) == ((), [])
    reopened(dm.window.workspace.session)
    dm.key(Qt.Key.Key_Z, CTRL)
    palette(dm, "put anthem back")
    assert (dm["Mira"].conditions, stored_magic()[0].name) == (("under anthem",), "anthem")


def test_a_spell_of_the_rules_is_a_starting_point_and_no_entry_is_written_over(start):
    dm = start(MIRA)
    assert reopen(dm, "fireball", "start from one").values()["damage"] == "1d6/level, max 10"
    fill(dm, name="iceball", type="cold")
    spell = dm.window.workspace.encounter.spells[0]
    assert (spell.name, spell.type, spell.shape, spell.half) == ("iceball", "cold", "circle", True)
    palette(dm, "write a spell")
    form = fill(dm, name="Iceball")
    assert form.verdict.text().startswith('Name: you have written a "iceball" already')
    form.reject()


def test_a_damaged_library_does_not_stop_the_game_from_taking_an_entry(start):
    library_file().parent.mkdir(parents=True, exist_ok=True)
    library_file().write_text("{")
    dm = start(MIRA)
    palette(dm, "write a spell")
    fill(dm, name="zot")
    assert (dm.window.workspace.encounter.spells[0].name, library_file().read_text()) == ("zot", "{")
