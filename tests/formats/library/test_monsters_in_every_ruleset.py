from pathlib import Path

import pytest

from mapapp.formats.creatures.creature_text import as_table, make_creature, read_creature
from mapapp.formats.groups.groups import make_groups
from mapapp.formats.groups.roster import read_creatures
from mapapp.formats.library.presets import presets
from mapapp.formats.rules import rulesets
from mapapp.formats.script.steps import run_step
from mapapp.model.records import replace
from mapapp.play.session import Session
from mapapp.rules.round import initiative
from tests.fights import fight, foe, hero


def monster(name, rules):
    return next(one.creature for one in presets(rulesets.load(rules, Path())) if one.name == name)


def struck_by(name, roll):
    """The monster is placed under the default rules, and the game then changes to OD&D."""
    start = fight(hero("Rath", [12.5, 12.5], hp=100))
    beast = replace(monster(name, "adnd2e"), id=2, name="Beast", at=(17.5, 12.5))
    session = Session(start.ruleset, replace(start.state, encounter=start.encounter.having(beast)))
    for step in ("ruleset odnd", f"attack Beast Rath roll={roll} damage=4 force=yes"):
        run_step(session, step)
    return session.encounter.named("Rath")


@pytest.mark.parametrize("rules", rulesets.built_in())
def test_no_entry_of_the_library_loses_anything(rules):
    assert [(one.name, one.notes) for one in presets(rulesets.load(rules, Path())) if one.notes] == []


def test_the_owlbear_hugs_on_a_20_only():
    assert struck_by("Owlbear", 19).hp == 100 - 4
    assert 100 - 4 - 16 <= struck_by("Owlbear", 20).hp <= 100 - 4 - 2


@pytest.mark.parametrize(("name", "condition"), [("Dire wolf", "prone"), ("Purple worm", "confined")])
def test_a_20_knocks_down_or_swallows(name, condition):
    assert [condition in struck_by(name, roll).conditions for roll in (19, 20)] == [False, True]


@pytest.mark.parametrize("name", ["Minotaur", "Wild boar", "Chimera", "Gargoyle"])
def test_horned_beasts_have_horns_to_charge_with(name):
    arms = rulesets.load("odnd", Path()).of(monster(name, "odnd")).arms
    assert any("horn" in arm.tags for arm in arms)


@pytest.mark.parametrize(("rules", "special"), [("odnd", ("hug",)), ("swords-wizardry", ())])
def test_a_pasted_hug_is_played_where_the_rules_have_special_attacks(rules, special):
    ruleset = rulesets.load(rules, Path())
    (bear,) = make_groups(read_creatures("Bear: AC 6; HD 4; Dmg 1d6; SA hug", ruleset), ruleset, 1)
    assert bear.creatures[0].sheet.special_hit == special


@pytest.mark.parametrize(("keys", "known"), [({}, None), ({"dex": 10}, 10), ({"dex": 15}, 15)])
def test_a_monster_s_dexterity_is_rolled_only_if_none_is_written(keys, known):
    session = fight('ruleset = "swords-wizardry"', foe("Orc", [2.5, 2.5], **keys))
    copy = make_creature(session.ruleset, read_creature(as_table(session.encounter.named("Orc")), []), 1)
    assert initiative.dexterity(copy) == known
