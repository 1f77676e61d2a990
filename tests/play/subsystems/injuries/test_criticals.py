import pytest

from mapapp.formats.rules import rulesets
from mapapp.model.errors import InputError
from mapapp.play.analysis.odds import routine_odds
from mapapp.play.combat.attacking import Attack
from tests.dice import begin, hp, one, steps, typed, warnings
from tests.fights import hero, ruling
from tests.play.bouts import ruled
from tests.play.subsystems.injuries.duels import CRITICALS, duel, hurts

MAILED = {"armor": "chain mail", "shield": True}
PARTS = {
    -2: "abdomen torso",
    -3: "arm shoulder leg tail",
    -4: "hand elbow knee foot",
    -6: "head throat wrist heart ankle genitals",
}


def test_called_shots_have_the_texts_penalties():
    session = duel("called_shots")
    for penalty, parts in PARTS.items():
        assert {ruled(session, "Rath", "Orc", part).needs for part in parts.split()} == {6 - penalty}
    assert "head" not in duel().ruleset.modes


def test_a_called_shot_does_maximum_damage_and_is_the_only_attack_of_its_round():
    session = steps(duel("called_shots", rath={"level": 13}), "initiative Rath=1 monsters=5")
    typed(session, "attack Rath Orc mode=head", 10)
    assert hp(session, "Orc") == 32
    steps(session, "attack Rath Orc roll=2")
    assert "no attack left" in warnings(session)[-1]
    steps(session, "initiative Rath=1 monsters=5", "attack Rath Orc roll=2")
    assert "only attack" in ruled(session, "Rath", "Orc", "arm").reason


def test_a_dagger_can_be_thrown_at_a_part():
    session = duel("called_shots", rath={"weapons": ["dagger"]}, orc={"at": [72.5, 52.5]})
    assert ruled(session, "Rath", "Orc", "hand").kind == "missile"


@pytest.mark.parametrize("mode", ["strike", "torso"])
def test_a_20_that_would_not_have_been_enough_is_an_ordinary_hit(mode):
    session = duel(*CRITICALS, orc={"ac": -5})
    typed(session, f"attack Rath Orc mode={mode}", 20, 3)
    assert hp(session, "Orc") == 37


def test_a_20_that_was_just_enough_is_maximum_damage_and_is_confirmed_without_modifiers():
    session = duel(*CRITICALS, rath={"str": "18/00", "weapons": ["long sword +1"]}, orc={"ac": -8})
    asked = typed(session, "attack Rath Orc", 20, 19)
    assert "needs 24" in asked[1].prompt
    assert (hp(session, "Orc"), hurts(session)) == (40 - 8 - 6 - 1, [])


def test_a_weapon_with_no_type_has_no_chart_and_the_dead_need_no_roll():
    session = duel(*CRITICALS, rath={"weapons": ["scourge"]})
    typed(session, "attack Rath Orc", 20)
    assert hp(session, "Orc") == 36
    typed(duel(*CRITICALS, orc={"hp": 8}), "attack Rath Orc", 20)


def test_a_whole_critical_hit():
    session = duel(*CRITICALS, orc=MAILED)
    # Confirmed; the torso; severity 7; natural healing; the knockdown at 11 less 5 levels; the armour.
    asked = typed(session, "attack Rath Orc", 20, 12, 7, 7, 35, 5, 6)
    assert "needs 6" in asked[5].prompt
    assert hurts(session) == ["injured torso", "major bleeding (torso)", "chain mail ruined at the torso"]
    assert (hp(session, "Orc"), one(session, "Orc").conditions) == (20, ("prone",))
    assert ruling(session, "Rath", "Orc").needs == 12 - 4 - 2


def test_the_shield_takes_a_blow_to_the_left_arm_and_the_weapon_falls_from_the_right():
    session = duel("confirmed_criticals", "armor_damage", orc=MAILED)
    typed(session, "attack Rath Orc", 20, 13, 10, 6, 9)
    assert (hurts(session), ruling(session, "Rath", "Orc").needs) == (["broken shield"], 11)
    typed(session, "attack Rath Orc", 20, 14, 10, 4)
    assert "disarmed" in ruling(session, "Orc", "Rath").reason
    assert ruling(steps(session, "wield Orc sword"), "Orc", "Rath").possible


def test_bare_flesh_fares_worse_and_a_called_shot_needs_no_location():
    session = duel(*CRITICALS)
    typed(session, "attack Rath Orc mode=elbow", 10, 6, 7, 70)
    assert hurts(session) == ["broken right arm", "major bleeding (arm)"]


@pytest.mark.parametrize(("rath", "dice"), [({}, "1d12"), ({"size": "T"}, "1d6"), ({"altitude": 5}, "1d6+6")])
def test_low_level_and_high_attacks(rath, dice):
    session = duel("confirmed_criticals", rath=rath)
    assert typed(session, "attack Rath Orc", 20, 20, 1, 2)[2].prompt.endswith(dice)


def test_magic_helps_an_item_save():
    session = duel("armor_damage", orc={"armor": "plate mail +2"})
    assert hurts(steps(session, "batter Orc torso roll=5")) == []
    assert ruling(steps(session, "batter Orc torso roll=4"), "Rath", "Orc").needs == 15 - 3
    assert ruling(steps(session, "option armor_damage off"), "Rath", "Orc").needs == 15


def test_fumbles():
    session = duel("fumble_chart", rath={"thac0": 1}, more=[hero("Ann", [52.5, 47.5], hp=30)])
    typed(session, "attack Rath Orc", 1, 17, 3)
    typed(session, "attack Rath Orc", 1, 18, 4)
    typed(session, "attack Rath Orc", 1, 20)
    assert hp(session, "Rath", "Ann", "Orc") == [37, 18, 40]
    typed(session, "attack Rath Orc", 1, 1)
    assert "broken weapon" in ruling(session, "Rath", "Orc").reason
    assert ruling(steps(session, "mend Rath 'broken long sword'"), "Rath", "Orc").possible


def test_a_fumble_can_be_a_critical_hit_on_oneself_but_breaks_no_magic_weapon():
    session = duel("fumble_chart", *CRITICALS, rath={"weapons": ["long sword +1"]})
    typed(session, "attack Rath Orc", 1, 19, 1, 3, 2)
    assert (hp(session, "Rath"), hurts(session, "Rath")) == (31, ["grazed foot", "minor bleeding (foot)"])
    typed(session, "attack Rath Orc", 1, 1)
    assert one(session, "Rath").conditions == ("disarmed",)


def test_with_everything_off_a_20_and_a_1_are_as_in_the_parent():
    session = duel()
    typed(session, "attack Rath Orc", 20, 2)
    typed(session, "attack Rath Orc", 1)
    with pytest.raises(InputError, match="specific_injuries"):
        begin(session, "injure Orc broken arm")


def test_a_wrong_word_in_a_chart_is_named():
    rows = {"rows": {"4": ["bruised", "-", 0, 0, 0]}}
    with pytest.raises(InputError, match=r"critical_slash\.rows\.4.*bruised"):
        rulesets.from_source({"extends": "adnd2e-segments", "tables": {"critical_slash": rows}})


@pytest.mark.parametrize(
    ("rath", "bonus"),
    [
        ({"armor": "leather"}, 5 // 2 + 1),
        ({"shield": True}, 5 // 2 + 1),
        ({"off_hand": "dagger"}, 5 // 2 + 1),
        ({"armor": "leather", "class_": "thief"}, 5 // 2),
        ({}, 0),
    ],
)
def test_a_called_shot_leaves_one_parry_in_each_round(rath, bonus):
    session = duel("called_shots", rath=rath)
    usual = ruling(session, "Orc", "Rath").needs
    for _ in range(2):
        steps(session, "initiative Rath=1 monsters=5", "attack Rath Orc mode=head roll=2")
        assert ruling(session, "Orc", "Rath").needs == usual + bonus
        assert ruling(steps(session, "attack Orc Rath roll=2"), "Orc", "Rath").needs == usual
    steps(session, "initiative Rath=1 monsters=5", "attack Rath Orc roll=2")
    assert ruling(session, "Orc", "Rath").needs == usual


def test_the_odds_count_the_one_parry_against_one_claw_of_two():
    """THAC0 16 hits leather on 8, and on 11 against the parry."""
    claws = {"weapons": [], "attacks": ["claw 1d2", "claw 1d2"]}
    session = duel("called_shots", rath={"armor": "leather"}, orc=claws)
    steps(session, "initiative Rath=1 monsters=5", "attack Rath Orc mode=head roll=2")
    first = Attack(one(session, "Orc").id, one(session, "Rath").id)
    assert routine_odds(session.referee, session.encounter, first).mean == pytest.approx((10 + 13) / 20 * 1.5)
