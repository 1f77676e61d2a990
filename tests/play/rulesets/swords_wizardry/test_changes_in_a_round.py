"""Arrivals, removals and a change of sequence; and that the table learns of no secret creature."""

from itertools import permutations

import pytest

from mapapp.play.sight.spotting import spotted
from mapapp.play.table.news import news
from mapapp.play.table.views import player_view
from tests.dice import begin, said
from tests.play.bouts import now, play
from tests.play.rulesets.swords_wizardry.skirmish import MAGE, SEQUENCES, calls, orc, rath, skirmish

START = "initiative party=4 monsters=3"


def melee(sequence, *more):
    wren = rath("Wren", (52.5, 30), dex=8)
    return skirmish(rath(dex=12), wren, orc(dex=9), *more, initiative=sequence)


def called(session):
    return {name for _, _, *names in calls(session) for name in names}


@pytest.mark.parametrize("sequence", SEQUENCES)
@pytest.mark.parametrize("turns_gone", [0, 1])
@pytest.mark.parametrize("side", [rath, orc])
def test_a_reinforcement_acts_in_this_round_and_the_next(sequence, turns_gone, side):
    session = melee(sequence, side("Late", (55, 22.5), hidden=True))
    play(session, START, *["next"] * turns_gone, "reveal Late")
    assert "Late" in called(session)
    assert called(play(session, "initiative")) == {"Rath", "Wren", "Orc", "Late"}


@pytest.mark.parametrize("sequence", SEQUENCES)
@pytest.mark.parametrize("gone", ["Rath", "Orc", "party"])
def test_the_round_goes_on_without_the_removed(sequence, gone):
    session = play(melee(sequence, orc("Other", (57.5, 30), dex=7)), START, f"remove {gone}")
    assert called(session) == {one.name for one in session.encounter.creatures}


@pytest.mark.parametrize(("old", "new"), list(permutations(SEQUENCES, 2)))
def test_a_change_of_sequence_waits_for_the_next_round(old, new):
    session, unchanged = (play(melee(old, orc("Late", (90, 10), hidden=True)), START) for _ in range(2))
    assert calls(play(session, f"option initiative {new}")) == calls(unchanged)
    assert calls(play(session, START)) == calls(play(melee(new), START))


@pytest.mark.parametrize(("old", "new"), list(permutations(SEQUENCES, 2)))
def test_one_who_arrives_after_a_change_of_sequence_still_has_a_turn(old, new):
    session = play(melee(old, orc("Late", (90, 10), hidden=True)), START, f"option initiative {new}")
    assert "Late" in called(play(session, "reveal Late"))


@pytest.mark.parametrize("sequence", ["complete", "core", "holmes"])
def test_a_change_to_segments_and_back_in_a_round_gives_no_second_attack(sequence):
    session = play(melee(sequence), START, "option initiative segments", f"option initiative {sequence}")
    assert calls(session) == calls(play(melee(sequence), START))


def seen_from_the_table(session):
    """Each different thing that it shows in two rounds."""
    shown = []
    for _ in range(2):
        play(session, START)
        while True:
            view = player_view(session.referee, session.encounter)
            known = spotted(session.referee, session.encounter)
            shown += [(view.tokens, view.spotlight), *news(session.cues, known, True)]
            if session.encounter.order is None:
                break
            play(session, "next")
    return list(dict.fromkeys(shown))


@pytest.mark.parametrize("sequence", SEQUENCES)
@pytest.mark.parametrize("secret", [{"hidden": True}, {"conditions": ["invisible"]}])
@pytest.mark.parametrize(
    "lurker",
    [
        {"at": (55, 27.5), "dex": 18},
        {"at": (17.5, 10), "dex": 3, "interval": 3},
        {"at": (90, 10), "dex": 15, "weapons": ["long bow"]},
        {"at": (90, 10), "dex": 15, "spell": "sleep"},
    ],
)
def test_the_table_shows_the_same_with_a_secret_creature_as_without(sequence, secret, lurker):
    apart = rath("Apart", (12.5, 10), dex=16)
    with_it = melee(sequence, apart, orc("Lurker", **lurker, **secret))
    assert seen_from_the_table(with_it) == seen_from_the_table(melee(sequence, apart))


def test_the_dexterity_rolled_for_an_invisible_creature_is_not_news():
    session = melee("holmes", orc("Lurker", (90, 10), conditions=["invisible"]))
    begin(session, "next")
    session.answer()
    assert "Lurker" in said(session) and now(session)
    assert not news(session.cues, spotted(session.referee, session.encounter), True)


def until_rath_strikes(sequence, die, at, **declared):
    """Each different spotlight, up to his blow. The foes are quicker, or as quick."""
    foes = orc(dex=12), orc("Vesk", at, dex=12, **MAGE, **declared)
    session = play(skirmish(rath(dex=12), *foes, initiative=sequence), f"initiative party=3 monsters={die}")
    shown = [player_view(session.referee, session.encounter).spotlight]
    while not (session.encounter.order.slot.admits("melee") and "Rath" in now(session)):
        shown.append(player_view(play(session, "next").referee, session.encounter).spotlight)
    return list(dict.fromkeys(shown))


@pytest.mark.parametrize("sequence", ["complete", "core", "holmes"])
@pytest.mark.parametrize("die", [3, 6])
@pytest.mark.parametrize("action", ["cast", "wand"])
def test_the_table_does_not_light_a_foe_for_the_spell_that_it_has_declared(sequence, die, action):
    casting = until_rath_strikes(sequence, die, (90, 10), action=action, spell="sleep")
    assert casting == until_rath_strikes(sequence, die, (90, 10))


def test_nor_leave_it_dark_in_a_melee():
    casting = until_rath_strikes("complete", 3, (52.5, 22.5), action="wand", spell="sleep")
    assert casting == until_rath_strikes("complete", 3, (52.5, 22.5))
