import pytest

from tests.dice import finish_round, one, said, steps, typed, warnings
from tests.fights import foe, hero
from tests.play.bouts import order
from tests.play.subsystems.injuries.duels import duel

MAGE = {"class_": "mage", "level": 9, "weapons": ["dagger"]}


@pytest.mark.parametrize(
    ("dex", "modifier"),
    {
        1: 6,
        2: 4,
        3: 3,
        4: 2,
        5: 1,
        6: 0,
        15: 0,
        16: -1,
        17: -2,
        18: -2,
        19: -3,
        20: -3,
        21: -4,
        23: -4,
        24: -5,
    }.items(),
)
def test_dexterity_moves_a_characters_segment(dex, modifier):
    die = 3 if modifier > 0 else 8
    session = steps(duel(rath={"dex": dex}, orc={"dex": dex}), f"initiative Rath={die} monsters=1")
    assert order(session) == [(1, ["Orc"]), (die + modifier, ["Rath"])]


def test_players_roll_singly_and_the_dm_once_and_nobody_leaves_the_round():
    more = hero("Ann", [2.5, 2.5], dex=3), foe("Ogre", [92.5, 2.5], conditions=["slowed"])
    session = duel(rath={"dex": 18}, more=more)
    asked = typed(session, "initiative", 1, 4, 9)
    assert [q.prompt.split(" for ")[1] for q in asked] == ["Rath", "the monsters", "Ann"]
    assert order(session) == [(1, ["Rath"]), (4, ["Orc"]), (6, ["Ogre"]), (10, ["Ann"])]
    assert "Segment 1: Rath." in said(session)


def test_within_a_segment_claws_come_first_then_the_quicker_weapon_and_spells_last():
    more = (
        hero("Mage", [2.5, 2.5], **MAGE, spell="magic missile"),
        foe("Dragon", [200, 50], size="G", attacks=["bite 2d8"]),
    )
    session = steps(duel(orc={"weapons": ["dagger"]}, more=more), "initiative Rath=5 Mage=4 monsters=5")
    assert order(session) == [(5, ["Dragon"]), (5, ["Orc"]), (5, ["Rath"]), (5, ["Mage"])]


def test_a_change_of_weapon_wins_no_second_turn_and_further_attacks_end_the_round():
    session = duel(rath={"level": 13, "weapons": ["dagger", "two-handed sword"]})
    steps(session, "initiative Rath=2 monsters=2", "wield Rath 'two-handed sword'", "next")
    assert order(session) == [(2, ["Rath"]), (2, ["Orc"]), (10, ["Rath"])]


@pytest.mark.parametrize(
    ("spell", "later", "segment"), [("fireball", 1, 2), ("bless", 1, 9), ("regenerate", 3, 9)]
)
def test_a_spell_runs_into_a_later_round(spell, later, segment):
    session = steps(duel(rath={**MAGE, "spell": spell}), "initiative Rath=9 monsters=1")
    for _ in range(later):
        steps(session, "next")
        assert session.encounter.order is None
        steps(session, "initiative Rath=5 monsters=1")
    steps(session, "next")
    assert order(session)[session.encounter.order.now] == (segment, ["Rath"])
    steps(session, f"cast Rath {spell} Rath")
    assert not [line for line in warnings(session) if "DM allows" in line]
    finish_round(session)
    assert one(session, "Rath").this_fight.casting == 0


def test_a_blow_spoils_a_spell_that_was_carried_over():
    session = steps(duel(rath={**MAGE, "spell": "fireball"}), "initiative Rath=9 monsters=1", "next")
    steps(session, "initiative Rath=1 monsters=1", "attack Orc Rath roll=19 damage=1", "next")
    assert "Rath loses the fireball spell." in warnings(session)
    assert (session.encounter.order, one(session, "Rath").this_fight.casting) == (None, 0)


def test_one_who_arrives_takes_its_sides_segment_or_the_rounds_end():
    session = duel(more=[foe(name, [92.5, y], hidden=True) for name, y in (("Ogre", 2.5), ("Troll", 7.5))])
    steps(session, "initiative Rath=2 monsters=4", "reveal Ogre", "next", "next", "reveal Troll")
    assert order(session) == [(2, ["Rath"]), (4, ["Ogre"]), (4, ["Orc"]), (None, ["Troll"])]
