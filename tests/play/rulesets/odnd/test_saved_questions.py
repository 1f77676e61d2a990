"""A game that is saved while any of the new rolls waits goes on as it would have."""

import pytest

from mapapp.play.engine.questions import Roll
from tests.dice import begin
from tests.play.bouts import play
from tests.play.rulesets.odnd.field import armed, duel, enemy, to
from tests.reopening import goes_on_the_same

MAGE = {"class_": "magic-user", "spell": "magic missile"}
ROUND, TIE = "initiative party=6 monsters=1", "initiative party=3 monsters=3"
CLOSED = [TIE, f"move B {to(0, 5)}", "next"]
# The step that must be waiting, the two sheets, the steps that lead to it, and the dice on the way.
WAITING = [
    ("dodge", {}, {}, [ROUND, f"move A {to(-50)}"], []),
    ("lunge", {}, {}, [ROUND, f"move A {to(-50)}"], [1]),
    ("roll-to-hit", {}, {}, [ROUND, f"move A {to(-50)}"], [1, 6]),
    ("roll-damage", {}, {"ac": -3}, ["attack A B"], [20]),
    ("roll-chart", {}, {}, ["attack A B"], [20, 1]),
    ("roll-chart", {}, {}, ["declare A flee"], []),
    ("check-fumble", {}, {}, ["attack A B"], [1]),
    ("which-weapon", {"off_hand": "dagger"}, {}, ["attack A B"], [15]),
    ("entangle", armed("whip"), {}, ["attack A B mode=trip"], [15]),
    ("keep-seat", armed("halberd"), {"mount": "Horse"}, ["attack A B mode=dismount"], [15]),
    ("struggle", {}, {}, ["attack A B mode=grapple"], [15]),
    ("strive", MAGE, MAGE, ["contest A B"], []),
    ("keep-spell", MAGE, {}, [*CLOSED, 'cast A "magic missile" B'], []),
    ("roll-distance", {}, {}, ["distance"], []),
    ("roll-initiative", {}, {}, ["option initiative paired", "next"], [3]),
    ("roll-to-hit", {"class_": "fighter", "level": 3}, {"hd": "1"}, ["attacks A"], []),
]


@pytest.mark.parametrize(("step", "a", "b", "steps", "dice"), WAITING, ids=[row[0] for row in WAITING])
def test_saved_and_reopened(step, a, b, steps, dice, tmp_path):
    horse = [enemy("Horse", 2.5, 2.5, size="L")] * ("mount" in b)
    begin(session := play(duel(a, b, *horse), *steps[:-1]), steps[-1])
    for die in dice:
        session.answer(Roll(die))
    assert session.state.agenda[0].__struct_config__.tag == step
    goes_on_the_same(session, tmp_path)
