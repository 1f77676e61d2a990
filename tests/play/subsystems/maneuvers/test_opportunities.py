import pytest

from mapapp.play.creatures.allowances import progress, waves
from mapapp.rules.subsystems.maneuvers.opportunity import with_attack_counted
from tests.dice import finish_round, hp, one, said, steps, typed, warnings
from tests.fights import hero
from tests.geometry.boards import cell
from tests.play.bouts import to
from tests.play.subsystems.maneuvers.yard import SWORD, TROLL, VETERAN, begun

BOW = {"weapons": ["long bow"]}


def test_leaving_gives_one_blow_and_a_withdrawal_none():
    session = begun("opportunity", SWORD, TROLL)
    assert "attack of opportunity for Orc" in typed(session, f"move Rath {to(28)}", 1, 15, 2)[0].prompt
    assert (hp(session, "Rath"), one(session, "Rath").at) == (34, tuple(cell(28, 5)))
    typed(begun("opportunity", {**SWORD, "action": "withdraw"}), f"move Rath {to(28)}")


def test_passing_a_foe_provokes_and_closing_does_not():
    typed(begun("opportunity", gap=4), f"move Rath {to(33, 4)} {to(38, 4)}", 1, 2)
    typed(begun("opportunity", gap=4), f"move Rath {to(33)}")


@pytest.mark.parametrize(
    ("weapon", "row", "provokes"),
    [("long sword", 3, False), ("halberd", 3, True), ("halberd", 2, False), ("awl pike", 2, True)],
)
def test_a_long_weapon_strikes_at_one_who_passes_within_its_reach(weapon, row, provokes):
    """The orc is in row 5, and these reach 5, 10 and 15 ft."""
    session = begun("opportunity", SWORD, {"weapons": [weapon]}, gap=5)
    typed(session, f"move Rath {to(30, row)} {to(40, row)}", *[1, 2] * provokes)
    assert ("attack of opportunity" in said(session)) == provokes


@pytest.mark.parametrize(("keys", "deed"), [(BOW, "shoots in melee"), ({}, "attacks unarmed")])
def test_the_blow_that_an_attack_provokes_can_be_let_go(keys, deed):
    asked = typed(begun("opportunity", keys), "attack Rath Orc", 2, 2)  # the second button, and a miss
    assert asked[0].prompt == f"Rath {deed}: an attack of opportunity for Orc"
    assert asked[1].prompt.startswith("Rath")


def test_a_shot_in_melee_provokes_and_is_lost_if_the_archer_falls():
    session = begun("opportunity", {**BOW, "hp": 3})
    typed(session, "attack Rath Orc", 1, 15, 4)
    assert "the attack is never made" in said(session)
    typed(begun("opportunity", BOW, gap=3), "attack Rath Orc", 2)


def test_a_punch_provokes_one_blow_from_claws_too():
    session = begun("opportunity", {}, TROLL)
    asked = typed(session, "attack Rath Orc", 1, 2, 2)
    assert asked[1].prompt == "Orc's claw against Rath: needs 6"


@pytest.mark.parametrize(
    ("keys", "most"),
    [
        ({"weapons": ["short sword"]}, [2, 2]),
        (SWORD, [1, 2]),
        ({"weapons": ["halberd"]}, [1, 2]),
        ({"weapons": ["awl pike"]}, [1, 1]),
        ({"weapons": ["awl pike"], "conditions": ["hasted"]}, [2, 2]),
    ],
)
def test_a_phase_has_room_for_so_many_attacks(keys, most):
    """Rath's long sword opens phases 3 and 8 of the fight, unless the orc is faster."""
    session, found = begun("opportunity", SWORD, keys), []
    for _ in most:
        orc, blows = one(session, "Orc"), 0
        while session.ruleset.allows_free_attack(session.encounter, orc):
            orc, blows = with_attack_counted(session.encounter, orc), blows + 1
        found.append(blows)
        steps(session, "initiative party=1 monsters=9")
    assert found == most


def test_a_foes_own_attack_counts_against_the_limit_until_the_next_phase():
    session = begun("opportunity", SWORD, SWORD, hero("Ann", cell(32, 5), weapons=["halberd", "sling"]))
    steps(session, "next", "attack Orc Rath roll=2")
    typed(session, f"move Rath {to(28)}")
    steps(session, "next")
    typed(session, f"move Ann {to(35)}", 2)


def attacks(session):
    return sum(map(len, waves(session.referee, session.encounter, one(session, "Rath"))))


@pytest.mark.parametrize(
    ("keys", "feet", "left"),
    [
        (SWORD, 60, 1),
        (SWORD, 65, 0),
        (VETERAN, 60, 2),
        (VETERAN, 120, 1),
        ({"attacks": ["1d4", "1d4", "1d8"]}, 180, 1),
        ({"weapons": ["dart"]}, 60, 2),
        (BOW, 5, 1),
        (BOW, 120, 1),
        ({"weapons": ["heavy crossbow"]}, 5, 0),
    ],
)
def test_half_moves_cost_attacks_and_steps_of_fire(keys, feet, left):
    session = steps(
        begun("half_moves", keys, gap=45, initiative="standard"), f"move Rath {to(30 + feet // 5)}"
    )
    assert attacks(session) == left
    assert progress(session.referee, session.encounter, one(session, "Rath")).may_attack == bool(left)
    assert not warnings(session)


def test_a_bow_that_has_moved_shoots_three_times_in_two_rounds():
    session = begun("half_moves", BOW, gap=20)
    finish_round(session)
    assert attacks(steps(session, "initiative", f"move Rath {to(31)}")) == 2


def test_a_charge_keeps_its_attacks():
    assert (
        attacks(steps(begun("half_moves", {**VETERAN, "action": "charge"}, gap=31), f"move Rath {to(60)}"))
        == 2
    )
