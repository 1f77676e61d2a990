"""Random steps among zones of every kind, with the game saved and opened on the way."""

import random

import pytest

from mapapp.model.area import Area
from mapapp.play.creatures.wayfinding import legs_of
from tests.fights import fight, foe, hero, wall
from tests.geometry.boards import cell, section
from tests.play.random_play import soak
from tests.play.zones.zoned import EFFECTS, STONE, with_zones, zone


def any_zone(dice):
    at = dice.uniform(10, 90), dice.uniform(10, 50)
    area = Area(
        dice.choice(["circle", "square", "line", "cone"]), at, dice.uniform(5, 20), dice.uniform(0, 360)
    )
    effects = {
        key: dice.choice([None, None, dice.choice(EFFECTS).name]) for key in ("on_enter", "on_stay", "burns")
    }
    flags = {key: dice.random() < 0.2 for key in ("difficult", "light", "darkness", "hollow", "secret")}
    return zone(
        area,
        rounds=dice.choice([None, 30]),
        follows=dice.choice([None, None, dice.randint(1, 12)]),
        stops=tuple(one for one in STONE if dice.random() < 0.3),
        concealment=dice.choice([0, 0, 0.5, 1]),
        condition=dice.choice([None, None, "blessed", "stuck", "blinded"]),
        drift=dice.choice([0, 0, 5]),
        **effects,
        **flags,
    )


@pytest.mark.parametrize("seed", range(4))
def test_random_play_leaves_nobody_in_a_solid_zone(seed, tmp_path):
    dice = random.Random(seed)
    creatures = (
        (hero if n % 2 else foe)(f"Figure {n}", cell(4 + n, 3 + n % 5), hp=40, weapons=["long sword"])
        for n in range(12)
    )
    light = {"light": "dark"} if seed % 2 else {}
    session = fight(section("map", width=100, height=60, **light), wall([40, 0], [60, 25]), *creatures)
    session = with_zones(session, *(any_zone(dice) for _ in range(8)))
    soak(session, seed, 60, 20, tmp_path)
    for one in session.encounter.creatures:
        assert not legs_of(session.referee, session.encounter, one).board.footing.filled_by(
            one.at, one.altitude
        )
