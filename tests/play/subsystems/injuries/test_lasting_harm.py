"""The caps of broken and crushed parts, casting while injured, and a coma with no care."""

import pytest

from tests.dice import hp, one, said, steps, typed
from tests.fights import fight, foe, hero


def infirmary():
    return fight(
        'ruleset = "adnd2e-segments"',
        hero("Mira", [12.5, 12.5], class_="mage", level=1, hp=40),
        foe("Orc", [42.5, 12.5], hd="3", hp=20),
    )


@pytest.mark.parametrize(
    ("degree", "caps"),
    [
        ("broken", {"arm": 30, "leg": 20, "torso": 20, "shoulder": 10, "hip": 10, "hand": 10, "foot": 10}),
        ("crushed", {"arm": 30, "leg": 20, "shoulder": 20, "hip": 20, "hand": 10, "foot": 10, "wing": 10}),
    ],
)
def test_caps(degree, caps):
    assert {part: hp(steps(infirmary(), f"injure Mira {degree} {part}"), "Mira") for part in caps} == caps


@pytest.mark.parametrize(("dice", "left"), [((15,), 20), ((16, 3), 16)])
def test_broken_ribs_spoil_three_spells_in_twenty(dice, left):
    session = steps(infirmary(), "injure Mira broken torso")
    typed(session, 'cast Mira "magic missile" Orc', *dice)
    assert hp(session, "Orc") == left


def test_an_injured_arm_spoils_none():
    typed(steps(infirmary(), "injure Mira injured arm"), 'cast Mira "magic missile" Orc', 3)


def test_a_coma_without_care_calls_for_a_roll_every_third_day():
    session = steps(infirmary(), "damage Mira 42")
    typed(session, "heal Mira 10", 100, 80, 12)
    typed(session, "wait 4 of=days")
    steps(session, 'coma Mira "no care"')
    typed(session, "wait 5 of=days", 1)
    typed(session, "wait 1 of=days", 100)
    assert one(session, "Mira").status == "dead"
    assert "for want of care" in said(session)
