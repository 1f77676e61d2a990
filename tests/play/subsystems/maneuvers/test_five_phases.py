import pytest

from mapapp.rules.round.speeds import speed_factor
from tests.dice import one, said, steps, warnings
from tests.fights import hero, ruling
from tests.play.bouts import now, rest_of_round
from tests.play.subsystems.maneuvers.yard import SWORD, TROLL, VETERAN, begun, yard


def turns(session, name="Rath"):
    return [(s.title, s.at) for s in session.encounter.order.slots if one(session, name).id in s.creatures]


@pytest.mark.parametrize(
    ("keys", "phase"),
    [
        ({"size": "T", "attacks": ["1d2"]}, "very fast"),
        ({"size": "S", "attacks": ["1d2"]}, "fast"),
        ({"size": "L", "attacks": ["1d2"]}, "average"),
        ({"size": "H", "attacks": ["1d2"]}, "average"),
        ({"size": "G", "attacks": ["1d2"]}, "slow"),
        ({"weapons": ["quarterstaff"]}, "fast"),
        (SWORD, "average"),
        ({"weapons": ["long spear"]}, "average"),
        ({"weapons": ["halberd"]}, "slow"),
        ({"weapons": ["awl pike"]}, "very slow"),
        ({"weapons": ["dagger +2"]}, "very fast"),
        ({"weapons": ["awl pike"], "size": "G"}, "very slow"),
        ({"weapons": ["awl pike"], "action": "move"}, "fast"),
        ({"size": "G", "spell": "fireball"}, "fast"),
        ({"spell": "hold person"}, "average"),
        ({"spell": "flame strike"}, "slow"),
        ({"spell": "bless"}, "spell at the round's end"),
    ],
)
def test_size_speed_and_casting_time_give_the_phase(keys, phase):
    assert turns(begun("", keys))[0][0] == phase


def test_the_phase_comes_before_the_die_and_further_attacks_follow_a_phase_later():
    session = begun("", VETERAN, {"weapons": ["short sword"]})
    assert turns(session) == [("average", 1), ("slow, second attack", 1)]
    assert rest_of_round(session) == [["Orc"], ["Rath"], ["Rath"]]


def test_one_who_has_no_attack_left_is_not_called_again():
    session = steps(begun("", VETERAN), "attack Rath Orc roll=2", "attack Rath Orc roll=2")
    assert rest_of_round(session) == [["Rath"], ["Orc"]]


def test_dexterity_and_intelligence_move_the_roll_and_not_the_phase():
    quick = {**SWORD, "dex": 17, "int": 16}
    assert turns(begun("reaction_initiative wits_initiative", quick)) == [("average", 1 - 2 - 1)]
    assert turns(begun("wits_initiative", {**quick, "int": 3})) == [("average", 1 + 3)]
    assert turns(begun("", quick)) == [("average", 1)]


@pytest.mark.parametrize(
    ("keys", "speed"),
    [
        ({"size": "S", "height": 3}, 10),  # the halfling of the text
        ({"size": "S"}, 10),
        ({"size": "S", "height": 4}, 8),
        ({"size": "L"}, 3),
        ({"size": "M", "height": 4}, 5),
        ({"size": "S", "weapons": ["scaled long sword +1"]}, 4),
    ],
)
def test_a_long_sword_in_other_hands(keys, speed):
    session = yard("scaled_weapons", {**SWORD, **keys})
    assert speed_factor(session.ruleset, one(session, "Rath")) == speed


def test_the_halfling_is_as_slow_as_a_man_with_a_two_hander_and_has_no_hand_for_a_shield():
    halfling = {**SWORD, "size": "S", "height": 3, "shield": True}
    session = begun("scaled_weapons", halfling, {"weapons": ["two-handed sword"]})
    assert turns(session)[0][0] == turns(session, "Orc")[0][0] == "slow"
    assert ruling(session, "Orc", "Rath").needs == 10
    assert ruling(yard("", halfling), "Orc", "Rath").needs == 11


@pytest.mark.parametrize("weapons", [["short sword", "halberd"], ["halberd", "short sword"]])
def test_a_change_of_weapon_neither_gives_nor_takes_a_turn(weapons):
    session = steps(begun("", {"weapons": weapons}), f"wield Rath '{weapons[1]}'")
    assert sorted(rest_of_round(session)) == [["Orc"], ["Rath"]]


def test_a_newcomer_takes_its_phase_or_comes_last():
    hidden = [
        hero(name, [20, y], hidden=True, weapons=[arm])
        for name, y, arm in (("Ann", 10, "halberd"), ("Bo", 30, "club"))
    ]
    session = steps(begun("", SWORD, SWORD, *hidden), "reveal Ann,Bo")
    assert rest_of_round(session) == [["Rath"], ["Orc"], ["Ann"], ["Bo"]]


@pytest.mark.parametrize("initiative", ["five-phases", "standard"])
def test_a_thirteenth_level_warrior_uses_a_ring_and_still_has_a_sequence(initiative):
    session = begun("magic_as_attack", {**VETERAN, "action": "ring"}, initiative=initiative)
    steps(session, "power Rath", "next")
    while now(session) != ["Rath"]:
        steps(session, "next")
    steps(session, "attack Rath Orc roll=2")
    assert not warnings(session)
    assert "no attack left" in warnings(steps(session, "attack Rath Orc roll=2"))[0]


def test_a_spell_is_one_sequence_unless_it_takes_the_round():
    session = steps(
        begun("magic_as_attack", {**VETERAN, "spell": "magic missile"}), "cast Rath 'magic missile' Orc"
    )
    assert "Rath has 1 attack sequence left." in said(session)
    session = steps(begun("magic_as_attack", {**VETERAN, "spell": "bless"}), "cast Rath bless Rath")
    assert len(one(session, "Rath").this_round.strikes) == 2


def test_a_troll_has_three_attacks_but_one_sequence_and_turning_takes_all():
    assert len(one(steps(begun("magic_as_attack", SWORD, TROLL), "power Orc"), "Orc").this_round.strikes) == 3
    session = begun("magic_as_attack", {**VETERAN, "class_": "paladin"}, {"undead": "vampire", "hd": "9"})
    assert len(one(steps(session, "turn Rath"), "Rath").this_round.strikes) == 2
