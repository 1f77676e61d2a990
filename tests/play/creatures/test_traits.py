"""What monsters have besides their numbers."""

import pytest

from tests.dice import hp, one, rounds, steps, typed
from tests.fights import fight, foe, hero


def against(weapon="long sword", **traits):
    rath = hero("Rath", [2.5, 2.5], class_="fighter", level=5, hp=40, weapons=[weapon])
    return fight(rath, foe("It", [7.5, 2.5], **{"hp": 30} | traits))


def test_regeneration_gives_back_so_much_a_round():
    session = steps(against(regeneration=3), "damage It 7")
    rounds(session, 2)
    assert hp(session, "It") == 29
    rounds(session, 1)
    assert hp(session, "It") == 30


@pytest.mark.parametrize("kind", ["acid", "fire", "holy"])
def test_acid_fire_and_holy_water_must_heal_normally(kind):
    session = steps(against(regeneration=3), f"damage It 5 type={kind}", "damage It 4")
    rounds(session, 4)
    assert hp(session, "It") == 25
    assert hp(steps(session, "rest It 2"), "It") == 27


def test_it_regenerates_between_fights_too():
    assert hp(steps(against(regeneration=3), "damage It 20", "rest Rath 1"), "It") == 30


def test_a_felled_troll_gets_up_unless_it_is_burnt():
    session = steps(against(regeneration=3), "damage It 34")
    assert one(session, "It").status == "unconscious"
    rounds(session, 2)
    assert (hp(session, "It"), one(session, "It").status) == (2, "ok")
    steps(session, "damage It 5", "damage It 1 type=fire")
    rounds(session, 3)
    assert one(session, "It").status == "dead"


@pytest.mark.parametrize(
    ("needed", "weapon", "lost"),
    [
        ("silver", "dagger", 0),
        ("Silver", "silver dagger", 3),
        ("silver", "dagger +1", 4),
        ("+1", "silver dagger", 0),
        ("+2", "dagger +1", 0),
        ("+2", "dagger +2", 5),
    ],
)
def test_silver_or_magic_to_hit(needed, weapon, lost):
    session = steps(against(weapon, hit_only_by=needed), "attack Rath It roll=20 damage=3 force=yes")
    assert hp(session, "It") == 30 - lost


@pytest.mark.parametrize(("weapon", "lost"), [("long sword", 2), ("footman's mace", 6), ("spear", 0)])
def test_resistance_halves_and_immunity_stops(weapon, lost):
    session = steps(against(weapon, resists=["slash"], immune=["Pierce"]), "attack Rath It roll=20 damage=5")
    assert hp(session, "It") == 30 - lost


def test_resistance_and_a_save_each_halve():
    assert hp(steps(against(resists=["fire"]), "effect It fireball level=6 roll=20 save=20"), "It") == 25


@pytest.mark.parametrize(
    ("immune", "effect"),
    [("fire", "fireball"), ("sleep", "sleep"), ("held", "hold monster"), ("poison", "deadly poison")],
)
def test_nothing_is_rolled_against_the_immune(immune, effect):
    session = against(immune=[immune])
    before = one(session, "It")
    typed(session, f"effect It '{effect}'")
    assert one(session, "It") == before


def test_an_effect_follows_only_the_attack_that_carries_it():
    session = against(attacks=["claw 1d10", "sting 1d4"], on_hit=["sting: deadly poison"])
    typed(session, "attack It Rath weapon=claw", 20, 6)
    typed(session, "attack It Rath weapon=sting", 1)
    typed(session, "attack It Rath weapon=sting", 20, 2, 11)
    assert hp(session, "Rath") == 32
    typed(session, "attack It Rath weapon=sting", 20, 2, 10, 7)
    assert one(session, "Rath").status == "dead"


def test_a_wights_touch_wounds_and_then_drains():
    session = against(attacks=["1d4"], on_hit=["energy drain"])
    typed(session, "attack It Rath", 20, 3, 6)
    rath = one(session, "Rath")
    assert (rath.sheet.level, rath.hp, rath.max_hp) == (4, 31, 34)


@pytest.mark.parametrize(("traits", "plus"), [({"undead": "wight"}, 3), ({}, 1)])
def test_a_second_bonus_counts_against_its_kind_alone(traits, plus):
    session = steps(against("long sword +1/+3 vs undead", **traits), "attack Rath It roll=19 damage=4")
    assert hp(session, "It") == 30 - 4 - plus


def test_weapon_speed_takes_the_lesser_of_two_bonuses():
    session = against("long sword +1, +3 against undead", undead="wight")
    steps(session, "option initiative group", "initiative party=1 monsters=10")
    assert session.encounter.order.slot.at == 1 + 5 - 1


def test_magic_resistance_can_be_rolled_by_itself():
    assert "magic resistance holds" in steps(against(magic_resistance=100), "resist It").log[-1].text


def test_a_dead_flier_drops_and_a_held_one_falls():
    assert one(steps(against(altitude=20), "damage It 30"), "It").altitude == 0
    held = steps(against(altitude=20), "condition It held")
    assert one(held, "It").altitude == 0 and 30 - 12 <= hp(held, "It") <= 30 - 2


def test_the_beaten_still_count_once_they_are_cleared_from_the_map():
    orcs = [foe(f"Orc {n}", [10 * n + 2.5, 22.5], hp=4, morale=2, xp=15) for n in range(1, 5)]
    session = fight(hero("Rath", [2.5, 2.5]), *orcs)
    steps(session, "initiative party=1 monsters=2", "damage 'Orc 1' 4", "remove 'Orc 1'", "next")
    assert one(session, "Orc 2").this_fight.action == "flee"
    steps(session, "remove 'Orc 2'", "end")
    assert any("Experience: 60 for 4" in entry.text for entry in session.log)
