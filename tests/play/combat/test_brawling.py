"""Punching, wrestling, overbearing and the flat of the blade."""

import pytest

from mapapp.play.combat.attacking import Attack
from mapapp.play.engine.questions import YES, Roll
from mapapp.rules.combat.attack import Manner
from tests.fights import fight, foe, hero
from tests.geometry.boards import cell
from tests.play.bouts import SWORD, news, pair, play, ruled, to, warnings, who

START = "initiative party=1 monsters=9"
SURE = {"thac0": 0}  # hits on any roll, and adds nothing to it
# From the roll of 1 up to 20.
DAMAGE = [0, 2, 2, 2, 1, 2, 2, 1, 1, 1, 2, 1, 2, 1, 2, 1, 1, 1, 0, 2]
KNOCKOUT = [2, 15, 12, 5, 3, 8, 10, 9, 10, 3, 10, 5, 9, 8, 6, 2, 5, 3, 1, 10]
HOLDS = {2: "headlock", 4: "arm lock", 8: "headlock", 15: "arm lock", 20: "bear hug"}


def swing(session, mode, roll, *answers):
    session.do(Attack(1, 2, roll=Roll(roll), manner=Manner(mode)))
    for answer in answers:
        session.answer(Roll(answer))
    return session


@pytest.mark.parametrize("roll", range(1, 21))
def test_table_58(roll):
    session = swing(pair(SURE, {}), "punch", roll)
    assert who(session, "Orc").hp == 40 - DAMAGE[roll - 1]
    assert session.question.prompt.endswith(f"on {KNOCKOUT[roll - 1]} or less")
    session.undo()
    hold = who(swing(session, "wrestle", roll), "Rath").this_fight.hold
    assert (hold and hold.name, who(session, "Orc").hp) == (HOLDS.get(roll), 39)


@pytest.mark.parametrize(("mode", "result"), [("punch", "rabbit punch"), ("wrestle", "kick")])
def test_an_18_is_a_rabbit_punch_or_a_kick(mode, result):
    assert result in news(swing(pair({}, {}), mode, 18))


def test_the_table_is_read_by_the_modified_roll_and_strength_adds_to_the_damage():
    session = swing(pair({"str": "17"}, {}), "punch", 17)
    assert ("rabbit punch" in news(session), who(session, "Orc").hp) == (True, 40 - 1 - 1)


def test_a_roll_below_1_can_still_be_a_bear_hug():
    session = swing(pair({"armor": "full plate", **SURE}, {}), "wrestle", 3)
    assert who(session, "Rath").this_fight.hold.name == "bear hug"


@pytest.mark.parametrize(("percent", "conditions"), [(10, ("stunned",)), (11, ())])
def test_a_pulled_haymaker_does_no_harm_and_may_knock_out(percent, conditions):
    orc = who(swing(pair({}, {}), "pull", 20, percent, 4), "Orc")
    assert (orc.hp, orc.conditions, [timer.rounds for timer in orc.timers]) == (
        40,
        conditions,
        [4] * len(conditions),
    )


def test_a_gauntlet_does_1d3():
    assert who(swing(pair({"weapons": ["gauntlet"]}, {}), "strike", 18, 3), "Orc").hp == 37


def test_punches_knock_out_at_0_and_three_quarters_of_them_pass():
    session = pair({}, {"hp": 8})
    for _ in range(4):
        swing(session, "punch", 20, 100)
    assert (who(session, "Orc").hp, who(session, "Orc").status) == (0, "unconscious")
    assert (who(play(session, "end"), "Orc").hp, who(session, "Orc").status) == (6, "ok")


@pytest.mark.parametrize(
    ("armor", "penalty"),
    [
        ("leather", 0),
        ("studded leather", 1),
        *((name, 2) for name in ("chain mail", "ring mail", "scale mail")),
        *((name, 5) for name in ("banded mail", "splint mail", "plate mail")),
        ("field plate", 8),
        ("full plate", 10),
    ],
)
def test_table_57(armor, penalty):
    session = pair({"armor": armor})
    assert [ruled(session, "Rath", "Orc", mode).needs for mode in ("wrestle", "punch")] == [10 + penalty, 10]


@pytest.mark.parametrize("attacks", [1, 2])
def test_a_head_lock_held_for_six_rounds_does_21_points(attacks):
    session = pair({"class_": "fighter", "level": 13, **SURE}, {})
    for _ in range(6):
        play(session, START, *["attack Rath Orc mode=wrestle roll=8"] * attacks)
    assert who(session, "Orc").hp == 40 - 21


@pytest.fixture
def locked():
    session = pair(SURE, {"weapons": ["dagger"], **SURE}, foe("Friend", cell(29, 5), **SURE))
    swing(session, "wrestle", 8).answer(Roll(2))  # the orc lets its first blow go
    assert who(session, "Orc").conditions == ("grappled",)
    return session


@pytest.mark.parametrize(
    ("step", "broken"),
    [
        ("attack Orc Rath mode=wrestle roll=12", True),
        ("attack Orc Rath mode=wrestle roll=11", True),
        ("attack Orc Rath mode=wrestle roll=18", False),
        ("attack Orc Rath mode=punch roll=19", False),
        ("attack Orc Rath roll=10", True),
        ("attack Orc Rath roll=1", False),
        ("attack Friend Rath mode=wrestle roll=16", True),
        ("damage Rath 40", True),
        (f"move Rath {to(30, 9)}", True),
    ],
)
def test_what_breaks_a_hold(locked, step, broken):
    play(locked, step)
    assert (who(locked, "Rath").this_fight.hold is None, who(locked, "Orc").conditions == ()) == (
        broken,
        broken,
    )


def test_a_hold_hampers_a_weapon_and_not_a_wrestler(locked):
    assert [ruled(locked, "Orc", "Rath", mode).needs for mode in ("strike", "wrestle")] == [-10 + 4, -10]
    assert "Orc is in a hold" in warnings(play(locked, f"move Orc {to(33)}"))


def test_an_orc_against_a_horse_and_rider_is_at_minus_8():
    horse = hero("Horse", [10, 10], size="L", legs=4, facing=90)
    session = fight(horse, hero("Rider", [10, 10], mount="Horse"), foe("Orc", cell(3, 1), thac0=19))
    assert [ruled(session, "Orc", name, "overbear").needs for name in ("Horse", "Rider")] == [9 + 8] * 2
    play(session, "attack Orc Rider mode=overbear roll=17")
    assert [who(session, name).conditions for name in ("Horse", "Rider")] == [("prone",)] * 2


def test_a_creature_with_no_legs_is_no_easier_to_pull_down():
    assert ruled(pair({}, {"legs": 0}), "Rath", "Orc", "overbear").needs == 10


@pytest.mark.parametrize("leader", ["Giant", "P4"])
def test_a_giant_and_three_pixies_use_the_pixies_roll_at_plus_11(leader):
    pixies = [foe(f"P{row}", cell(4, row), size="S", thac0=20) for row in (4, 5, 6)]
    giant = foe("Giant", cell(7, 5), size="H", thac0=9, str="19")
    session = fight(hero("Man", cell(5, 5), all_round=True, ac=0), giant, *pixies)
    helpers = [name for name in ("Giant", "P4", "P5", "P6") if name != leader]
    assert ruled(session, leader, "Man", "overbear", helpers).needs == 20 - 3 - 8


def test_a_helper_out_of_reach_is_warned_of():
    session = play(pair({}, {}, foe("Far", cell(0, 0))), "attack Orc Rath mode=overbear with=Far roll=1")
    assert "allows Far to help (out of reach" in warnings(session)


def test_a_pin_has_no_bonus_for_the_prone_and_must_be_renewed():
    session = play(pair({}, {}), START, "attack Rath Orc mode=overbear roll=10")
    assert (who(session, "Orc").conditions, ruled(session, "Rath", "Orc", "overbear").needs) == (
        ("prone",),
        10,
    )
    play(session, START, "attack Rath Orc mode=overbear roll=10", START)
    assert (who(session, "Orc").conditions, who(session, "Orc").hp) == (("pinned", "prone"), 40)
    assert who(play(session, START), "Orc").conditions == ("prone",)


@pytest.mark.parametrize("mode", ["punch", "wrestle", "overbear"])
def test_an_armed_defender_strikes_first_at_plus_4_and_keeps_its_own_attack(mode):
    session = swing(play(pair({}), START), mode, 20, YES.shown)
    assert session.question.prompt.endswith("needs 6")
    session.answer(Roll(6))
    session.answer(Roll(3))
    assert (who(session, "Rath").hp, who(session, "Orc").this_round.strikes) == (40 - 3 - 4, ())
    assert "Rath hits Orc" in news(session)


def test_one_who_falls_to_the_first_blow_makes_no_attack():
    session = swing(pair({"hp": 5}), "punch", 20, YES.shown, 20, 1)
    assert (who(session, "Rath").status, who(session, "Orc").hp, session.question) == ("dead", 40, None)


def test_the_flat_of_the_blade_is_at_minus_4_for_half_damage_half_of_it_temporary():
    session = pair()
    assert ruled(session, "Rath", "Orc", "subdue").needs == 14
    assert who(play(session, "attack Rath Orc mode=subdue roll=14 damage=8"), "Orc").hp == 36
    assert who(play(session, "end"), "Orc").hp == 38


@pytest.mark.parametrize(
    ("weapon", "possible"),
    [("battle axe", True), ("mace", False), ("war hammer", False), ("long bow", False), ("sling", False)],
)
def test_only_a_sword_or_an_axe_has_a_flat(weapon, possible):
    assert ruled(pair({"weapons": [weapon]}, SWORD), "Rath", "Orc", "subdue").possible == possible
