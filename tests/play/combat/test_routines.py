"""How many attacks, and when: rates, two weapons, ammunition, backstabs and groups."""

import pytest

from tests.fights import foe, hero
from tests.geometry.boards import cell
from tests.play.bouts import SWORD, blows, news, now, pair, play, rest_of_round, ruled, to, warnings, who

START = "initiative party=1 monsters=9"
TOUGH = {"hp": 900, **SWORD}
TWO = {"class_": "fighter", "off_hand": "short sword", **SWORD}


def attacks_by_round(session, rounds=4, walk=0):
    """Rath attacks whenever he is called on, perhaps after walking to and fro."""
    counts = []
    for number in range(rounds):
        play(session, START, f"move Rath {to(30 - walk * (1 - number % 2))}")
        counts.append(0)
        while session.encounter.order:
            if "Rath" in now(session):
                counts[-1] += len(blows(play(session, "attacks Rath")))
                assert warnings(session) == ""
            play(session, "next")
    return counts


@pytest.mark.parametrize(
    ("keys", "counts"),
    [
        ({"level": 6}, [1, 1, 1, 1]),
        ({"level": 7}, [1, 2, 1, 2]),
        ({"level": 13}, [2, 2, 2, 2]),
        ({"level": 13, "class_": "cleric"}, [1, 1, 1, 1]),
        ({"level": 1, "specialized": ["long sword"]}, [1, 2, 1, 2]),
        ({"level": 13, "specialized": ["long sword"]}, [2, 3, 2, 3]),
        ({"level": 7, "off_hand": "dagger"}, [2, 3, 2, 3]),
        ({"level": 13, "off_hand": "dagger"}, [3, 3, 3, 3]),
        ({"level": 7, "conditions": ["hasted"]}, [3, 3, 3, 3]),
        ({"level": 1, "conditions": ["slowed"]}, [1, 0, 1, 0]),
        ({"level": 7, "conditions": ["slowed"]}, [1, 1, 1, 0]),
    ],
)
def test_melee_attacks_by_round(keys, counts):
    assert attacks_by_round(pair({"class_": "fighter", **SWORD, **keys}, TOUGH)) == counts


@pytest.mark.parametrize(
    ("weapon", "walk", "counts"),
    [
        ("dart", 0, [3, 3]),
        ("long bow", 0, [2, 2]),
        ("long bow", 12, [1, 1]),
        ("heavy crossbow", 0, [1, 0, 1, 0, 1]),
        ("heavy crossbow", 12, [1, 0, 0, 0, 1, 0, 0, 0, 1]),
    ],
)
def test_rate_of_fire_standing_and_on_the_move(weapon, walk, counts):
    assert attacks_by_round(pair({"weapons": [weapon]}, TOUGH, gap=6), len(counts), walk) == counts


def test_second_attacks_come_after_everyone_and_alternate():
    lord = {"class_": "fighter", "level": 13, **SWORD}
    assert rest_of_round(play(pair(lord), START)) == [["Rath"], ["Orc"], ["Rath"]]
    assert rest_of_round(play(pair(lord, lord), START)) == [["Rath"], ["Orc"], ["Rath"], ["Orc"]]


def test_one_who_closes_with_a_weapon_that_could_be_thrown_keeps_his_second_attack():
    session = pair({"class_": "fighter", "level": 13, "weapons": ["spear"]}, TOUGH, gap=5)
    play(session, START, f"move Rath {to(34)}", "attacks Rath")
    assert rest_of_round(session) == [["Rath"], ["Orc"], ["Rath"]]


def test_claws_and_bite_come_together():
    session = play(pair({"attacks": ["claw 1d2", "claw 1d2", "bite 1d2"]}), START, "attacks Rath")
    assert [blow.split("with the ")[1][:4] for blow in blows(session)] == ["claw", "claw", "bite"]
    assert rest_of_round(session) == [["Rath"], ["Orc"]]


@pytest.mark.parametrize(("level", "fault"), [(1, "no attack left"), (13, "before everyone has acted")])
def test_one_attack_too_many_is_made_and_warned_of(level, fault):
    session = play(pair({"class_": "fighter", "level": level, "weapons": ["long sword", "mace"]}), START)
    play(session, "attack Rath Orc roll=1", "attack Rath Orc weapon=mace roll=20 damage=1")
    assert (fault in warnings(session), who(session, "Orc").hp) == (True, 38)


@pytest.mark.parametrize(
    ("keys", "penalties"),
    [
        ({}, [2, 4]),
        ({"dex": 16}, [1, 3]),
        ({"dex": 19}, [0, 1]),
        ({"dex": 5}, [3, 5]),
        ({"class_": "ranger"}, [0, 0]),
    ],
)
def test_two_weapons(keys, penalties):
    session = play(pair(TWO | keys), "attacks Rath")
    assert [int(blow.split("needed ")[1][:2]) - 10 for blow in blows(session)] == penalties
    assert who(session, "Rath").in_hand == 0


@pytest.mark.parametrize(
    ("keys", "note"),
    [
        ({}, ""),
        ({"weapons": ["dagger"], "off_hand": "dagger"}, ""),
        ({"off_hand": "long sword"}, "the long sword is not smaller than the long sword"),
        ({"weapons": ["two-handed sword"]}, "the two-handed sword takes both hands"),
        ({"class_": "cleric"}, "a cleric cannot fight with two weapons"),
    ],
)
def test_what_may_be_paired(keys, note):
    session = play(pair(TWO | keys), "attacks Rath")
    assert (session.ruleset.of(who(session, "Rath")).arms[-1].unpaired or "") == note
    assert len(blows(session)) == (1 if note else 2)


def test_a_second_weapon_puts_the_shield_away():
    assert ruled(pair(TWO | {"shield": True}), "Orc", "Rath").needs == 10


def test_arrows_run_out():
    session = pair({"weapons": ["long bow"], "ammo": ["long bow 3"]}, TOUGH, gap=6)
    assert attacks_by_round(session, 3) == [2, 1, 0]
    assert "no ammunition" in warnings(play(session, "attack Rath Orc"))


@pytest.mark.parametrize(("level", "times"), [(1, 2), (4, 2), (5, 3), (9, 4), (13, 5)])
def test_a_backstab_multiplies_the_dice_alone(level, times):
    thief = {"class_": "thief", "level": level, "weapons": ["short sword +1"]}
    session = pair(thief, {"facing": 90, "shield": True, "conditions": ["surprised"]})
    assert ruled(session, "Rath", "Orc").needs == 10 - 4 - 1 - 1
    assert who(play(session, "attack Rath Orc roll=19 damage=3"), "Orc").hp == 40 - 3 * times - 1


def test_only_a_thief_who_is_behind_backstabs():
    unaware = {"conditions": ["surprised"]}
    assert ruled(pair({"class_": "thief", **SWORD}, unaware), "Rath", "Orc").damage.times == 1
    assert (
        ruled(pair({"class_": "fighter", **SWORD}, {"facing": 90, **unaware}), "Rath", "Orc").damage.times
        == 1
    )


def test_the_helpless_are_hit_in_a_fight_and_slain_after_it():
    session = pair(SWORD, {"conditions": ["held"]}, foe("Guard", cell(0, 0), hp=1))
    assert who(play(session, "attack Rath Orc roll=1 damage=2"), "Orc").hp == 38
    assert "Guard is still up" in warnings(play(session, "attack Rath Orc mode=slay"))
    assert who(play(session, "damage Guard 1", "attack Rath Orc mode=slay"), "Orc").status == "dead"


def test_each_of_a_group_attacks_from_where_it_stands():
    others = foe("Behind", cell(29, 5), thac0=20, **SWORD), foe("Far", cell(0, 0), **SWORD)
    session = play(pair(SWORD, SWORD, *others), "attacks monsters")
    assert [(blow.split()[0], blow.split("needed ")[1][:2].strip()) for blow in blows(session)] == [
        ("Orc", "10"),
        ("Behind", "8"),
    ]
    assert "Far has no attack to make" in news(session)


def test_a_group_moves_on_when_its_target_falls():
    others = foe("Second", cell(31, 6), **SWORD), hero("Friend", cell(30, 6), hp=40)
    session = play(pair({"hp": 1, "conditions": ["held"]}, SWORD, *others), "attacks monsters target=Rath")
    assert [blow.split()[2] for blow in blows(session)] == ["Rath", "Friend"]


def test_a_bow_drawn_in_the_round_has_both_its_shots():
    session = play(pair({"weapons": ["long sword", "long bow"]}, TOUGH, gap=6), START)
    play(session, "wield Rath 'long bow'", "attacks Rath", "next", "next")
    assert now(session) == ["Rath"]
    assert (len(blows(play(session, "attacks Rath"))), warnings(session)) == (1, "")


def test_haste_gives_no_second_attack_in_the_round_it_is_cast():
    session = play(pair(SWORD, TOUGH), START, "condition Rath hasted", "attacks Rath")
    assert rest_of_round(session) == [["Rath"], ["Orc"]]


def test_a_foe_who_knows_the_thief_is_there_suffers_only_a_rear_attack():
    thief = {"class_": "thief", **SWORD}
    seen, hidden = (ruled(pair(thief | {"hidden": h}, {"facing": 90}), "Rath", "Orc") for h in (False, True))
    assert [(one.needs, one.damage.times) for one in (seen, hidden)] == [(8, 1), (6, 2)]
