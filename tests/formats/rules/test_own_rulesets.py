"""Rulesets in the user's folder, rulesets with several parents, and conditions in plain words."""

import re
from pathlib import Path

import pytest

from mapapp.formats.io import folders
from mapapp.formats.rules import house_rules, own_rulesets, rulesets
from mapapp.formats.rules.rule_grids import grids
from mapapp.model.errors import InputError
from mapapp.rules.schema.phrases import PHRASES, Clause, as_clauses, as_when, described, usual_clause
from tests.fights import fight, foe, hero, ruling

ASCENDING = {"armor_class": "ascending"}
BOTH = ["adnd2e-tactics", "adnd2e-segments"]


def keep(name, text):
    (own_rulesets.own_folder() / f"{name}.toml").write_text(text)


def load(name):
    return rulesets.load(name, Path())


def rear(number):
    return f"[modifiers.rear]\nvalue = {number}\n"


def test_an_encounter_names_a_ruleset_of_the_folder_without_a_path():
    keep("Thursday", 'extends = "adnd2e"\n' + rear(5))
    session = fight('ruleset = "thursday"', hero("A", [2.5, 2.5], thac0=20), foe("B", [7.5, 2.5], facing=90))
    assert ruling(session, "A", "B").needs == 20 - 10 - 5


def test_the_later_parent_wins_and_the_earlier_keeps_the_rest():
    keep("one", 'extends = "adnd2e"\n' + rear(5) + "[modifiers.prone]\nvalue = 7")
    keep("two", 'extends = "adnd2e-tactics"\n' + rear(6))
    keep("both", 'extends = ["one", "two"]')
    ruleset = load("both")
    assert [ruleset.book.modifiers[key].value for key in ("rear", "prone")] == [6, 7]
    assert ruleset.source["extends"] == ["adnd2e", "adnd2e-tactics"]


@pytest.mark.parametrize(
    ("files", "said"),
    [
        (
            {"a": 'extends = "b"', "b": 'extends = "a"'},
            r"a\.toml: extends: .*b\.toml: extends: a\.toml leads back",
        ),
        ({"a": 'extends = ["adnd2e", "a"]'}, r"a\.toml: extends: a\.toml leads back to itself"),
        ({"a": 'extends = ["adnd2e", "odnd"]'}, r"a\.toml: extends: adnd2e and odnd are different games"),
        ({"a": "extends = 3"}, r"a\.toml: extends: write the name of a ruleset"),
        (
            {"a": 'extends = "b"', "b": 'extends = "adnd2e"\n' + rear('"x"')},
            r"b\.toml: modifiers\.rear\.value: ",
        ),
        (
            {"a": 'extends = "adnd2e"\n[options.x]\nlabel = "X"\ndefault = true\nruns = "luck"'},
            r"options\.x: runs",
        ),
    ],
)
def test_a_mistake_names_the_file_key_and_cause_and_spares_the_others(files, said):
    for name, text in {**files, "sound": 'extends = "adnd2e"\nname = "Sound"'}.items():
        keep(name, text)
    with pytest.raises(InputError, match=said):
        load("a")
    assert load("sound").book.name == "Sound"
    assert "Sound" in [one.title for one in own_rulesets.kept()]


def test_drawing_on_a_ruleset_brings_its_options_switched_off_and_can_be_taken_back():
    ruleset = plain = load("adnd2e")
    for name in BOTH:
        ruleset = rulesets.from_source(house_rules.drawing_on(ruleset, name))
    own = ruleset.settings({})
    assert {key: own.pop(key) for key in plain.book.options} == plain.settings({})
    assert not any(own.values()) and ruleset.running == {"encumbrance", "kin"}
    assert set(own) == {key for name in BOTH for key in load(name).book.options} - set(plain.book.options)
    assert house_rules.companions(ruleset) == dict.fromkeys(BOTH, True)
    for name in BOTH:
        ruleset = rulesets.from_source(house_rules.without(ruleset, name))
    assert ruleset.settings({}) == plain.settings({})


@pytest.mark.parametrize("name", rulesets.built_in())
def test_every_grid_can_be_handed_back_as_it_is_shown(name):
    ruleset = load(name).under(ASCENDING)
    tables = {}
    for grid in grids(ruleset):
        tables |= grid.edited(grid.rows).get("tables", {})
    again = rulesets.from_source(house_rules.changed(ruleset, {"tables": tables}))
    assert [grid.rows for grid in grids(again.under(ASCENDING))] == [grid.rows for grid in grids(ruleset)]


@pytest.mark.parametrize("name", rulesets.built_in())
def test_every_option_is_explained_and_every_modifier_can_be_described(name):
    book = load(name).book
    assert all(option.help for option in book.options.values())
    assert not any(re.search(r"[{}\[\]]", described(rule.when)) for rule in book.modifiers.values())


def test_every_phrase_makes_a_sound_condition_and_is_read_back():
    ruleset = load("adnd2e")
    clauses = [usual_clause(phrase, ruleset.attack_kinds[phrase.fact], "elf") for phrase in PHRASES]
    clauses += [Clause(one.phrase, one.value, unless=True) for one in clauses]
    rulesets.from_source(
        {"extends": "adnd2e", "modifiers": {"all": {"label": "All", "when": as_when(clauses)}}}
    )
    assert as_clauses(as_when(clauses)) == clauses
    assert as_clauses({"any": [{"arc": "rear"}]}) is None


@pytest.mark.parametrize(
    ("name", "stem"),
    [("Thursday’s rules", "thursdays-rules"), ("../x", "x"), ("CON", "house-con"), ("odnd", "house-odnd")],
)
def test_a_name_becomes_a_file_that_any_system_takes(name, stem):
    assert own_rulesets.file_for(name) == folders.own_rulesets() / f"{stem}.toml"


def test_a_bad_value_in_an_own_weapon_is_marked_in_the_list_until_it_is_mended():
    for speed, title in (('"quick"', "a.toml (has a mistake)"), ("1", "Ours")):
        keep("a", f'extends = "adnd2e"\nname = "Ours"\n[weapons.dagger]\nspeed = {speed}')
        assert [one.title for one in own_rulesets.kept()] == [title]
