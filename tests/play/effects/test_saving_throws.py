"""Table 60, what modifies a save, magic resistance and ability checks."""

import pytest

from mapapp.model.effect import Effect
from mapapp.rules.combat.saving import saving_throw
from tests.dice import hp, one, said, steps, typed
from tests.fights import fight, foe, hero, table, wall

KINDS = ("death", "wand", "petrification", "breath", "spell")
MAGE = hero("Mage", [2.5, 52.5], class_="mage", level=6)


def save(*kinds, tags=(), cover=0.0, **keys):
    session = fight(hero("Rath", [2.5, 2.5], **keys))
    return saving_throw(session.ruleset, {}, one(session, "Rath"), Effect(save=kinds, tags=tags), cover)


@pytest.mark.parametrize(
    ("char_class", "levels", "row"),
    [
        ("cleric", (1, 3), [10, 14, 13, 16, 15]),
        ("druid", (4, 6), [9, 13, 12, 15, 14]),
        ("cleric", (16, 18), [4, 8, 7, 10, 9]),
        ("cleric", (19, 30), [2, 6, 5, 8, 7]),
        ("thief", (1, 4), [13, 14, 12, 16, 15]),
        ("bard", (17, 20), [9, 6, 8, 12, 7]),
        ("thief", (21, 30), [8, 4, 7, 11, 5]),
        ("fighter", (0,), [16, 18, 17, 20, 19]),
        ("mage", (0,), [16, 18, 17, 20, 19]),
        ("fighter", (1, 2), [14, 16, 15, 17, 17]),
        ("paladin", (15, 16), [4, 6, 5, 4, 7]),
        ("ranger", (17, 30), [3, 5, 4, 4, 6]),
        ("mage", (1, 5), [14, 11, 13, 15, 12]),
        ("mage", (16, 20), [10, 5, 7, 9, 6]),
        ("mage", (21, 30), [8, 3, 5, 7, 4]),
    ],
)
def test_table_60(char_class, levels, row):
    for level in levels:
        assert [save(kind, class_=char_class, level=level).needs for kind in KINDS] == row


@pytest.mark.parametrize(("hd", "needs"), [("1/2", 19), ("1-1", 19), ("1", 17), ("4", 16), ("4+1", 14)])
def test_monsters_save_as_warriors(hd, needs):
    assert save("spell", hd=hd).needs == needs


def test_rath_saves_against_the_wand_and_not_against_polymorph():
    session = fight(hero("Rath", [2.5, 2.5], class_="fighter", level=7))
    steps(session, "save Rath polymorph,wand roll=11")
    assert "fails to save against rod, staff or wand: rolled 11, needed 12" in said(session)


@pytest.mark.parametrize(("die", "outcome"), [(10, "Delsenora saves"), (9, "Delsenora fails")])
def test_delsenoras_bonus_turns_an_11_into_a_10(die, outcome):
    session = fight(hero("Delsenora", [2.5, 2.5], class_="mage", level=7, save_bonus=1))
    (question,) = typed(session, "save Delsenora petrification", die)
    assert question.from_total("11").shown == 10
    assert said(session).startswith(outcome)


@pytest.mark.parametrize(
    ("keys", "tag", "bonus"),
    [
        ({"dex": 18}, "dodge", 4),
        ({"dex": 18}, "mental", 0),
        ({"dex": 18, "conditions": ["held"]}, "dodge", 0),
        ({"dex": 3}, "dodge", -4),
        ({"wis": 17}, "mental", 3),
        ({"wis": 17}, "dodge", 0),
        ({"armor": "chain mail +2"}, "physical", 2),
        ({"armor": "chain mail +2"}, "mental", 0),
        ({"armor": "chain mail"}, "physical", 0),
    ],
)
def test_abilities_and_armour_help_only_against_their_own_kind_of_attack(keys, tag, bonus):
    assert save("spell", tags=(tag,), class_="fighter", **keys).needs == 17 - bonus


@pytest.mark.parametrize(("cover", "bonus"), [(0.25, 2), (0.5, 4), (0.75, 7), (0.9, 10)])
def test_cover_helps_against_physical_harm(cover, bonus):
    found = save("spell", tags=("physical",), cover=cover, class_="fighter")
    assert (found.needs, found.sheltered) == (17 - bonus, cover == 0.9)
    assert save("spell", tags=("mental",), cover=cover, class_="fighter").needs == 17


@pytest.mark.parametrize(
    ("blast", "die", "lost"),
    [("45,52.5", 6, 10), ("45,52.5", 7, 0), ("60,52.5", 16, 20), ("60,52.5", 17, 10)],
)
def test_a_wall_shelters_only_from_a_blast_on_its_far_side(blast, die, lost):
    shelter = wall([50, 30], [50, 75], kind="low", height=5.5)
    session = fight(MAGE, shelter, foe("Man", [52.5, 52.5], class_="fighter", hp=40))
    typed(session, f"cast Mage fireball {blast}", 20, die)
    assert hp(session, "Man") == 40 - lost


def test_one_who_does_not_resist_takes_it_all():
    session = fight(MAGE, foe("Man", [52.5, 52.5], class_="fighter", level=20, save_bonus=10, hp=40))
    typed(session, "cast Mage fireball 52.5,52.5", 20, 0)
    assert hp(session, "Man") == 20


@pytest.mark.parametrize(("dice", "left"), [((30,), 40), ((31, 20), 30), ((31, 1), 20), ((0, 1), 20)])
def test_magic_resistance_comes_before_the_save_and_shields_nobody_else(dice, left):
    session = fight(
        MAGE, foe("Fiend", [52.5, 52.5], hp=40, magic_resistance=30), foe("Orc", [57.5, 52.5], hp=40)
    )
    typed(session, "cast Mage fireball 52.5,52.5", 20, *dice, 1)
    assert hp(session, "Fiend", "Orc") == [left, 20]


def test_magic_resistance_does_nothing_against_what_is_not_magic():
    quake = table("spell", name="falling rocks", damage="2d6", tags=["physical"])
    session = fight(quake, foe("Fiend", [2.5, 2.5], hp=40, magic_resistance=100))
    typed(session, "effect Fiend 'falling rocks'", 7)
    assert hp(session, "Fiend") == 33


@pytest.mark.parametrize(
    ("keys", "outcome"), [("roll=16", "makes"), ("roll=17", "fails"), ("roll=15 bonus=-2", "fails")]
)
def test_ragnar_dodges_the_block_with_a_dexterity_check(keys, outcome):
    session = fight(hero("Ragnar", [2.5, 2.5], class_="thief", dex=16))
    assert said(steps(session, f"check Ragnar dex {keys}")).startswith(f"Ragnar {outcome} a Dexterity check")
