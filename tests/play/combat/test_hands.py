"""What is in the hands: shields, pairs of weapons, wrestling, and which attack is offered."""

import pytest

from mapapp.play.combat.outlook import outlook
from mapapp.rules.creatures import hands, movement
from tests.dice import finish_round, one, said, steps, typed
from tests.fights import fight, foe, hero, ruling

RULESETS = ["adnd2e", "adnd2e-tactics", "adnd2e-segments", "odnd", "swords-wizardry"]
ORC = {"hd": "3", "ac": 6, "hp": 40, "attacks": ["claw 1d6"]}


def duel(own, other=ORC, *more, ruleset="adnd2e"):
    rath = hero("Rath", [12.5, 22.5], **{"class_": "fighter", "hp": 40} | own)
    return fight(f'ruleset = "{ruleset}"', rath, foe("Orc", [17.5, 22.5], **other), *more)


def offered(session):
    return outlook(session.referee, session.encounter, one(session, "Rath").id, None, {}).ruling


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("weapon", ["two-handed sword", "long bow", "light crossbow", "quarterstaff"])
def test_the_shield_counts_only_while_it_has_a_hand(ruleset, weapon):
    session = duel({"weapons": [weapon, "lance"], "armor": "chain mail", "shield": True}, ruleset=ruleset)
    blow = ruling(session, "Orc", "Rath")
    assert blow.ac == 5 and "takes both hands" in blow.notes[0]
    assert not hands.raises_shield(session.ruleset, one(session, "Rath"))
    steps(session, "wield Rath lance")
    assert ruling(session, "Orc", "Rath").ac == 4


def test_a_slung_shield_is_not_lost_again_from_behind():
    session = duel({"weapons": ["long bow"], "armor": "chain mail", "shield": "+2", "facing": 270})
    assert ruling(session, "Orc", "Rath").needs == 17 - 5 - 2


def test_a_giant_swings_a_two_handed_sword_beside_a_shield():
    session = duel({"weapons": ["two-handed sword"], "shield": True, "size": "L"})
    assert ruling(session, "Orc", "Rath").ac == 9


@pytest.mark.parametrize(
    ("keys", "blocks"),
    [({}, True), ({"weapons": ["long bow"]}, False), ({"conditions": ["two-handed"]}, False)],
)
def test_only_a_raised_shield_blocks(keys, blocks):
    session = duel({"weapons": ["long sword"], "shield": True} | keys, ruleset="swords-wizardry")
    key = next(key for key, one in session.ruleset.book.options.items() if "a shield blocks" in one.choices)
    assert movement.blocks(session.ruleset.under({key: "a shield blocks"}), one(session, "Rath")) == blocks


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        ({"class_": "mage", "weapons": ["dagger"], "off_hand": "dagger"}, "a mage cannot"),
        ({"weapons": ["long sword"], "off_hand": "long sword"}, "not smaller"),
        ({"weapons": ["javelin"], "off_hand": "short sword"}, "not lighter"),
        ({"weapons": ["two-handed bastard sword"], "off_hand": "dagger"}, "both hands"),
    ],
)
def test_an_unlawful_pair_leaves_the_main_weapon_alone_at_no_penalty(keys, fault):
    session = duel(keys)
    main = ruling(session, "Rath", "Orc")
    assert (main.possible, main.needs) == (True, 20 - 6)
    assert fault in ruling(session, "Rath", "Orc", f"{keys['off_hand']} (off hand)").reason


def test_the_off_hand_does_not_follow_a_two_handed_blow():
    session = duel({"weapons": ["long sword", "two-handed sword"], "off_hand": "dagger"})
    assert ruling(session, "Rath", "Orc", "dagger").possible
    steps(session, "initiative party=1 monsters=9", "wield Rath 'two-handed sword'", "attack Rath Orc roll=2")
    assert "both hands" in ruling(session, "Rath", "Orc", "dagger").reason


@pytest.mark.parametrize(
    ("own", "mode", "reason"),
    [
        ({"shield": True}, "wrestle", "wrestling takes both hands"),
        ({"hd": "2", "int": 1}, "overbear", "unintelligent"),
    ],
)
def test_who_may_not_brawl(own, mode, reason):
    session = fight(hero("Rath", [12.5, 22.5], **own), foe("Orc", [17.5, 22.5], **ORC))
    typed(session, f"attack Rath Orc mode={mode}")
    assert reason in said(session)


def test_after_a_bouts_first_round_only_small_weapons_serve():
    armed = {"hd": "3", "hp": 40, "weapons": ["two-handed sword", "dagger"]}
    session = duel({"weapons": ["dagger"]}, armed, foe("Other", [12.5, 17.5], **ORC))
    steps(session, "initiative party=1 monsters=9")
    typed(session, "attack Rath Orc mode=wrestle", 2, 15)  # the orc forgoes its first blow
    assert ruling(session, "Orc", "Rath").possible
    assert "keeping" in ruling(session, "Rath", "Other").reason
    finish_round(session)
    assert "only small weapons" in ruling(session, "Orc", "Rath").reason
    assert ruling(session, "Orc", "Rath", "dagger").possible


def test_the_card_prefers_a_foe_who_can_fight():
    held = ORC | {"conditions": ["held"]}
    session = duel({"weapons": ["long sword"], "facing": 90}, held, foe("Other", [12.5, 17.5], **ORC))
    assert offered(session).target.name == "Other"
    assert "Other with the long sword" in said(steps(session, "attacks Rath"))


def test_a_bow_is_preferred_to_throwing_the_spear_away():
    session = fight(hero("Rath", [2.5, 2.5], weapons=["spear", "short bow"]), foe("Orc", [32.5, 2.5], **ORC))
    assert offered(session).arm.name == "short bow"
    assert "with the short bow" in said(steps(session, "attacks Rath"))
