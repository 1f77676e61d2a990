import pytest

from tests.dice import hp, one, said, steps, typed
from tests.fights import hero, ruling
from tests.geometry.boards import cell
from tests.play.bouts import to
from tests.play.subsystems.maneuvers.yard import SWORD, TROLL, VETERAN, begun, yard

DAGGER, TWO_HANDER, SPEAR = ({"weapons": [name]} for name in ("dagger", "two-handed sword", "long spear"))
STRIKES, KEEPS = 1, 2


def penalties(session):
    return [10 - ruling(session, *pair).needs for pair in (("Rath", "Orc"), ("Orc", "Rath"))]


@pytest.mark.parametrize(
    ("short", "long", "penalty"), [(SWORD, TWO_HANDER, -1), (DAGGER, TWO_HANDER, -2), (DAGGER, SWORD, -1)]
)
def test_the_advantage_passes_with_each_hit(short, long, penalty):
    session = yard("weapon_reach", short, long)
    assert penalties(session) == penalties(steps(session, "attack Rath Orc roll=2")) == [penalty, 0]
    assert penalties(steps(session, "attack Rath Orc roll=15")) == [0, penalty]
    assert penalties(steps(session, "attack Orc Rath roll=15")) == [penalty, 0]


@pytest.mark.parametrize("troll", [TROLL, {**TROLL, **DAGGER}])
def test_nobody_gets_under_a_trolls_guard_even_if_it_has_a_dagger(troll):
    session = yard("weapon_reach", DAGGER, troll)
    assert penalties(session) == [-2, 0]
    assert penalties(steps(session, "attack Rath Orc roll=15")) == [0, 0]
    assert penalties(steps(session, "attack Orc Rath roll=15")) == [-2, 0]


@pytest.mark.parametrize("step", [f"move Rath {to(25)}", "end", "remove Orc"])
def test_the_advantage_ends_with_the_meeting(step):
    session = steps(yard("weapon_reach", DAGGER), "attack Rath Orc roll=15", step)
    assert one(session, "Rath").this_fight.footwork.landed == ()


@pytest.mark.parametrize(("short", "long"), [(SWORD, TWO_HANDER), (DAGGER, SWORD)])
def test_the_larger_weapon_strikes_first_only_at_the_meeting(short, long):
    session = begun("weapon_reach", short, long)
    assert [one.who for one in typed(session, "attack Rath Orc", STRIKES, 2, 2)] == [None, 2, 1]
    assert one(session, "Orc").this_round.strikes == (0,)
    typed(steps(session, "initiative"), "attack Rath Orc", 2)
    typed(begun("weapon_reach", long, short), "attack Rath Orc", 2)


def test_there_is_no_first_strike_from_behind_and_no_attack_from_the_fallen():
    typed(begun("weapon_reach", DAGGER, {**SWORD, "facing": 90}), "attack Rath Orc", 2)
    session = begun("weapon_reach", {**DAGGER, "hp": 2})
    typed(session, "attack Rath Orc", STRIKES, 15, 5)
    assert "never made" in said(session)


def test_each_point_of_reach_is_a_first_strike():
    typed(
        begun("weapon_reach", SWORD, {**VETERAN, "weapons": ["awl pike"]}),
        "attack Rath Orc",
        STRIKES,
        2,
        STRIKES,
        2,
        2,
    )
    typed(begun("weapon_reach", SWORD, {**VETERAN, **SPEAR}), "attack Rath Orc", STRIKES, 2, 2)


def test_one_who_declines_keeps_its_attacks_and_is_not_asked_again():
    session = begun("weapon_reach", VETERAN, {**VETERAN, "weapons": ["awl pike"]})
    offer, _ = typed(session, "attack Rath Orc", KEEPS, 2)
    assert offer.prompts_dm and offer.prompt == "Rath closes: Orc may use an attack to strike first"
    assert "Orc has the longer reach, but lets Rath close." in [entry.text for entry in session.log]
    assert one(session, "Orc").this_round.strikes == ()
    typed(session, "attack Rath Orc", 2)


def test_one_with_no_attack_left_is_not_asked():
    session = begun("weapon_reach", SWORD, SPEAR, hero("Anna", cell(31, 6), hp=40, **SWORD))
    typed(steps(session, "attack Orc Anna roll=2"), "attack Rath Orc", 2)


def test_a_script_takes_the_first_strike():
    session = steps(begun("weapon_reach", SWORD, TWO_HANDER), "attack Rath Orc roll=2")
    assert one(session, "Orc").this_round.strikes == (0,)


@pytest.mark.parametrize(("die", "passes"), [(15, False), (16, True), (17, True), (18, False)])
def test_to_pass_a_point_is_to_hit_armor_class_4_under_the_thrust(die, passes):
    session = begun("weapon_reach", SWORD, SPEAR)
    typed(session, "attack Rath Orc", STRIKES, 18, 4, die, *[2] * passes)
    assert ("uses up this attack" in said(session)) != passes
    assert (hp(session, "Rath"), one(session, "Rath").this_round.strikes) == (36, (0,))


def test_one_who_is_hit_from_afar_pays_an_attack_on_closing():
    session = begun("weapon_reach", VETERAN, SPEAR, gap=2)
    typed(session, "attack Orc Rath", 12, 4)
    assert one(session, "Rath").this_fight.footwork.at_bay == (2,)
    typed(session, f"move Rath {to(31)}")
    assert one(session, "Rath").this_round.strikes == (0,)
    typed(session, "attack Rath Orc", 2)
