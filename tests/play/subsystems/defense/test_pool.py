"""The Defense Pool, and Dexterity traded for attack."""

import pytest

from mapapp.model.errors import InputError
from mapapp.play.creatures.allowances import waves
from mapapp.play.roster.roster import Add
from mapapp.rules.subsystems.defense.pool import pool
from tests.dice import one, steps, warnings
from tests.fights import hero, ruling
from tests.geometry.boards import cell
from tests.play.subsystems.defense.yard import FIGHTER, orc, rath, troll, yard
from tests.reopening import reopened

GANG = (orc(), orc("Boss", (11, 4), 225, hd="3"), orc("Runt", (11, 6), 315))


def shares(session, *names):
    lines = (ruling(session, name, "Rath").counted("ac") for name in names)
    return [-sum(m.value for m in found if m.id == "defense_pool") for found in lines]


def test_a_lone_attacker_meets_the_whole_pool():
    session = yard("defense_pool", rath(level=7), orc())
    assert ruling(session, "Orc", "Rath").needs == 19 - 10 + 3 + 2


def test_it_is_dealt_out_with_the_odd_points_against_the_best():
    assert shares(yard("defense_pool", rath(level=7), *GANG), "Boss", "Orc", "Runt") == [2, 2, 1]


def test_none_goes_on_a_foe_behind_hidden_or_busy_with_a_friend():
    others = orc("Sneak", (9, 5), 90), orc("Ghost", (10, 4), 180, hidden=True), orc("Busy", (11, 6), 270)
    session = yard("defense_pool", rath(level=7), hero("Mara", cell(10, 6), **FIGHTER), orc(), *others)
    assert shares(session, "Orc", "Sneak", "Ghost", "Busy") == [5, 0, 0, 2]


def test_each_attack_given_up_adds_the_pool_again_but_not_to_the_limit():
    session = steps(yard("defense_pool", rath(level=13), *GANG), "pool Rath 1")
    assert pool(session.ruleset, one(session, "Rath")) == (14, 7)
    assert waves(session.referee, session.encounter, one(session, "Rath")) == [[0]]
    steps(session, "pool Rath 3", "remove Runt")
    assert pool(session.ruleset, one(session, "Rath")) == (21, 7)
    assert shares(session, "Boss", "Orc") == [7, 7]
    assert warnings(session) == ["Rath has only 2 to give up in this round."]


def test_a_free_dodge_is_given_up_before_an_attack():
    session = steps(
        yard("defense_pool fighting_styles", rath(styles=["single weapon"]), orc()), "pool Rath 1"
    )
    assert pool(session.ruleset, one(session, "Rath")) == (4, 2)
    assert waves(session.referee, session.encounter, one(session, "Rath")) == [[0]]


def test_an_attack_that_is_made_cannot_be_given_up():
    session = steps(yard("defense_pool", rath(), orc()), "initiative", "attack Rath Orc", "pool Rath 1")
    assert pool(session.ruleset, one(session, "Rath")) == (2, 2)


def test_many_attacks_spread_it_thin():
    session = yard("defense_pool", rath(level=9), troll())
    assert shares(session, "Troll") == [2]
    assert shares(steps(session, "pool Rath 1"), "Troll") == [4]


def test_the_dm_sets_shares_which_go_with_their_foe():
    session = steps(yard("defense_pool", rath(level=7), *GANG), "share Rath Runt=4 Orc=0")
    assert shares(reopened(session), "Boss", "Orc", "Runt") == [1, 0, 4]
    session.do(Add(one(session, "Rath")))
    assert one(session, "Rath 2").this_fight.guard.shares == ()
    assert one(steps(session, "remove Runt"), "Rath").this_fight.guard.shares == (
        (one(session, "Orc").id, 0),
    )
    assert one(steps(session, "option defense_pool off"), "Rath").this_fight.guard.shares == ()


@pytest.mark.parametrize("condition", ["stunned", "surprised"])
def test_it_takes_a_defender_who_is_ready(condition):
    assert shares(yard("defense_pool", rath(conditions=[condition]), orc()), "Orc") == [0]


@pytest.mark.parametrize("on", ["dex_for_attack", "dex_for_attack defense_pool"])
def test_dexterity_is_traded_up_to_the_reaction_adjustment(on):
    session = yard(on, rath(dex=18), orc())
    before = ruling(session, "Rath", "Orc").needs, ruling(session, "Orc", "Rath").needs
    steps(session, "trade Rath 3")
    assert (ruling(session, "Rath", "Orc").needs + 2, ruling(session, "Orc", "Rath").needs + 2) == before
    assert warnings(session) == ["Rath can trade only 2, with Dexterity 18."]


def test_a_step_of_a_subsystem_that_is_off_is_refused():
    with pytest.raises(InputError, match="option defense_pool on"):
        steps(yard("", rath()), "pool Rath 1")
