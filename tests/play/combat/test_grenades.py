"""Flasks and boulders."""

import pytest

from mapapp.model.dice import Dice
from mapapp.play.combat.throwing import Throw
from mapapp.play.engine.context import Insist
from tests.dice import begin, finish_round, hp, one, rounds, steps, typed, warnings
from tests.fights import fight, foe, hero, wall


def thrower(*others, feet=10, own=None, **keys):
    """THAC0 20 against AC 10, due east."""
    rath = hero("Rath", [2.5, 52.5], **own or {})
    return fight(rath, foe("Orc", [2.5 + feet, 52.5], **{"hp": 40} | keys), *others)


@pytest.mark.parametrize(("feet", "needs"), [(10, 10), (20, 12), (30, 15)])
@pytest.mark.parametrize("aim", ["Orc", "point"])
def test_the_ranges_are_10_20_and_30_feet(feet, needs, aim):
    session = thrower(feet=feet if aim == "Orc" else 90)
    begin(session, f"throw Rath acid {'Orc' if aim == 'Orc' else f'{2.5 + feet},52.5'}")
    assert f"needs {needs}" in session.question.prompt.lower() and not warnings(session)


@pytest.mark.parametrize("aim", ["Orc", "37.5,52.5"])
def test_a_longer_throw_is_refused_unless_the_dm_insists(aim):
    session = thrower(feet=35)
    typed(session, f"throw Rath acid {aim}")
    assert warnings(session)[0].startswith("Rath cannot throw the acid: out of range")
    session.do(Insist(Throw(one(session, "Rath").id, "acid", (37.5, 52.5))))
    assert "The DM allows" in warnings(session)[1] and session.question


def test_flaming_oil_burns_for_2d6_and_then_1d6():
    session = steps(thrower(), "initiative party=1 monsters=9")
    _, flames = typed(session, "throw Rath 'flaming oil' Orc", 10, 7)
    finish_round(session)
    assert (flames.dice, hp(session, "Orc")) == (Dice(2, 6), 33)
    steps(session, "initiative party=1 monsters=9", "next")
    (embers,) = typed(session, "next", 4)
    rounds(session, 2)
    assert (embers.dice, hp(session, "Orc")) == (Dice(1, 6), 29)


def test_oil_does_not_burn_on_into_the_next_fight():
    session = thrower()
    typed(session, "throw Rath 'flaming oil' Orc", 10, 7)
    typed(session, "end", 4)
    assert (hp(session, "Orc"), one(session, "Orc").timers) == (29, ())


def test_oil_does_nothing_until_it_is_lit():
    session = thrower()
    typed(session, "throw Rath oil Orc", 10)
    typed(session, "damage Orc 1")
    assert (hp(session, "Orc"), one(session, "Orc").conditions) == (39, ("oiled",))
    typed(session, "damage Orc 1 type=fire", 7)
    assert (hp(session, "Orc"), one(session, "Orc").conditions) == (31, ())


@pytest.mark.parametrize(
    ("flask", "keys", "lost"),
    [
        ("holy water", {}, 0),
        ("holy water", {"undead": "ghoul"}, 5),
        ("holy water", {"race": "Fiend"}, 5),
        ("holy water", {"undead": "ghost", "immune": ["holy"]}, 0),
        ("unholy water", {"undead": "ghoul"}, 0),
        ("unholy water", {"class_": "paladin"}, 5),
    ],
)
def test_whom_holy_and_unholy_water_hurt(flask, keys, lost):
    session = thrower(**keys)
    typed(session, f"throw Rath '{flask}' Orc", 20, *([4] if lost else []))
    assert hp(session, "Orc") == 40 - lost


@pytest.mark.parametrize(("feet", "dice"), [(10, Dice(1, 6)), (20, Dice(1, 10)), (30, Dice(2, 10))])
@pytest.mark.parametrize(("way", "east", "south"), [(1, 6, 0), (3, 0, 6), (5, -6, 0), (7, 0, -6)])
def test_a_miss_scatters_further_at_longer_range(feet, dice, way, east, south):
    session = thrower(feet=feet)
    *_, distance = typed(session, "throw Rath acid Orc", 2, way, 6)
    assert (distance.dice, hp(session, "Orc")) == (dice, 40)
    assert session.encounter.here.mark.trail[-1] == pytest.approx((2.5 + feet + east, 52.5 + south))


def test_it_splashes_whoever_is_near_where_it_lands():
    session = thrower(hero("Pim", [12.5, 62.5], hp=9))
    typed(session, "throw Rath acid Orc", 2, 3, 6)
    assert hp(session, "Orc", "Pim") == [40, 8]


def test_a_wall_stops_the_scatter():
    session = thrower(wall([15, 40], [15, 60]), foe("Beyond", [17.5, 52.5], hp=9))
    typed(session, "throw Rath acid Orc", 2, 1, 5)
    assert hp(session, "Orc", "Beyond") == [39, 9]


def test_a_boulder_that_hits_stops_there():
    session = thrower(foe("Behind", [57.5, 52.5], hp=40), feet=50, own={"str": 19})
    typed(session, "throw Rath boulder Orc", 10, 17)
    assert hp(session, "Orc", "Behind") == [23, 40]


def test_a_boulder_that_misses_scatters_twice_as_far_and_bounds_on():
    others = foe("Near", [72.5, 52.5], hp=40), foe("Far", [87.5, 52.5], hp=40)
    session = thrower(*others, feet=50, own={"str": 19})
    # It lands 10 ft past the orc, at 62.5, and bounds to 77.5.
    typed(session, "throw Rath boulder Orc", 2, 1, 5, 15, 11)
    assert hp(session, "Orc", "Near", "Far") == [40, 29, 40]


@pytest.mark.parametrize("step", ["throw Rath acid Orc", "attack Rath Orc"])
def test_a_throw_uses_up_a_flask_and_an_attack(step):
    session = steps(thrower(own={"weapons": ["acid"], "ammo": ["acid 2"]}), "initiative party=9 monsters=1")
    typed(session, step, 20, 5)
    rath = one(session, "Rath")
    assert (hp(session, "Orc"), rath.ammo, len(rath.this_round.strikes)) == (35, (("acid", 1),), 1)
    assert "out of turn" in warnings(session)[0]
