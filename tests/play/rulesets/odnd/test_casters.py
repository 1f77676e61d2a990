"""Casting in melee, concentration, miscasts and contests. A first-level magic-user saves on 15."""

import pytest

from tests.dice import hp, typed
from tests.play.bouts import news, now, play, rest_of_round, warnings, who
from tests.play.rulesets.odnd.field import armed, begun, conditions, duel, to, until

MAGE = {"class_": "magic-user", "spell": "magic missile"}
CAST = 'cast A "magic missile" B'


def closed_with(ours, theirs, a=MAGE):
    session = begun(duel(a, feet=30), ours, theirs)
    if "B" not in now(session):
        play(session, "next")
    return until(play(session, f"move B {to(-25)}"), "spells")


def test_a_caster_with_a_foe_at_hand_cannot_cast_but_can_step_away():
    assert "in melee with B" in warnings(play(closed_with(6, 1), CAST))
    assert not warnings(play(closed_with(6, 1), f"move A {to(-40)}"))


@pytest.mark.parametrize(
    ("dice", "left", "words"),
    [((15, 3), 36, "keeps the spell"), ((14, 3), 40, "only lost"), ((14, 4, 1), 40, "Miscast")],
)
def test_on_a_tie_a_save_keeps_the_spell(dice, left, words):
    session = closed_with(3, 3)
    depth = len(session.log)
    typed(session, CAST, *dice)
    assert hp(session, "B") == left and any(words in entry.text for entry in session.log[depth:])


@pytest.mark.parametrize(
    "spell", ["power word stun", "cause light wounds", "fly", "teleport", "dimension door"]
)
def test_some_spells_are_safe_in_melee(spell):
    session = closed_with(6, 1, {**MAGE, "spell": spell})
    assert not warnings(play(session, f'cast A "{spell}" {"B" if spell[0] in "pc" else "A"}'))


@pytest.mark.parametrize("dice", [(6, 1), (3, 3)])
@pytest.mark.parametrize(("save", "spent"), [((15,), ""), ((14, 1), "lost")])
def test_an_arrow_calls_for_a_save(dice, save, spent):
    session = until(begun(duel(MAGE, armed("short bow"), feet=30), *dice), "missiles")
    typed(session, "attack B A", 15, 1, *save)
    assert who(session, "A").this_round.spell_spent == spent


@pytest.mark.parametrize("upset", [("damage A 1",), (f"move B {to(-55)}",)])
@pytest.mark.parametrize(("save", "kept"), [(15, {"concentrating"}), (14, set())])
def test_a_spell_that_is_kept_up_ends_on_a_failed_save(upset, save, kept):
    session = play(duel({"class_": "magic-user"}, feet=60), f'cast A "phantasmal force" {to(50)}')
    typed(session, *upset, save)
    assert conditions(session, "A") == kept


def test_opposed_casters_roll_in_every_round_until_one_falls():
    session = duel({"class_": "magic-user", "level": 5}, {"class_": "magic-user", "level": 2}, feet=50)
    typed(session, "contest A B", 10, 12)
    assert "A, not B, has control in this round: 15 against 14" in news(session)
    typed(session, "initiative party=6 monsters=1", 1, 20)
    assert "B, not A" in news(session)
    rest_of_round(session)
    typed(play(session, "damage B 50"), "initiative party=6")
