"""The Complete, Core and Holmes sequences."""

import pytest

from tests.dice import hp, one, said, typed
from tests.play.bouts import now, play, ruled, warnings
from tests.play.rulesets.swords_wizardry.skirmish import BOW, MAGE, calls, orc, rath, skirmish

WON, LOST, TIED = (f"initiative party={die} monsters=3" for die in (5, 2, 3))
MOVE, MELEE = "move or shoot", "melee and spells"
FAR = (92.5, 27.5)


def test_complete_has_both_sides_move_and_then_both_strike_the_winner_first_in_every_round():
    session = skirmish(rath(), orc())
    for roll, first, second in [(WON, (5, "Rath"), (3, "Orc")), (LOST, (3, "Orc"), (2, "Rath"))] * 2:
        expected = [(at, phase, name) for phase in (MOVE, MELEE) for at, name in (first, second)]
        assert calls(play(session, roll)) == expected


def test_one_who_closes_in_the_first_phase_strikes_in_the_second_and_the_slain_do_not():
    session = play(skirmish(rath(), orc(at=FAR, hp=3)), WON, "move Rath 87.5,27.5", "next", "next")
    assert calls(play(session, "attack Rath Orc roll=15 damage=8")) == [(5, MELEE)]
    assert "allows" not in said(session)


@pytest.mark.parametrize(
    "steps", [("move Rath 47.5,27.5", "attack Rath Orc"), ("attack Rath Orc", "move Rath 47.5,27.5")]
)
@pytest.mark.parametrize(("sequence", "both"), [("complete", False), ("core", True)])
def test_complete_allows_a_move_or_a_shot(steps, sequence, both):
    session = play(skirmish(rath(**BOW), orc(at=FAR), initiative=sequence), WON, *steps)
    assert bool(warnings(session)) != both


def test_the_winner_cannot_wait_to_see_or_strike_before_the_losers_move():
    session = play(skirmish(rath(), orc()), WON)
    assert "wrong phase" in warnings(play(session, "attack Rath Orc roll=2"))
    assert "out of turn" in warnings(play(session, "next", "move Rath 52.5,25"))


@pytest.mark.parametrize(("sequence", "waits"), [("complete", ["next"]), ("core", [])])
def test_in_a_tie_two_can_kill_each_other(sequence, waits):
    session = play(skirmish(rath(hp=3), orc(hp=3), initiative=sequence), TIED, *waits)
    play(session, "attack Rath Orc roll=15 damage=8", "attack Orc Rath roll=15 damage=8", "next")
    assert [one(session, name).status for name in ("Rath", "Orc")] == ["dead", "dead"]
    assert "allows" not in said(session)


def test_a_tie_may_be_rolled_again():
    session = skirmish(rath(), orc(), reroll_ties=True)
    typed(session, "initiative", 3, 3, 1, 4)
    assert now(session) == ["Orc"]


@pytest.mark.parametrize(("action", "spent"), [("cast", "lost"), ("wand", "")])
def test_damage_before_the_casters_turn_loses_a_spell_but_not_a_wands(action, spent):
    session = play(skirmish(rath(**MAGE), orc(at=FAR, **BOW)), f"declare Rath {action} sleep", LOST)
    assert one(play(session, "attack Orc Rath roll=15 damage=1"), "Rath").this_round.spell_spent == spent


def test_a_spell_is_declared_before_initiative():
    session = play(skirmish(rath(**MAGE), orc(at=FAR)), WON, "declare Rath cast sleep")
    assert "before initiative" in warnings(session)


@pytest.mark.parametrize("sequence", ["complete", "core", "holmes"])
@pytest.mark.parametrize("late", [False, True])
def test_the_second_arrow_comes_with_the_first_or_after_the_melee(sequence, late):
    parts = rath(), orc(dex=9), rath("Wren", (57.5, 2.5), dex=12, **BOW)
    session = play(skirmish(*parts, initiative=sequence, late_shot=late), WON, "attack Wren Orc roll=2")
    assert bool(warnings(play(session, "attack Wren Orc roll=2"))) == late
    turns = [turn[1:] for turn in calls(play(session, "undo")) if turn[1] != "movement"]
    assert (turns[-1] == ("second shots", "Wren")) == late


def test_core_gives_each_side_a_whole_turn():
    session = play(skirmish(rath(), orc(at=FAR), initiative="core"), WON)
    play(session, "move Rath 87.5,27.5", "attack Rath Orc roll=2")
    assert calls(session) == [(5, "", "Rath"), (3, "", "Orc")] and "allows" not in said(session)


def test_under_core_a_winner_may_hold_until_the_losers_have_acted_and_a_loser_may_not():
    session = play(skirmish(rath(), orc(), initiative="core"), WON, "declare Rath hold")
    assert not warnings(session) and "Only the side that won" in warnings(play(session, "declare Orc hold"))
    assert calls(session)[1:] == [(3, "", "Orc"), (5, "held initiative", "Rath")]
    assert calls(play(session, WON)) == [(5, "", "Rath"), (3, "", "Orc")]


def test_a_held_turn_is_kept_when_the_last_foe_falls():
    session = skirmish(rath(), rath("Wren", (52.5, 22.5)), orc(hp=1), initiative="core")
    play(session, WON, "declare Rath hold", "attack Wren Orc roll=15 damage=5", "next")
    assert calls(session) == [(5, "held initiative", "Rath")]


def test_hold_is_offered_only_under_core():
    offered = [skirmish(initiative=name) for name in ("complete", "core")]
    assert ["hold" in one.ruleset.offered_actions(one.encounter) for one in offered] == [False, True]


def holmes(**options):
    mage, archer = rath("Mage", (10, 10), dex=5, spell="sleep", **MAGE), rath("Wren", (10, 50), dex=8, **BOW)
    orcs = orc("Orc 1"), orc("Orc 2", (57.5, 22.5))
    return skirmish(rath(dex=11), mage, archer, *orcs, initiative="holmes", **options)


def test_holmes_goes_spells_missiles_melee_and_movement_with_one_dexterity_for_a_kind():
    session = holmes()
    assert str(typed(session, "initiative", 14)[0].dice) == "3d6"
    first = calls(session)
    assert first == [
        (5, "spells", "Mage"),
        (8, "missiles", "Wren"),
        (14, "melee", "Orc 1", "Orc 2"),
        (11, "melee", "Rath"),
        (8, "movement", "Wren"),
    ]
    assert "Dexterity 11, melee: Rath." in said(session)
    typed(session, "initiative")
    assert calls(session)[:3] == first[1:4]  # the spell's declaration has ended, and the Dexterity holds


def test_holmes_may_go_by_a_die_a_side_in_all_but_melee():
    session = holmes(holmes_by_side=True)
    typed(session, "initiative", 14, 6, 1)
    assert calls(session)[2:] == [
        (14, "melee", "Orc 1", "Orc 2"),
        (11, "melee", "Rath"),
        (6, "movement", "Wren"),
    ]


@pytest.mark.parametrize("step", ["declare Rath flee", "remove Orc"])
def test_holmes_calls_one_in_melee_to_move_only_if_it_means_to_leave_or_is_left_alone(step):
    session = skirmish(rath(dex=11), orc(dex=9), initiative="holmes")
    assert calls(play(session, "initiative")) == [(11, "melee", "Rath"), (9, "melee", "Orc")]
    assert (11, "movement", "Rath") in calls(play(session, "initiative", step))


@pytest.mark.parametrize(("east", "called"), [(20, True), (25, False)])
def test_nobody_is_called_to_throw_a_hand_axe_beyond_its_20_feet(east, called):
    session = skirmish(rath(weapons=["hand axe"]), orc(at=(52.5 + east, 27.5), dex=9), initiative="holmes")
    assert ((10, "missiles", "Rath") in calls(play(session, "initiative"))) == called


@pytest.mark.parametrize(
    ("sequence", "steps", "needs"),
    [
        ("complete", [WON], 9),
        ("complete", [LOST], 10),
        ("complete", [TIED], 10),
        ("core", ["declare Rath hold", WON], 9),
        ("holmes", ["initiative"], 9),
        ("segments", [WON], 10),
        ("segments", [LOST], 9),
    ],
)
def test_two_weapons_give_plus_1_with_the_initiative(sequence, steps, needs):
    session = play(skirmish(rath(off_hand="dagger", dex=12), orc(dex=9), initiative=sequence), *steps)
    assert ruled(session, "Rath", "Orc").needs == needs


def test_two_weapons_make_one_attack_and_leave_no_hand_for_a_shield():
    session = play(skirmish(rath(off_hand="dagger", shield=True), orc(), initiative="core"), WON)
    assert "no attack left" in warnings(play(session, *["attack Rath Orc roll=2"] * 2))
    assert (ruled(session, "Orc", "Rath").needs, hp(session, "Orc")) == (9, 40)
