"""Fights under the tactics rules, with only the subsystems that a test is about."""

from pathlib import Path

from mapapp.formats.rules import rulesets
from tests.fights import fight, foe, hero
from tests.geometry.boards import cell, section

TACTICS = "adnd2e-tactics"
FIGHTER = {"class_": "fighter", "weapons": ["long sword"], "hp": 40}
ORC = {"hd": "1", "weapons": ["long sword"], "hp": 40}
TROLL = {"hd": "6+6", "size": "L", "attacks": ["claw 1d4+4", "claw 1d4+4", "bite 1d8+4"]}


def rules(*on, width=100):
    added = rulesets.load(TACTICS, Path()).book.options.items()
    parents = rulesets.load("adnd2e", Path()).book.options
    switches = (name for name, option in added if name not in parents and not option.choices)
    options = "\n".join(f"{name} = {str(name in on).lower()}" for name in switches)
    header = f'ruleset = "{TACTICS}"\n[options]\ninitiative = "standard"\n{options}\n'
    return header + section("map", width=width, height=100)


def rath(**keys):
    return hero("Rath", cell(10, 5), **{**FIGHTER, "facing": 90, **keys})


def orc(name="Orc", at=(11, 5), facing=270, **keys):
    return foe(name, cell(*at), **{**ORC, "facing": facing, **keys})


def troll(**keys):
    return foe("Troll", [60, 30], **{**TROLL, "facing": 270, **keys})


def yard(on, *creatures, seed=1):
    return fight(rules(*on.split(), width=900), *creatures, seed=seed)
