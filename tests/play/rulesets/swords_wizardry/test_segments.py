import pytest

from tests.dice import one, said, typed
from tests.play.bouts import now, play, warnings
from tests.play.rulesets.swords_wizardry.skirmish import MAGE, calls, orc, rath, skirmish


def segments(session, name, rounds):
    """Those in which it acts, counted from the start of the fight."""
    found = []
    for _ in range(rounds):
        if session.encounter.order is None:
            typed(session, "initiative")  # no die is asked for again
        before = 10 * (session.encounter.round - 1)
        found += [before + at for at, _, *names in calls(session) if name in names]
    return found


def interval(creature, **options):
    session = skirmish(creature, initiative="segments", **options)
    name = session.encounter.creatures[0].name
    first, second, *_ = segments(play(session, f"initiative {name}=1"), name, 3)
    return second - first


@pytest.mark.parametrize(
    ("sheet", "more"),
    [
        ({}, 0),
        ({"shield": True}, 1),
        *(({"armor": name}, n) for name, n in [("leather", 2), ("ring", 3), ("chain", 4), ("plate", 6)]),
        *(({"dex": dex}, n) for dex, n in [(3, 1), (6, 1), (7, 0), (11, -1), (14, -1), (15, -2), (18, -2)]),
        *(({"hp": hp, "max_hp": 40}, n) for hp, n in [(21, 0), (20, 4), (11, 4), (10, 6)]),
        ({"move": 3}, 6),
        ({"move": 4}, 0),
        ({"armor": "plate", "shield": True, "dex": 16, "hp": 20, "max_hp": 40}, 6 + 1 - 2 + 4),
    ],
)
def test_each_modifier_to_the_interval_of_6(sheet, more):
    assert interval(rath(**sheet)) == 6 + more


@pytest.mark.parametrize("level", range(1, 10))
def test_a_spell_adds_one_less_than_its_level(level):
    spell = f'[[spell]]\nname = "hex"\nlevel = {level}\n'
    assert interval(spell + rath(spell="hex", **MAGE)) == 6 + level - 1


@pytest.mark.parametrize(
    ("sheet", "every"), [({}, 10), ({"interval": 7}, 7), ({"interval": 13}, 13), ({"armor": "plate"}, 10)]
)
def test_a_monster_acts_every_10_unless_it_has_its_own_speed(sheet, every):
    assert interval(orc(**sheet)) == every


@pytest.mark.parametrize(
    ("option", "char_class", "every"), [(True, "fighter", 3), (True, "cleric", 6), (False, "fighter", 6)]
)
def test_half_a_fighters_level_may_come_off(option, char_class, every):
    assert interval(rath(class_=char_class, level=7), quick_fighters=option) == every


def test_wish_comes_14_segments_after_the_last_spell():
    session = skirmish(
        rath(dex=9, level=18, spell="magic missile", **MAGE), orc(at=(90, 30)), initiative="segments"
    )
    play(session, "initiative Rath=3 Orc=5", "cast Rath 'magic missile' Orc", "declare Rath cast wish")
    assert segments(session, "Rath", 2) == [3, 3 + 14]
    assert "allows" not in said(session)


@pytest.mark.parametrize(
    ("sheet", "deed"),
    [({}, "attack Rath Orc roll=2"), ({"spell": "magic missile", **MAGE}, "cast Rath 'magic missile' Far")],
)
def test_an_interval_of_5_acts_twice_in_every_round(sheet, deed):
    foe = orc("Far", (90, 30)) if sheet else orc()
    session = play(
        skirmish(rath(dex=11, **sheet), foe, initiative="segments"), "initiative party=2 monsters=10"
    )
    for _ in range(2):
        for segment in (2, 7):
            assert (session.encounter.order.slot.at, now(session)) == (segment, ["Rath"])
            assert not warnings(play(session, deed))
            if sheet:
                play(session, "declare Rath cast magic missile")
            play(session, "next")
        play(session, "next", "next")


def test_each_rolls_one_d10_and_low_is_first():
    session = skirmish(rath(), rath("Wren", (40, 20)), orc(), initiative="segments")
    assert {str(asked.dice) for asked in typed(session, "initiative", 10, 1, 7)} == {"1d10"}
    assert calls(session) == [(1, "", "Wren"), (7, "", "Orc", "Wren"), (10, "", "Rath")]


def test_a_wound_puts_off_the_next_action():
    session = play(skirmish(rath(), orc(), initiative="segments"), "initiative Rath=1 Orc=3", "next")
    assert segments(play(session, "damage Rath 20"), "Rath", 2) == [1 + 6 + 4]


def test_a_spell_spoiled_in_one_round_is_still_lost_in_the_next_and_only_once():
    session = skirmish(rath(spell="sleep", **MAGE), orc(at=(90, 30)), initiative="segments")
    play(session, "initiative Rath=6 Orc=8", "next", "damage Rath 1", "next", "next")
    assert (session.encounter.order.slot.at, one(session, "Rath").this_round.spell_spent) == (2, "lost")
    assert one(play(session, "next"), "Rath").this_round.spell_spent == ""


def test_the_next_fight_rolls_again():
    session = play(skirmish(rath(), initiative="segments"), "initiative Rath=1", "end")
    assert len(typed(session, "initiative", 4)) == 1


def test_the_pinned_keep_their_segments_to_try_to_break_loose():
    session = play(skirmish(rath(), orc(), initiative="segments"), "initiative Rath=2 Orc=1")
    typed(session, "attack Orc Rath mode=grapple", 19, 6, 1)
    assert "pinned" in one(session, "Rath").conditions
    assert calls(session)[1:] == [(2, "", "Rath"), (8, "", "Rath")]
