"""What stops a move, what forbids one, and what a move or a fall puts an end to."""

import pytest

from mapapp.play.analysis import tactics
from mapapp.play.analysis.plans import CarryOut
from mapapp.play.creatures.allowances import progress
from mapapp.play.movement.moving import Move
from mapapp.rules.creatures.movement import rate_now
from tests.dice import finish_round, typed
from tests.fights import fight, foe, hero
from tests.geometry.boards import cell
from tests.play.bouts import FIELD, SWORD, blows, news, play, ruled, to, warnings, who
from tests.play.movement.test_parts import RULESETS

START = "initiative party=1 monsters=9"
CLAW = {"hd": "3", "hp": 40, "thac0": 5, "attacks": ["claw 1d2"]}
FLIER = {**CLAW, "fly": 18, "maneuver": "C", "facing": 90}
HORSE = hero("Horse", cell(10, 5), hd="3", hp=20, move=18)


def game(ruleset, *creatures):
    return fight(f'ruleset = "{ruleset}"', FIELD, *creatures)


def rath(**keys):
    return hero("Rath", cell(10, 5), **{"hp": 40, **SWORD, **keys})


def orc(column=9, row=5, **keys):
    return foe("Orc", cell(column, row), **{**CLAW, **keys})


def used(session, name="Rath"):
    return progress(session.referee, session.encounter, who(session, name)).used_ft


def test_one_who_is_knocked_down_in_passing_lies_there_and_goes_no_farther():
    session = play(game("adnd2e-tactics", rath(), orc(16, 6, on_hit=["felling blow"])), START)
    play(session, f"move Rath {to(25)}")
    assert (who(session, "Rath").at, who(session, "Rath").conditions) == (tuple(cell(16, 5)), ("prone",))
    assert "cannot move" in warnings(play(session, f"move Rath {to(25)}"))


@pytest.mark.parametrize("columns", [[30], [20, 30]])
def test_the_lamed_go_as_far_as_their_new_rate(columns):
    session = play(game("adnd2e-tactics", rath(), orc(on_hit=["maiming blow"])), START)
    play(session, *(f"move Rath {to(column)}" for column in columns))
    assert who(session, "Rath").at == tuple(cell(10 + 60 // 5, 5))


def test_the_lame_have_no_charging_pace():
    session = play(game("adnd2e-segments", rath(action="charge"), orc(40)), "injure Rath injured leg", START)
    assert "25 ft too far" in warnings(play(session, f"move Rath {to(27)}"))


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("fate", ["damage Rath 49", "condition Rath sleeping"])
def test_the_helpless_move_only_if_the_dm_insists(ruleset, fate):
    session = play(game(ruleset, rath(), orc(40), hero("Horse", cell(11, 5), hp=9)), fate, "initiative")
    for step in (f"move Rath {to(12)}", "fly Rath 10", "mount Rath Horse"):
        assert ", so cannot" in warnings(play(session, step))
    assert who(play(session, f"move Rath {to(12)} force=yes"), "Rath").at == tuple(cell(12, 5))


def test_a_helpless_follower_stays_behind_unless_the_group_is_placed():
    session = game("adnd2e", rath(), hero("Mira", cell(9, 5), hp=5, conditions=["held"]))
    session.do(Move((1, 2), (tuple(cell(20, 5)),)))
    assert (who(session, "Mira").at, "Mira stays behind" in news(session)) == (tuple(cell(9, 5)), True)
    session.do(Move((2,), (tuple(cell(19, 5)),), placing=True))
    assert who(session, "Mira").at == tuple(cell(19, 5))


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("fate", ["damage Horse 30", "condition Horse sleeping", "condition Horse prone"])
def test_a_ride_ends_when_the_mount_falls(ruleset, fate):
    session = play(game(ruleset, HORSE, rath(mount="Horse"), orc(40)), fate, f"move Rath {to(20)}")
    assert (who(session, "Rath").mount, who(session, "Horse").at) == (None, tuple(cell(10, 5)))


@pytest.mark.parametrize("flier", ["Rath", "Orc"])
def test_a_hold_ends_when_either_leaves_the_ground(flier):
    session = play(game("adnd2e", rath(weapons=[], thac0=10), orc()), START)
    play(session, "attack Rath Orc mode=wrestle roll=15")
    assert "grappled" in who(session, "Orc").conditions
    assert "grappled" not in who(play(session, f"fly {flier} 20 force=yes"), "Orc").conditions


def test_height_counts_against_the_move():
    session = play(game("adnd2e", rath(), orc(40)), START, f"move Rath {to(20)}", "fly Rath 100")
    assert "30 ft too far" in warnings(session)


def test_a_flier_goes_at_its_flying_rate():
    session = play(game("adnd2e", rath(fly=18, altitude=10), orc(40)))
    assert rate_now(session.ruleset, who(session, "Rath")) == 18


def test_a_rider_who_gets_down_has_the_share_that_the_mount_had_left():
    session = play(game("adnd2e", HORSE, rath(mount="Horse"), orc(70)), START, f"move Rath {to(28)}")
    assert used(play(session, "dismount Rath")) == 120 * 90 / 180


def test_a_slow_step_to_the_saddle_and_a_gallop_are_one_flight():
    session = play(game("adnd2e", rath(), orc(), hero("Horse", cell(13, 5), hp=20, move=18)), START)
    assert not blows(play(session, "mount Rath Horse"))
    assert len(blows(play(session, f"move Rath {to(30)}"))) == 1


def test_getting_up_takes_half_a_move():
    session = play(game("adnd2e-tactics", rath(conditions=["prone"]), orc(70)), START, f"move Rath {to(12)}")
    assert (who(session, "Rath").conditions, used(session)) == ((), 60 + 10)


def test_a_pursuit_is_blocked_in_parts_too():
    session = play(game("adnd2e", rath(), orc(), hero("Friend", cell(9, 6), hp=9, **SWORD)), START)
    play(session, f"move Rath {to(17)}", "next", f"move Orc {to(12)}")
    assert "Friend blocks the pursuit" in warnings(play(session, f"move Orc {to(16)}"))
    assert who(session, "Orc").at == tuple(cell(12, 5))


def test_to_go_round_a_foe_is_a_retreat_in_odnd_and_leaves_no_shot():
    session = play(game("odnd", rath(weapons=["short bow"]), orc()), "initiative party=6 monsters=1")
    typed(session, f"move Rath {to(10, 4)}", 6, 1)
    assert "slips past" in news(session)
    assert not ruled(session, "Rath", "Orc").possible


def test_a_flier_turns_no_more_than_its_class_allows_and_is_not_proposed_to():
    session = play(
        game("adnd2e-segments", rath(), orc(30, altitude=30, **FLIER)), "initiative Rath=9 monsters=1"
    )
    assert "class C turns 90°" in warnings(play(session, f"move Orc {to(20)}"))
    plan = tactics.plan(session.referee, session.encounter, who(session, "Orc"))
    assert plan.way
    session.do(CarryOut((plan,)), roll_all=True)
    assert "cannot" not in warnings(session)


@pytest.mark.parametrize(("damage", "height"), [(1, 100 - 30), (21, 100 - 60)])
def test_a_flier_that_is_too_slow_or_too_hurt_loses_height(damage, height):
    session = game("adnd2e-segments", rath(), orc(30, altitude=100, **FLIER))
    finish_round(play(session, f"damage Orc {damage}", "initiative Rath=9 monsters=1"))
    assert who(session, "Orc").altitude == height
    assert ("too hurt to fly" in warnings(play(session, "fly Orc 200"))) == (damage > 20)


@pytest.mark.parametrize(("hidden", "count"), [(False, 1), (True, 0)])
def test_nobody_strikes_at_a_hidden_creature_that_is_moved_away(hidden, count):
    session = play(game("adnd2e", rath(), orc(hidden=hidden)), START, "declare Orc flee", f"move Orc {to(0)}")
    assert len(blows(session)) == count
