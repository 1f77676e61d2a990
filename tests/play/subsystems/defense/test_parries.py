"""Dodges, parries and blocks, with mastery and styles."""

import pytest

from mapapp.formats.script.steps import run_step
from mapapp.model.creatures.creature import replace_in_fight
from mapapp.model.creatures.guard import Guard
from mapapp.model.errors import InputError
from mapapp.play.creatures.allowances import progress, waves
from mapapp.play.engine.questions import Roll
from mapapp.play.roster.roster import Edit
from mapapp.play.table.news import news
from mapapp.rules.subsystems.defense.parries import defenses_left
from tests.dice import begin, finish_round, hp, one, said, steps, typed
from tests.fights import ruling
from tests.play.subsystems.defense.yard import TACTICS, orc, rath, troll, yard
from tests.reopening import reopened

ON = "active_defenses weapon_mastery fighting_styles"


def counts(session, name):
    """Its defenses, and the attacks that it still has."""
    creature = one(session, name)
    attacks = waves(session.referee, session.encounter, creature)
    return len(defenses_left(session.ruleset, creature)), sum(map(len, attacks))


def prompt(session, attacker="Orc"):
    begin(session, f"attack {attacker} Rath roll=20 damage=4")
    return session.question and session.question.prompt


@pytest.mark.parametrize(("level", "dodges"), [(6, [1, 1]), (7, [1, 2]), (12, [1, 2]), (13, [2, 2])])
def test_a_warrior_dodges_as_often_as_he_has_basic_attacks(level, dodges):
    session = steps(yard(ON, rath(level=level, mastery=["long sword"]), orc()), "defend Rath dodge times=3")
    for expected in dodges:
        assert counts(steps(session, "initiative"), "Rath") == (expected, 1)


def test_a_master_of_first_level_has_two_attacks_at_plus_three():
    session = yard(ON, rath(mastery=["longsword"]), orc())
    assert counts(session, "Rath") == (0, 2)
    blow = ruling(session, "Rath", "Orc")
    assert (blow.needs, blow.damage.bonus) == (7, 3)


def test_the_troll_has_one_dodge_or_two_blocks_and_its_bite():
    session = steps(yard(ON, rath(), troll()), "defend Troll dodge times=3")
    assert counts(session, "Troll") == (1, 0)
    assert progress(session.referee, session.encounter, one(session, "Troll")).allowed_ft == 60
    steps(session, "defend Troll parry times=3")
    assert counts(session, "Troll") == (2, 1)
    assert waves(session.referee, session.encounter, one(session, "Troll")) == [[2]]


def test_the_off_hand_parries_and_leaves_the_main_attack():
    session = steps(yard(ON, rath(level=9, off_hand="dagger"), orc()), "defend Rath parry")
    assert waves(session.referee, session.encounter, one(session, "Rath")) == [[0]]
    assert prompt(session) == "Rath parries Orc on 12–19"  # 12 - 4, and 4 for the off hand


@pytest.mark.parametrize(
    ("defense", "sheet", "weapon", "least"),
    [
        ("dodge", {"dex": 17, "str": "18/00"}, "two-handed sword", 6),
        ("parry", {"dex": 17, "str": "17", "weapons": ["long sword +2"]}, "long sword", 5),
        ("parry", {"mastery": ["long sword"], "specialized": ["long sword"]}, "long sword", 5),
        ("parry", {}, "two-handed sword", 10),
        ("parry", {"weapons": []}, "long sword", 12),
        ("parry", {"weapons": []}, "two-handed sword", 16),
        ("block", {"shield": "+1", "weapons": ["long sword +3"]}, "long sword", 5),
    ],
)
def test_the_die_that_each_needs_from_thac0_12_against_ac_4(defense, sheet, weapon, least):
    session = steps(yard(ON, rath(level=9, **sheet), orc(weapons=[weapon])), f"defend Rath {defense}")
    assert prompt(session).endswith(f"on {least}–19")


def test_only_a_dodge_meets_an_attack_two_sizes_larger():
    session = steps(yard(ON, rath(size="S", level=9), troll()), "defend Rath parry")
    assert prompt(session, "Troll") is None
    assert "the claw is too large to parry" in said(session)
    assert prompt(steps(session, "defend Rath dodge"), "Troll") == "Rath dodges Troll on 8–19"


@pytest.mark.parametrize(("die", "left"), [(7, 36), (8, 40), (14, 40), (15, 36)])
def test_it_must_hit_and_be_under_the_attackers_die(die, left):
    session = steps(yard(ON, rath(level=9), orc()), "defend Rath parry", "initiative")
    begin(session, "attack Orc Rath roll=15 damage=4")
    session = reopened(session)
    session.answer(Roll(die))
    assert hp(session, "Rath") == left
    told = news(session.cues, {one.id: one for one in session.encounter.creatures}, False)
    assert told[0].text == f"Rath's parry {'works' if left == 40 else 'fails'}"
    assert prompt(session) is None
    finish_round(session)
    assert counts(steps(session, "initiative"), "Rath") == (1, 1)


def test_nothing_is_spent_on_a_miss_or_a_hopeless_try_or_a_blow_from_behind():
    session = yard(ON, rath(), orc(), orc("Sneak", (9, 5), 90))
    steps(session, "defend Rath parry", "initiative")
    for step in ("Orc Rath roll=2", "Orc Rath roll=16 damage=1", "Sneak Rath roll=20 damage=1"):
        typed(session, f"attack {step}")
    assert (hp(session, "Rath"), counts(session, "Rath")) == (38, (1, 0))


@pytest.mark.parametrize(("defense", "asked"), [("dodge", True), ("block", True), ("parry", False)])
def test_an_arrow(defense, asked):
    session = yard(ON, rath(level=9, shield=True), orc(at=(20, 5), weapons=["long bow"]))
    assert bool(prompt(steps(session, f"defend Rath {defense}"))) == asked


def test_a_style_gives_one_more_dodge_while_the_hands_suit_it():
    session = yard(ON, rath(styles=["Single Weapon"]), orc(styles=["single weapon"], shield=True))
    assert [counts(session, "Rath"), counts(session, "Orc")] == [(1, 1), (0, 1)]
    assert counts(steps(session, "defend Rath dodge"), "Rath") == (2, 0)


def test_a_charger_keeps_only_the_shields_own_bonus():
    session = yard(ON, rath(shield=True, styles=["weapon and shield", "shield proficiency"]), orc())
    assert (ruling(session, "Orc", "Rath").needs, counts(session, "Rath")[0]) == (19 - 9 + 2, 1)
    steps(session, "declare Rath charge")
    assert ruling(session, "Orc", "Rath").needs == 19 - 9 - 1
    assert "no block in a charge" in said(steps(session, "attack Orc Rath roll=19"))


def test_a_hit_lands_if_the_option_goes_off_while_the_parry_waits():
    session = steps(yard(ON, rath(level=9), orc()), "defend Rath parry")
    prompt(session)
    assert hp(steps(session, "option active_defenses off"), "Rath") == 36


def test_a_misspelt_style_is_named():
    with pytest.raises(InputError, match=r'styles: unknown style "two wepon"; did you mean'):
        yard(ON, rath(styles=["two wepon"]))


def test_they_wait_through_another_ruleset():
    session = steps(
        yard(ON, rath(mastery=["bardiche"], styles=["single weapon"]), orc()), "defend Rath dodge"
    )
    before = one(session, "Rath")
    run_step(session, "ruleset odnd")
    assert counts(reopened(session), "Rath") == (0, 1)
    run_step(session, "ruleset " + TACTICS)
    assert one(session, "Rath") == before


def test_a_change_of_mind_gives_no_attack_back():
    session = steps(yard(ON, rath(shield=True), orc()), "defend Rath parry", "initiative")
    typed(session, "attack Orc Rath roll=20", 19)
    assert counts(steps(session, "defend Rath block"), "Rath") == (0, 0)
    assert counts(steps(session, "defend Rath none"), "Rath") == (0, 0)


def test_a_monster_that_has_begun_to_attack_cannot_dodge():
    session = steps(yard(ON, rath(), troll()), "initiative", "attack Troll Rath roll=2", "defend Troll dodge")
    assert counts(session, "Troll")[0] == 0
    assert "Troll has nothing with which to dodge in this round." in said(session)


def test_a_game_opens_again_after_a_move_in_the_surprise_round():
    session = yard(f"{ON} half_moves", rath(), orc(at=(15, 5)))
    steps(session, "surprise party=10 monsters=1", "move Rath 57.5,27.5")
    assert session.encounter.order.surprise and one(reopened(session), "Rath").at == (57.5, 27.5)


def test_an_earlier_save_whose_guard_has_round_0_opens():
    session = yard(ON, rath(), orc())
    session.do(Edit(replace_in_fight(one(session, "Rath"), guard=Guard(round=0, halves=1))))
    assert one(reopened(session), "Rath").this_fight.guard.halves == 1
