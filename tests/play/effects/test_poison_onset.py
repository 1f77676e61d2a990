"""The published classes of poison: a wait, and harm even on a save."""

import pytest

from mapapp.formats.magic.magic_text import read_magic
from mapapp.play.effects.effects import Afflict
from mapapp.play.engine.questions import Roll
from mapapp.play.magic.inventing import Invent
from tests.dice import begin
from tests.fights import fight, foe, hero
from tests.play.bouts import news, pair, play, warnings, who

PRIEST = {"class": "cleric", "level": 3}


def dosed(poison, save, onset):
    session = pair(PRIEST, gap=9)
    venom = session.ruleset.effect(session.encounter, poison)
    session.do(Afflict(venom, (who(session, "Rath").id,), save=Roll(save)))
    session.answer(Roll(onset))
    return session


def hp(session):
    return who(session, "Rath").hp


@pytest.mark.parametrize(
    ("poison", "save", "onset", "rounds", "lost"),
    [
        ("poison A", 1, 12, 12, 15),
        ("poison I", 1, 3, 3, 30),
        ("poison I", 20, 3, 3, 15),
        ("poison G", 20, 2, 120, 10),
    ],
)
def test_the_harm_comes_when_the_onset_has_passed(poison, save, onset, rounds, lost):
    session = dosed(poison, save, onset)
    assert hp(play(session, f"wait {rounds - 1}")) == 40
    assert hp(play(session, "wait 1")) == 40 - lost
    assert hp(play(session, "wait 3 of=hours")) == 40 - lost


@pytest.mark.parametrize(("poison", "left"), [("A", 40), ("E", 20), ("F", 40)])
def test_a_save_leaves_the_lesser_harm_or_none(poison, left):
    assert hp(play(pair(), f"effect Rath 'poison {poison}' save=20", "wait 1 of=hours")) == left


def test_it_outlasts_the_fight_and_a_cure_does_not_stop_it():
    session = play(dosed("poison J", 1, 4), "end")
    assert "Rath has yet to feel poison J." in warnings(session)
    play(session, "cast Rath 'cure light wounds' Rath", "wait 4")
    assert who(session, "Rath").status == "dead"


@pytest.mark.parametrize("remedy", ["cast Rath 'neutralize poison' Rath", "effect Rath antidote"])
def test_it_can_be_neutralized_before_it_works(remedy):
    assert hp(play(dosed("poison A", 1, 10), remedy, "wait 1 of=hours")) == 40


def test_slow_poison_adds_an_hour_a_level():
    session = play(dosed("poison A", 1, 10), "cast Rath 'slow poison' Rath", "wait 189")
    assert hp(session) == 40 and hp(play(session, "wait 1")) == 25


def test_a_long_wait_stops_at_the_onset():
    session = play(dosed("poison O", 1, 10), "wait 13 of=hours")  # paralysis lasts 12 at most
    assert "is paralyzed" in news(session) and not who(session, "Rath").conditions


def test_the_dm_can_write_a_poison_with_an_onset():
    venom = {
        "name": "hemlock",
        "spell": False,
        "save": "poison",
        "damage": "9",
        "saved_damage": "2",
        "onset": "3",
    }
    session = pair()
    session.do(Invent(read_magic(session.ruleset, [("spell", venom | {"few": [-1], "largest": "M"})])))
    assert hp(play(session, "effect Rath hemlock save=20", "wait 2")) == 40
    assert hp(play(session, "wait 1")) == 38


def test_slow_poison_is_too_late_for_one_that_has_worked():
    assert "no onset" in warnings(
        play(pair(), "effect Rath 'paralytic poison' save=1", "effect Rath 'slow poison'")
    )


@pytest.mark.parametrize(
    ("written", "needs"), [("poison F", 14), ("bite: Poison F +2", 12), ("poison F −1", 15)]
)
def test_a_bite_can_carry_a_poison_with_a_bonus_to_the_save(written, needs):
    for die in (needs - 1, needs):
        rath = hero("Rath", [12.5, 12.5], class_="fighter", level=1, hp=9)
        session = fight(rath, foe("Asp", [17.5, 12.5], attacks=["bite 1"], on_hit=[written]))
        begin(session, "attack Asp Rath roll=20")
        session.answer(Roll(die))
        assert (who(session, "Rath").status == "dead") == (die < needs)
