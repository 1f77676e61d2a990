"""What follows from where creatures stand."""

import pytest

from tests.dice import begin, hp, one, typed
from tests.fights import foe, table, wall
from tests.play.bouts import blows, news, now, play, ruled, warnings
from tests.play.rulesets.swords_wizardry.skirmish import BOW, MAGE, answer, orc, rath, skirmish
from tests.ranks import CORRIDOR, rank

BEGIN = "initiative party=6 monsters=1"
BEHIND = (62.5, 27.5)


@pytest.mark.parametrize("spacing", [True, False])
@pytest.mark.parametrize(("feet", "possible"), [(5, True), (10, True), (15, False)])
@pytest.mark.parametrize("weapon", ["long sword", "polearm"])
def test_melee_is_within_ten_feet(feet, possible, weapon, spacing):
    session = skirmish(rath(weapons=[weapon]), orc(at=(52.5 + feet, 27.5)), spacing=spacing)
    assert ruled(session, "Rath", "Orc").possible == possible


def test_a_spear_with_no_rank_before_it_is_thrown_at_fifteen_feet():
    ruling = ruled(skirmish(rath(weapons=["spear"]), orc(at=(67.5, 27.5))), "Rath", "Orc")
    assert (ruling.kind, ruling.possible) == ("missile", True)


@pytest.mark.parametrize(("char_class", "bonus"), [("fighter", 2), ("thief", 4), ("assassin", 4)])
@pytest.mark.parametrize("way", ["none", "surprise", "ally", "hiding"])
def test_behind_needs_surprise_an_ally_in_front_or_a_thiefs_shadows(char_class, bonus, way):
    sneak = rath("Tam", BEHIND, class_=char_class, conditions=["hiding"] * (way == "hiding"))
    session = skirmish(
        sneak, orc(conditions=["surprised"] * (way == "surprise")), *[rath()] * (way == "ally")
    )
    earned = way in ("surprise", "ally") or (way == "hiding" and bonus == 4)
    assert ruled(session, "Tam", "Orc").needs == 10 - bonus * earned


@pytest.mark.parametrize(("hiding", "needs"), [(["hiding"], 6), ([], 10)])
def test_nobody_turns_to_meet_a_thief_in_the_shadows_until_the_blow(hiding, needs):
    session = skirmish(rath(at=(82.5, 27.5), class_="thief", conditions=hiding), orc())
    play(session, BEGIN, "move Rath 62.5,27.5")
    assert ruled(session, "Rath", "Orc").needs == needs
    assert not one(play(session, "attack Rath Orc roll=2"), "Rath").conditions


@pytest.mark.parametrize(
    ("option", "level", "points"), [(False, 1, 3), (True, 1, 6), (True, 5, 9), (True, 9, 12)]
)
def test_a_thiefs_multiplied_damage_is_an_option(option, level, points):
    session = skirmish(rath(), rath("Tam", BEHIND, class_="thief", level=level), orc(), backstab=option)
    assert hp(play(session, "attack Tam Orc roll=15 damage=3"), "Orc") == 40 - points


@pytest.mark.parametrize(
    ("sheet", "penalty"), [({"hd": "11"}, 4), ({"hd": "12"}, 0), ({"sees_invisible": True}, 0)]
)
def test_the_invisible_are_4_harder_to_hit_but_not_for_great_monsters(sheet, penalty):
    session = skirmish(rath(conditions=["invisible"]), orc(thac0=19, **sheet))
    assert ruled(session, "Orc", "Rath").needs == 10 + penalty


def test_a_shot_into_a_melee_picks_evenly_among_friends_and_foes_of_any_size():
    session = skirmish(rath(), orc(at=(60, 30), size="L"), rath("Wren", (57.5, 2.5), **BOW))
    assert [(who.name, odds) for who, odds in ruled(session, "Wren", "Orc").struck] == [
        ("Orc", 0.5),
        ("Rath", 0.5),
    ]
    typed(session, "attack Wren Orc", 2, 15, 4)
    assert hp(session, "Rath", "Orc") == [36, 40]


def test_terrain_adds_up_to_no_more_than_4():
    ledge = table("terrain", polygon=[[80, 0], [120, 0], [120, 60], [80, 60]], elevation=3, concealment=0.9)
    session = skirmish(ledge, rath(**BOW), orc(at=(100, 27.5), conditions=["prone"]), orc("Other", (100, 10)))
    session = play(session, "fly Rath 1")
    assert ruled(session, "Rath", "Orc").needs == 10 + 4


def test_an_arrow_slit_is_minus_4_and_high_ground_plus_1():
    slit = wall([70, 0], [70, 27.35]), wall([70, 27.65], [70, 60])
    assert ruled(skirmish(*slit, rath(at=(20, 27.5), **BOW), orc(at=(71.5, 27.5))), "Rath", "Orc").needs == 14
    step = table("terrain", polygon=[[0, 0], [55, 0], [55, 60], [0, 60]], elevation=3)
    session = skirmish(step, rath(), orc())
    assert (ruled(session, "Rath", "Orc").needs, ruled(session, "Orc", "Rath").needs) == (10 - 1, 9 + 1)


def ranks(weapon, gap=2.5):
    first, second = rank("ABC", 40, weapons=["long sword"]), rath("Second", (37.5, 25), weapons=[weapon])
    return skirmish(CORRIDOR, first, second, orc(at=(40 + gap, 25)), orc("Rear", (42.5 + gap, 25)))


@pytest.mark.parametrize(("spacing", "y"), [(True, 25), (False, 27.5)])
def test_three_stand_abreast_in_ten_feet(spacing, y):
    session = skirmish(CORRIDOR, spacing=spacing)
    assert session.referee.board(session.encounter.scene).footing.snap((42.5, 25.4)) == (42.5, y)


@pytest.mark.parametrize("gap", [2.5, 10])
@pytest.mark.parametrize(("weapon", "strikes"), [("spear", True), ("halberd", True), ("long sword", False)])
def test_only_spears_and_polearms_strike_from_the_second_rank_or_are_called_on_to(weapon, strikes, gap):
    session = play(ranks(weapon, gap), BEGIN, "next", "next")
    ruling = ruled(session, "Second", "Orc")
    assert (ruling.kind, ruling.possible, "Second" in now(session)) == ("melee", strikes, strikes)
    assert not ruled(session, "B", "Rear").possible


def test_a_swordsman_behind_a_friend_is_not_called_on_in_whole_squares_either():
    session = skirmish(rath(), rath("Second", (47.5, 27.5)), orc(), spacing=False)
    assert now(play(session, BEGIN, "next", "next")) == ["Rath"]


@pytest.mark.parametrize(
    ("rule", "shield", "blocked"),
    [
        ("blocked", False, True),
        ("free attack", True, False),
        ("a shield blocks", True, True),
        ("a shield blocks", False, False),
    ],
)
def test_a_defender_blocks_five_feet_or_has_a_free_attack(rule, shield, blocked):
    session = play(skirmish(rath(), orc(shield=shield), blocking=rule), BEGIN, "move Rath 62.5,27.5")
    assert ("blocked by Orc" in warnings(session), len(blows(session))) == (blocked, 0 if blocked else 1)
    assert not warnings(play(session, "undo", "move Rath 52.5,30 62.5,30"))


@pytest.mark.parametrize(("rule", "least"), [("free attack", 9), ("free attack at +2", 7)])
@pytest.mark.parametrize("hit", [True, False])
def test_leaving_the_ten_feet_gives_one_free_attack(rule, least, hit):
    session = play(skirmish(rath(), orc(), retreat=rule), BEGIN)
    typed(session, "move Rath 47.5,27.5")
    begin(session, "move Rath 32.5,27.5")
    answer(session, 1, *([least, 5] if hit else [least - 1]))
    assert (hp(session, "Rath"), one(session, "Rath").at) == (40 - 5 * hit, (32.5, 27.5))
    assert not one(session, "Orc").this_round.strikes


def test_the_referee_may_let_a_retreat_go_free():
    typed(play(skirmish(rath(), orc(), retreat="nothing"), BEGIN), "move Rath 32.5,27.5")


@pytest.mark.parametrize(("outdoors", "feet"), [("false", 40), ("true", 120)])
def test_a_rate_of_12_goes_40_feet_or_yards(outdoors, feet):
    session = skirmish(rath(), foe("Orc", [2.5, 2.5]), field=f"[map]\nwidth = 300\noutdoors = {outdoors}")
    assert not warnings(play(session, "initiative party=6 monsters=1", f"move Rath {52.5 + feet},27.5"))
    assert "too far" in warnings(play(session, f"move Rath {55 + feet},27.5"))


@pytest.mark.parametrize(
    ("action", "x", "lenient", "traded", "allowed"),
    [
        ("cast", 62.5, False, False, False),
        ("cast", 67.5, False, False, True),
        ("wand", 57.5, False, True, True),
        ("staff", 57.5, False, True, True),
        ("cast", 57.5, True, False, True),
        ("cast", 57.5, True, True, False),
    ],
)
def test_no_spells_in_melee_but_from_a_wand(action, x, lenient, traded, allowed):
    session = skirmish(rath(**MAGE), orc(at=(x, 27.5)), cast_before_blows=lenient)
    play(session, f"declare Rath {action} magic missile", *["attack Orc Rath roll=2"] * traded)
    play(session, BEGIN, "next", "next", "cast Rath 'magic missile' Orc")
    assert "magic missile" in news(session)
    assert warnings(session) == (
        "" if allowed else "Rath is in melee with Orc, so cannot cast magic missile."
    )


def test_a_touch_spell_is_hindered_by_melee_and_lost_to_a_wound_like_any_other():
    session = play(skirmish(rath(class_="cleric", spell="cure light wounds"), orc()), BEGIN, "next", "next")
    assert "in melee with Orc" in warnings(play(session, "cast Rath 'cure light wounds' Rath"))
    assert one(play(session, "undo", "damage Rath 1"), "Rath").this_round.spell_spent == "lost"
