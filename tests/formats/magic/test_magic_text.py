"""The DM's own spells, powers, conditions and items in encounter text."""

import tomllib
from pathlib import Path

import pytest

from mapapp.formats.magic.magic_text import as_toml, drafted, kind_of, read_magic, wholes, written
from mapapp.formats.magic.starting_points import starting_point, starting_points
from mapapp.formats.rules import rulesets
from mapapp.model.errors import InputError
from mapapp.model.own_magic import NO_MAGIC, in_play
from mapapp.model.records import replace
from tests.dice import one, rounds, steps, typed
from tests.fights import fight, foe, hero, ruling, table
from tests.reopening import reopened

MIRA = hero("Mira", [12.5, 12.5], class_="cleric", level=4, hp=10, max_hp=30, weapons=["mace"])
ORC = foe("Orc", [17.5, 12.5], hd="1", ac=6, hp=30, attacks=["1d8"])
HYMN = """
[[spell]]
name = "battle hymn"
rounds = 2
bonuses = [{ to = "attack", value = 2 }, { to = "AC", value = "+1" }]
"""


def needs(session, attacker, target):
    return ruling(session, attacker, target).needs


def test_damage_grows_with_the_caster():
    session = fight(table("spell", name="sting", damage="2d6+1/level"), MIRA, ORC)
    typed(session, "cast Mira sting Orc", 7)
    assert one(session, "Orc").hp == 30 - 7 - 4


def test_a_spell_with_bonuses_makes_its_own_condition():
    session = fight(HYMN, MIRA, ORC)
    before = needs(session, "Mira", "Orc"), needs(session, "Orc", "Mira")
    steps(session, "cast Mira 'battle hymn' Mira")
    assert one(session, "Mira").conditions == ("under battle hymn",)
    assert (needs(session, "Mira", "Orc"), needs(session, "Orc", "Mira")) == (before[0] - 2, before[1] + 1)
    reopened(session)
    rounds(session, 3)
    assert not one(session, "Mira").conditions


def test_an_item_with_an_effect_s_keys_makes_its_own_effect():
    potion = table("item", name="potion of vigour", heal=5)
    session = fight(potion, MIRA.replace("weapons", 'items = ["Potion of Vigour x2"]\nweapons'))
    steps(session, "use Mira vigour")
    assert (one(session, "Mira").hp, one(session, "Mira").kit.items[0].left) == (15, 1)


@pytest.mark.parametrize(
    ("keys", "carried"),
    [
        ('name = "lucky charm"', 2),
        ('name = "staff of luck"\ndamage = 3\ncharges = 5', 2),
        ('name = "potion of luck"', 0),
        ('name = "horn of luck"\nrounds = 5', 0),
    ],
)
def test_an_item_s_bonuses_hold_while_it_is_carried_or_once_it_is_used(keys, carried):
    name = tomllib.loads(keys)["name"]
    plain = needs(fight(MIRA, ORC), "Mira", "Orc")
    session = fight(f"[[item]]\n{keys}\nbonuses = {{ attack = 2 }}", f'{MIRA}items = ["{name}"]', ORC)
    assert needs(session, "Mira", "Orc") == plain - carried
    if not carried:
        steps(session, "use Mira luck Mira")
        assert needs(session, "Mira", "Orc") == plain - 2


def test_a_potion_with_only_a_note_is_drunk():
    session = fight(table("item", name="potion of wit", note="Puns."), f'{MIRA}items = "potion of wit"')
    steps(session, "use Mira wit")
    assert one(session, "Mira").kit.items[0].left == 0


def test_tables_name_each_other_in_any_order_and_creatures_name_them():
    session = fight(
        foe(
            "Toad",
            [17.5, 12.5],
            attacks=["bite 1"],
            on_hit="slime",
            powers=["Slime 2/day"],
            conditions="Slimy",
        ),
        table("item", name="slime gun", effects="SLIME", charges=3),
        table("power", name="slime", conditions="Slimy", rounds=3),
        table("condition", name="slimy", icon="snail", pace=0.5),
        f'{MIRA}items = ["slime gun"]',
    )
    assert one(session, "Toad").conditions == ("slimy",)
    assert (session.encounter.conditions[0].icon, session.encounter.spells[0].spell) == ("mdi6.snail", False)
    steps(session, "use Toad slime Mira")
    assert one(session, "Mira").conditions == ("slimy",)
    reopened(session)


def test_a_zone_repeats_its_spell_and_gives_its_bonuses_to_those_inside():
    cloud = """
    [[spell]]
    name = "reek"
    shape = "circle"
    size = 3
    damage = 2
    rounds = 5
    bonuses = { attack = -3 }
    zone = { look = "Gas", on_stay = true }
    """
    session = fight(cloud, MIRA, ORC)
    before = needs(session, "Orc", "Mira")
    steps(session, "cast Mira reek 19,12.5")
    assert needs(session, "Orc", "Mira") == before + 3
    rounds(session, 1)
    assert one(session, "Orc").hp == 30 - 2 - 2
    assert [own.name for own in wholes(in_play(session.encounter))] == ["reek"]


@pytest.mark.parametrize(
    ("kind", "line", "said"),
    [
        ("spell", "damge = 3", 'damge: unknown key "damge"; did you mean "damage"?'),
        ("spell", 'damage = "2d6+1/levle"', "damage: "),
        ("spell", 'conditions = ["prne"]', 'conditions: unknown condition "prne"; did you mean "prone"?'),
        ("spell", 'then = "firebal"', 'then: unknown effect "firebal"; did you mean "fireball"?'),
        ("spell", 'zone = { look = "wbe" }', 'zone.look: unknown look "wbe"; did you mean "web"?'),
        ("spell", "zone = { dificult = true }", 'did you mean "difficult"?'),
        ("spell", 'zone = { on_stay = "firebal" }', 'zone: on_stay: unknown effect "firebal"'),
        ("spell", "bonuses = { atack = 1 }", 'unknown bonus "atack"; did you mean "attack"?'),
        ("spell", 'bonuses = { attack = "1d4" }', "must be a number"),
        ("spell", 'only = "undaed"', 'only: unknown sort of creature "undaed"; did you mean "undead"?'),
        (
            "spell",
            'spares = ["elf", "blindd"]',
            'creature "blindd"; did you mean "blinded"?',
        ),
        ("power", 'also = "thing"', "leads back to itself"),
        ("power", "level = -1", "level: must be at least 0"),
        ("condition", 'icon = "snial"', 'icon: unknown icon "snial"; did you mean "snail"?'),
        ("condition", 'bonuses = [{ to = "ac", when = { "atacker.nature" = "evil" } }]', "attacker.nature"),
        ("condition", 'bonuses = [{ to = "ac", when = { kind = 1979-05-27 } }]', "bonuses"),
        ("condition", 'grants = { immune = 3, strength = "lots" }', "grants"),
        ("condition", 'grants = { weapons = "lung sword" }', 'did you mean "long sword"?'),
        ("power", "above_caster = [1]", "above_caster, item 2: is missing"),
        ("item", "pace = 2", "pace: what is only carried cannot have this"),
        ("item", 'kind = "poton"', 'kind: unknown kind "poton"; did you mean "potion"?'),
        ("item", 'effects = "firebal"', 'effects: unknown effect "firebal"; did you mean "fireball"?'),
        ("item", 'save = "breth"', 'did you mean "breath"?'),
    ],
)
def test_a_mistake_has_its_line_its_cause_and_the_nearest_name(kind, line, said):
    with pytest.raises(InputError) as caught:
        fight(f'[[{kind}]]\nname = "other"\n[[{kind}]]\nname = "thing"\n{line}')
    assert str(caught.value).startswith(f"line 5, {kind} 2: ")
    assert said in str(caught.value)


def test_a_name_is_given_once():
    with pytest.raises(InputError, match="line 5, power 1: name: there is already a spell or power"):
        fight(table("spell", name="zap"), table("power", name="Zap"))


@pytest.mark.parametrize("game", ["adnd2e", "odnd", "swords-wizardry"])
def test_every_entry_of_a_ruleset_can_be_written_out_and_read_back(game):
    ruleset = rulesets.load(game, Path())
    book = ruleset.book
    for section in (book.effects, book.conditions, book.items):
        for own in (replace(entry, name=name) for name, entry in section.items()):
            kind = kind_of(own)
            (keys,) = tomllib.loads(as_toml(kind, written(NO_MAGIC, own)))[kind]
            assert drafted(kind, keys).entries == (own,)
    known = starting_points(ruleset).values()
    read_magic(ruleset, [(kind_of(own), starting_point(ruleset, own)) for own in known])


def test_a_starting_point_shows_its_figures_in_the_form_s_keys():
    ruleset = rulesets.load("adnd2e", Path())
    known = starting_points(ruleset)
    assert starting_point(ruleset, known["fireball"])["damage"] == "1d6/level, max 10"
    assert starting_point(ruleset, known["blur"])["bonuses"]
    assert starting_point(ruleset, known["bless"])["conditions"] == ["blessed"]


@pytest.mark.parametrize(
    ("only", "name", "keys", "harmed"),
    [
        ("Goblins", "Goblin chief", {}, True),
        ("goblin", "Hobgoblin", {}, False),
        ("drow", "Scout", {"race": "drow"}, True),
        ("animals", "Wolf", {"kind": "animal"}, True),
        ("living", "Living statue", {"kind": "construct"}, False),
    ],
)
def test_only_takes_a_nature_a_race_or_a_word_of_the_name(only, name, keys, harmed):
    bane = table("power", name="bane", damage="5", only=[only])
    session = steps(fight(foe(name, [5, 5], hd="1", hp=30, **keys), bane), f"effect '{name}' bane")
    assert one(session, name).hp == 30 - 5 * harmed


@pytest.mark.parametrize("game", ["odnd", "swords-wizardry"])
def test_what_is_never_offered_is_no_starting_point(game):
    names = starting_points(fight(f'ruleset = "{game}"').ruleset)
    assert [name for name in names if name.startswith("magic missile (")] == []
