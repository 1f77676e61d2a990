"""Rath and an orc under adnd2e-tactics, with only the named subsystems on."""

from pathlib import Path

from mapapp.formats.rules import rulesets
from tests.dice import steps
from tests.fights import fight, foe, hero
from tests.geometry.boards import cell, section

RULESET = 'ruleset = "adnd2e-tactics"'
SWORD = {"weapons": ["long sword"]}
TROLL = {"size": "L", "hd": "6+6", "attacks": ["claw 1d4+4", "claw 1d4+4", "bite 1d8+4"]}
VETERAN = {"class_": "fighter", "level": 13, **SWORD}
OWN = sorted(
    rulesets.load("adnd2e-tactics", Path()).book.options.keys()
    - rulesets.load("adnd2e", Path()).book.options.keys()
)


def parts(on, rath=SWORD, orc=SWORD, *more, gap=1, initiative="five-phases"):
    """Both have THAC0 20, AC 10 and 40 hit points."""
    plain = {"hp": 40, "thac0": 20}
    wide = 2.5 if orc.get("size") == "L" else 0
    at = [number + wide for number in cell(30 + gap, 5)]
    assert set(on.split()) <= set(OWN)
    return (
        RULESET,
        section("map", width=400, height=100),
        section("options", initiative=initiative, **{name: name in on.split() for name in OWN}),
        hero("Rath", cell(30, 5), **{**plain, "facing": 90, **rath}),
        foe("Orc", at, **{**plain, "facing": 270, **orc}),
        *more,
    )


def yard(*args, **keys):
    return fight(*parts(*args, **keys))


def begun(*args, **keys):
    """In the first round, with the party's die ahead."""
    return steps(yard(*args, **keys), "initiative party=1 monsters=9")
