import pytest

from mapapp.rules.subsystems.maneuvers import criticals, fumbles
from tests.dice import hp, one, said, typed
from tests.play.subsystems.maneuvers.yard import SWORD, yard

FIGHTER = {**SWORD, "class_": "fighter"}


@pytest.mark.parametrize(
    ("keys", "least"),
    [
        ({"class_": "ranger"}, 18),
        ({"hd": "1"}, 18),
        ({"class_": "cleric"}, 19),
        ({"class_": "thief"}, 19),
        ({"class_": "mage"}, 20),
        ({}, 20),
        ({"class_": "fighter", "level": 0}, 20),
        ({"class_": "mage/thief"}, 19),
    ],
)
def test_the_range_goes_by_class(keys, least):
    session = yard("margin_criticals", keys)
    assert criticals.critical_from(session.ruleset, one(session, "Rath")) == least


@pytest.mark.parametrize(
    ("die", "margin", "points"),
    [(17, 12, None), (18, 4, None), (18, 5, 0), (18, 9, 0), (18, 10, 1), (20, 15, 2), (20, 20, 3)],
)
def test_the_margin_makes_it_critical_and_then_special(die, margin, points):
    session = yard("margin_criticals", FIGHTER)
    assert criticals.special_points(session.ruleset, one(session, "Rath"), die, die - margin) == points


@pytest.mark.parametrize(
    ("attacker", "target", "dice", "save"),
    [
        ("G", "M", "2d8", -1),
        ("G", "S", "2d8", -2),
        ("H", "M", "2d8", 0),
        ("L", "M", "2d6", 0),
        ("M", "M", "2d4", 0),
        ("S", "M", "1d6", 0),
        ("S", "H", "1d6", 2),
    ],
)
def test_size_sets_the_severity_and_the_save(attacker, target, dice, save):
    session = yard("margin_criticals", {"size": attacker, "attacks": ["bite 1d8"]}, {"size": target}, gap=5)
    biter, ruleset = one(session, "Rath"), session.ruleset
    found = criticals.severity(ruleset, biter, ruleset.arm(biter), False, one(session, "Orc"))
    assert (str(found[0]), found[1]) == (dice, save)


@pytest.mark.parametrize(
    ("strength", "armor", "rolled", "lost"),
    [("10", "none", 5, 10), ("18/00", "none", 5, 11 + 5), ("10", "chain mail", 5, 3 + 3)],
)
def test_only_what_gets_through_is_doubled_up_to_the_weapons_roll(strength, armor, rolled, lost):
    orc = {"armor": armor, "ac": 4 if strength != "10" else 7}
    session = yard("margin_criticals armor_absorbs", {**FIGHTER, "str": strength}, orc)
    typed(session, "attack Rath Orc", 18, rolled, 20)
    assert hp(session, "Orc") == 40 - lost


def test_with_nothing_through_there_is_no_critical():
    session = yard("margin_criticals armor_absorbs", FIGHTER, {"armor": "plate mail", "ac": 7})
    typed(session, "attack Rath Orc", 18, 3)
    assert hp(session, "Orc") == 40
    assert "not critical" in said(session)


def test_two_special_points_are_shared_and_the_severity_stays_within_its_dice():
    session = yard("margin_criticals", {**FIGHTER, "thac0": 15})
    asked = typed(session, "attack Rath Orc", 20, 4, 2, 16, 8)
    assert [name for name, _ in asked[2].choices] == ["Save −2", "Save −1, severity +1", "Severity +2"]
    assert "needs 17" in asked[3].prompt
    assert "Severity 8 for Orc: stunned." in said(session)
    assert one(session, "Orc").conditions == ("stunned",)


def test_a_severity_of_thirteen_triples():
    session = yard("margin_criticals", {"class_": "fighter", "weapons": ["two-handed sword"]}, {"size": "S"})
    typed(session, "attack Rath Orc", 18, 6, 1, 13, 1)
    assert hp(session, "Orc") == 40 - 18


def test_the_doubled_blow_counts_as_one_for_massive_damage():
    session = yard("margin_criticals", {"hd": "9", "attacks": ["bite 5d6"]}, {"hp": 90})
    assert "massive" in typed(session, "attack Rath Orc", 18, 25, 20, 20)[2].prompt


@pytest.mark.parametrize(
    ("own", "other", "highest"),
    [(15, 20, 0), (16, 20, 1), (20, 16, 1), (20, 15, 2), (20, 11, 2), (20, 10, 3), (20, 5, 4)],
)
def test_the_fumble_range_follows_the_gap(own, other, highest):
    session = yard("gap_fumbles", {**SWORD, "thac0": own, "str": "18/00"}, {**SWORD, "thac0": other})
    assert fumbles.fumble_range(session.ruleset, one(session, "Rath"), one(session, "Orc"))[0] == highest


def test_a_specialist_fumbles_as_often_as_anyone():
    session = yard("gap_fumbles", {**SWORD, "specialized": ["long sword"]}, {**SWORD, "thac0": 15})
    assert fumbles.fumble_range(session.ruleset, one(session, "Rath"), one(session, "Orc"))[0] == 2


def test_a_fumble_that_hits_does_its_damage_and_then_gives_a_free_blow():
    session = yard("gap_fumbles", {**SWORD, "thac0": 12}, {**SWORD, "thac0": 7})
    offer = typed(session, "attack Rath Orc", 2, 5, 1, 10, 3)[2]
    assert offer.prompts_dm and offer.prompt == "Rath fumbles: an attack of opportunity for Orc"
    assert hp(session, "Orc", "Rath") == [35, 37]
    assert one(session, "Orc").this_round.strikes == ()


def test_the_blow_that_a_fumble_gives_can_be_let_go():
    session = yard("gap_fumbles")
    typed(session, "attack Rath Orc", 1, 2)
    assert hp(session, "Rath") == 40
    assert "Orc lets the attack of opportunity go." in [entry.text for entry in session.log]


def test_a_far_better_fighter_only_misses_on_a_one():
    session = yard("gap_fumbles", {**SWORD, "thac0": 10})
    typed(session, "attack Rath Orc", 1)
    assert "fumbles" not in said(session)
