"""The bestiary and the ready-made characters, under every ruleset."""

from pathlib import Path

import pytest

from mapapp.formats.creatures.creature_text import as_table, make_creature, read_creature
from mapapp.formats.io import folders, text
from mapapp.formats.library.presets import presets
from mapapp.formats.rules import rulesets
from mapapp.model.records import replace
from mapapp.play.roster.muster import hit_dice, roll_for
from mapapp.rules.ruleset.ruleset import Ruleset
from mapapp.rules.schema.book import CharClass
from mapapp.rules.subsystems import SUBSYSTEMS

USUAL = rulesets.load("adnd2e", Path())


def written(name):
    files = (text.parse_toml(file.read_text("utf-8")) for file in folders.RESOURCES.glob(name))
    return [table["name"].removesuffix(" 1") for one in files for tables in one.values() for table in tables]


def stripped():
    """Fists and a sling, one class, no armour, no effects, and morale on 2d6."""
    book = USUAL.book
    bare = replace(
        book,
        weapons={name: book.weapons[name] for name in ("fists", "sling")},
        classes={"fighter": CharClass("warrior")},
        conditions={
            name: replace(state, fire_starts=None, triggers=()) for name, state in book.conditions.items()
        },
        casters={},
        spell_forms={},
        items={},
        enchantments={},
        round=replace(book.round, morale_dice="2d6"),
        **{key: {} for key in ("armor", "shields", "effects", "spell_lists", "modifiers", "natural_attacks")},
        traits={},
        saves={},
        tables={name: table for name, table in book.tables.items() if "effect" not in table.columns},
    )
    ruleset = Ruleset(bare, {}, lambda changes, running: ruleset, SUBSYSTEMS, frozenset())
    return ruleset


STRIPPED = stripped()


def entry(ruleset, name):
    return next(preset for preset in presets(ruleset) if preset.name == name).creature


@pytest.mark.parametrize("name", [*rulesets.built_in(), None])
def test_every_entry_loads_and_would_survive_a_save(name):
    ruleset = rulesets.load(name, Path()) if name else STRIPPED
    names = written("bestiary/*.toml") + written("creatures.toml")
    assert len(set(names)) == len(names) >= 200
    assert sorted(preset.name for preset in presets(ruleset)) == sorted(set(names))
    for preset in presets(ruleset):
        typed = read_creature(as_table(preset.creature), [])
        assert make_creature(ruleset, typed, 0, strict=bool(name)) == preset.creature


@pytest.mark.parametrize("name", rulesets.built_in())
def test_no_built_in_ruleset_lacks_anything(name):
    ruleset = rulesets.load(name, Path())
    assert [(preset.name, preset.notes) for preset in presets(ruleset) if preset.notes] == []
    kits = (preset.creature.kit for preset in presets(ruleset))
    named = {stock.name for kit in kits for stock in (*kit.powers, *kit.on("spells"))}
    assert named - {*ruleset.book.traits, *ruleset.book.effects} == set()


def test_a_missing_weapon_becomes_one_attack_of_plain_dice():
    orc = entry(STRIPPED, "Orc").sheet
    assert (orc.weapons, orc.attacks, orc.ac) == ((), ("scimitar 1d8",), 6)
    assert "spear 1d6" in orc.special
    goblin = entry(STRIPPED, "Goblin").sheet
    assert (goblin.weapons, goblin.attacks) == (("sling",), ("short sword 1d6",))


def test_a_missing_effect_becomes_a_note():
    wight = entry(STRIPPED, "Wight").sheet
    assert (wight.on_hit, wight.hit_only_by) == ((), "silver")
    assert wight.special == "on a hit: energy drain; immune to cold"


def test_a_missing_class_and_armour_leave_their_numbers():
    cleric = entry(STRIPPED, "Cleric")
    numbers = STRIPPED.of(cleric)
    assert (numbers.title, numbers.thac0, numbers.ac, cleric.hp) == ("2 HD", 20, 4 - 1, 2 * 4.5)
    assert cleric.sheet.special.startswith("cleric 2; banded mail")


def test_morale_keeps_its_odds_on_other_dice():
    # 11 or less on 2d10 is 55%, and 7 or less on 2d6 is 58%.
    assert [entry(ruleset, "Orc").sheet.morale for ruleset in (USUAL, STRIPPED)] == [11, 7]


@pytest.mark.parametrize(
    ("name", "least", "most"), [("Kobold", 1, 4), ("Goblin", 1, 7), ("Lizard man", 3, 17)]
)
def test_rolled_hit_points_cover_the_dice(name, least, most):
    dice = hit_dice(USUAL, entry(USUAL, name))
    assert {roll_for(dice, 1, number) for number in range(600)} == set(range(least, most + 1))


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("ORCS", ["Orc", "Orc archer"]),
        ("giant hill", ["Hill giant"]),
        ("undead 2", ["Ghoul", "Heucuva", "Lacedon", "Zombie"]),
        ("undead hd 4", ["Ghast", "Wight"]),
        ("undead 4 + 3 HD", ["Wight"]),
        ("1–1", ["Goblin", "Halfling warrior"]),
        ("½", ["Commoner", "Giant rat", "Kobold", "Nixie", "Pixie"]),
        ("fighter mage", ["Elf"]),
        ("9999", []),
    ],
)
def test_search(typed, found):
    assert [preset.name for preset in presets(USUAL) if preset.matches(typed)] == found


@pytest.mark.parametrize(
    ("name", "lettered", "elsewhere"),
    [
        ("Giant spider", ("poison F",), ("deadly poison",)),
        ("Giant scorpion", ("sting: poison F",), ("sting: deadly poison",)),
        ("Wyvern", ("sting: poison F",), ("sting: deadly poison",)),
    ],
)
def test_poison_f_still_kills_under_rules_that_have_no_letters(name, lettered, elsewhere):
    assert entry(USUAL, name).sheet.on_hit == lettered
    for ruleset in ("odnd", "swords-wizardry"):
        assert entry(rulesets.load(ruleset, Path()), name).sheet.on_hit == elsewhere
