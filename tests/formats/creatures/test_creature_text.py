"""A [[creature]] table."""

from pathlib import Path

import pytest

from mapapp.formats.creatures.creature_text import as_table, make_creature, read_creature
from mapapp.formats.rules import rulesets
from mapapp.model.creatures.creature import Creature
from mapapp.model.creatures.sheet import Sheet
from mapapp.model.creatures.state import ThisFight, ThisRound
from mapapp.model.records import replace
from tests.fights import fight, foe, hero, table

SAME = {
    "size": "L",
    "level": 7,
    "race": "human",
    "hd": "4+1",
    "armor": "chain mail",
    "ac": 3,
    "thac0": 12,
    "move": 9,
    "weapons": ("long sword +1", "long bow"),
    "attacks": ("bite 1d4",),
    "proficient": ("long bow",),
    "specialized": ("long sword",),
    "reach": 10,
    "height": 7,
    "all_round": True,
    "infravision": 60,
    "morale": 11,
    "undead": "skeleton",
}
ABILITIES = {"str": "18/80", "dex": 17, "con": 16, "int": 15, "wis": 14, "cha": 13}
LASTING = {
    "hp": 40,
    "max_hp": 50,
    "facing": 90,
    "conditions": ("prone",),
    "altitude": 10,
    "light": 30,
    "hidden": True,
}
STATE = LASTING | {"action": "charge", "path": ((2.5, 7.5),)}
PARTS = {"this_fight": ThisFight(action="charge"), "this_round": ThisRound(path=((2.5, 7.5),))}


def only(**keys):
    session = fight(hero("Rath", [12.5, 7.5], **keys))
    (creature,) = session.encounter.creatures
    return creature, session.ruleset.profile(creature.sheet)


def test_every_key():
    creature, _ = only(class_="fighter", shield=True, **SAME, **ABILITIES, **STATE)
    scores = {"dexterity": 17, "constitution": 16, "intelligence": 15, "wisdom": 14, "charisma": 13}
    sheet = Sheet(char_class="fighter", shield="shield", strength="18/80", **scores, **SAME)
    assert creature == Creature(1, "Rath", "party", (12.5, 7.5), sheet, **LASTING, **PARTS)


def test_a_creature_is_made_again_from_its_table():
    creature, _ = only(class_="fighter", shield="+2", **SAME, **ABILITIES, **STATE)
    ruleset = rulesets.load("adnd2e", Path())
    assert make_creature(ruleset, read_creature(as_table(creature), []), 1) == creature


def test_only_name_side_and_place_are_required():
    creature, profile = only()
    assert (creature.sheet, creature.status, profile.ac, profile.thac0) == (Sheet(), "ok", 10, 20)


@pytest.mark.parametrize(
    ("keys", "names"),
    [
        ({"weapons": ["Longsword+1"]}, ["long sword +1"]),
        ({"weapons": ["+2 Long Sword", "LONGBOW"]}, ["long sword +2", "long bow"]),
        ({"weapon": "sword, long"}, ["long sword"]),
        ({"attacks": "1d4/1d4/bite 2d6"}, ["1d4 attack", "1d4 attack", "bite"]),
    ],
)
def test_arms_as_people_type_them(keys, names):
    assert [arm.name for arm in only(**keys)[1].arms] == names


@pytest.mark.parametrize(
    ("keys", "ac"),
    [
        ({"armor": "chainmail"}, 5),
        ({"Armour": "Chain Mail +1"}, 4),
        ({"armor": "chain", "shield": True}, 4),
        ({"shield": "+1"}, 8),
        ({"shield": "no"}, 10),
        ({"ac": 6, "armor": "plate mail", "shield": True}, 6),
        ({"ac": "6", "dexterity": 16}, 4),
    ],
)
def test_armor_as_people_type_it(keys, ac):
    assert only(**keys)[1].ac == ac


def test_numbers_and_words_where_text_is_usual():
    creature, _ = only(strength=18, hd=3, size="large", facing=-90, conditions="Asleep", action="Charge")
    assert creature.sheet == replace(Sheet(), strength="18", hd="3", size="L")
    assert (creature.facing, creature.conditions, creature.this_fight.action) == (
        270,
        ("sleeping",),
        "charge",
    )


def test_facing_that_is_left_out_is_towards_the_nearest_foe():
    encounter = fight(
        hero("Rath", [50, 50]), hero("Pim", [50, 45]), foe("Near", [40, 50]), foe("Far", [50, 90], facing=0)
    ).encounter
    assert (encounter.named("Rath").facing, encounter.named("Far").facing) == (270, 0)


def test_sides_are_the_same_in_any_case():
    typed = ["Party", "monsters", "MONSTERS"]
    parts = [table("creature", name=f"No. {n}", side=side, at=[n * 5, 5]) for n, side in enumerate(typed)]
    assert [c.side for c in fight(*parts).encounter.creatures] == ["party", "monsters", "monsters"]


def test_a_rider_takes_its_mounts_place_and_lends_it_a_facing():
    encounter = fight(hero("Rath", [0, 0], mount="horse", facing=90), hero("Horse", [20, 20])).encounter
    rider, horse = encounter.creatures
    assert (rider.mount, rider.at, horse.facing) == (horse.id, (20, 20), 90)


def test_no_hit_points_is_dead():
    assert only(hp=0)[0].status == "dead"


def test_keys_given_outright_win_over_stats():
    creature, _ = only(stats="AC 6; hp 5; THAC0 19", hp=8)
    assert (creature.sheet.ac, creature.sheet.thac0, creature.hp) == (6, 19, 8)
