"""A DM's own ruleset."""

import pytest

from tests.fights import foe, hero
from tests.shell import FIXTURES, answer, refusal

BASE = 'extends = "adnd2e"'
# THAC0 20 against AC 10, from behind.
BACKSTAB = hero("Rath", [2.5, 2.5]) + foe("Orc", [7.5, 2.5], facing=90)


def needs(path, *words):
    return answer("explain", path, "Rath", "Orc", *words)["needs"]


def rear(value):
    return f"[modifiers.rear]\nvalue = {value}"


def test_a_path_is_relative_to_the_encounter(write):
    write(BASE, rear(4), name="rules/house.toml")
    assert needs(write('ruleset = "../rules/house.toml"', BACKSTAB, name="fights/fight.toml")) == 6


def test_a_folder_of_files_is_one_ruleset(write):
    write(BASE, name="house/ruleset.toml")
    write(rear(5), name="house/modifiers.toml")
    assert needs(write('ruleset = "house"', BACKSTAB)) == 5


def test_one_of_the_dms_rulesets_extends_another(write):
    write(BASE, rear(4), '[modifiers.luck]\nlabel = "Luck"\nvalue = 1', name="rules/first.toml")
    write('extends = "first.toml"', rear(6), name="rules/second.toml")
    assert needs(write('ruleset = "rules/second.toml"', BACKSTAB)) == 3


def test_a_condition_is_replaced_whole(write):
    write(BASE, '[modifiers.rear]\nwhen = { "target.size" = "L" }', name="big.toml")
    path = write('ruleset = "big.toml"', BACKSTAB.replace("facing = 90", 'facing = 270\nsize = "L"'))
    assert needs(path) == 8


def test_the_command_line_overrides_the_file_and_is_relative_to_the_shell(write, monkeypatch):
    path = write('ruleset = "gone.toml"', BACKSTAB)
    monkeypatch.chdir(FIXTURES)
    assert needs(path, "--ruleset", "house-rules.toml") == 6
    assert needs(path, "--ruleset", "ADND2E") == 8


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('nmae = "x"', 'nmae: unknown key "nmae"; did you mean "name"?'),
        ("[modifiers.rear]\nvalu = 3", 'modifiers.rear.valu: unknown key "valu"; did you mean "value"?'),
        ("[turning]\nvalue = 3", "choose from count, extra, most_commanded"),
        (rear('"two"'), 'modifiers.rear.value: must be a whole number, not "two"'),
        (rear("true"), "modifiers.rear.value: must be a whole number, not true"),
        (rear("{ fact = 3 }"), "modifiers.rear.value.fact: must be text in quotes, not 3"),
        (rear("{ fcat = 3 }"), 'modifiers.rear.value.fcat: unknown key "fcat"; did you mean "fact"?'),
        (rear("1" + "0" * 400), "modifiers.rear.value: must be from"),
        ("[modifiers.new]\nvalue = 1", "modifiers.new.label: is missing"),
        ('[modifiers.rear]\napplies_to = "luck"', 'applies_to: must be "attack", "ac"'),
        ('[modifiers.rear]\nwhen = { ark = "rear" }', 'did you mean "arc"?'),
        ('[modifiers.rear]\nwhen."attacker.level".above = nan', "above: must be from"),
        ("[measures]\nmelee_ft = inf", "measures.melee_ft: must be from"),
        ("[movement]\nfeet_per_point = 0", "movement.feet_per_point must be above 0"),
        ("[measures]\nhex_arcs = [1, 2, 3]", "measures.hex_arcs: takes at most 2 items"),
        ("[measures]\nhex_arcs = [1]", "measures.hex_arcs, item 2: is missing"),
        ('[tables.thac0.rows]\n1 = [20, "x", 20, 20]', "tables.thac0.rows.1, item 2: must be a number"),
        ("[tables.thac0.rows]\n1 = [20]", "tables.thac0: "),
        ('[weapons.club]\ndamage = ["1d6", "lots"]', "weapons.club: "),
        ("[modifiers.rear]\nwhen" + ".not" * 400 + '.arc = "rear"', "nested too deeply"),
        ("[modifiers.rear", "line 2, column 16: not valid TOML"),
    ],
    ids=lambda text: text[:40],
)
def test_damage(write, text, said):
    message = refusal("info", write(BACKSTAB), "--ruleset", write(BASE, text, name="house.toml"))
    assert "house.toml: " in message and said in message


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"top": 'extends = "adnd"'}, 'top.toml: extends: unknown ruleset "adnd"'),
        ({"top": 'extends = "gone.toml"'}, "top.toml: extends: "),
        ({"top": 'name = "Mine"'}, "top.toml: extends: is missing"),
        ({"top": 'extends = "top.toml"'}, "top.toml leads back to itself"),
        ({"top": 'extends = "low.toml"', "low": 'extends = "top.toml"'}, "top.toml leads back to itself"),
        ({"top": 'extends = "low.toml"', "low": f"{BASE}\nname = 3"}, "low.toml: name: must be text"),
        ({"top": 'extends = "low.toml"\nname = 3', "low": BASE}, "top.toml: name: must be text"),
    ],
)
def test_the_file_at_fault_is_named(write, tmp_path, files, said):
    for name, text in files.items():
        write(text, name=f"{name}.toml")
    assert said in refusal("info", write('ruleset = "top.toml"'))


@pytest.mark.parametrize("name", ["", "a" * 300, "adnd3e"], ids=["empty", "long", "unknown"])
def test_a_name_that_is_no_ruleset(write, name):
    assert "--ruleset: unknown ruleset" in refusal("info", write(BACKSTAB), "--ruleset", name)


def test_an_empty_folder(write, tmp_path):
    (tmp_path / "rules").mkdir()
    assert "no .toml files" in refusal("info", write('ruleset = "rules"'))


BOTH = 'extends = ["adnd2e-tactics", "adnd2e-segments"]\n'


def test_an_option_is_set_by_its_value_alone(write):
    write(BOTH, "[options]", "unarmed_defenders = false", 'initiative = "five-phases"', name="house.toml")
    assert needs(write('ruleset = "house.toml"', BACKSTAB)) == 10 - 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('extend = "adnd2e"', "extends: is missing"),
        (
            BOTH + "options.fatige = false",
            'fatige: there is none of this name to change; did you mean "fatigue"?',
        ),
        (BOTH + "tables.armour_absorption.rows.hide = [2]", 'did you mean "armor_absorption"?'),
        (BOTH + 'tables.armor_absorption.rows."Chain Mail" = [4]', 'write row "Chain Mail" as "chain mail"'),
        (
            BOTH + "tables.fatigue_costs.rows.armor = [0]",
            'tables.fatigue_costs: write row "armor" as "armour"',
        ),
        (BOTH + 'tables.fumble_range.rows."+5" = [3]', 'write row "+5" as "5"'),
        (BOTH + "tables.felling_dice.rows.M = [99999, 8]", "rows.M, item 1: must be from -999 to 999"),
        (BOTH + "tables.fumble_range.rows.inf = [3]", 'row "inf" must be named by a number'),
        (BOTH + 'tables.fumble_range.columns = ["Up to"]', 'write column "Up to" as "up to"'),
        (BOTH + "tables.critical_severity.rows.0 = [2.5, 0]", 'rows.0: "2.5" is not a dice roll'),
        (BOTH + 'tables.coma_lengths.lookup = "names"', 'tables.coma_lengths: lookup must be "steps"'),
        (BOTH + 'tables.paralysis_results.rows.1 = ["stiff", 3]', 'rows.1: unknown condition "3"'),
        (
            BOTH + 'tables.fighting_styles.rows.duel = ["sword", 0, 1, 0, 0]',
            'rows.duel: unknown with "sword"',
        ),
        (BOTH + "tables.fatigue_costs = { complete = true, rows.heat = [1] }", 'row "fighting" is missing'),
        (BOTH + 'options.fatigue = { choices = ["a"], default = "a" }', "only a switch can run a subsystem"),
    ],
)
def test_a_slip_in_the_house_rules_is_named(write, text, cause):
    write(text, name="house.toml")
    message = refusal("explain", write('ruleset = "house.toml"', BACKSTAB), "Rath", "Orc")
    assert "house.toml: " in message and cause in message
