"""A move in parts has the result of the whole, under every ruleset."""

import random

import pytest

from mapapp.play.creatures.allowances import progress
from tests.fights import fight, foe, hero
from tests.geometry.boards import cell
from tests.play.bouts import FIELD, SWORD, blows, play, to, who

RULESETS = ["adnd2e", "adnd2e-tactics", "adnd2e-segments", "odnd", "swords-wizardry"]
_BRUTES = [
    {"attacks": ["claw 1d6"]},
    {"attacks": ["claw 1d2", "bite 1d4"]},
    {"attacks": ["club 6d6"]},
    {"weapons": ["spear"]},
]


def melee(ruleset, seed, action):
    """Rath has an orc at his back, another some way ahead beside his road, and a horse at its end."""
    draw = random.Random(seed)
    brute = {"hd": "3", "hp": 40, "thac0": 5, "dex": 18}
    session = fight(
        f'ruleset = "{ruleset}"',
        FIELD,
        hero("Rath", cell(10, 5), hp=draw.choice([4, 40]), fly=12, maneuver="A", **SWORD),
        hero("Horse", cell(30, 5), hd="3", hp=20, move=18),
        foe("Orc", cell(9, 5), **brute, **draw.choice(_BRUTES)),
        foe("Guard", cell(draw.randint(15, 24), 6), **brute, **draw.choice(_BRUTES)),
        seed=seed,
    )
    if ruleset == "swords-wizardry":
        play(session, 'option retreat "free attack"')
    if action in session.ruleset.book.actions:
        play(session, f"declare Rath {action}")
    return play(session, "initiative")


def outcome(session, steps):
    struck = [blow.split(":")[0] for step in steps for blow in blows(play(session, step))]
    rath = who(session, "Rath")
    used = 0 if rath.this_round.run.stopped else progress(session.referee, session.encounter, rath).used_ft
    return struck, rath.hp, rath.conditions, rath.at, rath.altitude, rath.mount, round(used, 3)


def ways(kind, draw):
    """The steps of a whole move, and of the same move cut at random."""
    if kind == "fly":
        heights = sorted(draw.sample(range(5, 125, 5), 3))
        return [f"fly Rath {heights[-1]}"], [f"fly Rath {height}" for height in heights]
    columns = sorted(draw.sample(range(11, 30), 3))
    parts = [f"move Rath {to(column)}" for column in columns]
    if kind == "mount":
        return ["mount Rath Horse"], [*parts, "mount Rath Horse"]
    if kind == "bend":
        corners = [to(10, 4), to(columns[0], 4), to(columns[0], 1)]
        return [f"move Rath {' '.join(corners)}"], [f"move Rath {end}" for end in corners]
    return parts[-1:], parts


@pytest.mark.parametrize("kind", ["run", "bend", "fly", "mount"])
@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_move_in_parts_has_the_result_of_the_whole(ruleset, kind):
    provoked = 0
    for seed in range(9):
        action = ("attack", "withdraw", "flee")[seed % 3]
        whole, parts = (
            outcome(melee(ruleset, seed, action), steps) for steps in ways(kind, random.Random(seed))
        )
        assert parts == whole, seed
        provoked += bool(whole[0])
    assert provoked
