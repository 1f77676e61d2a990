"""Characters of several classes, and figures that the DM overrules."""

from fractions import Fraction

import pytest

from mapapp.model.dice import Dice
from mapapp.model.errors import InputError
from mapapp.rules.combat import turning_undead
from mapapp.rules.combat.derived import overrulings
from mapapp.rules.creatures import routines
from tests.dice import one, steps, typed
from tests.fights import fight, foe, hero
from tests.rules.duels import bonuses, duel, lines, ruled

ORC = foe("Orc", [7.5, 2.5], hp=90)


def elf(classes, level, **keys):
    session = fight(hero("Elf", [2.5, 2.5], class_=classes, level=level, **keys), ORC)
    return session, one(session, "Elf")


def profile(*parts, **keys):
    session, creature = elf(*parts, **keys)
    return session.ruleset.of(creature)


def details(session):
    return [line for entry in session.news for line in entry.details]


@pytest.mark.parametrize("level", ["5/4", "5 / 4", [5, 4]])
def test_the_best_thac0_and_the_best_of_each_save(level):
    numbers = profile("Fighter / Magic-User", level)
    # Table 60: a warrior of 5 has 11, 13, 12, 13, 14, and a wizard of 4 has 14, 11, 13, 15, 12.
    assert list(numbers.saves.values()) == [11, 11, 12, 13, 12]
    assert (numbers.title, numbers.thac0) == ("fighter/mage 5/4", 16)


def test_the_best_thac0_need_not_be_the_warrior_s_and_one_level_serves_for_all():
    assert profile("fighter/cleric", "2/7").thac0 == 16
    assert profile("fighter/mage/thief", 3).title == "fighter/mage/thief 3/3/3"


def test_hit_points_are_averaged_with_a_warrior_s_constitution():
    assert profile("fighter/mage", "4/4", con=17).usual_hp == (4 * (5.5 + 3) + 4 * (2.5 + 3)) / 2


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"class_": "fighter/mage", "level": "5/4/3"}, "level: give one for each class"),
        ({"class_": "fighter", "level": "5/4"}, "level: give one for each class"),
        ({"class_": "fighter/mgae"}, 'did you mean "mage"'),
        ({"class_": "mage/wizard"}, "given twice"),
        ({"level": "5/x"}, "level: must be a whole number"),
        ({"level": "5/101"}, "level: must be at most 100"),
        ({"saves": ["spel 12"]}, 'did you mean "spell"'),
        ({"saves": ["spell 120"]}, "saves: write the kind and a number"),
        ({"attack_rate": "3/0"}, "attack_rate: write it like"),
    ],
)
def test_slips(keys, message):
    with pytest.raises(InputError, match=message):
        fight(hero("Elf", [2.5, 2.5], **keys))


def test_turning_is_at_the_cleric_s_level():
    session, priest = elf("fighter/cleric", "9/3")
    assert turning_undead.turning_level(session.ruleset, priest) == 3
    assert session.ruleset.char_class(priest).turns == 0


def test_a_backstab_is_at_the_thief_s_level():
    unaware = {"conditions": ["surprised"]}
    assert ruled({"class": "fighter/thief", "level": "9/5"}, unaware, arc="rear").damage.times == 3


def test_the_best_class_sets_the_penalty_for_an_untrained_weapon_and_a_warrior_parries_as_one():
    assert bonuses(ruled({"class": "mage/fighter", "proficient": ["dagger"]})) == (-2, 0)
    parrying = {"class": "mage/fighter", "level": "8/6", "action": "parry"}
    assert lines(ruled({}, parrying)) == {"warrior_parry": -(6 // 2 + 1)}


@pytest.mark.parametrize(("level", "rate"), [("9/6", 1), ("2/7", Fraction(3, 2))])
def test_attacks_a_round_are_at_the_warrior_s_level(level, rate):
    session, creature = elf("mage/fighter", level, weapons=["long sword"])
    assert routines.rate(session.ruleset, creature, missile=False) == rate


def test_each_spell_is_cast_at_the_level_of_the_class_that_has_it():
    session, caster = elf("fighter/cleric/mage", "9/7/3")
    assert typed(session, "cast Elf 'magic missile' Orc", 4)[0].dice == Dice(2, 4, 2)
    assert [session.ruleset.casting_level(caster, spell) for spell in ("bless", "of the DM's own")] == [7, 7]


def test_a_touch_is_at_the_caster_s_level_too():
    session, _ = elf("fighter/mage", "9/3")
    assert typed(session, "cast Elf 'shocking grasp' Orc", 19, 4)[-1].dice == Dice(1, 8, 3)


def test_a_drain_takes_the_highest_level_and_then_the_dearer_one():
    session, _ = elf("fighter/mage", "5/4", hp=30)
    dice = [typed(session, "effect Elf 'energy drain'", roll)[0].dice for roll in (8, 4)]
    drained = one(session, "Elf")
    # At level 4 a mage has 10,000 points and a fighter 8,000.
    assert dice == [Dice(1, 10), Dice(1, 4)]
    assert (session.ruleset.of(drained).title, drained.max_hp) == ("fighter/mage 4/3", 30 - 8 // 2 - 4 // 2)


def test_an_overruled_save_is_used_and_the_log_says_so():
    session = fight(hero("Elf", [2.5, 2.5], class_="fighter", save_bonus=1) + "saves = { poison = 5 }")
    steps(session, "save Elf death roll=4")
    assert "saves against" in session.news[0].text and "needed 4" in session.news[0].text
    assert "the DM gives 5, and the table 14" in details(session)
    assert "the table gives 17" in details(steps(session, "save Elf spell roll=4"))


def test_overruled_thac0_ac_and_attacks_are_used_and_the_log_says_so():
    session = duel({"class": "fighter", "thac0": 12, "attack_rate": 2}, {"armor": "leather", "ac": 3})
    assert routines.routine(session.ruleset, one(session, "A"), 1, missile=False) == [[0], [0]]
    steps(session, "attack A B roll=2")
    assert "needed 9" in session.news[0].text
    assert [line for line in details(session) if "the DM" in line] == [
        "the DM gives A THAC0 12, and the rules 20",
        "the DM gives A melee attacks 2, and the rules 1",
        "the DM gives B AC 3, and the rules 8",
    ]


def test_a_monster_s_printed_figures_overrule_nothing():
    session = fight(foe("Orc", [2.5, 2.5], hd="1", ac=6, thac0=19))
    assert overrulings(session.ruleset, one(session, "Orc").sheet) == []


@pytest.mark.parametrize(("rate", "waves"), [(None, [[0, 1]]), (1, [[0]]), (5, [[0, 1, 0, 1, 0]])])
def test_natural_attacks_are_taken_in_turn(rate, waves):
    session, beast = elf(
        "fighter", 1, attacks=["claw 1d4", "bite 1d6"], **({"attack_rate": rate} if rate else {})
    )
    assert routines.routine(session.ruleset, beast, 1, missile=False) == waves


def test_a_bow_keeps_its_own_rate():
    session, archer = elf("fighter", 1, weapons=["long bow"], attack_rate=3)
    assert routines.rate(session.ruleset, archer, missile=True) == 2
