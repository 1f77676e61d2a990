"""Casting: its time, its area, its touch, and losing it."""

import pytest

from mapapp.model.dice import Dice
from mapapp.model.errors import InputError
from tests.dice import finish_round, hp, one, rounds, said, steps, typed, warnings
from tests.fights import fight, foe, hero, table, wall

RITUAL = table("spell", name="ritual", time_rounds=10, damage="5")
ORC = foe("Orc", [42.5, 52.5], hp=40)


def mage(**keys):
    return hero("Mage", [2.5, 52.5], **{"class_": "mage", "level": 5, "hp": 20} | keys)


def slots(session):
    """Where the mage comes in this round, counted from its end."""
    order, key = session.encounter.order.slots, one(session, "Mage").id
    return [index - len(order) for index, slot in enumerate(order) if key in slot.creatures]


def test_the_casting_time_is_added_to_initiative():
    session = fight('[options]\ninitiative = "group"', mage(spell="fireball"), ORC)
    order = steps(session, "initiative party=4 monsters=10").encounter.order
    assert (order.slot.creatures, order.slot.at) == ((one(session, "Mage").id,), 7)


def test_a_spell_of_one_round_comes_after_all_else():
    assert slots(steps(fight(mage(spell="bless"), ORC), "initiative party=1 monsters=10")) == [-1]


def test_a_spell_of_ten_rounds_comes_at_the_very_end_of_the_tenth():
    session = fight(RITUAL, mage(spell="ritual"), ORC)
    for _ in range(9):
        assert slots(steps(session, "initiative")) == []
        finish_round(session)
    assert slots(steps(session, "initiative")) == [-1]
    steps(session, "next", "cast Mage ritual Orc")
    assert (session.encounter.round, hp(session, "Orc"), warnings(session)) == (10, 35, [])


def test_a_wound_in_its_ninth_round_loses_it_all():
    session = fight(RITUAL, mage(spell="ritual"), ORC)
    rounds(session, 8)
    steps(session, "initiative", "damage Mage 1")
    assert warnings(session) == ["Mage loses the ritual spell."]
    after = one(steps(session, "initiative"), "Mage").this_fight
    assert (after.spell, after.casting) == (None, 0)


def test_a_round_spent_surprised_does_not_count_towards_it():
    session = steps(fight(RITUAL, mage(spell="ritual"), ORC), "surprise party=1 monsters=10")
    finish_round(session)
    assert one(session, "Mage").this_fight.casting == 0


@pytest.mark.parametrize("blow", ["damage Mage 1", "save Mage spell roll=1", "condition Mage held"])
def test_harm_before_the_casters_turn_loses_the_spell(blow):
    session = steps(fight(mage(spell="magic missile"), ORC), "initiative party=9 monsters=1", blow)
    assert one(session, "Mage").this_round.spell_spent == "lost"
    steps(session, "lift Mage held", "cast Mage 'magic missile' Orc")
    assert warnings(session)[-1] == "Mage has lost a spell in this round, so cannot cast magic missile."


@pytest.mark.parametrize(
    "story",
    [
        ["initiative party=5 monsters=5", "damage Mage 1", "cast Mage 'magic missile' Orc"],
        ["initiative party=1 monsters=9", "cast Mage 'magic missile' Orc", "next", "damage Mage 1"],
        ["initiative party=9 monsters=1", "save Mage spell roll=20", "next", "cast Mage 'magic missile' Orc"],
        ["initiative party=1 monsters=9", "next", "next", "damage Mage 1"],
    ],
    ids=["simultaneous", "afterwards", "saved", "between rounds"],
)
def test_what_does_not_lose_it(story):
    assert warnings(steps(fight(mage(spell="magic missile"), ORC), *story)) == []


@pytest.mark.parametrize(
    ("spell", "level", "dice"),
    [
        ("fireball", 5, Dice(5, 6)),
        ("fireball", 14, Dice(10, 6)),
        ("magic missile", 2, Dice(1, 4, 1)),
        ("magic missile", 3, Dice(2, 4, 2)),
        ("magic missile", 20, Dice(5, 4, 5)),
        ("burning hands", 12, Dice(1, 3, 20)),
        ("cone of cold", 10, Dice(10, 4, 10)),
    ],
)
def test_dice_grow_with_the_level(spell, level, dice):
    saves = [] if spell == "magic missile" else [1]
    assert typed(fight(ORC), f"effect Orc '{spell}' level={level}", dice.count, *saves)[0].dice == dice


def test_one_roll_serves_all_in_a_fireball_and_walls_stop_it():
    others = [
        hero("Rath", [47.5, 52.5], hp=40),
        foe("Far", [67.5, 52.5], hp=40),
        foe("Safe", [42.5, 62.5], hp=40),
    ]
    session = fight(mage(), ORC, *others, wall([10, 60], [80, 60]))
    typed(session, "cast Mage fireball 42.5,52.5", 17, 1, 20)
    assert hp(session, "Orc", "Rath", "Far", "Safe", "Mage") == [23, 32, 40, 40, 20]
    assert session.encounter.here.mark.rings


def test_a_bolt_aimed_at_the_casters_edge_runs_from_there_and_spares_him():
    session = fight(
        mage(),
        ORC,
        foe("Aside", [42.5, 62.5], hp=40),
        foe("Last", [82.5, 52.5], hp=40),
        foe("Past", [87.5, 52.5], hp=40),
    )
    typed(session, "cast Mage 'lightning bolt' 4,52.5", 10, 1, 1)
    assert hp(session, "Mage", "Orc", "Aside", "Last", "Past") == [20, 30, 40, 30, 40]


LONG = "[map]\nwidth = 400\nheight = 100"


def test_a_bolt_starts_where_it_is_aimed_and_runs_80_ft_on():
    line = [foe(name, [x, 52.5], hp=40) for name, x in (("Last", 122.5), ("Past", 127.5))]
    session = fight(LONG, mage(), hero("Rath", [37.5, 52.5], hp=40), ORC, *line)
    typed(session, "cast Mage 'lightning bolt' Orc", 10, 1, 1)
    assert hp(session, "Rath", "Orc", "Last", "Past") == [40, 30, 30, 40]
    assert warnings(session) == []


@pytest.mark.parametrize(("feet", "warned"), [(270, False), (271, True)])
def test_a_bolt_starts_within_40_yards_and_10_a_level(feet, warned):
    session = steps(fight(LONG, mage()), f"cast Mage 'lightning bolt' {2.5 + feet},52.5")
    assert ["beyond its range of 270 ft" in line for line in warnings(session)] == [True] * warned


def test_a_bolt_cannot_start_behind_a_wall():
    session = fight(mage(), ORC, wall([30, 0], [30, 100]))
    assert hp(steps(session, "cast Mage 'lightning bolt' Orc"), "Orc") == 40


GNOLL = foe("Gnoll", [42.5, 62.5], hp=40)


def test_magic_missiles_are_shared_out():
    session = fight(mage(level=9), ORC, GNOLL, foe("Ogre", [42.5, 72.5], hp=40))
    asked = typed(session, "cast Mage 'magic missile' Ogre also=Orc,Gnoll,Orc", 5, 4, 2)
    assert [question.prompt for question in asked] == [
        "Magic missile at Orc: 2d4+2",
        "Magic missile at Gnoll: 1d4+1",
        "Magic missile at Ogre: 2d4+2",
    ]
    assert hp(session, "Orc", "Gnoll", "Ogre") == [33, 35, 36]
    told = "Mage casts magic missile on Orc (2 of 5), Gnoll (1 of 5) and Ogre (2 of 5)."
    assert told in [entry.text for entry in session.log]


def test_a_given_roll_is_for_the_targets_missiles():
    session = fight(mage(), ORC, GNOLL)
    typed(session, "cast Mage 'magic missile' Orc also=Gnoll roll=8", 1)
    assert hp(session, "Orc", "Gnoll") == [30, 38]


@pytest.mark.parametrize(
    ("step", "error"),
    [
        ("'magic missile' Orc also=Gnoll,Gnoll,Gnoll", "has only 3 missiles"),
        ("fireball Orc also=Gnoll", "takes only one target"),
        ("'magic missile' Orc also=Nobody", "Nobody"),
    ],
)
def test_there_are_no_more_targets_than_missiles(step, error):
    with pytest.raises(InputError, match=error):
        steps(fight(mage(), ORC, GNOLL), f"cast Mage {step}")


def test_each_missile_needs_its_target_in_range_and_in_sight():
    far = foe("Far", [382.5, 52.5], conditions=["invisible"])
    session = steps(fight(LONG, mage(), ORC, far), "cast Mage 'magic missile' Orc also=Far")
    assert "beyond its range of 330 ft and the target cannot be seen" in warnings(session)[0]


@pytest.mark.parametrize(
    "keys", [{"remote": True}, {"shared": True, "damage": "5"}, {"shared": True, "shape": "line", "size": 5}]
)
def test_only_a_line_is_remote_and_only_dice_are_shared(keys):
    with pytest.raises(InputError, match=next(iter(keys))):
        fight(mage(), table("spell", name="dart", **{"damage": "2d4"} | keys))


def test_sleep_takes_the_weakest_first_and_a_wound_wakes():
    kinds = {
        "Gnoll": {"hd": "2"},
        "Orc": {"hd": "1"},
        "Bugbear": {"hd": "3"},
        "Troll": {"hd": "6"},
        "Bones": {"undead": "skeleton"},
    }
    session = fight(
        mage(),
        *(foe(name, [42.5, 42.5 + 5 * n], hp=9, **keys) for n, (name, keys) in enumerate(kinds.items())),
    )
    typed(session, "cast Mage sleep 42.5,52.5", 5)
    assert [c.name for c in session.encounter.creatures if c.conditions] == ["Gnoll", "Orc"]
    assert one(session, "Orc").timers[0].rounds == 25
    assert one(steps(session, "damage Orc 1"), "Orc").conditions == ()


def test_haste_takes_friends_only_and_runs_out():
    session = steps(fight(mage(), foe("Orc", [12.5, 52.5])), "cast Mage haste 7.5,52.5")
    rounds(session, 7)
    assert [c.conditions for c in session.encounter.creatures] == [("hasted",), ()]
    rounds(session, 1)
    assert one(session, "Mage").conditions == ()


def test_a_duration_that_rolls_0_is_not_for_ever():
    session = fight(table("spell", name="daze", conditions=["stunned"], rounds="1d4-1"), mage(), ORC)
    typed(session, "cast Mage daze Orc", 1)
    rounds(session, 1)
    assert one(session, "Orc").conditions == ()


def test_too_far_is_warned_of_and_a_missing_target_is_refused():
    session = steps(fight(mage(level=1), foe("Orc", [102.5, 52.5])), "cast Mage fireball Orc")
    assert "beyond its range of 60 ft" in warnings(session)[0]
    with pytest.raises(InputError, match="needs a creature"):
        steps(session, "cast Mage 'magic missile' 5,5")


@pytest.mark.parametrize(("dice", "left"), [((14,), 40), ((15, 3), 32)])
def test_touching_a_foe_needs_a_hit_on_its_own_armour_class(dice, left):
    session = fight(mage(), foe("Orc", [7.5, 52.5], ac=4, hp=40))
    typed(session, "cast Mage 'shocking grasp' Orc", *dice)
    assert hp(session, "Orc") == left


@pytest.mark.parametrize(
    ("orc", "action", "dice", "after"),
    [
        (42.5, "attack", (6,), 16),
        (12.5, "wait", (6,), 16),
        (12.5, "attack", (8,), 10),
        (12.5, "attack", (9, 6), 16),
    ],
)
def test_touching_a_friend_is_automatic_or_against_ac_10(orc, action, dice, after):
    rath = hero(
        "Rath",
        [7.5, 52.5],
        facing=0,
        all_round=True,
        armor="plate mail",
        dex=18,
        hp=10,
        max_hp=30,
        action=action,
    )
    session = fight(mage(), rath, foe("Orc", [orc, 52.5]))
    typed(session, "cast Mage 'cure light wounds' Rath", *dice)
    assert hp(session, "Rath") == after


def test_touching_an_elemental_burns_and_touching_a_vampire_does_not_drain():
    fiery = foe("Elemental", [7.5, 52.5], hp=40, on_touch=["burns"])
    session = fight(mage(), fiery, foe("Vampire", [2.5, 57.5], hp=40, on_hit=["double energy drain"]))
    typed(session, "cast Mage 'shocking grasp' Vampire", 20, 3)
    typed(session, "cast Mage 'shocking grasp' Elemental", 20, 3, 4)
    assert (hp(session, "Mage", "Elemental", "Vampire"), one(session, "Mage").sheet.level) == (
        [16, 32, 32],
        5,
    )


def test_a_friendly_elemental_burns_too():
    session = fight(mage(), hero("Elemental", [7.5, 52.5], hp=10, max_hp=40, on_touch=["burns"]))
    typed(session, "cast Mage 'cure light wounds' Elemental", 8, 4)
    assert hp(session, "Mage", "Elemental") == [16, 18]


def test_the_dms_own_breath():
    breath = table(
        "spell",
        name="breath",
        spell=False,
        tags=[],
        shape="cone",
        size=60,
        width=30,
        damage="12d10",
        save="breath",
        half=True,
    )
    session = fight(breath, mage(), hero("Rath", [42.5, 52.5], class_="fighter", hp=100))
    # Half of 72 is not massive damage; all of it is.
    typed(session, "cast Mage breath Rath", 72, 17)
    assert hp(session, "Rath") == 64 and "Mage uses breath" in said(session)
    *_, shock = typed(steps(session, "heal Rath 36"), "cast Mage breath Rath", 72, 16, 14)
    assert hp(session, "Rath") == 28 and "massive damage" in shock.prompt
